"""Elimination, by imitating the engine's search of all swaps.

The network plays against itself, and the search rates every swap in each position. The network
learns to give the highest probability to the swaps that score most.
"""

import random
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import one_hot, relu

from agon.dqn.replay import Transitions
from agon.dqn.task import Task
from agon.env import _core

_ROUNDS = 8
"""The length of a training game. Late boards resemble early ones, so short games are enough."""
_SHORT: dict[str, Any] = {"rounds": _ROUNDS, "ending": "even"}
_POWER = 3
"""A swap's weight is its points to this power, because only the best of many is played."""


class CascadeNetwork(nn.Module):
    """From boards to a value for each incoming colour and cell.

    sdk/games/elimination/cascade_network.hpp runs it too, and describes its inputs.
    """

    format = 2

    def __init__(self, colors: int, width: int = 24) -> None:
        super().__init__()
        self.colors = colors
        self.first = nn.Conv2d(_core.CASCADE_INPUTS[0], width, 5, padding=2)
        self.second = nn.Conv2d(width, 32, 3, padding=1)
        self.runs = nn.Conv2d(_core.CASCADE_INPUTS[1], 32, 1)
        self.hidden = nn.Conv2d(32, 16, 1)
        self.head = nn.Conv2d(16, 1, 1)

    def forward(self, boards: Tensor) -> Tensor:
        shared, runs = (
            torch.from_numpy(inputs).to(self.first.weight.device)
            for inputs in _core.cascade_inputs(boards.cpu().numpy(), self.colors)
        )
        shared = self.second(relu(self.first(shared.permute(0, 3, 1, 2)))).permute(0, 2, 3, 1)
        runs = torch.unflatten(_by_cell(self.runs, runs), 0, (len(boards), self.colors))
        hidden = relu(_by_cell(self.hidden, relu(runs + shared[:, None])))
        return _by_cell(self.head, hidden).flatten(2)


def _by_cell(layer: nn.Conv2d, cells: Tensor) -> Tensor:
    """Applies a 1x1 convolution as a matrix product, which is faster."""
    return nn.functional.linear(cells, layer.weight.flatten(1), layer.bias)


def favourite_swaps(values: Tensor, board: Tensor, cells: int) -> Tensor:
    """For each pair of colours, the swaps between the `cells` best cells of either."""
    colors, area = values.shape
    holds = one_hot(board.flatten().long(), colors).T.bool()
    # By the colour that a cell holds, and the colour that comes in.
    best = values[None].masked_fill(~holds[:, None], -torch.inf).topk(cells).indices
    first, second = torch.triu_indices(colors, colors, 1)
    return (best[first, second, :, None] * area + best[second, first, None, :]).flatten()


class EliminationSearch(Task):
    game = "elimination"
    method = "search"
    measure = "points a move, with a few of its swaps tried"
    steps = 30_000
    capacity = 20_000
    batch_size = 16
    replays = 2
    learning_rate = 4e-3
    target_updates = 1000
    epsilon = (0.0, 0.0)

    def network(self) -> nn.Module:
        return CascadeNetwork(self.options["colors"])

    def play(
        self, online: nn.Module, frozen: nn.Module, epsilon: float, rng: random.Random
    ) -> Transitions:
        boards, shares, _ = self._play(online, self.training_games(8, rng, **_SHORT))
        return {"board": boards, "shares": shares.half()}

    def loss(self, online: nn.Module, target: nn.Module, batch: Transitions) -> Tensor:
        """The cross-entropy over all swaps, which splits into sums over single cells."""
        values, colors = online(batch["board"]), self.options["colors"]
        holds = one_hot(batch["board"].flatten(1).long(), colors).to(values)
        values = values - values.detach().amax((1, 2), keepdim=True)
        sums = values.exp() @ holds
        pairs = (sums * sums.transpose(1, 2)).triu(1).sum((1, 2))
        shares = batch["shares"].to(values)
        mass = shares.sum((1, 2)) / 2  # 1, or 0 where no swap scores.
        loss: Tensor = mass * (pairs + 1e-30).log() - (shares * values).sum((1, 2))
        return loss.mean()

    def evaluate(self, online: nn.Module) -> float:
        return self._play(online, self.test_games(16, **_SHORT))[2]

    def _play(self, network: nn.Module, envs: list[Any]) -> tuple[Tensor, Tensor, float]:
        """Gives the boards, each cell's share of the good swaps by colour, and the mean points."""
        boards, shares, points = [], [], []
        for _ in range(2 * _ROUNDS):
            now = torch.from_numpy(np.array([env.observe() for env in envs], np.uint8))
            for env, board, values in zip(envs, now, network(now).cpu(), strict=True):
                rewards = torch.from_numpy(env.rewards())
                weights = rewards.float().view(board.numel(), -1) ** _POWER
                share = one_hot(board.flatten().long(), len(values)).T.float() @ weights
                shares.append(2 * share / share.sum().clamp(min=1))
                tried = favourite_swaps(values, board, 3)
                points.append(env.step(int(tried[rewards[tried].argmax()]))[1])
            boards.append(now)
        return torch.cat(boards), torch.stack(shares), sum(points) / len(points)
