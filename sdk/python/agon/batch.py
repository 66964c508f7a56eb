"""Many games, stepped together in C++."""

import os
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from agon.env import ActionSpace, checked_seed, to_json
from agon.games import environment_of, is_game_folder


class Batch:
    """Holds `count` games and steps them without the GIL. Results do not depend on `threads`.

    Game i starts with the seed `seed + i`. A game that ends is replaced at once by a new one, whose
    seed is `count` higher.
    """

    def __new__(cls, game: str | os.PathLike[str], *more: Any, **options: Any) -> Any:
        """The path of a header game gives a `HeaderBatch`."""
        if not is_game_folder(game):
            return super().__new__(cls)
        from agon.header import HeaderBatch

        return HeaderBatch(game, *more, **options)

    def __init__(
        self,
        game: str,
        count: int,
        *,
        seed: SupportsIndex | None = None,
        threads: int = 1,
        **options: object,
    ) -> None:
        self._core = environment_of(game)._batch(
            to_json(options), count, checked_seed(seed), threads
        )
        self._game = game
        self._shape = (count, *self._core.shape())
        self.action_space = ActionSpace(self._core.action_count())

    def __len__(self) -> int:
        return self._shape[0]

    def observe(self) -> NDArray[np.uint8]:
        """Every game's board."""
        return self._look()[0]

    def to_move(self) -> NDArray[np.int8]:
        """Every game's seat to move."""
        return self._look()[1]

    def step(
        self, actions: ArrayLike, *, skip: ArrayLike = False
    ) -> tuple[NDArray[np.uint8], NDArray[np.float32], NDArray[np.bool_]]:
        """Plays one numbered action in each game, and returns (boards, rewards, dones).

        Where a game ended, the board is the first board of the game that replaced it. The games
        for which `skip` is true are not stepped.
        """
        numbers = np.asarray(actions).astype(np.int64, order="C", casting="same_kind", copy=False)
        boards = np.empty(self._shape, np.uint8)
        rewards = np.empty(self._shape[0], np.float32)
        dones = np.zeros(self._shape[0], np.bool_)
        if skip is not False:
            dones[:] = skip
        self._core.step(numbers, boards, rewards, dones)
        return boards, rewards, dones

    def rewards(self) -> NDArray[np.int32]:
        """What every numbered action would score in every game."""
        if self._game == "blackjack":
            raise ValueError("Blackjack's rewards depend on cards that are still hidden")
        rewards = np.zeros((len(self), self.action_space.n), np.int32)
        self._core.rewards(rewards)
        return rewards

    def action_masks(self) -> NDArray[np.bool_]:
        """For every game, what `Env.action_mask` gives."""
        masks = np.zeros((len(self), self.action_space.n), np.bool_)
        self._core.action_masks(masks)
        return masks

    def endings(self) -> tuple[NDArray[np.uint8], NDArray[np.bool_]]:
        """Returns (boards, truncated) for the game that ended last at each index of the batch."""
        boards, truncated = np.empty(self._shape, np.uint8), np.empty(len(self), np.bool_)
        self._core.endings(boards, truncated)
        return boards, truncated

    def _look(self) -> tuple[NDArray[np.uint8], NDArray[np.int8]]:
        boards, seats = np.empty(self._shape, np.uint8), np.empty(len(self), np.int8)
        self._core.observe(boards, seats)
        return boards, seats
