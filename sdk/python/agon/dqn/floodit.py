"""Flood-It. Moves are deterministic, so Q(board, colour) is 1 + the value of the next board."""

import random
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import relu, smooth_l1_loss

from agon.dqn.replay import Transitions
from agon.dqn.task import Task
from agon.env import Board, Env, _core

_LOOKAHEAD = 3
"""A target follows the greedy line for up to this many moves before it asks the target network."""


class Block(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.first = nn.Conv2d(width, width, 3, padding=1)
        self.second = nn.Conv2d(width, width, 3, padding=1)

    def forward(self, planes: Tensor) -> Tensor:
        return relu(planes + self.second(relu(self.first(planes))))


class ValueNetwork(nn.Module):
    """From boards to the moves that each still needs. sdk/games/floodit/network.hpp runs it too."""

    def __init__(self, width: int = 24, blocks: int = 3) -> None:
        super().__init__()
        self.stem = nn.Conv2d(_core.FLOODIT_INPUTS, width, 3, padding=1)
        self.blocks = nn.Sequential(*(Block(width) for _ in range(blocks)))
        self.hidden = nn.Conv2d(2 * width, 64, 1)
        self.head = nn.Conv2d(64, 1, 1)

    def forward(self, boards: Tensor) -> Tensor:
        inputs = np.empty((*boards.shape, _core.FLOODIT_INPUTS), np.float32)
        _core.write_floodit_inputs(boards.contiguous().numpy(), inputs)
        planes = torch.from_numpy(inputs).to(self.stem.weight.device).permute(0, 3, 1, 2)
        planes = self.blocks(relu(self.stem(planes)))
        pooled = [planes.mean((2, 3), keepdim=True), nn.functional.adaptive_max_pool2d(planes, 1)]
        moves: Tensor = self.head(relu(self.hidden(torch.cat(pooled, 1))))
        return moves.flatten()


def stacked(boards: list[Board]) -> Tensor:
    return torch.from_numpy(np.array(boards, np.uint8))


def _solved(boards: Tensor) -> Tensor:
    return (boards == boards[:, :1, :1]).flatten(1).all(1)


def _moves_needed(network: nn.Module, boards: Tensor) -> Tensor:
    # In slices that stay within a processor's cache.
    values = torch.cat([network(part).cpu() for part in torch.split(boards, 64)])
    return torch.where(_solved(boards), 0, values.clamp(min=1))


def best_moves(network: nn.Module, envs: list[Env[Any]]) -> list[tuple[int, Board]]:
    """For each game, the colour that leaves the fewest moves, and the board after it."""
    choices = [[(color, env.copy().step(color)[0]) for color in env.moves()] for env in envs]
    values = _moves_needed(network, stacked([board for each in choices for _, board in each]))
    parts = torch.split(values, [len(each) for each in choices])
    return [each[int(part.argmin())] for each, part in zip(choices, parts, strict=True)]


class FloodIt(Task):
    game = "floodit"
    measure = "mean moves"
    steps = 300_000
    capacity = 40_000
    batch_size = 64
    replays = 3
    learning_rate = 1.5e-3
    target_updates = 50
    epsilon = (0.6, 0.15)

    def network(self) -> nn.Module:
        return ValueNetwork()

    def play(
        self, online: nn.Module, frozen: nn.Module, epsilon: float, rng: random.Random
    ) -> Transitions:
        envs = self.training_games(32, rng)
        # For each move: the board, the board after the best colour, and whether that was played.
        lines: dict[Env[Any], list[tuple[Board, Board, bool]]] = {env: [] for env in envs}
        while envs := [env for env in envs if not env.done()]:
            for env, (best, after) in zip(envs, best_moves(online, envs), strict=True):
                color = rng.choice(env.moves()) if rng.random() < epsilon else best
                lines[env].append((env.observe(), after, color == best))
                env.step(color)
        boards, later, moves = [], [], []
        for line in lines.values():
            for first, (board, _, _) in enumerate(line):
                last = first
                while line[last][2] and last + 1 < min(first + _LOOKAHEAD, len(line)):
                    last += 1
                boards.append(board)
                later.append(line[last][1])
                moves.append(last + 1.0 - first)
        return {"board": stacked(boards), "later": stacked(later), "moves": torch.tensor(moves)}

    def loss(self, online: nn.Module, target: nn.Module, batch: Transitions) -> Tensor:
        with torch.no_grad():
            wanted = batch["moves"] + _moves_needed(target, batch["later"])
        return smooth_l1_loss(online(batch["board"]), wanted.to(self.device))

    def evaluate(self, online: nn.Module) -> float:
        games = envs = self.test_games(100)
        while envs := [env for env in envs if not env.done()]:
            for env, (color, _) in zip(envs, best_moves(online, envs), strict=True):
                env.step(color)
        return sum(env.score() for env in games) / len(games)
