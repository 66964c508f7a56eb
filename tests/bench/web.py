"""The pages' sizes and speed. Usage: web.py BUILD_FOLDER [PART...]"""

import asyncio
import json
import random
import re
import shutil
import statistics
import sys
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urlsplit

sys.path.insert(0, str(Path(__file__).parents[1] / "e2e"))
from browsing import Chromium
from harness import run_benchmarks

# The times of setting a control to each value, with the layout that follows.
CHANGES = """(async () => {
    const times = [];
    for (const value of VALUES) {
        await new Promise((done) => setTimeout(done));
        const began = performance.now();
        const control = document.querySelector("SELECTOR");
        control.value = value;
        for (const kind of ["input", "change"]) control.dispatchEvent(new Event(kind));
        await null;  // Preact renders in a microtask.
        document.body.getBoundingClientRect();
        times.push(performance.now() - began);
    }
    return times;
})()"""
PAINTED = (
    "new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now()))))"
)


def measure(page, selector, values):
    browser = Chromium()
    try:
        opening = []
        for _ in range(5):
            browser.open("about:blank")
            browser.open(page)
            opening.append(browser.js(PAINTED))
        changes = browser.js(
            CHANGES.replace("VALUES", json.dumps(values)).replace("SELECTOR", selector)
        )
    finally:
        browser.driver.quit()
    size = page.stat().st_size / 2**20
    opens = statistics.median(opening)
    return f"{size:.2f} MiB, opens in {opens:.0f} ms, responds within {max(changes):.1f} ms"


def pages(agon):
    for game, agents in [("elimination", ["greedy", "greedy"]), ("tetris", ["beam:width=30"])]:
        match = agon.match(*agents, "--seed", 1, game=game, rounds=100)
        page = agon.folder / f"{game}.html"
        agon.run("replay", match.log, "--html", page)
        turns = match.result["turns"]
        seeking = measure(page, "#scrub", [i * 7919 % turns for i in range(50)])
        print(f"web: {game}, {turns} moves: {seeking}")


def copied_event(agon, matches):
    """Makes the folder r. Its logs are the two games of one full-length seed, in every slot."""
    shutil.rmtree(agon.folder / "r", ignore_errors=True)
    agents = ["elimination", "greedy", "greedy", "--seed", 1]
    agon.run("tournament", *agents, "--games", matches, "--plan-only", "--out", "r")
    for shard in [1, 2]:
        agon.run("worker", "r", "--shard", f"{shard}/{matches}")
    texts = [log.read_text() for log in sorted(agon.folder.glob("r/matches/*"))]
    for game in range(2, matches):
        agon.write(
            f"r/matches/r01-p0000-g{game:04}.jsonl",
            texts[game % 2].replace(f'"game":{game % 2},', f'"game":{game},', 1),
        )


def site(agon, matches=10_000):
    copied_event(agon, matches)
    began = time.perf_counter()
    assert agon.json("site", "r", "--out", "site", timeout=900)["files"] > matches
    seconds = time.perf_counter() - began
    size = sum(path.stat().st_size for path in agon.folder.glob("site/**/*")) / matches / 1024
    listing = measure(agon.folder / "site/matches.html", "#result", ["drawn", "forfeit", ""] * 7)
    print(f"web: site of {matches} matches in {seconds:.0f} s, {size:.1f} KiB a match")
    print(f"web: its list: {listing}")
    shutil.rmtree(agon.folder / "site")


async def client(port, next_path, until, pause=0):
    """Asks on one connection until the time is up, and gives the seconds that each answer took."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    times = []
    while (began := time.perf_counter()) < until:
        request = f"GET {next_path()} HTTP/1.1\r\nHost: localhost\r\nAccept-Encoding: gzip\r\n\r\n"
        writer.write(request.encode())
        head = await reader.readuntil(b"\r\n\r\n")
        assert head.startswith(b"HTTP/1.1 200"), head
        await reader.readexactly(int(re.search(rb"Content-Length: (\d+)", head)[1]))
        times.append(time.perf_counter() - began)
        await asyncio.sleep(pause)
    writer.close()
    return times


def fetch_replays(port, matches, clients, seconds):
    """Gives how many replays the clients got. Each asks for any match, without a pause."""
    draw = random.Random(1)

    async def run():
        until = time.perf_counter() + seconds

        def path():
            return f"/api/matches/r01-p0000-g{draw.randrange(matches):04}"

        return await asyncio.gather(*(client(port, path, until) for _ in range(clients)))

    return sum(map(len, asyncio.run(run())))


def add_results(agon, logs, seconds):
    for log in logs:
        time.sleep(seconds / len(logs))
        log.rename(agon.folder / "r/matches" / log.name)


def server(agon, matches=20_000, clients=200, seconds=20):
    """The standings' delay while clients fetch replays, and while further results arrive."""
    late = 200
    copied_event(agon, matches + late)
    logs = [
        (agon.folder / f"r/matches/r01-p0000-g{game}.jsonl").rename(
            agon.folder / f"r01-p0000-g{game}.jsonl"
        )
        for game in range(matches, matches + late)
    ]
    for state, wanted, arriving in [("no", matches, logs[::2]), ("its", 2, logs[1::2])]:
        began = time.perf_counter()
        process = agon.start("serve", "r", "--port", 0, "--json")
        try:
            port = urlsplit(json.loads(process.stdout.readline())["address"]).port
            print(f"web: serve starts in {time.perf_counter() - began:.1f} s with {state} index")
            with ProcessPoolExecutor(1) as loader, ThreadPoolExecutor(1) as tournament:
                load = loader.submit(fetch_replays, port, wanted, clients, seconds)
                tournament.submit(add_results, agon, arriving, seconds)
                until = time.perf_counter() + seconds
                times = asyncio.run(client(port, lambda: "/api/standings", until, pause=0.01))
            cuts = statistics.quantiles([1000 * each for each in times], n=100)
            memory = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())
            print(
                f"web: {clients} clients fetch {load.result() / seconds:.0f} replays a second, of "
                f"{wanted} matches; standings in {cuts[49]:.1f} ms, 99% in {cuts[98]:.1f} ms, all "
                f"{len(times)} in {1000 * max(times):.0f} ms; {int(memory[1]) >> 10} MiB"
            )
        finally:
            process.kill()


if __name__ == "__main__":
    run_benchmarks(pages, site, server)
