"""The three solo games. Each takes its options as keywords: `FloodItEnv(size=14, seed=1)`."""

from __future__ import annotations

from operator import index
from typing import Any, SupportsIndex

import numpy as np

from agon.env import Env, Step, _core


class TetrisEnv(Env[_core.Tetris]):
    """The board has 20 rows of 10: 0 is empty, 1 filled, and 2 to 8 the piece to play (ILJTOSZ).

    An action is text such as "C1,L1,D18", or a number from 0 to 39 for a plain drop:
    10 * turns + column. `moves()` has the text for every resting place, tucks and spins included.
    """

    __slots__ = ()

    game = "tetris"
    _engine = _core.Tetris
    _batch = _core.TetrisBatch

    def step(self, action: Any) -> Step:
        if not isinstance(action, str):
            return super().step(action)
        board = np.empty(self._constants.shape, np.int64)
        reward, done = self._core.step_by(action, board)
        return board, reward, done

    def steps_of(self, action: SupportsIndex) -> str:
        """The text of a numbered drop."""
        return self._core.steps_of(index(action))

    def upcoming(self, count: int) -> str:
        """The letters of the next `count` pieces, starting with the current one."""
        return self._core.upcoming(count)


class FloodItEnv(Env[_core.FloodIt]):
    """An action is a colour. Each move's reward is 1, and a lower score is better."""

    __slots__ = ()

    game = "floodit"
    _engine = _core.FloodIt
    _batch = _core.FloodItBatch

    def region(self) -> int:
        """The number of cells in the region."""
        return self._core.region()

    def lower_bound(self) -> int:
        """A lower bound on the number of moves that are still needed."""
        return self._core.lower_bound()


class BlackjackEnv(Env[_core.Blackjack]):
    """The board is [total, soft, the dealer's card]. A copy draws the same cards.

    With `decks`, ten more numbers count the aces, twos and so on that were seen since the shuffle.
    """

    __slots__ = ()

    game = "blackjack"
    _engine = _core.Blackjack
    _batch = _core.BlackjackBatch

    STICK = 0
    HIT = 1

    def resampled(self, seed: int) -> BlackjackEnv:
        """The same position, with the hidden cards drawn again."""
        twin = self.copy()
        twin._core.restore(self._core.observation(), seed)
        return twin
