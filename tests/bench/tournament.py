"""Tournaments at scale. Usage: tournament.py BUILD_FOLDER [PART...]"""

import itertools
import json
import random
import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "e2e"))
from harness import SHORT, peak_memory_mb, run_benchmarks


def seconds(agon, *command):
    began = time.perf_counter()
    agon.run(*command, timeout=900)
    return time.perf_counter() - began


def scaling(agon):
    thinkers = ["sampled:samples=100000", "sampled:samples=90000"]
    event = ["tournament", "elimination", *thinkers, "-o", "rounds=50", "--games", 8, "--seed", 1]
    runs = [
        [seconds(agon, *event, "-j", jobs, "--out", f"j{jobs}-{run}") for jobs in [1, 2]]
        for run in range(5)
    ]
    one, two = map(statistics.median, zip(*runs, strict=True))
    print(f"tournament: -j 1 {one:.1f} s, -j 2 {two:.1f} s: {one / two:.2f} times as fast")


def many(agon):
    for games in [1000, 10000]:
        began = time.perf_counter()
        judge = agon.start(
            "tournament", *SHORT, "greedy", "random", "--games", games, "--out", games
        )
        peak = peak_memory_mb(judge)
        assert agon.json("standings", games)["matches"] == games
        print(
            f"tournament: {games} short matches in {time.perf_counter() - began:.0f} s, "
            f"peak memory {peak:.1f} MiB"
        )


def synthetic_swiss(agon, agents, rounds, games):
    """A finished Swiss whose logs are one real short match, with other names, slots and results."""
    out = f"swiss-{agents}-{rounds}-{games}"
    field = [f"a{i}=random" for i in range(agents)]
    command = ["tournament", *SHORT, *field, "--format", "swiss", "--rounds", rounds]
    agon.run(*command, "--games", games, "--plan-only", "--out", out, timeout=900)
    agon.run("worker", out, "--shard", "1/1000000", timeout=900)
    folder = agon.folder / out
    first, *moves, last = next(folder.glob("matches/*")).read_text().splitlines()
    header, result = json.loads(first), json.loads(last)
    record = json.loads((folder / "rounds/0001.json").read_text())
    luck, points = random.Random(1), [0] * agents
    for number in range(1, rounds + 1):
        order = sorted(range(agents), key=lambda agent: points[agent] + 2 * games * luck.random())
        pairs = list(zip(order[::2], order[1::2], strict=True))
        record.update(round=number, pairings=[[f"a{a}", f"a{b}"] for a, b in pairs])
        (folder / f"rounds/{number:04}.json").write_text(json.dumps(record))
        for (pairing, pair), game in itertools.product(enumerate(pairs), range(games)):
            seats = pair[:: -1 if game % 2 else 1]
            scores = [round(luck.gauss(200 * agent / agents, 80)) for agent in seats]
            header["tournament"].update(round=number, pairing=pairing, game=game)
            for seat, agent in enumerate(seats):
                header["agents"][seat]["name"] = f"a{agent}"
                rank = 1 + (scores[seat] < scores[1 - seat])
                points[agent] += rank == 1
                result["seats"][seat].update(agent=f"a{agent}", score=scores[seat], rank=rank)
            text = "\n".join([json.dumps(header), *moves, json.dumps(result), ""])
            (folder / f"matches/r{number:02}-p{pairing:04}-g{game:04}.jsonl").write_text(text)
    return out


def standings(agon):
    """Each of the last three has ten times the agents, the rounds or the games of the first."""
    for agents, rounds, games in [(200, 10, 10), (2000, 10, 10), (200, 100, 10), (200, 10, 100)]:
        out = synthetic_swiss(agon, agents, rounds, games)
        cold, *warm = (seconds(agon, "standings", out) for _ in range(4))
        peak = peak_memory_mb(agon.start("standings", out, stdout=subprocess.DEVNULL))
        matches = agon.json("standings", out)["matches"]
        assert matches == agents // 2 * rounds * games
        print(
            f"tournament: standings of {agents} agents, {rounds} rounds and {matches} matches "
            f"{sorted(warm)[1]:.2f} s and {peak:.0f} MiB; {cold:.1f} s when the index is rebuilt"
        )
        shutil.rmtree(agon.folder / out)


if __name__ == "__main__":
    run_benchmarks(scaling, many, standings)
