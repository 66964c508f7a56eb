"""Connects an agent's function to a match: `Controller().run(ai)`."""

import inspect
import io
import json
import math
import random
import signal
import sys
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from typing import Any

from agon.env import _core, plain, to_json
from agon.games import ENVIRONMENTS
from agon.solo import TetrisEnv


@dataclass
class Setup:
    """An agent's seat, and what else stays the same in a match. A `setup` method may take it."""

    game: str
    seat: int
    seats: int
    options: dict[str, Any]
    limits: dict[str, int]
    seed: int
    map: dict[str, str] | None = field(default=None, kw_only=True, repr=False)
    """The `name` and `text` of the match's map, if it has one that agents may see."""


@dataclass
class Turn(Setup):
    """The optional second argument of an agent's function."""

    number: int
    """Counts the match's moves from 0, over all seats."""
    time_ms: int
    """The time allowed for this move."""
    bank_ms: int
    """The time left in the bank, which pays for moves that exceed `time_ms`."""
    deadline: float
    """When to stop thinking, by `time.monotonic()`, with a margin for the reply. In a match it
    follows the time that the judge charges, so it moves later while the agent waits for a core."""
    rng: random.Random = field(repr=False)
    """Seeded by the match, the seat and the turn, so that `agon debug` repeats a move."""
    note: str = ""
    """Set it to show a text beside the move in the replay."""
    numbers: dict[str, float] = field(default_factory=dict, init=False)
    """Set named numbers here for the replay to plot. `agon review` reads "value" as the lead that
    the agent expects to gain from now on, this move included.
    """

    def expired(self) -> bool:
        """Whether the deadline has passed."""
        return self.remaining_ms() <= 0

    def remaining_ms(self) -> float:
        """The milliseconds until the deadline, and 0 after it."""
        return max(0.0, 1000 * (self.deadline - time.monotonic()))


class _JudgedTurn(Turn):
    """A turn whose deadline is read from the SDK's clock, until the agent sets one of its own."""

    _left_ms: Callable[[], float] | None = None
    _deadline: float

    @property
    def deadline(self) -> float:
        if self._left_ms is None:
            return self._deadline
        return time.monotonic() + self._left_ms() / 1000

    @deadline.setter
    def deadline(self, value: float) -> None:
        self._left_ms, self._deadline = None, value

    def remaining_ms(self) -> float:
        return self._left_ms() if self._left_ms else super().remaining_ms()

    def __reduce__(self) -> tuple[type[Turn], tuple[Any, ...], dict[str, Any]]:
        """A copy, such as one for another process, is a plain Turn with the current deadline."""
        names = [each.name for each in fields(self) if each.init and not each.kw_only]
        later = {"numbers": self.numbers, "map": self.map}
        return Turn, tuple(getattr(self, name) for name in names), later


def _wants(function: Callable[..., object], index: int, name: str) -> bool:
    """Whether `function` has a parameter at `index` that is required or called `name`."""
    parameters = list(inspect.signature(function).parameters.values())[index : index + 1]
    return any(
        each.kind in (each.POSITIONAL_ONLY, each.POSITIONAL_OR_KEYWORD)
        and (each.default is each.empty or each.name == name)
        for each in parameters
    )


