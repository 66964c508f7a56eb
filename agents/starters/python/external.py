"""Plays at random among the actions that the observation lists as "legal".

If this game's observation has no such list, build an action here as its rules say.
"""

from typing import Any

from agon import Controller, Turn


def ai(observation: Any, turn: Turn) -> Any:
    if isinstance(observation, dict) and "legal" in observation:
        return turn.rng.choice(observation["legal"])
    print("Write ai() for observations like this:", observation)
    return None


if __name__ == "__main__":
    Controller().run(ai)
