"""Tries every resting place, and keeps the well low and free of holes."""

import numpy as np

from agon import Controller, TetrisEnv


def ai(env: TetrisEnv) -> str:
    def badness(steps: str) -> int:
        board, _reward, _done = env.copy().step(steps)
        filled = board == 1
        heights = np.maximum.accumulate(filled).sum(axis=0)
        holes = heights.sum() - filled.sum()
        return int(heights @ heights + 40 * holes)

    actions: list[str] = env.moves()
    return min(actions, key=badness)


if __name__ == "__main__":
    Controller(game="tetris").run(ai)
