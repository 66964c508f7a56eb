"""The interface between the trainer and a game."""

import random
from abc import ABC, abstractmethod
from typing import Any, ClassVar

import torch
from torch import Tensor, nn

from agon.dqn.replay import Transitions
from agon.env import Env
from agon.games import make

# Seeds that people type, and those of published boards, are small. Training never uses them.
_FIRST_TEST_SEED = 2**62
_FIRST_TRAINING_SEED = 2**63


class Task(ABC):
    game: ClassVar[str]
    method: ClassVar[str] = "dqn"
    measure: ClassVar[str]
    """What `evaluate` gives."""

    # The default length of a run, and the settings that go with it. Steps are transitions played.
    steps: ClassVar[int]
    capacity: ClassVar[int]
    batch_size: ClassVar[int]
    replays: ClassVar[int]
    """How often a transition is learned from, on average."""
    learning_rate: ClassVar[float]
    target_updates: ClassVar[int]
    """Gradient steps between copies to the target network."""
    epsilon: ClassVar[tuple[float, float]]
    """The chance of a random action at the start, and from halfway on."""

    def __init__(self, options: dict[str, Any], device: torch.device) -> None:
        self.options = make(self.game, **options).options
        self.device = device

    def training_games(self, count: int, rng: random.Random, **options: Any) -> list[Env[Any]]:
        seeds = [_FIRST_TRAINING_SEED + rng.getrandbits(63) for _ in range(count)]
        return [make(self.game, seed=seed, **self.options | options) for seed in seeds]

    def test_games(self, count: int, **options: Any) -> list[Env[Any]]:
        """The same games on every call. Training never uses them."""
        seeds = range(_FIRST_TEST_SEED, _FIRST_TEST_SEED + count)
        return [make(self.game, seed=seed, **self.options | options) for seed in seeds]

    @abstractmethod
    def network(self) -> nn.Module:
        """A new, untrained network."""

    @abstractmethod
    def play(
        self, online: nn.Module, frozen: nn.Module, epsilon: float, rng: random.Random
    ) -> Transitions:
        """Plays some whole games. `frozen` is an older copy of `online`."""

    @abstractmethod
    def loss(self, online: nn.Module, target: nn.Module, batch: Transitions) -> Tensor:
        """The loss to minimise. In DQN it is the temporal-difference error."""

    @abstractmethod
    def evaluate(self, online: nn.Module) -> float:
        """The network's score in the test games, without exploration."""
