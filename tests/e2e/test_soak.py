"""A tournament of good and unruly agents, whose runner is killed again and again."""

import itertools
import os
import random
import shutil
import signal
import sqlite3
import time
import uuid
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from harness import BUILD, SANITIZED, logs_of, processes_with, wait_for

VERDICTS = {
    "chatter": "ok",
    "orphan": "ok",
    "crash": "crash",
    "quit": "crash",
    "sleep": "timeout",
    "garble": "protocol",
    "flood": "output",
    "hoard": "memory",
    "cheat": "illegal",
}
GOOD = ["greedy", "sampled", "random"]


def count_descriptors(process):
    return len(os.listdir(f"/proc/{process.pid}/fd"))


@pytest.mark.skipif(SANITIZED, reason="sanitizers need more time and memory")
@pytest.mark.parametrize(("games", "kills"), [(2, 3), pytest.param(76, 20, marks=pytest.mark.long)])
@pytest.mark.thorough
def test_every_game_counts_once_and_nothing_is_left(agon, games, kills):
    marker = uuid.uuid4().hex
    for way in VERDICTS:
        folder = agon.write(f"{way}/agent.toml", f'run = ["./bot", "{way}", "{marker}"]').parent
        shutil.copy(BUILD / "tests/agents/unruly", folder / "bot")
    results, cache, temporary = (agon.folder / name for name in (marker, "cache", "tmp"))
    temporary.mkdir()
    agon.env |= {"AGON_CACHE": str(cache), "TMPDIR": str(temporary)}
    field = [*GOOD, *VERDICTS]
    total = games * len(field) * (len(field) - 1) // 2
    command = ["tournament", "elimination", *field, "-o", "size=8", "-o", "rounds=3", "--seed", 1]
    command += ["--games", games, "--move-ms", 400, "--memory-mb", 24, "-j", 4, "--out", results]

    luck, most_descriptors = random.Random(1), 0
    for kill in range(1, kills + 1):
        judge = agon.start(*command)
        while len(list(results.glob("matches/*"))) < total * kill // (kills + 2):
            assert judge.poll() is None, judge.communicate()
            most_descriptors = max(most_descriptors, count_descriptors(judge))
            time.sleep(0.1)
        time.sleep(luck.random() * 0.1)
        judge.send_signal(luck.choice([signal.SIGKILL, signal.SIGKILL, signal.SIGTERM]))
        judge.communicate(timeout=60)
        wait_for(lambda: not processes_with(marker))
    report = agon.json(*command, timeout=1800)

    matches = logs_of(results)
    seatings = Counter(tuple(seat["agent"] for seat in match.seats) for match in matches)
    assert seatings == dict.fromkeys(itertools.permutations(field, 2), games // 2)
    assert report["matches"] == total
    assert {row["games"] for row in report["standings"]} == {games * (len(field) - 1)}
    with sqlite3.connect(results / "results.sqlite") as index:
        assert index.execute("SELECT count(*) FROM results").fetchone() == (2 * total,)

    for match in matches:
        first, second = (VERDICTS.get(seat["agent"], "ok") for seat in match.seats)
        assert match.verdicts == [first, second if first == "ok" else "ok"], match.seats
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda match: agon.run("replay", match.log, "--verify"), matches))

    assert processes_with(marker) == []
    assert 0 < most_descriptors < 300
    assert sorted(os.listdir(results)) == [
        "agents",
        "lock",
        "matches",
        "results.sqlite",
        "standings.json",
        "tournament.json",
    ]
    assert len(os.listdir(results / "matches")) == total
    assert os.listdir(temporary) == []
    assert len(list(cache.rglob("bot"))) == len(VERDICTS)
