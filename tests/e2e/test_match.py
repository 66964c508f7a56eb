"""Matches between agents that behave, and commands that are wrong."""

import json
import os
import pty
import re
import resource

import pytest
from harness import DATA, SANITIZED, Match

REFERENCE = json.loads((DATA / "elimination/games.jsonl").read_text().splitlines()[0])


def test_greedy_against_itself_is_the_contests_game(agon):
    match = agon.match("greedy", "greedy", "--seed", 1, rounds=100)
    assert match.actions == REFERENCE["actions"]
    assert [move["reward"] for move in match.moves] == REFERENCE["rewards"]
    summary = [(seat["agent"], seat["score"], seat["rank"]) for seat in match.seats]
    assert summary == [("greedy", 15018, 1), ("greedy-2", 14423, 2)]
    assert match.result["turns"] == 200
    assert match.header["options"] == {"size": 20, "colors": 5, "rounds": 100, "ending": "even"}


def test_agents_repeat_from_the_seed_on_any_engine(agon):
    def actions(seed, *flags, **options):
        match = agon.match("random", "sampled", "--seed", seed, *flags, rounds=20, **options)
        return match.actions

    assert actions(5) == actions(5, "--no-sandbox", env={"AGON_ENGINE": "portable"}) != actions(6)


def test_sampled_stops_when_its_time_is_up(agon):
    match = agon.match("sampled:samples=2000000000", "random", "--move-ms", 200, rounds=2)
    assert match.verdicts == ["ok", "ok"]
    assert match.moves[0]["note"].startswith("out of time")
    assert match.seats[0]["agent"] == "sampled:samples=2000000000"


@pytest.mark.parametrize(("ending", "turns", "ranks"), [("even", 4, [1, 1]), ("saiblo", 5, [2, 1])])
def test_equal_scores(agon, ending, turns, ranks):
    match = agon.match(agon.bot(), agon.bot(), "-o", f"ending={ending}", rounds=2)
    assert (match.result["turns"], [seat["rank"] for seat in match.seats]) == (turns, ranks)


def test_what_an_agent_is_sent(agon):
    recorder = agon.bot(
        setup="print(json.dumps(start), file=sys.stderr)\n"
        "import atexit; atexit.register(lambda: print(line, sys.stdin.read(), file=sys.stderr))",
        turn="print(line, end='', file=sys.stderr); action = [0, 0, 0, 0]",
    )
    match = agon.match("greedy", recorder, "--seed", 1, "--bank-ms", 70, rounds=2)
    start, first, second, end = map(json.loads, match.output(1).strip().splitlines())
    assert 0 <= int(start.pop("agent_seed")) < 2**64
    assert start == {
        "type": "start",
        "protocol": 1,
        "game": "elimination",
        "seat": 1,
        "seats": 2,
        "options": match.header["options"],
        "limits": {
            "move_ms": 1000,
            "bank_ms": 70,
            "start_ms": 10000,
            "memory_mb": 1024,
            "cores": 1,
        },
    }
    assert first == {
        "type": "turn",
        "turn": 1,
        "time_ms": 1000,
        "bank_ms": 70,
        "history": [{"seat": 0, "action": 131933}],
        "observation": agon.json("replay", match.log, "--turn", 1),
    }
    assert second["history"] == [
        {"seat": 1, "action": 0},
        {"seat": 0, "action": match.moves[2]["action"]},
    ]
    assert end == {"type": "end", "scores": [match.seats[0]["score"], 0], "verdicts": ["ok", "ok"]}


def test_names(agon):
    agon.bot(name="my bot.v2.py")
    match = agon.match("my bot.v2.py", "Ålice=random")
    assert [seat["agent"] for seat in match.seats] == ["my bot.v2", "Ålice"]
    agon.bot(name="a=b.py")
    assert agon.match("./a=b.py", agon.reference("random")).seats[0]["agent"] == "a=b"


