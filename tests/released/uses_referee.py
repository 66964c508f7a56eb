"""A referee on the released package: take one to three stones, and the last stone wins."""

from agon.referee import Illegal, Referee, Refusal


class Nim(Referee):
    def setup(self):
        if not self.options["stones"]:
            raise Refusal("there are no stones")
        assert (self.seats, self.active, self.over) == (2, [0, 1], False)
        assert self.random.random() == type(self.random)(self.seed).random()
        self.stones, self.seat = self.options["stones"], 0

    def to_move(self):
        return [self.seat] if self.stones else []

    def observe(self, seat):
        return {"stones": self.stones}

    def check(self, seat, action):
        if action not in (1, 2, 3):
            raise Illegal("take 1 to 3")

    def play(self, moves):
        self.stones -= moves[self.seat]
        self.scores[self.seat] = int(self.stones == 0)
        self.seat = 1 - self.seat

    def describe(self, seat, action):
        return f"takes {action}"


Nim.run()
