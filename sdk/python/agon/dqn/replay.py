"""The replay buffer."""

from typing import Any

import torch
from torch import Tensor

Transitions = dict[str, Tensor]
"""Named columns of equal length."""


class ReplayBuffer:
    """Holds the newest `capacity` transitions."""

    def __init__(self, capacity: int) -> None:
        self.capacity = capacity
        self.added = 0
        self.columns: Transitions = {}

    def __len__(self) -> int:
        return min(self.added, self.capacity)

    def add(self, transitions: Transitions) -> int:
        """Adds the transitions, and returns their number."""
        count = len(next(iter(transitions.values())))
        rows = (self.added + torch.arange(count)) % self.capacity
        for name, column in transitions.items():
            if name not in self.columns:
                self.columns[name] = column.new_zeros((self.capacity, *column.shape[1:]))
            self.columns[name][rows[-self.capacity :]] = column[-self.capacity :]
        self.added += count
        return count

    def sample(self, count: int, generator: torch.Generator) -> Transitions:
        rows = torch.randint(len(self), (count,), generator=generator)
        return {name: column[rows] for name, column in self.columns.items()}

    def state_dict(self) -> dict[str, Any]:
        return {"added": self.added, "columns": self.columns}

    def load_state_dict(self, state: dict[str, Any]) -> None:
        self.added, self.columns = state["added"], state["columns"]
