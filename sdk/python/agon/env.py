"""`Env`, the base class of the four environments, and its helpers."""

from __future__ import annotations

import copy
import json
import os
import random
import sys
from dataclasses import dataclass
from operator import index
from typing import TYPE_CHECKING, Any, ClassVar, Generic, SupportsIndex, TypeVar

import numpy as np
from numpy.typing import NDArray

try:
    from agon import _core as _core
except ImportError as error:
    raise ImportError(
        f"Agon's engines are not built for {sys.executable} (Python {sys.version.split()[0]}). In "
        f"Agon's checkout, run ./dev build, or {sys.executable} -m pip install ."
    ) from error

if TYPE_CHECKING:
    from typing_extensions import Self

__version__ = _core.version

Board = NDArray[np.int64]
Step = tuple[Board, int, bool]
Core = TypeVar("Core", bound="_core._Game")

_PICKLE_FORMAT = 1


def to_json(value: object) -> str:
    """Like `json.dumps`, but it also accepts NumPy's numbers and arrays."""

    def listed(item: Any) -> object:
        if hasattr(item, "tolist"):
            return item.tolist()
        raise TypeError(f"{item!r} has no form in JSON; use numbers, text, lists and dicts")

    return json.dumps(value, default=listed, allow_nan=False)


def plain(value: Any) -> Any:
    """A NumPy record or array as the lists and dicts of its JSON."""
    if isinstance(value, np.ndarray) and value.ndim > 0:
        return [plain(each) for each in value]
    if not isinstance(value, np.ndarray | np.void) or value.dtype.names is None:
        return value
    if value.dtype.names == ("items", "count"):
        return plain(value["items"][: int(value["count"])])
    return {name: plain(value[name]) for name in value.dtype.names}


def checked_seed(seed: SupportsIndex | None) -> int:
    """Returns `seed` if it is in range, or a random seed for None."""
    number = int.from_bytes(os.urandom(8), "little") if seed is None else index(seed)
    if not 0 <= number < 2**64:
        raise ValueError(f"a seed is a whole number from 0 to 2**64 - 1, not {number}")
    return number


@dataclass(frozen=True)
class ActionSpace:
    """The actions 0 to n - 1."""

    n: int

    def sample(self) -> int:
        """A random action, from the `random` module's generator."""
        return random.randrange(self.n)

    def __contains__(self, action: object) -> bool:
        return isinstance(action, int | np.integer) and 0 <= int(action) < self.n

    contains = __contains__


@dataclass(frozen=True)
class _Constants:
    """What an environment shares with its copies."""

    options: str
    shape: tuple[int, ...]
    action_space: ActionSpace
    render_mode: str | None = None
    player: int = 0
    solo: bool = False


class Env(Generic[Core]):
    """A game and its current position. Copies and pickles are cheap and independent."""

    __slots__ = ("__dict__", "__weakref__", "_constants", "_core")

    game: ClassVar[str]
    _engine: ClassVar[type[Any]]
    _batch: ClassVar[type[_core._Batch]]

    _core: Core
    _constants: _Constants

    def __init__(self, *, seed: SupportsIndex | None = None, **options: object) -> None:
        self._begin(options, seed)

    def _begin(self, options: dict[str, object], seed: SupportsIndex | None, **more: Any) -> None:
        text = self._engine.all_options(to_json(options))
        self._core = core = self._engine(text, checked_seed(seed))
        self._constants = _Constants(
            text, tuple(core.shape()), ActionSpace(core.action_count()), **more
        )

    def reset(self, seed: SupportsIndex | None = None) -> Board:
        """Starts a new game, and returns its board. The default seed derives from the last one."""
        if seed is None:
            seed = random.Random(self._core.seed).getrandbits(64)
        self._core = self._engine(self._constants.options, checked_seed(seed))
        return self.observe()

    def step(self, action: Any) -> Step:
        """Plays an action for the seat to move, and returns (board, reward, done)."""
        board = np.empty(self._constants.shape, np.int64)
        reward, done = self._core.step(index(action), board)
        return board, reward, done

    def observe(self) -> Board:
        """The board, in a new array."""
        board = np.empty(self._constants.shape, np.int64)
        self._core.write_board(board)
        return board

    def observation(self) -> dict[str, Any]:
        """The observation that the judge would send to the seat to move."""
        return dict(json.loads(self._core.observation()))

    def moves(self) -> list[Any]:
        """The legal actions worth searching. A game may leave out those that achieve nothing."""
        return self._core.moves()

    def score(self, seat: int = 0) -> int:
        if seat not in (0, 1):
            raise ValueError(f"a seat is 0 or 1, not {seat!r}")
        return self._core.score(seat)

    def done(self) -> bool:
        return self._core.done()

    def truncated(self) -> bool:
        """Whether a limit ended the game: `pieces` in Tetris, or the move limit in Flood-It."""
        return self._core.truncated()

    def action_mask(self) -> NDArray[np.bool_]:
        """True for each numbered action that is worth playing. The others are legal too."""
        mask = np.zeros(self.action_space.n, np.bool_)
        self._core.mark_actions(mask)
        return mask

    def to_move(self) -> int:
        return self._core.to_move()

    def render(self) -> str:
        """The position as text."""
        seen = self.observation()
        rows = seen.pop("board", [])
        return "\n".join([*rows, ", ".join(f"{key} {value}" for key, value in seen.items())])

    @property
    def action_space(self) -> ActionSpace:
        return self._constants.action_space

    @property
    def options(self) -> dict[str, Any]:
        """Every option, as `agon games` names them."""
        return dict(json.loads(self._constants.options))

    def copy(self) -> Self:
        """An independent copy, like `copy.deepcopy` but faster."""
        return self.__deepcopy__({})

    __copy__ = copy

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        twin = object.__new__(type(self))
        twin._core = self._core.copy()
        twin._constants = self._constants
        if self.__dict__:
            memo[id(self)] = twin
            twin.__dict__ = copy.deepcopy(self.__dict__, memo)
        return twin

    def __getstate__(self) -> dict[str, Any]:
        constants = self._constants
        return {
            "format": _PICKLE_FORMAT,
            "options": self.options,
            "seed": self._core.seed,
            "observation": self._core.observation(),
            "contest": {key: getattr(constants, key) for key in ("render_mode", "player", "solo")},
            "attributes": self.__dict__,
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        if state["format"] != _PICKLE_FORMAT:
            raise ValueError(f"this pickle has format {state['format']}; upgrade agon-sdk")
        self._begin(state["options"], state["seed"], **state["contest"])
        self._core.resume(state["observation"])
        self.__dict__.update(state["attributes"])

    def __str__(self) -> str:
        return Env.render(self)
