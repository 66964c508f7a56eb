"""Monte Carlo search, from nothing but this seat's observations.

Where the history is public, it runs OpenSpiel's MCTSBot. Elsewhere it guesses histories that agree
with all that the seat has seen, and plays each out at random. If it finds none, it moves at random.
"""

import json
import random
import sys
import time
from typing import Any

import pyspiel

SIMULATIONS = 1000
TIME_SHARE = 0.5
MEMORY_MB = 256
SEAT_PARAMETERS = ("players", "num_players", "numPlayers")


class Search:
    def __init__(self, start: dict[str, Any]) -> None:
        name = start["game"].partition(":")[2]
        kind = next(each for each in pyspiel.registered_games() if each.short_name == name)
        given = {}
        for key, usual in kind.parameter_specification.items():
            value = start["seats"] if key in SEAT_PARAMETERS else start["options"].get(key.lower())
            if value is not None and value != usual:
                given[key] = type(usual)(value)
        self.game = pyspiel.load_game(name, given)
        self.seat = start["seat"]
        self.random = random.Random(start["agent_seed"])
        self.past: list[tuple[dict[str, Any], int]] = []  # Its observations, and its moves.

    def move(self, seen: dict[str, Any], seconds: float) -> int:
        if len(seen["legal"]) == 1:
            action = seen["legal"][0]
        elif "history" in seen:
            action = self.search_tree(seen["history"], seconds)
        else:
            action = self.search_guesses(seen, time.process_time() + seconds)
        self.past.append((seen, action))
        return int(action)

    def search_tree(self, history: list[int], seconds: float) -> Any:
        state = self.game.new_initial_state()
        for action in history:
            state.apply_action(action)
        seed = self.random.getrandbits(31)
        bot = pyspiel.MCTSBot(
            self.game,
            pyspiel.RandomRolloutEvaluator(1, seed),
            uct_c=self.game.max_utility() - self.game.min_utility(),
            max_simulations=SIMULATIONS,
            max_memory_mb=MEMORY_MB,
            solve=True,
            seed=seed,
            verbose=False,
            max_wall_clock_time=seconds,
        )
        return bot.step(state)

    def search_guesses(self, seen: dict[str, Any], deadline: float) -> int:
        returns: dict[int, list[float]] = {}
        for _ in range(SIMULATIONS):
            if time.process_time() > deadline:
                break
            if (state := self.guess(seen)) is not None:
                action = self.random.choice(seen["legal"])
                self.step(state, action)
                while not state.is_terminal() and time.process_time() < deadline:
                    self.step(state)
                returns.setdefault(action, []).append(state.returns()[self.seat])
        if not returns:
            return int(self.random.choice(seen["legal"]))
        return max(returns, key=lambda action: sum(returns[action]) / len(returns[action]))

    def guess(self, now: dict[str, Any]) -> Any:
        """A position after random moves of chance and the others, or None if it looks different."""
        state = self.game.new_initial_state()
        for seen, action in [*self.past, (now, None)]:
            while not state.is_terminal() and not self.is_asked(state):
                self.step(state)
            if state.is_terminal() or not self.looks_like(state, seen):
                return None
            if action is not None:
                self.step(state, action)
        return state

    def is_asked(self, state: Any) -> bool:
        if state.is_simultaneous_node():
            return bool(state.legal_actions(self.seat))
        return bool(state.current_player() == self.seat)

    def looks_like(self, state: Any, seen: dict[str, Any]) -> bool:
        if state.legal_actions(self.seat) != seen["legal"]:
            return False
        if "information_state" in seen:
            return bool(state.information_state_string(self.seat) == seen["information_state"])
        return bool(state.observation_string(self.seat) == seen["observation"])

    def step(self, state: Any, own: int | None = None) -> None:
        """Plays one node. All but `own`, this seat's move, is random."""
        if state.is_chance_node():
            actions, weights = zip(*state.chance_outcomes(), strict=True)
            state.apply_action(self.random.choices(actions, weights)[0])
        elif state.is_simultaneous_node():
            seats = range(self.game.num_players())
            moves = [self.random.choice(state.legal_actions(seat) or [-1]) for seat in seats]
            moves[self.seat] = moves[self.seat] if own is None else own
            state.apply_actions(moves)
        else:
            state.apply_action(self.random.choice(state.legal_actions()) if own is None else own)


search = Search(json.loads(sys.stdin.readline()))
print('{"ready":true}', flush=True)
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "turn":
        chosen = search.move(message["observation"], TIME_SHARE * message["time_ms"] / 1000)
        print(json.dumps({"turn": message["turn"], "action": chosen}), flush=True)
