"""A small external game whose referee has bugs, agents that use them, and every kind of event."""

import gzip
import json
import shutil

import numpy
from contests import Contest
from harness import wait_for

# Each seat moves once, and scores its luck plus its action. It is told whether its luck is bad.
REFEREE = """
import os
from agon.referee import Illegal, Referee

class Gamble(Referee):
    def setup(self):
        self.luck = [self.random.randrange(10) for _ in range(self.seats)]
        self.waiting = list(range(self.seats))
        SETUP

    def to_move(self):
        return self.waiting[:1]

    def observe(self, seat):
        bar = self.luck[1 - seat] + 2 if self.seats == 2 else 6
        return {"legal": [0, 1, 2], "unlucky": self.luck[seat] <= bar}

    def check(self, seat, action):
        if action == 10:
            raise KeyError("a bug in check, beside " + self.options["answer"])
        if action == 11:
            os._exit(1)
        if action not in (0, 1, 2, 12):
            raise Illegal("bet 0, 1 or 2")

    def play(self, moves):
        for seat, action in moves.items():
            if action == 12 and not BONUS:
                raise KeyError("a bug in play, beside " + self.options["answer"])
            self.scores[seat] = BONUS + 20 + SIGN * (self.luck[seat] + action % 12)
            self.waiting.remove(seat)

Gamble.run()
"""

MANIFEST = """run = ["python3", "-S", "referee.py"]
seats = {seats}
higher_is_better = {higher}
move_ms = 10000
{more}
[options]
answer = {{ default = "none", hidden = true }}
level = 1
"""

AGENT = """#!/bin/bash
# source of NAME
read -r _
echo '{"ready":true}'
while read -r line && [[ $line =~ \\"turn\\":([0-9]+) ]]; do
  turn=${BASH_REMATCH[1]} bet=BET
  echo "output of NAME" >&2
  ALWAYS
  if [[ $line != *'"unlucky":false'* ]]; then UNLUCKY; fi
  echo "{\\"turn\\":$turn,\\"action\\":$bet,\\"note\\":\\"note of NAME\\"}"
done
"""

# What an agent may do when it is about to lose.
TRICKS = {
    "crash": "exit 1",
    "illegal": "bet=99999",
    "raise-in-check": "bet=10",
    "exit-in-check": "bet=11",
    "raise-in-play": "bet=12",
}
MENDED = 1000  # A mended referee adds this to every score.


def gamble(agon, seats=2, toml="", setup="", bonus=0):
    """Writes the game. In the solo game a lower score wins, so a forfeit's score of 0 is best."""
    higher = seats > 1
    manifest = MANIFEST.format(seats=seats, higher=json.dumps(higher), more=toml)
    referee = REFEREE.replace("SIGN", "1" if higher else "-1").replace("BONUS", str(bonus))
    agon.write("gamble/referee.py", referee.replace("SETUP", setup))
    return agon.write("gamble/game.toml", manifest).parent


def gambler(agon, name, bet=0, unlucky=":", always=":"):
    source = AGENT.replace("NAME", name).replace("BET", str(bet))
    return agon.write(f"{name}.sh", source.replace("UNLUCKY", unlucky).replace("ALWAYS", always))


class Event:
    """An event of two agents in the folder `event`, which has matches left to play."""

    SETTINGS = {  # noqa: RUF012
        "tournament": "tournament.json",
        "stages": "1-heats/tournament.json",
        "compare": "comparison.json",
        "tune": "tuning.json",
        "selfplay": "selfplay.json",
        "league": "ladder.json",
        "contest": "ladder.json",
    }

    def __init__(self, agon, kind, game, agents, *flags, start=True):
        self.agon, self.kind, self.folder = agon, kind, agon.folder / "event"
        self.settings = self.folder / self.SETTINGS[kind]
        stages = "[[stage]]\nname = 'heats'\n[[stage]]\nname = 'final'\ntop = 2\n"
        head = f"game = '{game}'\nagents = {[str(agent) for agent in agents]}\n"
        references = [word for agent in agents for word in ("--reference", agent)]
        out = ["--games", 2, "--out", "event"]
        tuned = ["-p", "x=0:9", "--seeds", 1, "--check", 2, "--games", 8, "--out", "event"]
        self.command = {
            "tournament": ["tournament", game, *agents, *out],
            "stages": ["tournament", agon.write("stages.toml", head + stages), *out],
            "compare": ["compare", game, *agents, *out],
            "tune": ["tune", game, agents[0], *tuned],
            "selfplay": ["selfplay", game, agents[0], *out],
            "league": ["league", "init", "event", "--game", game, *references],
            "contest": ["contest", "init", "event", "--game", game, *references],
        }[kind] + list(flags)
        if start:
            self.made = agon.json(*self.command)
            self.forget_matches()

    def forget_matches(self):
        for path in [*self.folder.glob("**/matches/*"), *self.folder.glob("g*.jsonl")]:
            path.unlink()
        for path in self.folder.glob("*.npz"):
            path.unlink()
        shutil.rmtree(self.folder / "2-final", ignore_errors=True)
        for journal in self.folder.glob("tuning.jsonl"):
            journal.write_text(journal.read_text().splitlines(keepends=True)[0])

    def going_on(self):
        """The command that plays the matches."""
        return {
            "league": ["league", "run", "event", "--games", 2],
            "contest": ["contest", "serve", "event", "--port", 0],
        }.get(self.kind, ["resume", "event"])

    def go_on(self, *flags):
        if self.kind != "contest":
            self.agon.run(*self.going_on(), *flags)
            return
        contest = Contest.at(self.agon, self.folder, self.made["token"]).serve(*flags)
        wait_for(lambda: contest.visitor.get("api/standings")["matches"] > 0)
        contest.kill()

    def scores(self):
        """Every score in the folder."""
        texts = [path.read_bytes() for path in self.folder.rglob("*.jsonl")]
        texts += [gzip.decompress(path.read_bytes()) for path in self.folder.rglob("*.jsonl.gz")]
        lines = [line for text in texts for line in text.splitlines() if b'"think_ms"' in line]
        scores = [seat["score"] for line in lines for seat in json.loads(line)["seats"]]
        return scores + [s for path in self.folder.glob("*.npz") for s in numpy.load(path)["score"]]

    def edit_settings(self, **changes):
        self.settings.write_text(json.dumps(json.loads(self.settings.read_text()) | changes))
