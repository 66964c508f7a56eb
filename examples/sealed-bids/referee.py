"""Sealed bids: four seats, simultaneous moves, hidden hands.

The prizes 1 to `rounds` come up in a secret order. For each, all seats bid a card at once. The
highest card that only one seat bid takes the prize, and is shown. The other bids stay secret.
"""

from collections import Counter
from typing import Any

from agon.referee import Illegal, Referee

HIGHEST_CARD = 13


class SealedBids(Referee):
    def setup(self) -> None:
        rounds = self.options["rounds"]
        self.prizes = self.random.sample(range(1, rounds + 1), rounds)  # The next one last.
        self.hands = [
            sorted(self.random.choices(range(1, HIGHEST_CARD + 1), k=rounds)) for _ in self.active
        ]
        self.bids: dict[int, int] = {}
        self.sale: dict[str, Any] | None = None  # How the last round went.

    def to_move(self) -> list[int]:
        return self.active if self.prizes and len(self.active) > 1 else []

    def forfeit(self, seat: int, verdict: str) -> None:
        """The others play on."""

    def common(self) -> dict[str, Any]:
        """What every seat knows."""
        return {
            "prize": self.prizes[-1] if self.prizes else None,
            "later": sorted(self.prizes[:-1]),
            "sale": self.sale,
            "active": self.active,
            "scores": self.scores,
        }

    def observe(self, seat: int) -> Any:
        hand = self.hands[seat]
        return {**self.common(), "hand": hand, "legal": sorted(set(hand))}

    def check(self, seat: int, action: Any) -> None:
        if type(action) is not int or action not in self.hands[seat]:
            raise Illegal("a bid is one of the cards in the hand")

    def play(self, moves: dict[int, Any]) -> None:
        self.bids = moves
        for seat, card in moves.items():
            self.hands[seat].remove(card)
        times = Counter(moves.values())
        unique = [(card, seat) for seat, card in moves.items() if times[card] == 1]
        card_and_seat = max(unique, default=(None, None))
        prize = self.prizes.pop()
        self.sale = {"prize": prize, "card": card_and_seat[0], "seat": card_and_seat[1]}
        if unique:
            self.scores[self.sale["seat"]] += prize

    def public(self) -> list[int]:
        return [seat for seat in self.bids if self.sale and seat == self.sale["seat"]]

    def describe(self, seat: int, action: Any) -> str:
        return f"bids {action}"

    def frame(self) -> Any:
        return {**self.common(), "hands": self.hands}

    def text(self) -> str:
        hands = [f"seat {seat}: {' '.join(map(str, hand))}" for seat, hand in enumerate(self.hands)]
        return "\n".join([f"prize: {self.prizes[-1]}" if self.prizes else "no prize left", *hands])


if __name__ == "__main__":
    SealedBids.run()
