"""Tetris. Q(board, placement) is the placement's points plus the value of the board after it.

A board is a row of five words, as in sdk/games/tetris/board.hpp. Its value is a mean over the next
piece, so the network and its agent see one piece at a time. The network gives the inverse
hyperbolic sine of the value, and so can tell both a few points and a small risk of losing.
"""

import random

import torch
from torch import Tensor, nn
from torch.nn.functional import mse_loss

from agon.dqn.dense import DenseNetwork
from agon.dqn.replay import Transitions
from agon.dqn.task import Task
from agon.env import _core

_SHAPES = "ILJTOSZ"
_CHANCES = torch.tensor([2, 3, 3, 4, 5, 6, 6]) / 29
_DISCOUNT = 0.97
_TOP_OUT = -100_000.0
"""The value of losing, in points: about what the rest of a long game would have scored."""
_USUAL_POINTS = 30
"""Subtracted from each move, so that a safe board is worth about 0, where the network is exact."""
_HEIGHT_COST = 20_000.0
"""The penalty for each move with a full well, in points. It about halves with each row less."""
_HOLE_COST = 25.0
"""The penalty for each move and each row with a hole, except the first such row."""
_BAD_LUCK = 5.0
_GAMES = 16
_PIECES = 200
_TEST_PIECES = 1000


def _inputs(wells: Tensor) -> Tensor:
    return torch.from_numpy(_core.tetris_inputs(wells.numpy()))


def _afterstates(wells: Tensor, pieces: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    parents, after, points = _core.tetris_afterstates(wells.numpy(), pieces.numpy())
    return torch.from_numpy(parents), torch.from_numpy(after), torch.from_numpy(points)


def _values(network: nn.Module, after: Tensor, points: Tensor) -> Tensor:
    # In slices that stay within a processor's cache.
    values = torch.cat([network(_inputs(part)).cpu() for part in torch.split(after, 2048)])
    return points + _core.TETRIS_POINTS * values.clamp(-10, 10).sinh()


def _best(parents: Tensor, values: Tensor, count: int) -> Tensor:
    """For each parent, the index of its highest value; -1 if it has none."""
    highest = torch.zeros(count).scatter_reduce(0, parents, values, "amax", include_self=False)
    indices = torch.where(values == highest[parents], torch.arange(len(values)), -1)
    return torch.full((count,), -1).scatter_reduce(0, parents, indices, "amax")


def _random_pieces(count: int, generator: torch.Generator, bad_luck: float = 1) -> Tensor:
    """From the first game to the last, S and Z become up to `bad_luck` times as likely."""
    weights = _CHANCES.repeat(count, 1)
    weights[:, -2:] *= torch.linspace(1, bad_luck, count)[:, None]
    shapes = torch.multinomial(weights, 1, generator=generator)[:, 0]
    return 4 * shapes + torch.randint(4, (count,), generator=generator)


def _play(network: nn.Module | None, chances: Tensor, generator: torch.Generator) -> Tensor:
    """Plays games and returns their boards. Game i moves at random with chance `chances[i]`."""
    wells = torch.zeros((len(chances), 5), dtype=torch.int64)
    seen = []
    for _ in range(_PIECES):
        pieces = _random_pieces(len(wells), generator, _BAD_LUCK)
        parents, after, points = _afterstates(wells, pieces)
        values = torch.rand(len(after), generator=generator)
        if network:
            explores = torch.rand(len(wells), generator=generator) < chances
            values = torch.where(explores[parents], values, _values(network, after, points))
        # A game that has ended begins again.
        wells = torch.cat([after, wells.new_zeros((1, 5))])[_best(parents, values, len(wells))]
        seen.append(wells)
    return torch.cat(seen)


class Tetris(Task):
    game = "tetris"
    measure = f"points in {_TEST_PIECES:,} pieces"
    steps = 1_500_000
    capacity = 12_800
    batch_size = 128
    replays = 5
    learning_rate = 2e-3
    target_updates = 1000
    epsilon = (0.15, 0.01)

    def network(self) -> nn.Module:
        sample = _play(None, torch.ones(_GAMES), torch.Generator().manual_seed(0))
        return DenseNetwork(_inputs(sample), [64, 32])

    def play(
        self, online: nn.Module, frozen: nn.Module, epsilon: float, rng: random.Random
    ) -> Transitions:
        generator = torch.Generator().manual_seed(rng.getrandbits(63))
        # Careless and unlucky games show how to get out of trouble.
        wells = _play(online, torch.linspace(0, 2 * epsilon, _GAMES), generator)
        shapes = len(_SHAPES)
        pieces = 4 * torch.arange(shapes) + torch.arange(len(wells))[:, None] % 4
        parents, after, points = _afterstates(wells.repeat_interleave(shapes, 0), pieces.flatten())
        best = torch.full((pieces.numel(),), _TOP_OUT).scatter_reduce(
            0, parents, _values(online, after, points), "amax"
        )
        # A target costs 170 evaluations, so the buffer stores it instead of using a target network.
        inputs = _inputs(wells)
        height, rows_with_holes = inputs[:, -1], inputs[:, -9]
        cost = _USUAL_POINTS + _HEIGHT_COST * 0.55 ** (20 - height)
        cost += _HOLE_COST * (rows_with_holes - 1).clamp(min=0)
        values = _DISCOUNT * best.view(-1, shapes) @ _CHANCES - cost
        return {"inputs": inputs, "wanted": (values / _core.TETRIS_POINTS).asinh()}

    def loss(self, online: nn.Module, target: nn.Module, batch: Transitions) -> Tensor:
        return mse_loss(online(batch["inputs"]), batch["wanted"].to(self.device))

    def evaluate(self, online: nn.Module) -> float:
        count = min(_TEST_PIECES, self.options["pieces"])
        generator = torch.Generator().manual_seed(1)
        wells, total = torch.zeros((32, 5), dtype=torch.int64), 0.0
        games = len(wells)
        for _ in range(count):
            parents, after, points = _afterstates(wells, _random_pieces(len(wells), generator))
            if len(after) == 0:
                break
            best = _best(parents, _values(online, after, points), len(wells))
            wells, total = after[best[best >= 0]], total + float(points[best[best >= 0]].sum())
        return total / games
