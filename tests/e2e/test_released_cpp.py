"""Programs that were written for a released C++ SDK still build, and give the same results."""

import json
import subprocess

import pytest
from harness import compile_cpp, needs_sdk
from released import PROGRAMS, RELEASES, assert_kept, unpack


def build(name, folder):
    return compile_cpp(PROGRAMS / f"{name}.cpp", folder / name)


@pytest.fixture(scope="module")
def agent(tmp_path_factory):
    return build("agent", tmp_path_factory.mktemp("released"))


def play(agon, agent, parameters, *arguments, **options):
    agon.write("bot/agent", agent.read_bytes()).chmod(0o755)
    agon.write("bot/agent.toml", f'run = "./agent {parameters}"')
    match = agon.match("bot", *arguments, "--seed", 1, "--move-ms", 5000, **options)
    assert match.verdicts[0] == "ok", match.detail
    return match


@needs_sdk
@pytest.mark.parametrize("name", ["search", "games"])
@pytest.mark.thorough
def test_a_program_builds_and_its_checks_hold(agon, name):
    unpack(agon, RELEASES[0], "inputs/ logs/ trained/")
    program = build(name, agon.folder)
    done = subprocess.run([program], cwd=agon.folder, capture_output=True, text=True, timeout=60)
    assert done.returncode == 0, done.stderr


@needs_sdk
def test_an_object_gets_its_setup_and_its_turn(agon, agent):
    flags = ["-o", "size=8", "--bank-ms", 9000]
    match = play(agon, agent, "style=object greets=true", "greedy", *flags)
    assert match.output() == "hello\n"
    assert {move["note"] for move in match.moves[::2]} == {"8 9000 1"}
    assert match.actions == agon.match("greedy", "greedy", "--seed", 1, *flags).actions


@needs_sdk
@pytest.mark.parametrize(
    ("parameters", "game", "option", "reference"),
    [
        ("style=function", "floodit", "size=6", "optimal"),
        ("style=lambda holes=-4.0", "tetris", "pieces=30", "dellacherie"),
        ("style=generic stick=14", "blackjack", "hands=40", "threshold:stick=14"),
        ("style=generic file=policy.json", "blackjack", "hands=40", "policy:file=bot/policy.json"),
    ],
)
def test_a_function_plays_like_the_reference(agon, agent, parameters, game, option, reference):
    agon.write("bot/policy.json", (RELEASES[0] / "trained/policy.json").read_bytes())
    ours = play(agon, agent, parameters, "-o", option, game=game)
    theirs = agon.match(reference, "-o", option, "--seed", 1, "--move-ms", 5000, game=game)
    assert (len(ours.moves), ours.seats[0]["score"]) == (
        len(theirs.moves),
        theirs.seats[0]["score"],
    )


@needs_sdk
def test_an_agent_describes_itself_and_has_its_flags(agent):
    described = json.loads(subprocess.check_output([agent, "--describe"]))
    assert_kept({"game": "elimination", "summary": "Plays in each released style"}, described)
    style, stick, *others = described["parameters"]
    declared = {"name": "stick", "kind": "integer", "default": 17, "allowed": "", "help": ""}
    assert_kept(declared | {"min": 12, "max": 21}, stick, varying=["allowed", "help"])
    assert (style["kind"], style["choices"][:2]) == ("choice", ["object", "function"])
    assert [each["kind"] for each in others] == ["real", "flag", "file"]
    usage = subprocess.check_output([agent, "--help"], text=True)
    assert "--connect HOST:PORT --token T" in usage
