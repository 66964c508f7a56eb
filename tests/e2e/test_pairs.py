"""Each kind of event, with each setting and each kind of game, through its whole life.

The settings and the kinds come from the judge's own tables. A new setting gets its value from the
name of its flag's argument. A new kind fails here until gamble.Event has its command.
"""

import gzip
import json
import subprocess
from functools import cache, reduce

import pytest
from contests import Contest
from gamble import Event, gamble, gambler
from harness import BUILD, wait_for
from released import ask, serve

NOUNS = {
    "a tournament": "tournament",
    "a tournament in stages": "stages",
    "a comparison": "compare",
    "a tuning": "tune",
    "self-play": "selfplay",
    "a league": "league",
    "a contest": "contest",
}
LADDERS = ("league", "contest")
WITH_PAGES = ("tournament", "stages", "compare", *LADDERS)
GAMES = {
    "built-in duel": lambda agon: ["elimination", "-o", "size=6", "-o", "rounds=2"],
    "built-in solo": lambda agon: ["floodit", "-o", "size=3", "-o", "colors=2"],
    "external duel": lambda agon: [gamble(agon, seats=2)],
    "external solo": lambda agon: [gamble(agon, seats=1)],
}
MARKER = "private-setting"


@cache
def tables():
    return json.loads(subprocess.check_output([BUILD / "tests/judge/list_settings"]))


def every_kind():
    return pytest.mark.parametrize("noun", tables()["kinds"])


def words_for(agon, setting, game, variant):
    """The flag with a value that is not the default. The variants 0 and 1 differ."""
    flag, _, argument = setting["flag"].partition(" ")
    name = f"{MARKER}-{variant}"
    if not argument:
        return [] if variant else [flag]
    if argument == "N":
        return [flag, (20000 if flag.endswith(("-ms", "-mb")) else 2) + variant]
    if argument == "FILE|LOG:TURN":
        if game[0] not in ("elimination", "floodit"):
            return []
        log = agon.folder / f"{variant}.jsonl"
        seats = ["random"] * (2 if game[0] == "elimination" else 1)
        agon.run("match", *game, *seats, "--seed", variant, "--log", log, "--force")
        return [flag, f"{log}:0"]
    if argument == "PATH...":  # Maps.
        if game[0] in ("elimination", "floodit"):
            return []
        maps = [agon.write(f"gamble/maps/{each}.txt", f"map {each}") for each in (0, 1)]
        return [flag, maps[variant]]
    values = {
        "DIR": lambda: agon.write(f"{name}/empty", "").parent,
        "FILE": lambda: agon.write(f"{name}.toml", f"# {variant}\n"),
        "NAME": lambda: ["GBK", "BIG5"][variant],
        "NAME:KEY=VALUE": lambda: f"ann:move_ms={30000 + variant}",
        "HOST": lambda: "127.0.0.1",
    }
    return [flag, values[argument]()]


class Life:
    """An event in which every setting differs from its default."""

    def __init__(self, agon, kind, game, is_loose):
        self.agon, self.kind, self.game = agon, kind, game
        self.permission = ["--no-sandbox"] if is_loose else []
        self.given = [
            (setting, words_for(agon, setting, game, 0))
            for setting in tables()["settings"]
            if is_loose or not setting["flag"].startswith("--no-")
            if kind != "contest" or setting["flag"] != "--keep-alive"
        ]
        agents = [gambler(agon, name, always="sleep 0.02") for name in ("ann", "bob")]
        self.event = Event(agon, kind, game[0], agents, *game[1:], start=False)
        self.folder = self.event.folder

    def command(self, changed=None):
        flags = [
            words_for(self.agon, setting, self.game, 1) if setting is changed else words
            for setting, words in self.given
        ]
        return [*self.event.command, *(word for words in flags for word in words)]

    def start_and_kill(self):
        """Kills the judge when its first match has ended."""
        if self.kind in LADDERS:
            self.event.made = self.agon.json(*self.command())
            judge = self.agon.start(*self.event.going_on(), *self.permission, "-j", 1)
        else:
            judge = self.agon.start(*self.command(), "-j", 1)
        patterns = ["**/matches/*.jsonl", "g*.jsonl", "logs/*/*"]

        def has_played():
            return any(any(self.folder.glob(each)) for each in patterns) or self.journal()[1:]

        wait_for(lambda: has_played() or judge.poll() is not None)
        judge.kill()
        assert judge.wait() in (0, -9), judge.stderr.read()

    def journal(self):
        return [line for path in self.folder.glob("tuning.jsonl") for line in path.open()]

    def stored(self):
        return json.loads(self.event.settings.read_text())

    def stored_value(self, setting):
        return reduce(lambda json, key: json.get(key), setting["path"].split("/"), self.stored())

    def logs(self):
        plain = [path for path in self.folder.rglob("*.jsonl") if path.name != "tuning.jsonl"]
        return sorted([*plain, *self.folder.rglob("*.jsonl.gz")])


def read(log):
    return gzip.decompress(log.read_bytes()) if log.suffix == ".gz" else log.read_bytes()


