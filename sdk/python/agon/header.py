"""The environment and the batch of a header game. `agon.make` and `agon.Batch` give them."""

from __future__ import annotations

import json
import os
import random
from functools import cache
from typing import Any, SupportsIndex

import numpy as np
from numpy.lib.recfunctions import structured_to_unstructured
from numpy.typing import ArrayLike, NDArray

from agon.env import _core, checked_seed, plain, to_json
from agon.header_game import Json, describe, setups_of

Record = NDArray[np.void]

_PICKLE_FORMAT = 1


def flat(observations: Record) -> NDArray[np.float32]:
    """Every number of an observation in one vector; of a batch, in one row for each game."""
    return np.asarray(structured_to_unstructured(observations, np.float32, copy=True))


def _action_json(action: Any) -> str:
    """The extension calls this for an action that is not made of plain ints, lists and dicts."""
    return to_json(plain(action))


class _Shared:
    """What an environment shares with its copies."""

    def __init__(self, library: str, setups: list[Json], described: Json) -> None:
        self.library, self.setups, self.described = library, setups, described
        self.start = cache(lambda index: _core.HeaderState(library, json.dumps(setups[index])))
        observation, action = self.start(0).layouts()
        self.observation_dtype: np.dtype[Any] = np.dtype(observation)
        self.action_dtype: np.dtype[Any] = np.dtype(action)


class HeaderEnv:
    """A header game and its current position. Copies are cheap and independent.

    Seats that move at once are stepped one after another, and the last of them plays the round.
    """

    __slots__ = ("_core", "_seed", "_shared")

    _core: _core.HeaderState
    _seed: int

    def __init__(
        self,
        game: str | os.PathLike[str],
        *,
        seed: SupportsIndex | None = None,
        seats: int | None = None,
        **options: Any,
    ) -> None:
        """`map` may be an option: a public map's name, or a file. Else the seed picks one."""
        described = describe(game)
        self._shared = _Shared(
            described["library"], setups_of(described, seats, options), described
        )
        self.reset(checked_seed(seed))

    @classmethod
    def _of_match(cls, library: str, setup: Json) -> HeaderEnv:
        """For an agent, which knows only what the judge has told it."""
        env = cls.__new__(cls)
        env._shared = _Shared(library, [setup], {})
        env._core, env._seed = env._shared.start(0), 0
        return env

    def reset(self, seed: SupportsIndex | None = None) -> Record:
        """Starts a new game, and returns its observation. The default seed follows the last."""
        seed = random.Random(self._seed).getrandbits(64) if seed is None else seed
        self._seed = checked_seed(seed)
        self._core = self._shared.start(self._seed % len(self._shared.setups)).copy()
        self._core.reset(self._seed)
        return self.observe()

    def step(self, action: Any) -> tuple[Record, float, bool]:
        """Plays for the seat to move. Returns the next mover's observation, the change in this
        mover's score, and whether the game is over. An illegal action raises ValueError."""
        observation = np.zeros((), self._shared.observation_dtype)
        reward, done = self._core.step(action, observation)
        return observation, reward, done

    def observe(self, seat: int | None = None) -> Record:
        """A seat's observation as a NumPy record, by default that of the seat to move."""
        observation = np.zeros((), self._shared.observation_dtype)
        self._core.observe(self._core.viewer() if seat is None else seat, observation)
        return observation

    def observation(self, seat: int | None = None) -> Json:
        """The same as dicts and lists."""
        seat = self._core.viewer() if seat is None else seat
        return dict(json.loads(self._core.observation(seat)))

    def moves(self) -> list[Any]:
        """The legal actions of the seat to move; a random sample if the game cannot list them."""
        return self._core.moves()

    def legal(self, action: Any) -> bool:
        return self._core.legal(action)

    def random_action(self, rng: random.Random | None = None) -> Any:
        return self._core.search("random", (rng or random).getrandbits(64), 1, -1)

    def search(
        self,
        method: str = "mcts",
        *,
        samples: int | None = None,
        ms: float | None = None,
        rng: random.Random | None = None,
    ) -> Any:
        """The action of `random`, `greedy`, `sampled` or `mcts`, which runs in C++ without the GIL.

        It stops after `samples` or `ms`. With neither, it takes 1,000 samples.
        """
        most = samples or (1000 if ms is None else 2**62)
        seed = (rng or random).getrandbits(64)
        return self._core.search(method, seed, most, -1 if ms is None else max(0, ms))

    def resampled(self, rng: random.Random | None = None) -> HeaderEnv:
        """A copy in which all that the seat to move cannot know is drawn again."""
        twin = self.copy()
        twin._core.resample(self._core.viewer(), (rng or random).getrandbits(64))
        return twin

    def score(self, seat: int = 0) -> float:
        return self._core.score(seat)

    def done(self) -> bool:
        return not self._core.movers()

    def to_move(self) -> int:
        """The seat that `step` plays for; -1 when the game is over."""
        return self._core.to_move()

    def movers(self) -> list[int]:
        """The seats that have yet to move in this round."""
        bits = self._core.movers()
        return [seat for seat in range(self.seats) if bits >> seat & 1]

    @property
    def seats(self) -> int:
        return int(self._shared.setups[0]["seats"])

    @property
    def options(self) -> Json:
        return dict(self._shared.setups[0]["options"])

    @property
    def action_dtype(self) -> np.dtype[Any]:
        return self._shared.action_dtype

    def render(self) -> str:
        """The position as text."""
        return self._core.text() or json.dumps(self.observation())

    __str__ = render

    def copy(self) -> HeaderEnv:
        twin = object.__new__(HeaderEnv)
        twin._core, twin._shared, twin._seed = self._core.copy(), self._shared, self._seed
        return twin

    __copy__ = copy

    def __deepcopy__(self, memo: dict[int, Any]) -> HeaderEnv:
        return self.copy()

    def __getstate__(self) -> Json:
        """The position is raw bytes, so a pickle opens only with the same build of the game."""
        shared = self._shared
        return {
            "format": _PICKLE_FORMAT,
            "shared": [shared.library, shared.setups, shared.described],
            "seed": self._seed,
            "position": self._core.position(),
        }

    def __setstate__(self, state: Json) -> None:
        if state["format"] != _PICKLE_FORMAT:
            raise ValueError(f"this pickle has format {state['format']}; upgrade agon-sdk")
        self._shared = _Shared(*state["shared"])
        self.reset(state["seed"])
        self._core.set_position(state["position"])


