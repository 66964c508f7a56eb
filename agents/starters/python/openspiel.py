"""Rebuilds the position with OpenSpiel, and plays the move whose random games end best.

In a game with secrets, the observation has no history, so this plays any legal move.
"""

import json
import random
import sys
import time
from typing import Any

import pyspiel

MAX_ROUNDS = 100


def play_out(state: Any, rng: random.Random, deadline: float) -> list[float]:
    while not state.is_terminal() and time.monotonic() < deadline:
        if state.is_chance_node():
            actions, weights = zip(*state.chance_outcomes(), strict=True)
            state.apply_action(rng.choices(actions, weights)[0])
        else:
            state.apply_action(rng.choice(state.legal_actions()))
    return list(state.returns())


def ai(observation: dict[str, Any], seat: int, seconds: float, rng: random.Random) -> int:
    deadline = time.monotonic() + seconds / 2
    legal: list[int] = observation["legal"]
    if "history" not in observation:
        return rng.choice(legal)
    state = pyspiel.load_game(observation["game"]).new_initial_state()
    for action in observation["history"]:
        state.apply_action(action)
    totals = dict.fromkeys(legal, 0.0)
    for _ in range(MAX_ROUNDS):
        returns = [play_out(state.child(action), rng, deadline)[seat] for action in legal]
        if time.monotonic() >= deadline:
            break
        for action, value in zip(legal, returns, strict=True):
            totals[action] += value
    return max(legal, key=lambda action: totals[action])


def main() -> None:
    start = json.loads(input())
    rng = random.Random(start["agent_seed"])
    print(json.dumps({"ready": True}), flush=True)
    for line in sys.stdin:
        message = json.loads(line)
        if message["type"] == "turn":
            action = ai(message["observation"], start["seat"], message["time_ms"] / 1000, rng)
            print(json.dumps({"turn": message["turn"], "action": action}), flush=True)


if __name__ == "__main__":
    main()
