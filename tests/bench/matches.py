"""What a whole match costs, with and without --keep-alive. Usage: matches.py BUILD [PART...]

With FASTCHESS set to a built checkout of fastchess that holds its tests' `random_mover`, that is
timed too. The runs take turns, so that all meet the same load.
"""

import os
import re
import shutil
import statistics
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "e2e"))
from harness import run_benchmarks

RUNS = 5
GAMES = 100
PYTHON_AGENT = "from agon import Controller\nController().run(lambda env, turn: 0)\n"


def tournament(agon, agent, rounds, games, *flags):
    """Returns the seconds that it took, and its moves."""
    shutil.rmtree(agon.folder / "timed", ignore_errors=True)
    began = time.perf_counter()
    words = ["elimination", agent, agent, "-o", f"rounds={rounds}", "--games", games]
    report = agon.json("tournament", *words, "--out", "timed", *flags)
    seconds = time.perf_counter() - began
    assert not any(row["forfeits"] for row in report["standings"])
    return seconds, 2 * rounds * games


def fastchess(agon, jobs):
    folder, games = Path(os.environ["FASTCHESS"]), agon.folder / "games.pgn"
    games.unlink(missing_ok=True)
    engines = [
        word for name in "ab" for word in ("-engine", f"cmd={folder}/random_mover", f"name={name}")
    ]
    settings = f"-each tc=10+1 -rounds {GAMES // 2} -repeat -concurrency {jobs} -pgnout".split()
    began = time.perf_counter()
    subprocess.run(
        [folder / "fastchess", *engines, *settings, f"file={games}"],
        cwd=agon.folder,
        check=True,
        capture_output=True,
    )
    seconds = time.perf_counter() - began
    return seconds, sum(map(int, re.findall(r'PlyCount "(\d+)"', games.read_text())))


def side_by_side(contenders, unit, scale):
    """Prints each contender's median time for one of the things that it counts."""
    times = {label: [] for label in contenders}
    for _ in range(RUNS):
        for label, run in contenders.items():
            seconds, count = run()
            times[label].append(seconds / count * scale)
    for label, each in times.items():
        spread = f"{min(each):.1f} to {max(each):.1f}"
        print(f"matches: {label}: {statistics.median(each):.1f} {unit} ({spread})")
    print(f"matches: the load average was {os.getloadavg()[0]:.1f}")


def moves(agon):
    contenders = {}
    for jobs in (1, 2):
        play = partial(tournament, agon, "random", 165, GAMES, "-j", jobs)
        contenders[f"-j {jobs}"] = play
        contenders[f"-j {jobs} --keep-alive"] = partial(play, "--keep-alive")
        if "FASTCHESS" in os.environ:
            contenders[f"fastchess, {jobs} at once"] = partial(fastchess, agon, jobs)
    side_by_side(contenders, "µs a move", 1e6)


def short(agon):
    def play(agent, games, *flags):
        return tournament(agon, agent, 5, games, "-j", 2, *flags)[0], games

    python = agon.write("bot.py", PYTHON_AGENT)
    contenders = {
        "10 moves, C++": partial(play, "random", GAMES),
        "10 moves, C++, --keep-alive": partial(play, "random", GAMES, "--keep-alive"),
        "10 moves, Python": partial(play, python, GAMES),
        "10 moves, Python, --keep-alive": partial(play, python, GAMES, "--keep-alive"),
    }
    side_by_side(contenders, "ms a match", 1e3)


run_benchmarks(moves, short)
