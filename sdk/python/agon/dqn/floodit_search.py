"""Flood-It, by imitating A*.

The network plays, and A* solves the board after each colour that it could have chosen. The network
learns the lengths of those solutions, and above all which of them are the shortest.
"""

import random

import torch
from torch import Tensor, nn

from agon.dqn.dense import DenseNetwork
from agon.dqn.floodit import FloodIt, stacked
from agon.dqn.replay import Transitions
from agon.env import _core

_NODES = 50_000
"""The node limit of each search. It is enough to solve nearly every board of the default size."""
_SHARPNESS = 4.0
"""Turns predicted moves into the logits of the choice among colours."""


def _features(boards: Tensor) -> Tensor:
    return torch.from_numpy(_core.floodit_features(boards.numpy(), torch.get_num_threads()))


class MeasuredNetwork(DenseNetwork):
    """From boards to the moves that each still needs, by the measures of features.hpp."""

    format = 2

    def forward(self, inputs: Tensor) -> Tensor:
        return super().forward(_features(inputs))


class FloodItSearch(FloodIt):
    method = "search"
    steps = 500_000
    capacity = 30_000
    batch_size = 128
    replays = 8
    learning_rate = 2e-3
    epsilon = (0.1, 0.05)

    def network(self) -> nn.Module:
        rng, boards = random.Random(0), []
        for env in self.training_games(32, rng):
            boards.append(env.observe())
            while not env.done():
                boards.append(env.step(rng.choice(env.moves()))[0])
        sample = _features(stacked(boards))
        network = MeasuredNetwork(sample, [128, 64])
        nn.init.constant_(network.head.bias, self.options["size"])
        return network

    def play(
        self, online: nn.Module, frozen: nn.Module, epsilon: float, rng: random.Random
    ) -> Transitions:
        envs, colors = self.training_games(64, rng), self.options["colors"]
        all_features, all_moves = [], []
        while envs := [env for env in envs if not env.done()]:
            pairs = [(game, color) for game, env in enumerate(envs) for color in env.moves()]
            boards = stacked([envs[game].copy().step(color)[0] for game, color in pairs])
            indices = tuple(torch.tensor(pairs).T)
            features = torch.zeros(len(envs), colors, _core.FLOODIT_FEATURES)
            features[indices] = _features(boards)
            moves = torch.full((len(envs), colors), torch.inf)
            moves[indices] = torch.from_numpy(
                _core.floodit_distances(boards.numpy(), _NODES, torch.get_num_threads())
            )
            choices = _predicted(online, features).cpu().masked_fill(moves.isinf(), torch.inf)
            for env, best in zip(envs, choices.argmin(1).tolist(), strict=True):
                env.step(rng.choice(env.moves()) if rng.random() < epsilon else best)
            all_features.append(features.half())
            all_moves.append(moves)
        features, moves = torch.cat(all_features), torch.cat(all_moves)
        # Where all colours do equally well there is little to learn, so few such boards are kept.
        matters = (moves.isfinite() & (moves > moves.amin(1, keepdim=True))).any(1)
        matters[::8] = True
        return {"features": features[matters], "moves": moves[matters]}

    def loss(self, online: nn.Module, target: nn.Module, batch: Transitions) -> Tensor:
        predicted, moves = _predicted(online, batch["features"]), batch["moves"].to(self.device)
        legal, best = moves.isfinite(), moves == moves.amin(1, keepdim=True)
        errors = torch.where(legal, predicted - moves, 0)
        relative = legal * (errors - errors.sum(1, keepdim=True) / legal.sum(1, keepdim=True))
        every, wanted = (
            (-_SHARPNESS * predicted).masked_fill(~mask, -torch.inf).logsumexp(1)
            for mask in (legal, best)
        )
        squares = (2 * relative**2 + 0.1 * errors**2).sum() / legal.sum()
        loss: Tensor = 0.5 * (every - wanted).mean() + squares
        return loss


def _predicted(network: nn.Module, features: Tensor) -> Tensor:
    assert isinstance(network, DenseNetwork)
    return DenseNetwork.forward(network, features.flatten(0, 1)).view(features.shape[:2])
