"""The learning loop, the same for every game."""

import copy
import math
import random
from typing import Any

import torch

from agon.dqn.replay import ReplayBuffer
from agon.dqn.task import Task

STAGES = 20
"""The stages of a run. After each, the network is evaluated, saved and copied as `frozen`."""


class Trainer:
    """The state of a training run. On a CPU, the same seed and threads give the same network."""

    def __init__(self, task: Task, steps: int, seed: int) -> None:
        self.task, self.steps = task, steps
        torch.manual_seed(seed)
        self.rng = random.Random(seed)
        self.generator = torch.Generator().manual_seed(seed)
        self.online = task.network().to(task.device)
        self.target = copy.deepcopy(self.online)
        self.optimizer = torch.optim.Adam(self.online.parameters(), task.learning_rate)
        self.buffer = ReplayBuffer(min(task.capacity, steps))
        self.updates = 0
        self.curve: list[dict[str, Any]] = []

    @property
    def finished(self) -> bool:
        return self.buffer.added >= self.steps

    @property
    def epsilon(self) -> float:
        first, last = self.task.epsilon
        return first + (last - first) * min(1.0, 2 * self.buffer.added / self.steps)

    def advance(self) -> None:
        """Trains for one stage, and adds a point to the curve. The first call only evaluates."""
        frozen = copy.deepcopy(self.online)
        losses: list[float] = []
        end = math.ceil(self.steps * len(self.curve) / STAGES)
        while self.curve and (self.buffer.added < end or not losses):
            with torch.no_grad():
                count = self.buffer.add(self.task.play(self.online, frozen, self.epsilon, self.rng))
            updates = math.ceil(count * self.task.replays / self.task.batch_size)
            losses += [self._learn() for _ in range(updates)]
        with torch.no_grad():
            score = self.task.evaluate(self.online)
        loss = sum(losses) / len(losses) if losses else None
        self.curve.append(
            {"steps": self.buffer.added, "score": score, "loss": loss, "epsilon": self.epsilon}
        )

    def _learn(self) -> float:
        progress = min(1.0, self.buffer.added / self.steps)
        for group in self.optimizer.param_groups:
            group["lr"] = self.task.learning_rate * (0.51 + 0.49 * math.cos(math.pi * progress))
        batch = self.buffer.sample(self.task.batch_size, self.generator)
        loss = self.task.loss(self.online, self.target, batch)
        self.optimizer.zero_grad()
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(self.online.parameters(), 5.0)
        self.optimizer.step()
        self.updates += 1
        if self.updates % self.task.target_updates == 0:
            self.target.load_state_dict(self.online.state_dict())
        return loss.item()

    def state_dict(self) -> dict[str, Any]:
        return {name: getattr(self, name).state_dict() for name in _PARTS} | {
            "rng": self.rng.getstate(),
            "generator": self.generator.get_state(),
            "updates": self.updates,
            "curve": self.curve,
        }

    def load_state_dict(self, state: dict[str, Any]) -> None:
        for name in _PARTS:
            getattr(self, name).load_state_dict(state[name])
        self.rng.setstate(state["rng"])
        self.generator.set_state(state["generator"])
        self.updates, self.curve = state["updates"], state["curve"]


_PARTS = ("online", "target", "optimizer", "buffer")
