"""Every kind of file that users give Agon: a clean sample, its size limit, and how it is read."""

import json
import uuid
from collections.abc import Callable
from dataclasses import dataclass

from harness import DATA, ROOT, SHORT, Match, timeless


@dataclass
class Kind:
    name: str  # The file's own, within a folder.
    text: str
    limit_mib: int
    command: Callable  # From the file's path to the arguments that read it.
    beside: tuple = ()  # Other files of its folder.

    def save(self, agon, folder, content):
        for source in self.beside:
            agon.write(f"{folder}/{source.name}", source.read_bytes())
        return agon.write(f"{folder}/{self.name}", content)

    def arguments(self, path):
        return [uuid.uuid4().hex if word == NEW else word for word in self.command(path)]

    def result(self, agon, path):
        """What came of the file, less times and names that hold its path."""
        arguments = self.arguments(path)
        outcome = agon.json(*arguments)
        if "standings" in outcome:
            return timeless(outcome)
        moves = Match(agon.folder / arguments[-1]).moves if "--log" in arguments else []
        return [(seat["agent"], seat["score"], seat["verdict"]) for seat in outcome["seats"]], [
            move["action"] for move in moves
        ]


NEW = "a name that is not taken"
LOGGED = ["--seed", 7, "--log", NEW]
BOT = ROOT / "tests/agents/bot.sh"
FOUR = ROOT / "examples/connect-four"


def weights(game, agent, sample, *flags):
    def command(path):
        return ["match", game, f"one={agent}:file={path}", *flags, "--move-ms", 9000, *LOGGED]

    return Kind("wéights 1.json", json.dumps(json.loads(sample.read_text()), indent=1), 64, command)


KINDS = {
    "tournament": Kind(
        "the fínal.toml",
        'game = "floodit"\nseed = 1\ngames = 2\nagents = [\n"Zoë=greedy",\n"random",\n]\n'
        "[options]\nsize = 5\n",
        1,
        lambda path: ["tournament", path, "--out", NEW],
    ),
    "agent": Kind(
        "agent.toml",
        'name = "Zoë"\nbuild = """\ncp bot.sh made.sh\nchmod +x made.sh\n"""\n'
        'run = "bash made.sh"\n',
        1,
        lambda path: [
            "match",
            "elimination",
            path.parent,
            "random",
            "-o",
            "rounds=2",
            "--move-ms",
            9000,
            *LOGGED,
        ],
        (ROOT / "tests/agents/bot.sh",),
    ),
    "game": Kind(
        "game.toml",
        (FOUR / "game.toml").read_text(),
        1,
        lambda path: [
            "match",
            path.parent,
            *[f"{n}={FOUR}/agents/tactical.py" for n in "ab"],
            *LOGGED,
        ],
        (FOUR / "referee.py", FOUR / "renderer.js"),
    ),
    "languages": Kind(
        "our längs.toml",
        'allow = [\n"shell",\n]\n[languages.shell]\nscript = ["sh"]\n',
        1,
        lambda path: ["match", *SHORT, BOT, "random", "--languages", path, *LOGGED],
    ),
    "boards": Kind(
        "my böards.txt",
        "".join((DATA / "floodit/12x12-boards.txt").read_text().splitlines(True)[:3]),
        32,
        lambda path: [
            "tournament",
            "floodit",
            "greedy",
            "--boards",
            path,
            "--seed",
            1,
            "--out",
            NEW,
        ],
    ),
    "record": Kind(
        "my recörd.txt",
        "N,C1,L1,D18,\nN,R1,D19,\nN,L3,D19\n",
        64,
        lambda path: ["import", "tetris", path, *LOGGED],
    ),
    "replay": Kind(
        "saiblo réplay.json",
        (DATA / "elimination/saiblo-replay.jsonl").read_text(),
        256,
        lambda path: ["import", "elimination", path, *LOGGED],
    ),
    "log": Kind(
        "a lög.jsonl",
        (DATA / "logs/format-1.jsonl").read_text(),
        8192,
        lambda path: ["replay", path, "--verify"],
    ),
    "tetris weights": weights(
        "tetris", "weighted", DATA / "tetris/weights-1.json", "-o", "pieces=20"
    ),
    "policy": weights("blackjack", "policy", DATA / "blackjack/policy-1.json", "-o", "hands=20"),
    "network": weights("floodit", "dqn", ROOT / "agents/floodit/dqn.json", "-o", "size=6"),
}
