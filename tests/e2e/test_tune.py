"""agon tune, on agents whose best values are known."""

import json
import shutil

import pytest
from harness import DATA, SHORT, wait_for

# The best threshold is 16, and 20 loses four times as much.
BLACKJACK = ["tune", "blackjack", "threshold:stick=20", "-p", "stick=12:21", "-o", "hands=150"]
SEARCH = ["tune", *SHORT, "sampled:samples=2", "-p", "samples=1:40", "--seed", 1]
SAMPLE = ["tune", *SHORT, "sampled", "--games", 8, "--check", 2]

# Plays a scoring swap if `x` is large enough. The shell passes the arguments on.
WRAPPER = """#!/usr/bin/env python3
import os, sys
given = dict(word.split("=") for word in sys.argv[1:])
assert given["mode"] == "a b"
if float(given["x"]) > 9:
    sys.exit("x is too large")
os.execv("./sampled", ["sampled", f"samples={round(2 ** float(given['x']))}"])
"""


def journal(agon, folder="run"):
    path = agon.folder / folder / "tuning.jsonl"
    return path.read_text().splitlines() if path.exists() else []


def test_cmaes_finds_blackjacks_threshold(agon):
    result = agon.json(*BLACKJACK, "--games", 192, "--check", 12, "--seed", 1, "--out", "run")
    assert (result["method"], result["rounds"]) == ("cmaes", 6)
    assert result["parameters"][0]["value"] in (15, 16, 17)
    assert result["check"]["decision"] == "better"
    assert json.loads((agon.folder / "run/result.json").read_text()) == result
    assert (agon.folder / "run/history.csv").read_text().startswith("games,stick\n0,20\n32,")
    seeds = [json.loads(line)["seed"] for line in journal(agon)[1:]]
    assert len(set(seeds[-24:])) == 12
    assert not set(seeds[-24:]) & set(seeds[:-24])


def test_lower_scores_are_sought_where_they_are_better(agon):
    agent = ["floodit", "greedy:depth=1", "-p", "depth=1:4", "--step", 0.4]
    result = agon.json("tune", *agent, "--games", 64, "--check", 8, "--seed", 1)
    assert result["parameters"][0]["value"] > 1
    tuned, start = result["check"]["mean_scores"]
    assert result["check"]["advantage"] == pytest.approx(start - tuned)
    assert tuned < start


@pytest.mark.parametrize("more", [[], ["--against", "sampled:samples=5", "--by", "result"]])
def test_spsa_raises_the_number_of_samples(agon, more):
    text = agon.run(*SEARCH, *more, "--games", 48, "--check", 8).stdout
    assert "tuned values are better than the start" in text
    assert agon.match(text.split()[-1], "random").verdicts == ["ok", "ok"]


def test_a_killed_run_resumes_to_the_same_result(agon):
    command = [*SEARCH, "--games", 32, "--check", 2]
    whole = agon.json(*command, "-j", 2, "--out", "whole")
    process = agon.start(*command, "-j", 1, "--out", "run")
    wait_for(lambda: len(journal(agon)) > 3)
    process.kill()
    process.wait()
    before = journal(agon)
    with (agon.folder / "run/tuning.jsonl").open("a") as torn:
        torn.write('{"type":"res')
    assert agon.json(*command, "-j", 1, "--out", "run") == whole | {"out": "run"}
    assert journal(agon)[: len(before)] == before
    assert len(journal(agon)) == len(journal(agon, "whole"))

    kept = journal(agon)
    assert "--step was 0.15" in agon.refuses(*command, "--step", 0.2, "--out", "run")
    assert journal(agon) == kept
    assert agon.json(*SEARCH, "--games", 40, "--check", 0, "--out", "run")["rounds"] == 5
    assert len(kept) < len(journal(agon)) <= len(kept) + 8


def test_a_folder_declares_its_parameters_through_a_shell(agon):
    agon.write("bot/agent.toml", 'run = "./sampled"')
    shutil.copy(agon.reference("sampled"), agon.folder / "bot")
    result = agon.json("tune", *SHORT, "bot", "--games", 8, "--check", 0)
    assert [(p["name"], p["start"], p["max"]) for p in result["parameters"]] == [
        ("samples", 1000, 4000)
    ]


def test_an_agent_without_the_sdk_is_steered_away_from_crashes(agon):
    agon.write("bot/agent.toml", 'run = "python3 bot.py"')
    agon.write("bot/bot.py", WRAPPER)
    shutil.copy(agon.reference("sampled"), agon.folder / "bot")
    command = ["tune", *SHORT, "bot", "--set", "mode=a b", "--check", 0, "--seed", 1]
    assert "declares no numeric parameter" in agon.refuses(*command)
    assert "x is too large" in agon.refuses(*command, "-p", "x=10:20")
    done = agon.run(*command, "-p", "x=0.0:12:9", "--games", 8, "--json")
    assert "forfeited" in done.stderr
    assert json.loads(done.stdout)["parameters"][0]["value"] < 9


def test_parameters_that_change_nothing_are_noticed(agon):
    done = agon.run("tune", *SHORT, agon.bot(), "-p", "x=0:9", "--games", 2, "--seeds", 1,
                    "--check", 0)  # fmt: skip
    assert "never made a difference" in done.stderr


def test_a_stored_run_of_format_1_resumes(agon):
    # The agent's hash depends on the compiler, so today's takes the sample's place.
    agon.run(*SAMPLE[:-4], "--games", 8, "--check", 0, "--out", "new")
    name = "the agent's hash"
    lines = (DATA / "tuning/format-1.jsonl").read_text().splitlines()
    header = json.loads(lines[0])
    header["settings"][name] = json.loads(journal(agon, "new")[0])["settings"][name]
    agon.write("run/tuning.jsonl", "\ufeff" + "\r\n\r\n".join([json.dumps(header), *lines[1:]]))
    before = journal(agon)
    assert agon.json(*SAMPLE, "--out", "run")["check"]["seeds"] == 2
    assert journal(agon) == before


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("elimination greedy", "declares no numeric parameter"),
        ("elimination sampled -p sample", "did you mean 'samples'"),
        ("elimination sampled -p samples=0:9", "allows samples only from 1"),
        ("elimination sampled -p samples=1:9", "starts at 1000, outside 1 to 9"),
        ("elimination sampled -p samples=9:1:5", "rising range"),
        ("elimination sampled -p samples=1:9:2.5", "whole numbers only"),
        ("elimination sampled -p samples=1:nan", "needs numbers"),
        ("elimination sampled -p samples -p SAMPLES", "named twice"),
        ("elimination sampled --games 7", "at least 8"),
        ("elimination sampled --by elo", "Choices: score, result"),
        ("elimination sampled --against tcp", "must be programs"),
        ("elimination sampled --out .", "new or empty folder"),
        ("blackjack threshold --against random", "games of two"),
    ],
)
def test_mistakes_are_named(agon, arguments, message):
    agon.write("notes.txt", "mine")
    assert message in agon.refuses("tune", *arguments.split())
    assert not list(agon.folder.glob("**/tuning.jsonl"))
