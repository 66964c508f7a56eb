"""Plays at random among the actions that the observation lists as "legal".

Without such a list it always plays the same action, so build a better one here as the rules say.
"""

import json
from typing import Any

from agon import Controller, Turn


def ai(observation: Any, turn: Turn) -> Any:
    if isinstance(observation, dict) and "legal" in observation:
        return turn.rng.choice(observation["legal"])
    return json.loads("null")


if __name__ == "__main__":
    Controller().run(ai)
