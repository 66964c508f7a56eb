"""The cost of a move with an external referee. Usage: external.py BUILD_FOLDER"""

import os
import statistics
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "e2e"))
from harness import Match, run_benchmarks

MOVES = 20000

# Python on the helper, with rules that cost next to nothing. Its score is its CPU time.
REFEREE = """
import time
from agon.referee import Referee

class Counting(Referee):
    def setup(self): self.left = self.options["moves"]
    def to_move(self): return [self.left % 2] if self.left else []
    def observe(self, seat): return {"left": self.left}
    def check(self, seat, action): pass
    def play(self, moves):
        self.left -= 1
        if not self.left: self.scores[0] = time.process_time()

Counting.run()
"""


def seconds(agon, count):
    """Of a whole match: the wall time, the judge's CPU time and the referee's."""
    log = agon.folder / "timed.jsonl"
    log.unlink(missing_ok=True)
    began = time.perf_counter()
    judge = agon.start("match", "counting", "bot.py", "bot.py", f"-omoves={count}", "--log", log)
    os.waitid(os.P_PID, judge.pid, os.WEXITED | os.WNOWAIT)
    wall = time.perf_counter() - began
    own = int(Path(f"/proc/{judge.pid}/schedstat").read_text().split()[0]) / 1e9
    judge.communicate()
    match = Match(log)
    assert match.result["turns"] == count
    return wall, own, match.seats[0]["score"]


def medians(agon, count):
    return map(statistics.median, zip(*[seconds(agon, count) for _ in range(3)], strict=True))


def moves(agon):
    agon.write("counting/referee.py", REFEREE)
    agon.write("counting/game.toml", 'run = ["python3", "referee.py"]\n[options]\nmoves = 2')
    agon.bot()
    one_core = ["taskset", "--cpu-list", str(min(os.sched_getaffinity(0)))]
    for label, wrapper in [("one core", one_core), ("all cores", [])]:
        agon.wrapper = wrapper
        shortest, _, _ = medians(agon, 2)
        wall, own, referee = (each / MOVES * 1e6 for each in medians(agon, MOVES))
        print(
            f"external, {label}: a move takes {wall:.0f} µs in all, with {own:.0f} µs of the "
            f"judge's CPU time and {referee:.0f} µs of the referee's; "
            f"a whole match of 2 moves {shortest * 1e3:.0f} ms"
        )


if __name__ == "__main__":
    run_benchmarks(moves)
