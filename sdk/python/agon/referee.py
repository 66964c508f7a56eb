"""The referee's side of an external game; docs/external-games.md describes it.

Subclass `Referee`, and call `run()` on the class. This file needs only the standard library.
"""

import copy
import json
import os
import random
import sys
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, TypeVar

__all__ = ["Illegal", "Map", "Referee", "Refusal"]

PROTOCOL = 1

_Match = TypeVar("_Match", bound="Referee")


class Illegal(Exception):
    """Raise it in `check`, with the reason. An agent forfeits, and a human is asked again."""


class Refusal(Exception):
    """Raise it in `setup`, with the reason, if the options or seats cannot be played."""


class Map(dict[str, str]):
    """The match's map. Its `name` and `text` are keys and attributes alike."""

    @property
    def name(self) -> str:
        return self["name"]

    @property
    def text(self) -> str:
        return self["text"]


def _copy_of(match: _Match) -> _Match:
    """As `copy.deepcopy`, but several times quicker for a match that can be pickled."""
    import pickle  # Here, because it would slow down the start of every match.

    try:
        is_plain = not hasattr(match, "__deepcopy__")
        return pickle.loads(pickle.dumps(match, -1)) if is_plain else copy.deepcopy(match)
    except (pickle.PicklingError, AttributeError, TypeError):  # Such as for a lambda.
        return copy.deepcopy(match)


def _is_plain(value: Any) -> bool:
    """Whether `value` is sure to be the same after it has been to the judge and back."""
    return value is None or type(value) is str or (type(value) is int and abs(value) < 1 << 63)


