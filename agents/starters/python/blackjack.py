"""Plays as the dealer does. A better agent looks at `_soft` and `_dealer` too."""

from agon import BlackjackEnv, Controller


def ai(env: BlackjackEnv) -> int:
    total, _soft, _dealer = env.observe()
    return env.HIT if total < 17 else env.STICK


if __name__ == "__main__":
    Controller(game="blackjack").run(ai)
