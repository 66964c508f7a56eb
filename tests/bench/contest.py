"""A large contest under load, on loopback. Usage: contest.py BUILD_FOLDER [PART...]"""

import asyncio
import hashlib
import json
import random
import re
import sqlite3
import sys
import time
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

sys.path.insert(0, str(Path(__file__).parents[1] / "e2e"))
from contests import Client, Contest, coin
from harness import run_benchmarks, wait_for

TEAMS, VERSIONS, CLIENTS = 500, 2000, 200


def fill(contest, games):
    """Adds teams whose versions are all the agent `random`, with made-up results."""
    luck = random.Random(1)
    with closing(sqlite3.connect(contest.folder / "ladder.sqlite")) as database, database:
        (kept,) = database.execute("SELECT kept FROM versions").fetchone()
        for team in (f"team {number}" for number in range(TEAMS)):
            database.execute("INSERT INTO teams VALUES (?, 0)", [team])
            token = hashlib.sha256(team.encode()).hexdigest()
            database.execute("INSERT INTO tokens VALUES (?, 'api', 0, ?, 1e10)", [token, team])
        for number in range(VERSIONS):
            team, state = (
                f"team {number % TEAMS}",
                "active" if number >= VERSIONS - TEAMS else "retired",
            )
            values = [f"{team} v{-number}", team, state, kept]
            database.execute("INSERT INTO versions VALUES (NULL, ?, ?, ?, 0, ?, 0)", values)
        strength = [luck.gauss(0, 300) for _ in range(VERSIONS + 3)]
        for number in range(1, games // 2 + 1):
            # Those meet that were on the ladder at about the same time.
            newest = TEAMS + 2 + number * 2 * (VERSIONS - TEAMS) // games
            pair = luck.sample(range(newest - TEAMS - 1, newest + 1), 2)
            database.execute(
                "INSERT INTO sets VALUES (?, ?, ?, '', 'done', 0, ?)",
                [number, number, json.dumps(pair), number],
            )
            for leg, seats in enumerate([pair, pair[::-1]]):
                wins = luck.random() < 1 / (
                    1 + 10 ** ((strength[seats[1]] - strength[seats[0]]) / 400)
                )
                rows = [(number, leg, seat, seats[seat], 1 + (seat == wins)) for seat in (0, 1)]
                database.executemany("INSERT INTO seats VALUES (?, ?, ?, ?, ?, 0, 'ok', 1)", rows)


def memory_mb(process, field="VmRSS"):
    return (
        int(re.search(rf"{field}:\s+(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1])
        / 1024
    )


async def browse(place, number, seconds, waits):
    """Asks once a second, as an open page does."""
    luck = random.Random(number)
    reader, writer = await asyncio.open_connection(place.hostname, place.port)
    await asyncio.sleep(luck.random())
    for _ in range(seconds):
        own = f"agents/{VERSIONS - number}"
        path = luck.choice(
            [
                "",
                "api/standings",
                "api/ladder",
                "api/me",
                "team.html",
                "api/matches",
                f"api/{own}",
                f"{own}.html",
            ]
        )
        began = time.perf_counter()
        writer.write(
            f"GET /{path} HTTP/1.1\r\nHost: 127.0.0.1\r\nAccept-Encoding: gzip\r\n"
            f"Authorization: Bearer team {number}\r\n\r\n".encode()
        )
        head = await reader.readuntil(b"\r\n\r\n")
        assert head.startswith(b"HTTP/1.1 200"), head
        await reader.readexactly(int(re.search(rb"Content-Length: (\d+)", head)[1]))
        waits.append(time.perf_counter() - began)
        await asyncio.sleep(1 - waits[-1])
    writer.close()


def first_game(agon, contest):
    team = contest.team("newcomer")
    began = time.perf_counter()
    team.upload(agon.bot().read_bytes(), "bot.py")
    while team.rows().get("newcomer", {}).get("games", 0) == 0:
        time.sleep(0.5)
    return time.perf_counter() - began


def load(agon, seconds=30):
    contest = Contest(agon, name="load")
    fill(contest, 100_000)
    contest.serve()
    waits = []

    async def everyone():
        clients = [
            browse(urlsplit(contest.address), number, seconds, waits) for number in range(CLIENTS)
        ]
        return (await asyncio.gather(asyncio.to_thread(first_game, agon, contest), *clients))[0]

    rated = asyncio.run(everyone())
    waits.sort()
    median, slow = (1000 * waits[int(share * len(waits))] for share in (0.5, 0.99))
    print(
        f"contest: {len(waits)} requests of {CLIENTS} clients while matches run: "
        f"median {median:.0f} ms, 99th percentile {slow:.0f} ms"
    )
    print(f"contest: a Python upload has a rated game after {rated:.1f} s")
    contest.user("ann").post("teams", name="ann")
    Client(contest, "team 0").submit(coin("x"))
    sizes = []
    for matches in range(102_000, 112_001, 5000):
        wait_for(
            lambda matches=matches: (
                time.sleep(1) or 2 * contest.sql("SELECT max(finished) FROM sets")[0][0] >= matches
            ),
            1800,
        )
        sizes.append(f"{memory_mb(contest.server):.0f}")
    print(
        f"contest: memory over 10,000 matches {', '.join(sizes)} MiB; "
        f"at most {memory_mb(contest.server, 'VmHWM'):.0f} MiB"
    )
    contest.kill()


def refit(agon):
    contest = Contest(agon, name="refit")
    fill(contest, 1_000_000)
    began = time.perf_counter()
    assert agon.json("standings", contest.folder)["matches"] == 1_000_000
    cold = time.perf_counter() - began
    contest.serve("--verbose", "-j", 1)
    messages = agon.folder / "messages.txt"

    def refits():
        return [
            float(ms)
            for ms in re.findall(r"refit of 10\d{5} games took (\d+)", messages.read_text())
        ]

    wait_for(lambda: len(refits()) >= 4, 300)
    print(
        f"contest: a refit of a million games {sorted(refits()[1:])[1] / 1000:.2f} s, "
        "in a server of "
        f"{memory_mb(contest.server, 'VmHWM'):.0f} MiB; "
        f"`agon standings`, which first reads them all, {cold:.1f} s"
    )
    contest.kill()


if __name__ == "__main__":
    run_benchmarks(load, refit)
