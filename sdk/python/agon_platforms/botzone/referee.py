"""A Botzone judge as a referee. The judge decides what each fault costs."""

import json
import sys
from collections.abc import Sequence
from typing import Any

from agon.referee import Referee
from agon_platforms.botzone.program import Failure, Program, first_json
from agon_platforms.botzone.verdicts import blamed_seats
from agon_platforms.common import derive

VERDICTS = {"timeout": "TLE", "memory": "MLE", "output": "OLE", "protocol": "NJ"}
FIRST_TURN_MS = 2000


class Botzone(Referee):
    command: Sequence[str]
    settings: dict[str, Any]

    def setup(self) -> None:
        self.judge = Program(self.command, may_keep_running=False)
        self.initdata = dict(self.options)
        if key := self.settings["seed_key"]:
            self.initdata.setdefault(key, derive(self.seed, key, 31))
        self.log: list[Any] = []
        self.faults: dict[int, str] = {}
        self.have_moved: set[int] = set()
        self.call_judge()

    def call_judge(self) -> None:
        whole = {"log": self.log, "initdata": self.initdata or ""}
        try:
            text = self.judge.ask(
                json.dumps(self.log[-1] if self.judge.is_running() else whole) + "\n"
            )
        except Failure as failure:
            sys.exit(f"The judge {failure}.")
        answer = first_json(text)
        seats = {str(seat) for seat in range(self.seats)}
        if not (
            isinstance(answer, dict)
            and answer.get("command") in ("request", "finish")
            and isinstance(answer.get("content"), dict)
            and answer["content"].keys() & seats
        ):
            sys.exit(f'The judge must print a "command" and "content" by seat, not {text[:300]!r}.')
        if not self.log and "initdata" in answer:
            self.initdata = answer["initdata"]
        self.log.append({"output": answer})
        self.display = answer.get("display")
        content = {int(seat): each for seat, each in answer["content"].items() if seat in seats}
        self.requests = content if answer["command"] == "request" else {}
        if answer["command"] == "finish":
            self.scores = [float(content.get(seat, 0)) for seat in range(self.seats)]

    def to_move(self) -> list[int]:
        return sorted(seat for seat in self.requests if seat in self.active)

    def observe(self, seat: int) -> Any:
        return {"request": self.requests.get(seat), "simple": self.settings["simple"]}

    def ask_time_ms(self, seat: int) -> int | None:
        return None if seat in self.have_moved else FIRST_TURN_MS

    def check(self, seat: int, action: Any) -> None:
        pass

    def forfeit(self, seat: int, verdict: str) -> None:
        self.faults[seat] = VERDICTS.get(verdict, "RE")

    def _advance(self, moves: dict[int, Any]) -> None:
        if moves:
            self.play(moves)
        while self.requests and not self.to_move():
            self.play({})

    def play(self, moves: dict[int, Any]) -> None:
        self.have_moved |= moves.keys()
        self.log.append({str(seat): self.answer_of(seat, moves) for seat in self.requests})
        self.call_judge()
        if not self.requests:
            for seat, reason in blamed_seats(self.display, self.scores, list(moves)).items():
                self.declare_forfeit(seat, f"the judge says {json.dumps(reason)[:300]}")

    def answer_of(self, seat: int, moves: dict[int, Any]) -> dict[str, Any]:
        if seat not in moves:
            return {"verdict": self.faults[seat]}
        # A judge may also read the response as the bot printed it.
        move = moves[seat]
        raw = move if isinstance(move, str) else json.dumps(move)
        return {"verdict": "OK", "response": move, "raw": raw}

    def frame(self) -> Any:
        return {"display": self.display}


def main(settings: str, *command: str) -> None:
    if not command:
        sys.exit('The folder holds no judge. Add its source, or a "run" to game.toml.')
    Botzone.settings, Botzone.command = json.loads(settings), command
    Botzone.run()
