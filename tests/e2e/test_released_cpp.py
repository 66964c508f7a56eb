"""Programs that were written for a released C++ SDK still build, and give the same results."""

import json
import re
import subprocess

import pytest
from harness import BUILD, compile_cpp, needs_sdk
from released import PROGRAMS, RELEASES, assert_kept, each_release, unpack

# A frame of Saiblo's protocol, with the one swap that the hand-written player makes.
FRAME = b"\0\0\0\x070 1 2 3"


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


@each_release
def test_each_header_is_installed_and_used(release):
    headers = set((release / "headers.txt").read_text().split())
    sources = "".join(path.read_text() for path in PROGRAMS.glob("*.cpp"))
    assert headers
    assert {header for header in headers if not (BUILD / "include" / header).is_file()} == set()
    assert headers - set(re.findall(r"#include <(.+)>", sources)) == set()


@needs_sdk
@pytest.mark.parametrize("name", ["protocol", "search", "games"])
@pytest.mark.thorough
def test_a_program_builds_and_its_checks_hold(agon, name):
    unpack(agon, RELEASES[0], "inputs/ logs/ trained/")
    agon.write("wire/elimination.txt", (RELEASES[0] / "wire/elimination.txt").read_bytes())
    program = build(name, agon.folder)
    done = subprocess.run([program], cwd=agon.folder, capture_output=True, text=True, timeout=60)
    assert done.returncode == 0, done.stderr


@needs_sdk
def test_a_hand_written_player_plays_under_the_judge(agon, agent):
    match = play(agon, agent, "greets=true", "greedy", "-o", "size=5", rounds=2)
    assert match.actions[::2] == [38, 38]
    told = "elimination seat 0 of 2 size 5 ms 5000\nturn 0 rows 5\nturn 2 rows 5\n"
    assert match.output() == "hello\n" + told


@needs_sdk
@pytest.mark.parametrize("arguments", [[], ["--protocol", "saiblo"], ["style=bare"]])
def test_a_hand_written_player_speaks_saiblo(agent, arguments):
    sent = b"7 1\n0 0 0 0\n1 1 2 2\n"
    done = subprocess.run([agent, *arguments], input=sent, capture_output=True, timeout=60)
    assert (done.returncode, done.stdout) == (0, 2 * FRAME)
    told = b"elimination seat 1 of 2 size 20 ms 900\nturn 1 rows 20\nturn 3 rows 20\n"
    assert done.stderr == told


@needs_sdk
def test_a_bare_connection_tells_the_protocols_apart(agent):
    done = subprocess.run([agent, "style=bare"], input=b"{}\n", capture_output=True, timeout=60)
    assert (done.returncode, done.stdout) == (4, b"not Saiblo\n")


@needs_sdk
@pytest.mark.parametrize("style", ["object", "adapter"])
def test_an_object_gets_its_setup_and_its_turn(agon, agent, style):
    flags = ["-o", "size=8", "--bank-ms", 9000]
    match = play(agon, agent, f"style={style}", "greedy", *flags)
    assert {move["note"] for move in match.moves[::2]} == {"8 9000 1 1"}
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
    assert (style["kind"], style["choices"][:2]) == ("choice", ["player", "object"])
    assert [each["kind"] for each in others] == ["real", "flag", "file"]
    usage = subprocess.check_output([agent, "--help"], text=True)
    assert "--connect HOST:PORT --token T" in usage