class Referee(ABC):
    """The rules and state of one match. It must depend only on the seed, options and moves."""

    map: Any = None
    """The match's `Map`, or None if it has none."""
    _declared: tuple[dict[str, Any], ...] = ()  # Forfeits not yet sent to the judge.

    def __init__(
        self, seed: str, seats: int, options: dict[str, Any], map: Map | None = None
    ) -> None:
        self.seed = seed
        self.seats = seats
        self.options = options
        if map is not None:
            self.map = map
        self.random = random.Random(seed)
        self.scores: list[float] = [0] * seats
        self.active = list(range(seats))  # The seats that have not forfeited.
        self.over = False  # Once this is set, no seat is asked.
        self.setup()

    @abstractmethod
    def setup(self) -> None:
        """Makes the first position. Take all random numbers from `self.random`."""

    @abstractmethod
    def to_move(self) -> Sequence[int]:
        """The seats that move now, all at the same time. An empty list ends the match."""

    @abstractmethod
    def observe(self, seat: int) -> Any:
        """What `seat` may know, as JSON values. It is called for waiting seats too."""

    @abstractmethod
    def check(self, seat: int, action: Any) -> Any:
        """Raises `Illegal`, or returns the action's canonical form, or None to keep it as it is.

        `action` may be any JSON value. Any other exception makes it illegal too, and the organiser
        sees the traceback. This method must not change the match.
        """

    @abstractmethod
    def play(self, moves: dict[int, Any]) -> None:
        """Plays a round's checked actions, by seat, and updates `self.scores`."""

    def forfeit(self, seat: int, verdict: str) -> None:
        """Called when `seat` has left `self.active`, before `play`. By default the match ends."""
        self.over = True

    def public(self) -> Sequence[int] | None:
        """The seats whose moves of the last round all agents see. With None, game.toml decides."""
        return None

    def tie_break(self) -> Sequence[int] | None:
        """For each seat a whole number that decides between equal scores; higher is better."""
        return None

    def describe(self, seat: int, action: Any) -> str | None:
        """A checked action in words, for replays."""
        return None

    def frame(self) -> Any:
        """The position for the renderer, secrets included. With None it gets an observation."""
        return None

    def text(self) -> str | None:
        """The position for a terminal."""
        return None

    def ask_time_ms(self, seat: int) -> int | None:
        """The time limit for this move of `seat`, or None for the usual limit."""
        return None

    def viewer_page(self) -> str | None:
        """With `viewer = true`: the HTML of the game's own page, the same for all matches."""
        return None

    def viewer_data(self) -> Any:
        """The match so far, which that page finds in `window.agon.data`."""
        return None

    def declare_forfeit(self, seat: int, reason: str, verdict: str = "illegal") -> None:
        """Makes `seat` forfeit. Call it in `play`, for a fault that `check` could not detect."""
        if seat in self.active:
            self.active.remove(seat)
            self._declared += ({"seat": seat, "verdict": verdict, "reason": reason},)
            self.forfeit(seat, verdict)

    def simulate(self: _Match, moves: dict[int, Any]) -> _Match:
        """For agents that search: a copy of the match after these moves. Raises `Illegal`."""
        after = _copy_of(self)
        checked = {seat: after.check(seat, action) for seat, action in moves.items()}
        after.play({seat: moves[seat] if each is None else each for seat, each in checked.items()})
        return after

    @classmethod
    def run(cls) -> None:
        """Answers the judge until the input ends. Whatever is printed goes to standard error.

        It does nothing when an agent imports the referee's module.
        """
        caller = sys._getframe(1)
        is_imported = caller.f_code.co_name == "<module>" and (
            caller.f_globals.get("__name__") != "__main__"
        )
        if is_imported and "AGON_REFEREE" not in os.environ:
            return
        encode = json.JSONEncoder(separators=(",", ":"), allow_nan=False).encode
        decode = json.JSONDecoder().raw_decode
        with open(os.dup(1), "w", encoding="ascii") as judge:
            os.dup2(2, 1)
            sys.stdout = sys.stderr
            start = json.loads(sys.stdin.buffer.readline())
            try:
                # A subclass may have an __init__ that takes no map.
                match = cls.__new__(cls)
                if "map" in start:
                    match.map = Map(start["map"])
                cls.__init__(match, start["seed"], start["seats"], start["options"])
            except Refusal as refusal:
                judge.write(encode({"protocol": PROTOCOL, "error": str(refusal)}) + "\n")
                return
            first = {"protocol": PROTOCOL, "plays_on_check": True, **match._state()}
            judge.write(encode(first) + "\n")
            judge.flush()
            for line in sys.stdin.buffer:
                question = decode(line.decode())[0]
                answer = match._answer(question)
                if question.get("play") and answer.get("ok") and _is_plain(answer["action"]):
                    action = question["action"] if answer["action"] is None else answer["action"]
                    judge.write(encode(answer | {"played": True}) + "\n")
                    answer = match._round([{"seat": question["seat"], "action": action}])
                judge.write(encode(answer) + "\n")
                judge.flush()

    def _answer(self, question: dict[str, Any]) -> dict[str, Any]:
        kind = question["type"]
        if kind == "check":
            return self._ruling(question["seat"], question["action"])
        if kind == "play":
            return self._round(question["moves"])
        if kind == "observe":
            return {"observation": self.observe(question["seat"])}
        if kind == "viewer":
            return {"html": self.viewer_page()}
        if kind == "replay":
            return {"data": self.viewer_data()}
        return {"frame": self.frame(), "text": self.text()} if kind == "show" else {}

    def _ruling(self, seat: int, action: Any) -> dict[str, Any]:
        try:
            canonical = self.check(seat, action)
            words = self.describe(seat, action if canonical is None else canonical)
        except Illegal as reason:
            return {"ok": False, "reason": str(reason)}
        except Exception:
            import traceback  # Here, because it would slow down the start of every match.

            return {"ok": False, "error": traceback.format_exc()}
        return {"ok": True, "action": canonical, "text": words}

    def _round(self, answers: list[dict[str, Any]]) -> dict[str, Any]:
        moves = {}
        for answer in answers:
            if "forfeit" in answer:
                self.active.remove(answer["seat"])
                self.forfeit(answer["seat"], answer["forfeit"])
            else:
                moves[answer["seat"]] = answer["action"]
        self._advance(moves)
        state = self._state()
        if (public := self.public()) is not None:
            state["public"] = list(public)
        return state

    def _advance(self, moves: dict[int, Any]) -> None:
        if moves and not self.over:
            self.play(moves)

    def _state(self) -> dict[str, Any]:
        seats = () if self.over else self.to_move()
        ask = [{"seat": seat, "observation": self.observe(seat)} for seat in seats]
        for each in ask:
            if (time_ms := self.ask_time_ms(each["seat"])) is not None:
                each["time_ms"] = time_ms
        state: dict[str, Any] = {"ask": ask, "scores": self.scores}
        if self._declared:
            state["forfeits"], self._declared = self._declared, ()
        if (tie_break := self.tie_break()) is not None:
            state["tie_break"] = list(tie_break)
        return state
