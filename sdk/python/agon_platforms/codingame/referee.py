"""CodinGame's engine as a referee. It runs the game's unchanged `RefereeMain` in a Java process."""

import contextlib
import re
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from agon.referee import Illegal, Referee
from agon_platforms.codingame.viewer import page_of
from agon_platforms.common import derive

HEADER = re.compile(r"\[\[(\w+)\] ?(\d+)\]")
COLOURS = re.compile(r"¤(RED|GREEN)¤|§(RED|GREEN)§")
LINE_ENDS = re.compile("[\r\n\x85\u2028\u2029]")  # Those of Java's Scanner.
FAULT_SCORE = -1
JAVA_FLAGS = [
    *("--add-opens", "java.base/java.lang=ALL-UNNAMED", "-Dfile.encoding=UTF-8"),
    *("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-Dgame.mode=multi"),
]


def class_path() -> list[Path]:
    """What Maven has built, or else all the jars in the game's folder."""
    if Path("target/classes").is_dir():
        return [Path("target/classes"), *sorted(Path("target/dependency").glob("*.jar"))]
    return sorted(Path().rglob("*.jar"))


class CodinGame(Referee):
    java: Sequence[str]

    def setup(self) -> None:
        options = dict(self.options)
        league = options.pop(next(key for key in options if key.lower() == "league"))
        self.engine = subprocess.Popen(
            [
                *(*self.java, *JAVA_FLAGS, f"-Dleague.level={league}"),
                *("-cp", ":".join(map(str, class_path()))),
                "com.codingame.gameengine.core.RefereeMain",
            ],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        self.inputs = [""] * self.seats  # What each seat has not been sent yet.
        self.frames: list[dict[str, str]] = []
        self.tooltips: dict[int, str] = {}
        self.reports_time = False
        self.seat, self.lines, self.limit_ms = 0, 0, 0
        options.setdefault("seed", derive(self.seed, "engine", 63))
        words = {k: str(v).lower() if isinstance(v, bool) else v for k, v in options.items()}
        self.send("INIT", [str(self.seats), *(f"{k}={v}" for k, v in words.items())])
        self.run_to_question()

    def send(self, name: str, lines: Sequence[str] = ()) -> None:
        assert self.engine.stdin
        text = "".join(f"{LINE_ENDS.sub(' ', line)}\n" for line in lines)
        with contextlib.suppress(BrokenPipeError):  # At the end it does not read any more.
            self.engine.stdin.write(f"[[{name}] {len(lines)}]\n{text}".encode(errors="replace"))
            self.engine.stdin.flush()

    def read_line(self) -> str:
        assert self.engine.stdout
        if not (line := self.engine.stdout.readline()):
            sys.exit(f"CodinGame's engine exited with status {self.engine.wait()}.")
        return line.decode(errors="replace").rstrip("\r\n")

    def read_frame(self) -> dict[str, list[str]]:
        self.send("GET_GAME_INFO")
        frame: dict[str, list[str]] = {}
        while "NEXT_PLAYER_INFO" not in frame and "SCORES" not in frame:
            line = self.read_line()
            if header := HEADER.fullmatch(line):
                frame[header[1]] = [self.read_line() for _ in range(int(header[2]))]
            else:
                print(line)
            if "FAIL" in frame:
                sys.exit("\n".join(["CodinGame's engine failed:", *frame["FAIL"][:20]]))
        self.reports_time |= "MONITORING" in frame
        if frame["VIEW"][0].startswith("KEY_FRAME"):
            summary = COLOURS.sub("", "\n".join(frame.get("SUMMARY", [])))
            self.frames.append({"view": "\n".join(frame["VIEW"]), "summary": summary})
        tips = frame.get("TOOLTIP", [])
        for text, seat in zip(tips[::2], tips[1::2], strict=False):
            if seat.isdigit():
                self.tooltips[int(seat)] = text
        return frame

    def answer(self, lines: Sequence[str]) -> None:
        # The judge keeps the clock. A time of 0 keeps the game repeatable.
        self.send("SET_PLAYER_OUTPUT", ["0", *lines] if self.reports_time else lines)

    def run_to_question(self) -> None:
        """Answers for the seats until the engine wants lines of one that is still playing."""
        while "SCORES" not in (frame := self.read_frame()):
            self.seat, self.lines, self.limit_ms = map(int, frame["NEXT_PLAYER_INFO"][:3])
            self.inputs[self.seat] += "".join(f"{line}\n" for line in frame["NEXT_PLAYER_INPUT"])
            if self.lines == 0:
                self.answer([])
            elif self.seat in self.active:
                return
            else:
                self.send("SET_PLAYER_TIMEOUT")
        self.over = True
        for line in frame["SCORES"]:
            seat, score = line.split()[:2]
            self.scores[int(seat)] = float(score)
        # The engine gives no verdict. By convention, a seat at fault gets -1 and a tooltip.
        if len(self.active) == self.seats and min(self.scores) == FAULT_SCORE:
            losers = [seat for seat in self.active if self.scores[seat] == FAULT_SCORE]
            for seat_at_fault in losers if set(losers) <= self.tooltips.keys() else []:
                self.declare_forfeit(seat_at_fault, seats_in_words(self.tooltips[seat_at_fault]))

    def to_move(self) -> list[int]:
        return [self.seat]

    def observe(self, seat: int) -> Any:
        return {"input": self.inputs[seat], "lines": self.lines if seat == self.seat else 0}

    def ask_time_ms(self, seat: int) -> int:
        return max(1, self.limit_ms)

    def check(self, seat: int, action: Any) -> list[str]:
        lines = action.split("\n") if isinstance(action, str) else action
        if not isinstance(lines, list) or [type(each) for each in lines] != [str] * self.lines:
            raise Illegal(f"an action is a list of {self.lines} lines of text")
        return lines

    def forfeit(self, seat: int, verdict: str) -> None:
        pass  # The game decides whether play goes on.

    def _advance(self, moves: dict[int, Any]) -> None:
        if moves:
            self.play(moves)
        elif self.seat not in self.active and not self.over:
            self.send("SET_PLAYER_TIMEOUT")
            self.run_to_question()

    def play(self, moves: dict[int, Any]) -> None:
        self.inputs[self.seat] = ""
        self.answer(moves[self.seat])
        self.run_to_question()

    def describe(self, seat: int, action: Any) -> str:
        return " / ".join(action)

    def frame(self) -> Any:
        return {"frame": len(self.frames) - 1}

    def text(self) -> str:
        summary = self.frames[-1]["summary"] if self.frames else ""
        return f"Frame {len(self.frames) - 1}\n{seats_in_words(summary)}"

    def viewer_page(self) -> str:
        return page_of(class_path())

    def viewer_data(self) -> Any:
        return self.frames


def seats_in_words(text: str) -> str:
    return re.sub(r"\$(\d)", r"seat \1", text)


def main(*java: str) -> None:
    CodinGame.java = java
    CodinGame.run()