class _Player:
    """What the C++ controller calls."""

    def __init__(self, ai: Callable[..., Any], library: str = "") -> None:
        """`library` is that of a header game, if the match is of one."""
        self._ai, self._library = ai, library
        self._wants_turn = _wants(ai, 1, "turn")
        self._env: Any = None

    def start(
        self, game: str, seat: int, seats: int, options: str, limits: str, seed: int, map: str
    ) -> None:
        self._told: list[Any] = [game, seat, seats, json.loads(options), json.loads(limits), seed]
        self._setup = Setup(*self._told, map=json.loads(map))
        if self._library:
            from agon.header import HeaderEnv

            known = {"options": self._setup.options, "seats": seats, "map": self._setup.map}
            self._env = HeaderEnv._of_match(self._library, known)
        elif kind := ENVIRONMENTS.get(game):
            known = json.loads(kind._engine.all_options("{}"))
            self._env = kind.__new__(kind)
            self._env._begin(
                {key: self._setup.options.get(key, known[key]) for key in known}, 0, player=seat
            )
        if callable(setup := getattr(self._ai, "setup", None)):
            if _wants(setup, 0, "setup"):
                setup(self._setup)
            else:
                setup()
        sys.stdout.flush()

    def move(
        self,
        observation: str,
        number: int,
        time_ms: int,
        bank_ms: int,
        left_ms: Callable[[], float],
        draw: int,
    ) -> str:
        if self._env is None:
            seen = json.loads(observation)
        else:
            # `ai` gets a copy, so that it cannot change the controller's own environment.
            whose = [self._setup.seat] if self._library else []
            self._env._core.restore(observation, *whose, draw)
            seen = self._env.copy()
        note, numbers = "", {}
        if self._wants_turn:
            timing: list[Any] = [number, time_ms, bank_ms, 0.0, random.Random(draw)]
            turn = _JudgedTurn(*self._told, *timing)
            turn.map = self._setup.map
            turn._left_ms = left_ms
            action = self._ai(seen, turn)
            note = str(turn.note).encode(errors="replace").decode()
            numbers = {str(name): float(value) for name, value in turn.numbers.items()}
        else:
            action = self._ai(seen)
        if isinstance(self._env, TetrisEnv) and action in self._env.action_space:
            action = self._env.steps_of(action)
        if self._library:
            action = plain(action)
        sys.stdout.flush()
        numbers = {name: value for name, value in numbers.items() if math.isfinite(value)}
        return to_json({"action": action, "note": note, "numbers": numbers})


class Controller:
    """Connects an agent to the judge. Once it exists, `print` is safe and goes to the match log.

    The program takes the arguments of a C++ agent: KEY=VALUE parameters, `--connect HOST:PORT
    --token T`, `--protocol saiblo`, `--describe` and `--help`.
    """

    def __init__(self, summary: str = "", game: str = "", argv: list[str] | None = None) -> None:
        """`summary` describes the agent in one line. If `game` is set, other games are refused."""
        self._game = game
        self._core = _core.Controller(sys.argv if argv is None else argv, summary)
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(line_buffering=True, errors="backslashreplace")

    # Each of these declares a parameter and returns its value.

    def integer(self, name: str, default: int, low: int, high: int, help: str = "") -> int:
        return self._core.integer(name, default, low, high, help)

    def real(self, name: str, default: float, low: float, high: float, help: str = "") -> float:
        return self._core.real(name, default, low, high, help)

    def flag(self, name: str, default: bool, help: str = "") -> bool:
        return self._core.flag(name, default, help)

    def choice(self, name: str, choices: list[str], help: str = "") -> str:
        """The first choice is the default."""
        if not choices:
            raise ValueError(f"{name} needs at least one choice")
        return self._core.choice(name, choices, help)

    def refuse_keep_alive(self) -> None:
        """Call this before `run` if the agent cannot reset itself between matches.

        Otherwise, with `--keep-alive`, `run` plays one match after another and calls `setup` before
        each.
        """
        self._core.refuse_keep_alive()

    def run(self, ai: Callable[..., object]) -> None:
        """Plays one match, calling `ai(env)` or `ai(env, turn)` for each action.

        In a game whose referee is a program of its own, `ai` gets the observation instead of an
        environment. If `ai` has a `setup` method, that runs first, and counts towards the
        start-up time limit.
        """
        # Python would not see Ctrl-C while C++ waits for the judge.
        has_default_handler = threading.current_thread() is threading.main_thread() and (
            signal.getsignal(signal.SIGINT) is signal.default_int_handler
        )
        if has_default_handler:
            signal.signal(signal.SIGINT, signal.SIG_DFL)
        try:
            status = self._core.play(self._game, _Player(ai, _core.library_of_this_match()))
        except Exception as error:
            # A verdict shows only the end of a traceback, so drop this module's own frames.
            frames = error.__traceback__
            while frames and frames.tb_next and frames.tb_frame.f_globals is globals():
                frames = frames.tb_next
            error.__traceback__ = frames
            raise
        finally:
            sys.stdout.flush()
            if has_default_handler:
                signal.signal(signal.SIGINT, signal.default_int_handler)
        if status != 0:
            raise SystemExit(status)
