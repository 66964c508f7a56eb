"""Blackjack from a shoe, against a dealer written from the manual."""

import collections
import hashlib
import json
import pickle
import subprocess

import pytest
from harness import needs_sdk

pytestmark = needs_sdk


def total(cards):
    return sum(cards) + 10 * (1 in cards and sum(cards) <= 11)


class Dealer:
    def __init__(self, seed, decks, penetration):
        self.key = hashlib.blake2b(f"agon blackjack 1:{seed}".encode(), digest_size=32).hexdigest()
        self.full = sorted([*range(1, 10), 10, 10, 10, 10] * 4 * decks)
        self.penetration, self.left = penetration, list(self.full)

    def draw(self, hand, side, cards):
        iv = len(cards).to_bytes(8, "little") + (2 * hand + side).to_bytes(8, "little")
        command = ["openssl", "enc", "-chacha20", "-K", self.key, "-iv", iv.hex()]
        number = int.from_bytes(subprocess.check_output(command, input=bytes(8)), "little")
        cards.append(self.left.pop(number % len(self.left)))

    def decisions(self, hands, stick):
        """What the player sees at each decision, and then the score."""
        score = 0
        for hand in range(hands):
            dealt = 1 - len(self.left) / len(self.full)
            if dealt >= self.penetration / 100 or sum(self.left) < 51:
                self.left = list(self.full)
            own, other = [], []
            for side, cards in [(1, other), (0, own), (0, own), (1, other)]:
                self.draw(hand, side, cards)
            if max(total(own), total(other)) < 21:
                while total(own) <= 21:
                    if total(own) >= 12:
                        unseen = [*self.left, other[1]]
                        seen = [self.full.count(card) - unseen.count(card) for card in range(1, 11)]
                        yield {"cards": list(own), "dealer": other[0], "seen": seen}
                    if total(own) >= stick:
                        break
                    self.draw(hand, 0, own)
                while total(own) <= 21 and total(other) < 17:
                    self.draw(hand, 1, other)
            beaten = total(other) if total(other) <= 21 else 0
            score += -1 if total(own) > 21 else (total(own) > beaten) - (total(own) < beaten)
        yield score


@pytest.mark.parametrize(("decks", "penetration"), [(1, 75), (1, 100), (2, 0)])
def test_the_judge_deals_as_the_manual_says(agon, decks, penetration):
    options = ["-o", f"decks={decks}", "-o", f"penetration={penetration}", "-o", "hands=40"]
    match = agon.match("threshold", *options, "--seed", "é", "--move-ms", 9000, game="blackjack")
    lines = agon.run("replay", match.log, "--export", "observations").stdout.splitlines()
    seen = [json.loads(line)["before"] for line in lines]
    *expected, score = Dealer("é", decks, penetration).decisions(40, 17)
    assert [{key: each[key] for key in expected[0]} for each in seen] == expected
    assert set(seen[0]) == {"hand", "cards", "total", "soft", "dealer", "score", "seen"}
    assert match.seats[0]["score"] == score


def test_the_default_game_names_no_shoe(agon):
    match = agon.match(
        "counting", "-o", "decks=0", "--seed", 1, "--move-ms", 9000, game="blackjack"
    )
    assert match.header["options"] == {"hands": 1000, "naturals": True}
    optimal = agon.match("optimal", "--seed", 1, "--move-ms", 9000, game="blackjack")
    assert [move["action"] for move in match.moves] == [move["action"] for move in optimal.moves]


def test_counting_plays_by_what_is_left(agon):
    def first_action(seen):
        position = {"cards": [10, 6], "dealer": 10, "seen": seen}
        flags = [
            "-o",
            "decks=1",
            "-o",
            "hands=1",
            "--position",
            agon.write("p.json", json.dumps(position)),
        ]
        return agon.match("counting", *flags, "--move-ms", 9000, game="blackjack").moves[0][
            "action"
        ]

    assert first_action([0, 0, 0, 0, 0, 1, 4, 4, 4, 14]) == 1
    assert first_action([4, 4, 4, 4, 4, 1, 0, 0, 0, 2]) == 0
    assert '"seen" must count' in agon.refuses(
        "match",
        "blackjack",
        "counting",
        "-o",
        "decks=1",
        "--position",
        agon.write("p.json", json.dumps({"cards": [10, 6], "dealer": 10, "seen": [5] * 10})),
    )


def test_an_environment_draws_the_hole_card_from_the_unseen_ones(agon):
    from agon import BlackjackEnv

    env = BlackjackEnv(decks=1, hands=1, seed=1)
    seen = {"hand": 0, "cards": [2, 3, 4, 4, 4], "dealer": 10, "score": 0}
    seen["seen"] = [0, 1, 1, 3, 0, 0, 0, 0, 0, 1]
    holes = collections.Counter()
    for seed in range(8000):
        env._core.restore(json.dumps(seen), seed)
        twin = pickle.loads(pickle.dumps(env)) if seed < 20 else env.copy()
        assert (twin.step(1)[0] == env.step(1)[0]).all()
        if env.done():  # The player is bust, so the dealer shows the hole card alone.
            holes[env.observation()["seen"][3] - 3] += 1
    # The last four is one of 42 cards that the hole card can be, and does not bust the player.
    assert holes[1] / holes.total() == pytest.approx(1 / 42, abs=0.008)


def test_a_position_starts_at_its_own_hand_even_if_the_seed_deals_a_natural(agon):
    words = ["optimal", "-o", "hands=1", "--move-ms", 9000, "--seed"]
    seed = next(n for n in range(99) if not agon.match(*words, n, game="blackjack").moves)
    position = agon.write("p.json", json.dumps({"cards": [10, 10], "dealer": 5}))
    assert len(agon.match(*words, seed, "--position", position, game="blackjack").moves) == 1
