"""`agon new`: each folder works as it is written."""

import json
import os
import re
import subprocess

import pytest
from harness import ROOT, needs_sdk
from test_docs import run_commands

pytestmark = needs_sdk

BRIEF = {
    "elimination": ["rounds=10"],
    "tetris": ["pieces=100"],
    "floodit": ["size=12"],
    "blackjack": ["hands=1000"],
}


LANGUAGES = [
    *["cpp", "python", "java", "javascript"],
    *[pytest.param(name, marks=pytest.mark.toolchains) for name in ["rust", "go", "csharp"]],
]


@pytest.fixture
def language(request):
    if request.node.get_closest_marker("toolchains"):
        request.getfixturevalue("toolchains")
    return request.param


@pytest.mark.parametrize("language", LANGUAGES, indirect=True)
@pytest.mark.parametrize("game", BRIEF)
@pytest.mark.thorough
def test_a_starter_beats_random(agon, game, language):
    said = agon.run("new", "mybot", "--game", game, "--lang", language).stdout
    assert f"agon match {game} mybot" in said
    flags = ["-o", *BRIEF[game], "--seed", 1, "--move-ms", 5000]
    others = ["random"] if game == "elimination" else []
    seats = agon.json("match", game, "mybot", *others, *flags)["seats"]
    seats += [] if others else agon.json("match", game, "random", *flags)["seats"]
    assert [seat["verdict"] for seat in seats] == ["ok", "ok"]
    if game == "tetris" and language in ["java", "javascript", "csharp"]:
        return  # These have no engine, and only show how to move a piece.
    assert (seats[0]["score"] - seats[1]["score"]) * (-1 if game == "floodit" else 1) > 10


DEBUG_PROGRAMS = {
    "cpp": "./debug-bot",
    "java": "java -ea -classpath target/classes Main",
    "rust": "target/debug/bot",
    "go": "./debug-bot",
    "csharp": "dotnet run --no-build",
}


@pytest.mark.parametrize("language", LANGUAGES, indirect=True)
def test_the_readmes_debug_build_repeats_a_move(agon, language):
    agon.run("new", "my bot", "--lang", language, "--game", "blackjack")
    folder = agon.folder / "my bot"
    match = agon.match("greedy", "-o", "hands=1", "--seed", 1, game="blackjack")
    agon.run("debug", match.log, "--turn", 0, "--input", folder / "turn.txt")
    (command,) = re.findall(r"```shell\n(.*?)\n```", (folder / "README.md").read_text(), re.DOTALL)
    if language in DEBUG_PROGRAMS:
        command += f" >&2 && {DEBUG_PROGRAMS[language]} < turn.txt"
    env = os.environ | {"PATH": agon.env["PATH"], "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1"}
    said = subprocess.check_output(command, shell=True, cwd=folder, env=env, timeout=300)
    ready, reply = map(json.loads, said.splitlines())
    assert (ready, reply["turn"]) == ({"ready": True}, 0)
    assert reply["action"] == match.moves[0]["action"]


@pytest.mark.parametrize("language", LANGUAGES[2:], indirect=True)
def test_a_starter_for_an_external_game(agon, language):
    game = ROOT / "examples/connect-four"
    agon.run("new", "mybot", "--game", game, "--lang", language)
    assert agon.json("check", game, "mybot", "--move-ms", 9000)["ok"]


@pytest.mark.parametrize(
    ("game", "language", "last"),
    [
        ("floodit", "cpp", "better"),
        (ROOT / "examples/connect-four", "python", "turn 0"),
        (ROOT / "examples/sealed-bids", "cpp", "turn 0"),
    ],
)
@pytest.mark.thorough
def test_the_readmes_three_commands(agon, game, language, last):
    agon.run("new", "my böt", "--game", game, "--lang", language)
    agon.folder /= "my böt"
    (block,) = re.findall(r"```sh\n(.*?)```", (agon.folder / "README.md").read_text(), re.DOTALL)
    checked, played, measured = run_commands(agon, block)
    assert "follows the protocol" in checked
    assert "illegal" not in played
    assert last in measured


def test_a_new_game_plays(agon):
    said = agon.run("new", "My Game", "--referee").stdout
    (played,) = run_commands(agon, said.splitlines()[-1])
    assert "random" in played
    assert agon.json("match", "My Game", "random", "random")["game"] == "my-game"


def test_nothing_is_overwritten(agon):
    agon.write("mybot/main.py", "mine")
    assert "exists already" in agon.refuses("new", "mybot")
    assert [(path.name, path.read_text()) for path in agon.folder.glob("mybot/*")] == [
        ("main.py", "mine")
    ]
    assert "did you mean 'python'" in agon.refuses("new", "other", "--lang", "pyton")
    assert "did you mean 'tetris'" in agon.refuses("new", "other", "--game", "tetirs")
    assert not (agon.folder / "other").exists()


def test_a_name_that_a_reference_agent_has(agon):
    assert "agon match elimination ./random greedy" in agon.run("new", "random").stdout
