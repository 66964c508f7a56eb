"""CodinGame's engine as a referee. It runs the game's unchanged `RefereeMain` in a Java process."""

import contextlib
import json
import re
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from agon.referee import Illegal, Referee
from agon_platforms.codingame.code import ENGINE, GAME, mentions
from agon_platforms.codingame.describe import TEST_CASES
from agon_platforms.codingame.viewer import page_of
from agon_platforms.common import derive

HEADER = re.compile(r"\[\[(\w+)\] ?(\d+)\]")
COLOURS = re.compile(r"¤(RED|GREEN)¤|§(RED|GREEN)§")
LINE_ENDS = re.compile("[\r\n\x85\u2028\u2029]")  # Those of Java's Scanner.
FAULT_SCORE = -1
# From 4.7.7, the engine adds this to the limit that it states, and forgives two moves that use it.
TOLERANCE_MS = 50
FORGIVEN_OVERRUNS = 2
JAVA_FLAGS = [
    *("--add-opens", "java.base/java.lang=ALL-UNNAMED", "-Dfile.encoding=UTF-8"),
    *("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"),
]


def class_path() -> list[Path]:
    """What Maven has built, or else all the jars in the game's folder."""
    if Path("target/classes").is_dir():
        return [Path("target/classes"), *sorted(Path("target/dependency").glob("*.jar"))]
    return sorted(Path().rglob("*.jar"))


def test_case_lines(text: str) -> list[str]:
    """A map is one of the game's test files, or just the lines that such a file has as `testIn`."""
    with contextlib.suppress(ValueError, TypeError, KeyError):
        text = str(json.loads(text, strict=False)["testIn"])
    return text.splitlines()


class CodinGame(Referee):
    java: Sequence[str]
    kind: str  # As in config.ini: multi, solo or opti.
    criteria: str  # The name of an optimisation game's score.

    def setup(self) -> None:
        options = dict(self.options)
        league = options.pop(next((key for key in options if key.lower() == "league"), ""), 1)
        mode = "multi" if self.kind == "multi" else "solo"
        self.engine = subprocess.Popen(
            [
                *(*self.java, *JAVA_FLAGS, f"-Dleague.level={league}", f"-Dgame.mode={mode}"),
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
        self.times: dict[int, int] = {}  # Of the last round, in milliseconds.
        self.overruns = [0] * self.seats
        self.counts_overruns = mentions(
            class_path(), ENGINE, "timelimitsExceeded"
        ) and not mentions(class_path(), GAME, "setTimebank")
        if mode == "solo":
            # The viewer's page is made without a map.
            text = (
                self.map.text if self.map else min(Path().glob(TEST_CASES)).read_text("utf-8-sig")
            )
            lines = test_case_lines(text)
        else:
            options.setdefault("seed", derive(self.seed, "engine", 63))
            lines = [
                f"{k}={str(v).lower() if isinstance(v, bool) else v}" for k, v in options.items()
            ]
        self.send("INIT", [str(self.seats), *lines])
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
                lines = [self.read_line() for _ in range(int(header[2]))]
                # A solo game sends its summary as a second INFOS.
                frame["SUMMARY" if header[1] == "INFOS" and "INFOS" in frame else header[1]] = lines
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

    def answer(self, lines: Sequence[str], ms: int = 0) -> None:
        self.send("SET_PLAYER_OUTPUT", [str(ms), *lines] if self.reports_time else lines)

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
        if self.kind == "opti":
            self.score_optimisation(json.loads(frame["METADATA"][0]))
            return
        # The engine gives no verdict. By convention, a seat at fault gets -1 and a tooltip.
        if len(self.active) == self.seats and min(self.scores) == FAULT_SCORE:
            losers = [seat for seat in self.active if self.scores[seat] == FAULT_SCORE]
            for seat_at_fault in losers if set(losers) <= self.tooltips.keys() else []:
                self.declare_forfeit(seat_at_fault, seats_in_words(self.tooltips[seat_at_fault]))

    def score_optimisation(self, metadata: dict[str, str]) -> None:
        """A score counts only if the test case was passed, or a failure could be the best score."""
        has_passed = self.scores[0] > 0
        values = [value for key, value in metadata.items() if key.lower() == self.criteria.lower()]
        if has_passed and not values:
            sys.exit(f"The game gave no value for its criteria, {self.criteria}.")
        self.scores[0] = float(values[0]) if has_passed else 0
        if not has_passed:
            summary = self.frames[-1]["summary"].strip().rpartition("\n")[2].rstrip(".")
            self.declare_forfeit(0, summary or "it failed the test case")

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

    def _round(self, answers: list[dict[str, Any]]) -> dict[str, Any]:
        self.times = {each["seat"]: each.get("ms", 0) for each in answers}
        return super()._round(answers)

    def _advance(self, moves: dict[int, Any]) -> None:
        if moves:
            self.play(moves)
        elif self.seat not in self.active and not self.over:
            self.send("SET_PLAYER_TIMEOUT")
            self.run_to_question()

    def play(self, moves: dict[int, Any]) -> None:
        self.inputs[self.seat] = ""
        ms = self.times[self.seat]
        self.overruns[self.seat] += self.counts_overruns and ms > self.limit_ms - TOLERANCE_MS
        if self.overruns[self.seat] > FORGIVEN_OVERRUNS:
            reason = (
                f"its third move over the limit of {self.limit_ms - TOLERANCE_MS} ms took {ms} ms"
            )
            self.declare_forfeit(self.seat, reason, "timeout")
        self.answer(moves[self.seat], ms)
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


def main(kind: str, criteria: str, *java: str) -> None:
    CodinGame.kind, CodinGame.criteria, CodinGame.java = kind, criteria, java
    CodinGame.run()
