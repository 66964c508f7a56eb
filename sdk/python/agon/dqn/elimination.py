"""Elimination, by self-play. Q(board, swap) is a sum of two values, one for each of its cells."""

import random
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import mse_loss, relu

from agon.dqn.replay import Transitions
from agon.dqn.task import Task
from agon.env import Env

_POINTS = 50
"""The points that a value of 1 stands for."""
_DISCOUNT = 0.5
_ROUNDS = 8
"""The length of a training game. Late boards resemble early ones, so short games are enough."""


class SwapNetwork(nn.Module):
    """The value of bringing a colour into each cell. sdk/games/elimination/network.hpp runs it too.

    A cell's colour is embedded by its distance from the incoming one, so that all colours share
    what is learned.
    """

    def __init__(self, colors: int, width: int = 16) -> None:
        super().__init__()
        self.embedding = nn.Embedding(colors, 4)
        self.first = nn.Conv2d(4 + 2, width, 5, padding=2)
        self.second = nn.Conv2d(width, width, 3, padding=1)
        self.head = nn.Conv2d(width, 1, 1)

    def forward(self, boards: Tensor, incoming: Tensor) -> Tensor:
        count, size, _ = boards.shape
        table = self.embedding.weight
        distances = (boards - incoming[:, None, None]) % len(table)
        # A matrix product, because its gradient is much faster than that of a lookup.
        colors = (distances[..., None] == torch.arange(len(table)).to(boards)).to(table) @ table
        # The ones tell the board from the padding around it.
        depths = (torch.arange(size).to(table) / size)[:, None].expand(count, size, size)
        planes = torch.cat([colors, torch.stack([torch.ones_like(depths), depths], 3)], 3)
        values: Tensor = self.head(relu(self.second(relu(self.first(planes.permute(0, 3, 1, 2))))))
        return values.flatten(1)


def best_swaps(network: nn.Module, boards: Tensor, colors: int) -> tuple[Tensor, Tensor]:
    """For each board, the highest value of a swap, and its action.

    For each pair of colours, the two cells can be chosen independently, so no table of all swaps is
    needed.
    """
    count, cells = len(boards), boards[0].numel()
    every = torch.arange(colors).to(boards)
    values = torch.stack([network(boards, color.expand(count)) for color in every], 1)
    holds = boards.flatten(1)[:, None, :] == every[:, None]
    # By board, the colour that a cell holds, and the colour that comes in.
    best, where = values[:, None].masked_fill(~holds[:, :, None], -torch.inf).max(3)
    pairs = (best + best.transpose(1, 2)).masked_fill(every[:, None] == every, -torch.inf)
    value, pair = pairs.flatten(1).max(1)
    actions = (where * cells + where.transpose(1, 2)).flatten(1)
    return value, actions.gather(1, pair[:, None])[:, 0]


class Elimination(Task):
    game = "elimination"
    measure = "points a move"
    steps = 60_000
    capacity = 40_000
    batch_size = 64
    replays = 4
    learning_rate = 3e-3
    target_updates = 100
    epsilon = (1.0, 0.2)

    def network(self) -> nn.Module:
        return SwapNetwork(self.options["colors"])

    def play(
        self, online: nn.Module, frozen: nn.Module, epsilon: float, rng: random.Random
    ) -> Transitions:
        # One more round, so that every move of ours has a reply, from either seat.
        envs = self.training_games(16, rng, rounds=_ROUNDS + 1, ending="even")
        self._move(frozen, envs[::2])
        rows = []
        for _ in range(_ROUNDS):
            before = self._boards(envs)
            actions, own = self._move(online, envs, epsilon, rng)
            _, other = self._move(frozen, envs)
            rows.append((before, actions, (own - other) / _POINTS, self._boards(envs)))
        names = ("board", "action", "reward", "next")
        return dict(zip(names, map(torch.cat, zip(*rows, strict=True)), strict=True))

    def loss(self, online: nn.Module, target: nn.Module, batch: Transitions) -> Tensor:
        batch = {name: column.to(self.device) for name, column in batch.items()}
        with torch.no_grad():
            future, _ = best_swaps(target, batch["next"], self.options["colors"])
        colors = batch["board"].flatten(1)
        cells = (
            batch["action"][:, None] // colors.shape[1],
            batch["action"][:, None] % colors.shape[1],
        )
        first, second = (
            online(batch["board"], colors.gather(1, other)[:, 0]).gather(1, cell)[:, 0]
            for cell, other in (cells, cells[::-1])
        )
        return mse_loss(first + second, batch["reward"] + _DISCOUNT * future)

    def evaluate(self, online: nn.Module) -> float:
        envs = self.test_games(32, rounds=_ROUNDS, ending="even")
        return float(torch.cat([self._move(online, envs)[1] for _ in range(2 * _ROUNDS)]).mean())

    @staticmethod
    def _boards(envs: list[Env[Any]]) -> Tensor:
        return torch.from_numpy(np.array([env.observe() for env in envs], np.int8))

    def _move(
        self,
        network: nn.Module,
        envs: list[Env[Any]],
        epsilon: float = 0,
        rng: random.Random | None = None,
    ) -> tuple[Tensor, Tensor]:
        """Makes a move in each game, and gives the actions and their points."""
        _, actions = best_swaps(network, self._boards(envs).to(self.device), self.options["colors"])
        chosen = [
            rng.randrange(env.action_space.n) if rng and rng.random() < epsilon else best
            for env, best in zip(envs, actions.tolist(), strict=True)
        ]
        points = [float(env.step(action)[1]) for env, action in zip(envs, chosen, strict=True)]
        return torch.tensor(chosen), torch.tensor(points)
