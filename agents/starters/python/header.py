"""Tries each move on a copy, finishes the round at random, and plays the move with the best score.

`env.search("mcts", ms=turn.remaining_ms())` is a stronger player, which runs in C++.
"""

from typing import Any

from agon import Controller, HeaderEnv, Turn

HIGHER_IS_BETTER = True  # False in a game where the lowest score wins.


def ai(env: HeaderEnv, turn: Turn) -> Any:
    def score_after(action: Any) -> float:
        trial = env.copy()
        trial.step(action)
        for _ in range(len(env.movers()) - 1):
            trial.step(trial.random_action(turn.rng))
        return trial.score(turn.seat) * (1 if HIGHER_IS_BETTER else -1)

    moves = env.moves()
    turn.rng.shuffle(moves)  # A tie goes to the first move.
    return max(moves, key=score_after)


if __name__ == "__main__":
    Controller().run(ai)