class HeaderBatch:
    """`agon.Batch` for a header game. The games take the maps in turn, unless `map` is given."""

    def __init__(
        self,
        game: str | os.PathLike[str],
        count: int,
        *,
        seed: SupportsIndex | None = None,
        threads: int = 1,
        **options: Any,
    ) -> None:
        self._shared = shared = HeaderEnv(game, **options)._shared
        starts = [shared.start(index) for index in range(min(len(shared.setups), max(count, 1)))]
        self._core = _core.HeaderBatch(starts, count, checked_seed(seed), threads)
        self._count = count
        self.action_dtype = shared.action_dtype

    def __len__(self) -> int:
        return self._count

    def observe(self) -> Record:
        """For every game, the observation of the seat to move."""
        return self._look()[0]

    def to_move(self) -> NDArray[np.int8]:
        return self._look()[1]

    def step(self, actions: ArrayLike) -> tuple[Record, NDArray[np.float32], NDArray[np.bool_]]:
        """Plays one action in each game, and returns (observations, the movers' rewards, dones).

        `actions` has the type `action_dtype`, or is numbers if actions are. Where a game ended, the
        observation is the first of the game that replaced it.
        """
        given = np.asarray(actions)
        typed = np.ascontiguousarray(given, self.action_dtype.base)
        if given.dtype != typed.dtype and (typed.dtype.names or not np.array_equal(given, typed)):
            raise ValueError(f"the actions must fit the type {self.action_dtype}")
        observations = np.zeros(len(self), self._shared.observation_dtype)
        rewards, dones = np.empty(len(self), np.float32), np.empty(len(self), np.bool_)
        self._core.step(typed, observations, rewards, dones)
        return observations, rewards, dones

    def search(self, method: str = "random") -> NDArray[Any]:
        """For every game, the action of `random`, `greedy`, `sampled` or `mcts`."""
        actions = np.zeros(len(self), self.action_dtype)
        self._core.search(method, actions)
        return actions

    def scores(self) -> NDArray[np.float64]:
        """Every seat's score in every game."""
        return np.asarray(self._scores()[0])

    def final_scores(self) -> NDArray[np.float64]:
        """The same for the game that ended last at each index of the batch."""
        return np.asarray(self._scores()[1])

    def _scores(self) -> NDArray[np.float64]:
        both = np.empty((2, len(self), self._shared.setups[0]["seats"]))
        self._core.scores(both[0], both[1])
        return both

    def _look(self) -> tuple[Record, NDArray[np.int8]]:
        observations = np.zeros(len(self), self._shared.observation_dtype)
        seats = np.empty(len(self), np.int8)
        self._core.observe(observations, seats)
        return observations, seats
