"""A header game for Gymnasium: `gymnasium.make("agon/Header-v1", game="path/to/game")`."""

import os
import random
from collections.abc import Callable
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.lib.recfunctions import structured_to_unstructured, unstructured_to_structured
from numpy.typing import NDArray

from agon.gym import Info, rendered
from agon.header import HeaderEnv, flat

Vector = NDArray[np.float32]

RENDER_MODES = ["ansi", "human"]


class HeaderSpaces:
    """An observation is one vector of all its numbers. An action is a number, or a vector."""

    def __init__(self, env: HeaderEnv) -> None:
        self._record = np.dtype([("action", env.action_dtype)])
        largest = np.zeros((), self._record)
        if not env._core.largest_action(largest):
            raise ValueError(
                "an action space needs this in the rules: Action largest_action() const"
            )
        sizes = structured_to_unstructured(largest, np.int64) + 1
        self.is_discrete = env.action_dtype.kind in "iu"
        self.action: spaces.Space[Any] = (
            spaces.Discrete(int(sizes[0])) if self.is_discrete else spaces.MultiDiscrete(sizes)
        )
        widest = np.finfo(np.float32).max
        self.observation = spaces.Box(-widest, widest, flat(env.observe()).shape, np.float32)
        self.sign = 1 if env._shared.described["higher_is_better"] else -1

    def step(self, env: HeaderEnv, action: Any, rng: random.Random) -> bool:
        """Plays the action, or a random one if it is illegal. Returns whether it was legal."""
        numbers = np.asarray(action).reshape(-1)
        chosen = unstructured_to_structured(numbers, self._record)["action"]
        is_legal = env.legal(chosen)
        env.step(chosen if is_legal else env.random_action(rng))
        return is_legal

    def mask(self, env: HeaderEnv) -> NDArray[np.bool_]:
        if not isinstance(self.action, spaces.Discrete):
            raise ValueError("only a game whose actions are numbers has an action mask")
        return np.array([env.legal(number) for number in range(self.action.n)])

    def leads(self, env: HeaderEnv) -> NDArray[np.float64]:
        """Each seat's score minus the mean of the others' scores. More is better."""
        scores = self.sign * np.array([env.score(seat) for seat in range(env.seats)])
        return np.asarray(scores - (scores.sum() - scores) / max(1, env.seats - 1))


class HeaderGym(gymnasium.Env[Vector, Any]):
    """One seat of the game. A reward is the change in its lead until its next move."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": 4}  # noqa: RUF012

    def __init__(
        self,
        game: str | os.PathLike[str],
        seat: int = 0,
        opponent: str | Callable[[HeaderEnv], Any] = "random",
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        """`opponent` plays every other seat: the name of a search, or a function."""
        self.game = HeaderEnv(game, **options)
        if seat not in range(self.game.seats):
            raise ValueError(f"a seat is from 0 to {self.game.seats - 1}, not {seat!r}")
        self.seat, self.opponent, self.render_mode = seat, opponent, render_mode
        self._spaces = HeaderSpaces(self.game)
        self._rng = random.Random()
        self.action_space, self.observation_space = self._spaces.action, self._spaces.observation

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Vector, Info]:
        """`seed` is the game's own seed. A game that ends before the seat's move is skipped."""
        super().reset(seed=seed)
        self._rng.seed(int(self.np_random.integers(2**63)))
        self.game.reset(self._rng.getrandbits(64) if seed is None else seed)
        self._play_others()
        while self.game.done():
            self.game.reset()
            self._play_others()
        return flat(self.game.observe(self.seat)), {"score": self.game.score(self.seat)}

    def step(self, action: Any) -> tuple[Vector, float, bool, bool, Info]:
        before = self._spaces.leads(self.game)[self.seat]
        is_legal = self._spaces.step(self.game, action, self._rng)
        self._play_others()
        if self.render_mode == "human":
            self.render()
        reward = float(self._spaces.leads(self.game)[self.seat] - before)
        info = {"score": self.game.score(self.seat), "illegal": not is_legal}
        return flat(self.game.observe(self.seat)), reward, self.game.done(), False, info

    def action_masks(self) -> NDArray[np.bool_]:
        return self._spaces.mask(self.game)

    def render(self) -> Any:
        return rendered(self.game, self.render_mode)

    def _play_others(self) -> None:
        while self.game.to_move() not in (self.seat, -1):
            if callable(self.opponent):
                self.game.step(self.opponent(self.game.resampled(self._rng)))
            else:
                self.game.step(self.game.search(self.opponent, samples=100, rng=self._rng))
