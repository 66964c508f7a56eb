"""An agent on the released package, for the game of uses_referee.py. It notes what it is told."""

import json
import time

from agon import Controller, Setup, Turn

controller = Controller("Plays Nim", game="nim")
period = controller.integer("period", 4, 2, 9, "It leaves a multiple of this")
others = [
    controller.real("odds", 0.5, 0, 1),
    controller.flag("loud", False),
    controller.choice("mood", ["calm", "wild"]),
]


class Player:
    def setup(self, setup: Setup):
        self.told = [setup.options["stones"], setup.limits["memory_mb"]]
        self.seed = setup.seed

    def __call__(self, seen, turn: Turn):
        assert isinstance(turn, Turn) and turn.seed == self.seed and 0 <= turn.rng.random() < 1
        on_time = (
            not turn.expired() and turn.remaining_ms() > 0 and turn.deadline > time.monotonic()
        )
        told = [turn.game, turn.seat, turn.seats, turn.number, turn.time_ms, turn.bank_ms]
        turn.note = json.dumps([*told, *self.told, period, *others, on_time])
        return seen["stones"] % period or 1


controller.run(Player())
