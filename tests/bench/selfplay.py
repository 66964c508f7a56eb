"""How much of the agents' own speed `agon selfplay` keeps. Usage: selfplay.py BUILD_FOLDER"""

import shutil
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "e2e"))
from harness import run_benchmarks

JOBS = 2


def thinking_ms(agon, game, agent):
    """A move's time, as the judge charges it in single matches."""
    agents = [agent] * (2 if game == "elimination" else 1)
    matches = [agon.match(*agents, "--seed", seed, game=game, rounds=None) for seed in range(5)]
    times = [move["ms"] for match in matches for move in match.moves]
    return sum(times) / len(times)


def speed(agon):
    for game, agent, games in [
        ("elimination", "search:nodes=20", 20),
        ("elimination", "dqn", 40),
        ("elimination", "greedy", 200),
        ("floodit", "sampled", 400),
    ]:
        own_ms = thinking_ms(agon, game, agent)
        shutil.rmtree(agon.folder / "data", ignore_errors=True)
        words = [game, agent, "--games", games, "--out", "data", "-j", JOBS, "--keep-alive"]
        began = time.perf_counter()
        moves = agon.json("selfplay", *words, "--seed", 1)["new_moves"]
        rate = moves / (time.perf_counter() - began)
        print(
            f"selfplay: {game}, {agent}: {rate:,.0f} moves a second; it thinks {own_ms:.2f} ms",
            f"a move, so that is {rate * own_ms / 1000 / JOBS:.0%} of its own speed",
        )


run_benchmarks(speed)
