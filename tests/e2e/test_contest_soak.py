"""A long contest stays healthy, on a busy host, with kills and failures of all kinds."""

import http.client
import random
import resource
import statistics
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import pytest
from contests import Contest
from gamble import TRICKS, gamble, gambler
from harness import SANITIZED, wait_for

JOBS = 3
# A match must take longer than storing its result, or the jobs would seldom be busy at once.
THINK = "sleep 0.03"


def memory_mb(server):
    status = Path(f"/proc/{server.pid}/status").read_text()
    return int(status.split("RssAnon:")[1].split()[0]) / 1024


def matches_at_once(server):
    """A match has its log open once its programs have started."""
    count = 0
    for descriptor in Path(f"/proc/{server.pid}/fd").iterdir():
        with suppress(FileNotFoundError):  # It has just been closed.
            count += "/running/" in str(descriptor.readlink())
    return count


def starve_of_descriptors(server):
    usual = resource.prlimit(server.pid, resource.RLIMIT_NOFILE)
    resource.prlimit(server.pid, resource.RLIMIT_NOFILE, (3, usual[1]))
    time.sleep(0.3)
    resource.prlimit(server.pid, resource.RLIMIT_NOFILE, usual)


def disk_mb(folder):
    return int(subprocess.check_output(["du", "-sk", folder]).split()[0]) / 1024


@pytest.mark.skipif(SANITIZED, reason="sanitizers need more time and memory")
@pytest.mark.parametrize(
    ("teams", "seconds", "sets"),
    [
        pytest.param(6, 20, 10, marks=pytest.mark.thorough),
        pytest.param(50, 1200, 100, marks=pytest.mark.long),
    ],
)
def test_a_long_contest_stays_healthy(agon, busy_machine, teams, seconds, sets):
    agon.env["AGON_CACHE"] = str(agon.folder / "cache")
    game = gamble(agon, setup="assert self.random.random() > 0.01, 'a rare bug'")
    contest = Contest(agon, "--game", game, "--reference", gambler(agon, "house", always=THINK))
    contest.serve("-j", JOBS).set(sets_per_version=sets)
    clients = [contest.team(f"team{number}") for number in range(teams)]
    luck, uploads, memory, kills = random.Random(1), [], [], 0
    ways = [":"] * 10 + [*TRICKS.values()]

    # Kills come in the first third, so that one process lives long enough to show a leak.
    start = time.monotonic()
    while (done := (time.monotonic() - start) / seconds) < 1 or len(uploads) < teams:
        think = f"{THINK}  # upload {len(uploads)}"
        source = gambler(agon, "bot", luck.randrange(3), luck.choice(ways), think)
        with suppress(OSError, http.client.HTTPException):
            uploads.append(clients[len(uploads) % teams].upload(source.read_bytes()))
        time.sleep(luck.random() * max(1, seconds / 300))
        if done < 1 / 3 and kills < done * 30:
            contest.kill()
            contest.serve("-j", JOBS)
            kills += 1
        elif done < 0.9 and luck.random() < 0.03:
            starve_of_descriptors(contest.server)
        if done > 0.5:
            busy_machine()
            memory.append(memory_mb(contest.server))

    verdicts = [contest.organiser.checked(number)["status"] for number in uploads]
    starve_of_descriptors(contest.server)
    wait_for(lambda: contest.visitor.get("api/health")["resting"], 1800)
    rested = time.monotonic() - start
    matches = len(list(contest.folder.glob("logs/*/*")))
    time.sleep(2)
    assert len(list(contest.folder.glob("logs/*/*"))) == matches
    memory.append(memory_mb(contest.server))
    quarter = len(memory) // 4
    early, late = statistics.median(memory[quarter:-quarter]), max(memory[-quarter:])
    assert late < 1.25 * early + 8

    contest.set(sets_per_version=10 * sets)
    wait_for(lambda: matches_at_once(contest.server) == JOBS, 120)
    counts = [time.sleep(0.01) or matches_at_once(contest.server) for _ in range(500)]
    assert max(counts) <= JOBS
    contest.kill()
    report = agon.json("standings", "cup")
    assert agon.json("verify", "cup", timeout=1800)["replayed"] == report["matches"]
    assert contest.sql("SELECT * FROM seats WHERE verdict NOT IN ('ok', 'crash', 'illegal')") == []
    print(
        f"{len(uploads)} uploads, {verdicts.count('accepted')} accepted; {kills} kills;",
        f"{matches} matches and {report['failed_sets']} failed sets; at rest after {rested:.0f} s;",
        f"memory {early:.0f} MiB, then at most {late:.0f} MiB;",
        f"disk {disk_mb(contest.folder):.0f} MiB, cache {disk_mb(agon.folder / 'cache'):.0f} MiB",
    )
