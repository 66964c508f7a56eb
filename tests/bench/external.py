"""The cost of a move with an external referee. Usage: external.py BUILD_FOLDER"""

import os
import statistics
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "e2e"))
from harness import ROOT, Match, run_benchmarks

# Python on the helper, with rules that cost next to nothing.
REFEREE = """
from agon.referee import Referee

class Counting(Referee):
    def setup(self): self.left = self.options["moves"]
    def to_move(self): return [self.left % 2] if self.left else []
    def observe(self, seat): return {"left": self.left}
    def check(self, seat, action): pass
    def play(self, moves): self.left -= 1

Counting.run()
"""


def seconds_and_moves(agon, *arguments):
    log = agon.folder / "timed.jsonl"
    log.unlink(missing_ok=True)
    began = time.perf_counter()
    agon.run("match", *arguments, "--log", log)
    seconds = time.perf_counter() - began
    match = Match(log)
    assert set(match.verdicts) == {"ok"}
    return seconds, match.result["turns"]


def moves(agon):
    agon.write("counting/referee.py", REFEREE)
    agon.write("counting/game.toml", 'run = ["python3", "referee.py"]\n[options]\nmoves = 2')
    counting = ["counting", agon.bot(), "bot.py", "-o"]
    bids = [ROOT / "examples/sealed-bids", *["highest"] * 4, "-o"]
    one_core = ["taskset", "--cpu-list", str(min(os.sched_getaffinity(0)))]
    for label, arguments, wrapper in [
        ("a minimal referee, one core", [*counting, "moves=20000"], one_core),
        ("a minimal referee, all cores", [*counting, "moves=20000"], []),
        ("a minimal referee, all cores", [*counting, "moves=2"], []),
        ("sealed-bids, all cores", [*bids, "rounds=10"], []),
    ]:
        agon.wrapper = wrapper
        runs = [seconds_and_moves(agon, *arguments) for _ in range(6)][1:]
        seconds, count = statistics.median(runs)
        each = f", {seconds / count * 1e6:.0f} µs a move" if count > 1000 else ""
        print(f"external, {label}: {count} moves in {seconds * 1e3:.0f} ms{each}")


if __name__ == "__main__":
    run_benchmarks(moves)