def check_storage(life):
    for setting, words in life.given:
        value = life.stored_value(setting)
        if not setting["stored"]:
            assert value is None, setting
        elif len(words) == 1:
            assert value is not words[0].startswith("--no-"), setting
        elif words:
            assert value == words[1] if isinstance(words[1], int) else value, setting


def check_changes(life):
    """The command is given again, with one setting changed."""
    is_repeatable = life.kind not in ("compare", *LADDERS)
    for setting, words in life.given:
        before = life.event.settings.read_bytes()
        if words and is_repeatable and (setting["may_change"] or not setting["stored"]):
            old = life.stored_value(setting)
            life.agon.run(*life.command(changed=setting))
            assert (life.stored_value(setting) != old) == setting["stored"], setting
        elif words:
            life.agon.refuses(*life.command(changed=setting))
            assert life.event.settings.read_bytes() == before, setting


def check_public_copies(life, noun):
    agon, copies = life.agon, []
    for command, kinds in [("site", WITH_PAGES), ("publish", ("tournament", "stages"))]:
        if life.kind in kinds:
            agon.run(command, "event", "--out", command)
            copies += [path for path in (agon.folder / command).rglob("*") if path.is_file()]
        else:
            assert f"is {noun}, and" in agon.refuses(command, "event", "--out", command)
    assert [path for path in copies if MARKER.encode() in path.read_bytes()] == []
    if (agon.folder / "publish").exists():
        assert agon.json("verify", "publish")["verified"]


def check_verifying(life):
    """A result is forged wherever this kind of event has its results."""
    assert life.agon.json("verify", "event")["verified"]
    if life.kind == "selfplay":
        next(life.folder.glob("*.npz")).write_bytes(b"forged")
    elif life.kind == "tune":
        header, *results = life.journal()
        forged = header + "".join(results).replace('"seed":"', '"seed":"1')
        (life.folder / "tuning.jsonl").write_text(forged)
    else:
        log = next(log for log in life.logs() if life.kind not in LADDERS or log.suffix == ".gz")
        forged = read(log).replace(b'"score":', b'"score":0.5,"was":')
        log.write_bytes(gzip.compress(forged) if log.suffix == ".gz" else forged)
    assert not life.agon.json("verify", "event", status=1)["verified"]


@every_kind()
@pytest.mark.parametrize(
    ("game", "is_loose"),
    [
        pytest.param(game, is_loose, marks=[pytest.mark.thorough] * (is_loose or number != 0))
        for number, game in enumerate(GAMES)
        for is_loose in (False, True)
    ],
)
def test_an_event_is_stored_killed_resumed_published_and_verified(agon, noun, game, is_loose):
    """A loose event also has the settings that turn a protection off."""
    life = Life(agon, NOUNS[noun], GAMES[game](agon), is_loose)
    if life.kind == "contest" and is_loose:
        assert "Leave out --no-" in agon.refuses(*life.command())
        return
    life.start_and_kill()
    check_storage(life)
    life.event.go_on(*life.permission)
    assert life.event.scores()
    for log in life.logs():
        header = json.loads(read(log).splitlines()[0])
        assert header["limits"] == life.stored()["limits"]
    check_changes(life)
    assert agon.json("standings", "event")
    check_public_copies(life, noun)
    check_verifying(life)


@every_kind()
def test_a_command_takes_the_folder_or_says_what_it_is(agon, noun):
    kind = NOUNS[noun]
    event = Event(agon, kind, gamble(agon), [gambler(agon, "ann"), gambler(agon, "bob", bet=2)])
    told = f"is {noun}, and"
    if kind in ("tune", *LADDERS):
        assert told in agon.refuses("worker", "event")
    else:
        agon.run("worker", "event", "--shard", "1/2")
        half = len(event.scores())
        agon.run("worker", "event", "--shard", "2/2")
        assert len(event.scores()) >= max(half, 1)
    if kind == "contest":
        assert "agon contest serve" in agon.refuses("resume", "event")
        event.go_on()
    else:
        agon.run("resume", "event", *["--games", 2] * (kind == "league"))
    if kind in WITH_PAGES:
        table = ask(serve(agon, "event"), "GET api/standings")["body"]
        assert table["matches"] == agon.json("standings", "event")["matches"] > 0
    else:
        assert told in agon.refuses("serve", "event", "--port", 0)
    later = ["tournament", "gamble", "--from", "event", "--games", 2, "--out", "later"]
    if kind == "contest":  # Its reference agents are no entrants.
        assert "no entrant" in agon.refuses(*later)
        contest = Contest.at(agon, event.folder, event.made["token"]).serve()
        for name in ("ann", "bob"):
            contest.team(f"{name}2").submit(gambler(agon, f"{name}2").read_bytes())
        assert {row["agent"] for row in agon.json(*later)["standings"]} == {"ann2", "bob2"}
    elif kind in ("tournament", "stages", "league"):
        assert {row["agent"] for row in agon.json(*later)["standings"]} == {"ann", "bob"}
    else:
        assert told in agon.refuses(*later)
