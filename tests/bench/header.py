"""Header games beside their bare rules, a built-in game and OpenSpiel. Usage: header.py BUILD"""

import os
import random
import statistics
import subprocess
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "e2e"))
sys.path.insert(0, str(Path(sys.argv[1]) / "lib/agon/python"))
from harness import compile_cpp, run_benchmarks
from header_games import FOUR, PROSPECTORS, variant
from platforms import run_python

import agon as sdk

QUARRY = PROSPECTORS / "maps/quarry.txt"
GAMES = [(FOUR, 2, {"opening": 0}), (PROSPECTORS, 4, {"map": "quarry"})]

OPENSPIEL = """
import json, random, time, pyspiel
game = pyspiel.load_game("connect_four")
began = time.process_time()
rollouts = pyspiel.RandomRolloutEvaluator(50_000, 1)  # For each of the search's two simulations.
pyspiel.MCTSBot(game, rollouts, 2, 2, 100, False, 1, False).step(game.new_initial_state())
middle = time.process_time()
for _ in range(10_000):
    state = game.new_initial_state()
    while not state.is_terminal():
        state.apply_action(random.choice(state.legal_actions()))
print(json.dumps([100_000 / (middle - began), 10_000 / (time.process_time() - middle)]))
"""


def seconds(work, times=1):
    """The median CPU time of one call."""
    taken = []
    for _ in range(7):
        began = time.process_time()
        for _ in range(times):
            work()
        taken.append(time.process_time() - began)
    return statistics.median(taken) / times


def in_cpp(agon, game, seats):
    folder = Path(agon.json("games", game)["games"][0]["library"]).parent
    source = Path(__file__).with_name("header_steps.cpp")
    program = compile_cpp(source, agon.folder / "steps", "-O2", f"-I{folder}")
    times = subprocess.check_output([program, str(seats), QUARRY.read_text()]).split()
    return dict(zip(["bare", "env", "observed", "playout"], map(float, times), strict=True))


def share_judge(agon):
    os.environ.update(
        PATH=f"{agon.prefix}/bin:{agon.env['PATH']}", AGON_CACHE=agon.env["AGON_CACHE"]
    )


def copy_and_step_ns(env):
    action = env.moves()[0]
    return seconds(lambda: env.copy().step(action), 20_000) * 1e9


def batch_step_ns(game, **options):
    """The actions are drawn first, in a twin of the batch."""
    twin, rows = sdk.Batch(game, 256, seed=1, **options), []
    for _ in range(800):
        rows.append(twin.search("random"))
        twin.step(rows[-1])

    def play():
        batch = batches.pop()
        for row in rows:
            batch.step(row)

    batches = [sdk.Batch(game, 256, seed=1, **options) for _ in range(7)]
    return seconds(play) * 1e9 / 256 / len(rows)


def steps(agon):
    share_judge(agon)
    for game, seats, options in GAMES:
        times = in_cpp(agon, game, seats)
        movers = seats if game == PROSPECTORS else 1
        batch = batch_step_ns(game, seats=seats, **options) * movers
        python = copy_and_step_ns(sdk.make(game, seed=1, seats=seats, **options))
        print(
            f"header, {game.name}: a round takes {times['bare']:.1f} ns in the bare rules, "
            f"{times['env']:.1f} ns through Env ({times['env'] / times['bare']:.2f} times), and "
            f"{batch:.1f} ns in a Batch ({times['bare'] / batch:.2f} of the speed); the bare rules "
            f"with observations {times['observed']:.1f} ns ({times['observed'] / batch:.2f}); "
            f"copy and step in Python {python:.0f} ns"
        )
    for game in ["elimination", "floodit"]:
        python = copy_and_step_ns(sdk.make(game, seed=1))
        print(f"header, beside {game}: copy and step in Python {python:.0f} ns")


def playouts(agon):
    share_judge(agon)
    start = sdk.make(FOUR, seed=1, opening=0)

    def play_out():
        env, done = start.copy(), False
        while not done:
            _, _, done = env.step(random.choice(env.moves()))

    ours = 1e9 / in_cpp(agon, FOUR, 2)["playout"], 1 / seconds(play_out, 2000)
    for language, own, theirs in zip(["C++", "Python"], ours, run_python(OPENSPIEL), strict=True):
        print(f"header, playouts a second in {language}: {own:,.0f}; OpenSpiel {theirs:,.0f}")


def edits(agon):
    taken = []
    for number in range(3):
        game = variant(agon, PROSPECTORS, ("ore + 3, 40", f"ore + 3, {41 + number}"))
        began = time.perf_counter()
        agon.run("match", game, "greedy", "random")
        taken.append(time.perf_counter() - began)
    print(
        f"header: from an edit to a finished match of 200 rounds {statistics.median(taken):.1f} s"
    )


def strength(agon):
    flags = ["--move-ms", 50, "--seed", "bench", "--out", "compared"]
    print(agon.run("compare", PROSPECTORS, "mcts", "greedy", *flags, timeout=3000).stdout)


if __name__ == "__main__":
    run_benchmarks(steps, playouts, edits, strength)
