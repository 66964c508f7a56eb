"""Tries 200 random swaps, and plays the one that scored most."""

from agon import Controller, EliminationEnv, Turn


def ai(env: EliminationEnv, turn: Turn) -> int:
    best_action, best_reward = 0, -1
    for _ in range(200):
        action = turn.rng.randrange(env.action_space.n)
        _board, reward, _done = env.copy().step(action)
        if reward > best_reward:
            best_action, best_reward = action, reward
        if turn.expired():
            break
    turn.note = f"expects {best_reward}"  # Shown in the replay.
    return best_action


if __name__ == "__main__":
    Controller(game="elimination").run(ai)
