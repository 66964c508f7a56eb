"""Tournaments at scale. Usage: tournament.py BUILD_FOLDER [PART...]"""

import json
import random
import statistics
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


def standings(agon, agents=200, matches=100_000):
    """The logs are one real short match, copied with other names, slots and results."""
    command = ["tournament", *SHORT, *(f"a{i}=random" for i in range(agents)), "--games", 6]
    agon.run(*command, "--plan-only", "--out", "big")
    agon.run("worker", "big", "--shard", "1/1000000")
    folder = agon.folder / "big/matches"
    first, *moves, last = next(folder.iterdir()).read_text().splitlines()
    header, result = json.loads(first), json.loads(last)
    pairs = [(a, b) for b in range(agents) for a in range(b)]
    luck = random.Random(1)
    for number in range(matches):
        game, pairing = number // 2 // len(pairs) * 2 + number % 2, number // 2 % len(pairs)
        seats = pairs[pairing][:: -1 if game % 2 else 1]
        scores = [round(luck.gauss(agent, 80)) for agent in seats]
        header["tournament"].update(pairing=pairing, game=game)
        for seat, agent in enumerate(seats):
            header["agents"][seat]["name"] = f"a{agent}"
            rank = 1 + (scores[seat] < scores[1 - seat])
            result["seats"][seat].update(agent=f"a{agent}", score=scores[seat], rank=rank)
        text = "\n".join([json.dumps(header), *moves, json.dumps(result), ""])
        (folder / f"r01-p{pairing:04}-g{game:04}.jsonl").write_text(text)
    cold, *warm = (seconds(agon, "standings", "big") for _ in range(4))
    assert agon.json("standings", "big")["matches"] == matches
    print(
        f"tournament: standings of {agents} agents and {matches} matches {sorted(warm)[1]:.2f} s; "
        f"{cold:.1f} s when the index must be rebuilt"
    )


if __name__ == "__main__":
    run_benchmarks(scaling, many, standings)
