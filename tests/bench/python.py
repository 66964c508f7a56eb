"""The speed of the Python SDK. Its argument is a build."""

import copy
import sys
import time
from pathlib import Path

import numpy as np

sys.path.insert(0, str(Path(sys.argv[1]) / "lib/agon/python"))
import agon


def seconds(work, repeats=7):
    """The median CPU time of `work()`."""
    times = []
    for _ in range(repeats):
        began = time.process_time()
        work()
        times.append(time.process_time() - began)
    return float(np.median(times))


def every_action():
    env = agon.EliminationEnv(seed=1)
    for action in range(env.action_space.n):
        copy.deepcopy(env).step(action)


def batch_rate(game, count=256, steps=2000, **options):
    batch = agon.Batch(game, count, seed=1, **options)
    actions = np.random.default_rng(1).integers(batch.action_space.n, size=(steps, count))
    return count * steps / seconds(lambda: [batch.step(row)[1] for row in actions])


loop = seconds(every_action)
print(f"deepcopy and step: {160_000 / loop:,.0f} a second; all actions in {loop:.2f} s")
envs = [agon.EliminationEnv(seed=seed) for seed in range(50)]
print(f"rewards(): {seconds(lambda: [env.rewards()[0] for env in envs]) * 1000 / 50:.2f} ms")
for game in ["elimination", "tetris", "floodit", "blackjack"]:
    print(
        f"Batch of 256 {game} games, random actions: {batch_rate(game) / 1e6:.1f} M steps a second"
    )
