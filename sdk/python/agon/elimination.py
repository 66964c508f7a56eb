"""Elimination, with the interface of the contest's own SDK."""

import os
from collections.abc import Sequence
from operator import index
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from agon.env import Board, Env, Step, _core, to_json

_RENDER_MODES = (None, "local", "ai")
_BACKGROUNDS = (41, 43, 44, 42, 47, 45, 46)


class EliminationEnv(Env[_core.Elimination]):
    """Two seats swap cells on one board. A new environment is ready to play, without `reset`.

    Without `seed`, it takes a random one. `categories` is the option `colors`, and `max_round` is
    `rounds`. With `compete=False`, seat 0 makes all `max_round` moves. `player` records which seat
    the caller has, and changes no rule.
    """

    __slots__ = ()

    game = "elimination"
    _engine = _core.Elimination
    _batch = _core.EliminationBatch

    def __init__(
        self,
        render_mode: str | None = None,
        size: int = 20,
        categories: int = 5,
        max_round: int = 100,
        player: int = 0,
        compete: bool = True,
        *,
        seed: SupportsIndex | None = None,
        **options: object,
    ) -> None:
        if render_mode not in _RENDER_MODES:
            raise ValueError(f"render_mode is one of {_RENDER_MODES}, not {render_mode!r}")
        options = {"size": size, "colors": categories, "rounds": max_round, **options}
        self._begin(options, seed, render_mode=render_mode, player=player, solo=not compete)

    def reset(self, seed: SupportsIndex | None = None, board: ArrayLike | None = None) -> Board:
        """Starts a new game, on `board` if given. The first move removes any runs on that board."""
        if board is None:
            return super().reset(seed)
        cells = np.asarray(board)
        if cells.shape != self._constants.shape or not np.isin(cells, range(self.categories)).all():
            raise ValueError(
                f"a board has the shape {self._constants.shape}, and whole numbers from 0 to "
                f"{self.categories - 1}"
            )
        super().reset(seed)
        rows = ["".join(map(str, row)) for row in cells.astype(int).tolist()]
        self._core.resume(to_json(self.observation() | {"board": rows, "sheets": 0}))
        return self.observe()

    def step(self, action: Any, player: SupportsIndex | None = None) -> Step:
        """Swaps two cells, given as a number or as [r1, c1, r2, c2]. Returns (board, reward, done).

        If `player` is not the seat to move, the seat to move passes first. Steps after the end are
        allowed, so that a search need not check for it.
        """
        try:
            number = index(action)
        except TypeError:
            number = self.coord_to_num(action)
        constants = self._constants
        board = np.empty(constants.shape, np.int64)
        if player is not None and player not in (0, 1):
            raise ValueError(f"player is 0 or 1, not {player!r}")
        seat = -1 if player is None else index(player)
        reward, done = self._core.swap(number, seat, constants.solo, board)
        return board, reward, done

    def best_swap(self) -> tuple[int, int]:
        """The best swap, as (action, reward). Ties go to the lowest action."""
        return next(iter(self.top_swaps(1)), (0, 0))

    def top_swaps(self, count: int = 30, ties: int | None = None) -> list[tuple[int, int]]:
        """The best swaps that score, as (action, reward), with at most `ties` of any one reward."""
        return self._core.top_swaps(count, count if ties is None else ties)

    def rewards(self) -> NDArray[np.int32]:
        """The immediate reward of every action, indexed by action."""
        rewards = np.zeros(self.action_space.n, np.int32)
        self._core.write_rewards(rewards)
        return rewards

    def coord_to_num(self, action: Sequence[SupportsIndex] | NDArray[np.integer[Any]]) -> int:
        """The action that swaps (r1, c1) and (r2, c2), from [r1, c1, r2, c2]."""
        size = self._constants.shape[0]
        try:
            r1, c1, r2, c2 = map(index, action)
        except (TypeError, ValueError):
            raise TypeError(f"{action!r} is not a whole number, nor [r1, c1, r2, c2]") from None
        if not (0 <= r1 < size and 0 <= c1 < size and 0 <= r2 < size and 0 <= c2 < size):
            raise ValueError(f"rows and columns run from 0 to {size - 1}, not {[r1, c1, r2, c2]}")
        return ((r1 * size + c1) * size + r2) * size + c2

    def num_to_coord(self, action: SupportsIndex) -> list[int]:
        """[r1, c1, r2, c2] of an action."""
        size, number = self._constants.shape[0], index(action)
        if not 0 <= number < size**4:
            raise ValueError(f"actions run from 0 to {size**4 - 1}, not {number}")
        first, second = divmod(number, size * size)
        return [*divmod(first, size), *divmod(second, size)]

    def render(self) -> str:
        """The position as text. With render_mode "local", it also prints the board in colour."""
        text = super().render()
        if self.render_mode == "local":
            rows = self.observe().tolist()
            tiles = ("".join(f"\033[30;{_BACKGROUNDS[c]}m{c} \033[0m" for c in row) for row in rows)
            print(text if os.environ.get("NO_COLOR") else "\n".join(tiles))
        return text

    @property
    def size(self) -> int:
        return self._constants.shape[0]

    @property
    def categories(self) -> int:
        return int(self.options["colors"])

    @property
    def max_round(self) -> int:
        return int(self.options["rounds"])

    @property
    def player(self) -> int:
        return self._constants.player

    @property
    def render_mode(self) -> str | None:
        return self._constants.render_mode

    # The contest's SDK has no public accessors for these, so its agents read the private names.

    @property
    def _score(self) -> list[int]:
        return [self.score(0), self.score(1)]

    @property
    def _board(self) -> Board:
        return self.observe()
