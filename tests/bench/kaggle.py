"""200 games of connectx, in Agon and in Kaggle's own runner. Usage: kaggle.py BUILD_FOLDER"""

import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "e2e"))
from harness import logs_of, run_benchmarks
from platforms import PACKAGES, run_python

GAMES = 200
AGENT = """
import random
def act(obs, config):
    return random.choice([column for column in range(config.columns) if not obs.board[column]])
"""
RUNNER = """
import sys
from kaggle_environments import evaluate
print(len(evaluate("connectx", sys.argv[2:], num_episodes=int(sys.argv[1]))))
"""


def connectx(agon):
    agon.env["PATH"] = f"{PACKAGES}/bin:{agon.env['PATH']}"
    agents = [agon.write(name, AGENT) for name in ("a.py", "b.py")]
    began = time.perf_counter()
    assert run_python(RUNNER, GAMES, *agents) == GAMES
    print(f"Kaggle's runner: {time.perf_counter() - began:.1f} s")
    began = time.perf_counter()
    agon.run(
        "tournament", "kaggle:connectx", *agents, "--games", GAMES, "--out", "out", timeout=900
    )
    print(f"agon tournament: {time.perf_counter() - began:.1f} s")
    assert [match.verdicts for match in logs_of(agon.folder / "out")] == [["ok", "ok"]] * GAMES


run_benchmarks(connectx)
