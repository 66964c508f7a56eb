"""The referee's side of an external game; docs/external-games.md describes it.

Subclass `Referee`, and call `run()` on the class. This file needs only the standard library.
"""

import json
import os
import random
import sys
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

__all__ = ["Illegal", "Referee", "Refusal"]

PROTOCOL = 1


class Illegal(Exception):
    """Raised by `check`, with the reason. The seat forfeits; a person is asked again."""


class Refusal(Exception):
    """Raised by `setup` for options or seats that cannot be played, with the reason."""


class Referee(ABC):
    """One match. It must depend on nothing but the seed, the options and the moves."""

    def __init__(self, seed: str, seats: int, options: dict[str, Any]) -> None:
        self.seed = seed
        self.seats = seats
        self.options = options
        self.random = random.Random(seed)
        self.scores: list[float] = [0] * seats
        self.active = list(range(seats))  # The seats that have not forfeited.
        self.over = False  # Once this is set, no seat is asked.
        self.setup()

    @abstractmethod
    def setup(self) -> None:
        """Makes the first position. Draw all chance from `self.random`."""

    @abstractmethod
    def to_move(self) -> Sequence[int]:
        """The seats to ask now, all at the same time. None at all ends the match."""

    @abstractmethod
    def observe(self, seat: int) -> Any:
        """What `seat` may know, as JSON values. It is also asked of seats that are not to move."""

    @abstractmethod
    def check(self, seat: int, action: Any) -> Any:
        """Raises `Illegal`, or returns the action's canonical form; None keeps it as it is.

        `action` may be any JSON value at all. This must change nothing.
        """

    @abstractmethod
    def play(self, moves: dict[int, Any]) -> None:
        """Plays a round's checked actions, by seat, and updates `self.scores`."""

    def forfeit(self, seat: int, verdict: str) -> None:
        """Hears that `seat` has left `self.active`, before the round's moves. It ends the match."""
        self.over = True

    def public(self) -> Sequence[int] | None:
        """Whose moves of the round just played all agents are told; None leaves it to game.toml."""
        return None

    def tie_break(self) -> Sequence[int] | None:
        """For each seat a whole number that decides between equal scores; higher is better."""
        return None

    def describe(self, seat: int, action: Any) -> str | None:
        """A checked action in words, for replays."""
        return None

    def frame(self) -> Any:
        """The position for the renderer, secrets included. By default it gets an observation."""
        return None

    def text(self) -> str | None:
        """The position for a terminal."""
        return None

    @classmethod
    def run(cls) -> None:
        """Answers the judge until the input ends. Whatever is printed goes to standard error."""
        encode = json.JSONEncoder(separators=(",", ":"), allow_nan=False).encode
        with open(os.dup(1), "w", encoding="ascii") as judge:
            os.dup2(2, 1)
            sys.stdout = sys.stderr
            start = json.loads(sys.stdin.buffer.readline())
            try:
                match = cls(start["seed"], start["seats"], start["options"])
            except Refusal as refusal:
                judge.write(encode({"protocol": PROTOCOL, "error": str(refusal)}) + "\n")
                return
            judge.write(encode({"protocol": PROTOCOL, **match._state()}) + "\n")
            judge.flush()
            for line in sys.stdin.buffer:
                judge.write(encode(match._answer(json.loads(line.decode()))) + "\n")
                judge.flush()

    def _answer(self, question: dict[str, Any]) -> dict[str, Any]:
        kind = question["type"]
        if kind == "check":
            return self._ruling(question["seat"], question["action"])
        if kind == "play":
            return self._round(question["moves"])
        if kind == "observe":
            return {"observation": self.observe(question["seat"])}
        return {"frame": self.frame(), "text": self.text()} if kind == "show" else {}

    def _ruling(self, seat: int, action: Any) -> dict[str, Any]:
        try:
            canonical = self.check(seat, action)
        except Illegal as reason:
            return {"ok": False, "reason": str(reason)}
        words = self.describe(seat, action if canonical is None else canonical)
        return {"ok": True, "action": canonical, "text": words}

    def _round(self, answers: list[dict[str, Any]]) -> dict[str, Any]:
        moves = {}
        for answer in answers:
            if "forfeit" in answer:
                self.active.remove(answer["seat"])
                self.forfeit(answer["seat"], answer["forfeit"])
            else:
                moves[answer["seat"]] = answer["action"]
        if moves and not self.over:
            self.play(moves)
        state = self._state()
        if (public := self.public()) is not None:
            state["public"] = list(public)
        return state

    def _state(self) -> dict[str, Any]:
        seats = () if self.over else self.to_move()
        ask = [{"seat": seat, "observation": self.observe(seat)} for seat in seats]
        state: dict[str, Any] = {"ask": ask, "scores": self.scores}
        if (tie_break := self.tie_break()) is not None:
            state["tie_break"] = list(tie_break)
        return state
