"""The pages' sizes and speed. Usage: web.py BUILD_FOLDER [PART...]"""

import json
import shutil
import statistics
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "e2e"))
from browsing import Browser
from harness import run_benchmarks

# The times of setting a control to each value, with the layout that follows.
CHANGES = """VALUES.map((value) => {
    const began = performance.now();
    const control = document.querySelector("SELECTOR");
    control.value = value;
    for (const kind of ["input", "change"]) control.dispatchEvent(new Event(kind));
    document.body.getBoundingClientRect();
    return performance.now() - began;
})"""
PAINTED = (
    "new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now()))))"
)


def measure(page, selector, values):
    browser = Browser()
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


def site(agon, matches=10_000):
    """The logs are the two games of one full-length seed, copied into every slot."""
    agon.run(
        "tournament",
        "elimination",
        "greedy",
        "sampled",
        "--games",
        matches,
        "--plan-only",
        "--out",
        "r",
    )
    for shard in [1, 2]:
        agon.run("worker", "r", "--shard", f"{shard}/{matches}")
    texts = [log.read_text() for log in sorted(agon.folder.glob("r/matches/*"))]
    for game in range(2, matches):
        agon.write(
            f"r/matches/r01-p0000-g{game:04}.jsonl",
            texts[game % 2].replace(f'"game":{game % 2},', f'"game":{game},', 1),
        )
    began = time.perf_counter()
    assert agon.json("site", "r", "--out", "site", timeout=900)["files"] > matches
    seconds = time.perf_counter() - began
    size = sum(path.stat().st_size for path in agon.folder.glob("site/**/*")) / 2**30
    listing = measure(
        agon.folder / "site/matches.html", "#result", ["won", "lost", "forfeit", ""] * 5
    )
    print(f"web: site of {matches} matches in {seconds:.0f} s, {size:.1f} GiB; list: {listing}")
    shutil.rmtree(agon.folder / "site")


if __name__ == "__main__":
    run_benchmarks(pages, site)