def test_every_match_gets_a_log_and_a_seed_of_its_own(agon):
    texts = [agon.run("match", "elimination", "greedy", "random").stdout for _ in range(2)]
    assert all(text.startswith("greedy wins") for text in texts)
    logs = [agon.folder / re.search(r"replay (\S+)", text)[1] for text in texts]
    assert len({Match(log).header["seed"] for log in logs}) == 2


def test_a_log_is_overwritten_only_when_asked(agon):
    log = agon.write("kept.jsonl", "precious")
    command = ["match", "elimination", "random", "random", "--log", log]
    assert "--force" in agon.refuses(*command)
    assert log.read_text() == "precious"
    agon.run(*command, "--force")
    assert Match(log).result["turns"] == 200


def test_progress_shows_on_a_terminal_only(agon):
    assert agon.run("match", "elimination", "random", "random").stderr == ""
    ours, theirs = pty.openpty()
    agon.run("match", "elimination", "greedy", "random", stderr=theirs)
    assert re.search(r"turn \d+: greedy \d+, random \d+", os.read(ours, 4096).decode())


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("elimnation greedy greedy", "did you mean 'elimination'"),
        ("elimination gredy greedy", "Choices: dqn, greedy, mcts, random, sampled, search"),
        ("elimination ./missing greedy", "no agent at ./missing"),
        ("elimination greedy", "takes 2 agents, not 1"),
        ("elimination greedy sampled:sample=3", "Choices: samples"),
        ("elimination greedy sampled:samples=0", "from 1 to"),
        ("elimination greedy sampled:samples", "KEY=VALUE"),
        ("elimination greedy greedy:depth=2", "there are none"),
        ("elimination greedy greedy -o size=21", "from 5 to 20"),
        ("elimination greedy greedy -o size=7.5", "whole number"),
        ("elimination greedy greedy -o size=7 -o size=8", "twice"),
        ("elimination greedy greedy -o colours=4", "did you mean 'colors'"),
        ("elimination greedy greedy -o ending=odd", "even or saiblo"),
        ("elimination greedy greedy --seed 18446744073709551616", "0 to 18446744073709551615"),
        ("elimination greedy greedy --seed=-1", "0 to 18446744073709551615"),
        ("elimination greedy greedy --move-ms 0", "from 1 to"),
        ("elimination greedy greedy --move-m 5", "did you mean '--move-ms'"),
        ("elimination greedy tcp:70000", "0 to 65535"),
        ("elimination greedy greedy --log .", "name of a file"),
        ("elimination", "AGENT"),
    ],
)
def test_bad_usage_names_the_valid_choices_and_plays_nothing(agon, arguments, expected):
    assert expected in agon.refuses("match", *arguments.split())
    assert list(agon.folder.iterdir()) == []


def test_an_unknown_command(agon):
    assert "did you mean 'match'" in agon.refuses("mach")
    assert "match" in agon.refuses()


def test_games_lists_options_and_agents(agon):
    game = agon.json("games")["games"][0]
    assert game["name"] == "elimination"
    assert [option["name"] for option in game["options"]] == ["size", "colors", "rounds", "ending"]
    agents = {agent["name"]: agent for agent in game["agents"]}
    assert agents["sampled"]["parameters"][0]["default"] == 1000
    assert re.search(r"size=20 .*5 to 20", agon.run("games", "Elimination").stdout)


def test_a_full_disk_is_the_hosts_fault(agon):
    assert (
        "No space left"
        in agon.run(
            "match", "elimination", "random", "random", "--log", "/dev/full", status=3
        ).stderr
    )


@pytest.mark.skipif(SANITIZED, reason="the sanitizers need descriptors of their own")
def test_no_shortage_of_descriptors_is_blamed_on_an_agent(agon):
    statuses = set()
    for limit in range(6, 48):
        done = agon.run(
            *["match", "elimination", "random", "random", "-o", "rounds=3", "--json"],
            status=None,
            preexec_fn=lambda n=limit: resource.setrlimit(resource.RLIMIT_NOFILE, (n, n)),
        )
        statuses.add(done.returncode)
        if done.returncode == 0:
            assert [seat["verdict"] for seat in json.loads(done.stdout)["seats"]] == ["ok", "ok"]
    assert statuses == {0, 3}
