"""SDK agents on the Saiblo platform: its protocol, and archives that work with Agon absent."""

import json
import os
import struct
import subprocess
import zipfile

import pytest
from harness import BUILD, DATA, ROOT, needs_sdk, needs_system_tools

GREEDY = json.loads((DATA / "elimination/games.jsonl").read_text().splitlines()[0])["actions"]


def coords(action):
    return " ".join(str(action // 20**place % 20) for place in (3, 2, 1, 0))


def platform(command, seat, moves=200, **options):
    """Plays the other seat of the reference game of seed 1, and gives the agent's answers."""
    said = f"1 {seat}\n" + "".join(f"{coords(move)}\n" for move in GREEDY[1 - seat : moves : 2])
    frames = subprocess.check_output(command, input=said.encode(), timeout=120, **options)
    answers = []
    while frames:
        (length,) = struct.unpack(">I", frames[:4])
        answers.append(frames[4 : 4 + length].decode())
        frames = frames[4 + length :]
    return answers


def without_agon(folder):
    """A wrapper for commands that see the system and `folder`, and nothing else."""
    system = [
        word
        for name in ("usr", "bin", "lib", "lib64")
        for word in ("--ro-bind-try", f"/{name}", f"/{name}")
    ]
    system += [
        "--ro-bind",
        "/etc/alternatives",
        "/etc/alternatives",
        "--dev",
        "/dev",
        "--tmpfs",
        "/tmp",
    ]
    return [
        "bwrap",
        *system,
        "--bind",
        folder,
        "/entry",
        "--chdir",
        "/entry",
        "--clearenv",
        "--setenv",
        "PATH",
        "/usr/bin",
    ]


def unpack(agon, *arguments):
    with zipfile.ZipFile(agon.folder / agon.json("pack", *arguments)["archive"]) as archive:
        archive.extractall(agon.folder / "unpacked")
    return agon.folder / "unpacked"


@pytest.mark.parametrize("flags", [[], ["--protocol", "saiblo"]])
@pytest.mark.parametrize("seat", [0, 1])
def test_an_agent_speaks_the_platforms_protocol(agon, seat, flags):
    answers = platform([agon.reference("greedy"), *flags], seat)
    assert answers[:100] == [coords(move) for move in GREEDY[seat::2]]
    assert len(answers) == 101 - seat


@pytest.mark.parametrize(
    ("game", "flags", "said", "message"),
    [
        ("elimination", ["--protocol=saiblo"], "{}\n", "SEED SEAT"),
        ("elimination", ["--protocol=saibl"], "", "did you mean 'saiblo'"),
        ("elimination", [], "1 1\n1 2 3 20\n", "'1 2 3 20' is not a move"),
        ("tetris", [], "1 0\n", "only elimination"),
    ],
)
def test_what_the_platform_would_not_say_is_named(agon, game, flags, said, message):
    command = [agon.reference("random", game), *flags]
    done = subprocess.run(command, input=said, text=True, capture_output=True, timeout=60)
    assert done.returncode == 2
    assert message in done.stderr


@needs_sdk
@needs_system_tools
def test_a_python_archive_plays_alone(agon):
    source = "import agon\nagon.Controller().run(lambda env: print(1) or env.rewards().argmax())"
    folder = unpack(agon, agon.write("bot.py", source))
    alone = without_agon(folder)
    assert subprocess.run([*alone, "ls", BUILD], capture_output=True).returncode != 0
    assert platform([*alone, "python3", "main.py"], 1, 10) == [coords(m) for m in GREEDY[1:10:2]]


@needs_sdk
@needs_system_tools
@pytest.mark.thorough
@pytest.mark.parametrize(
    "kind",
    [
        "starter",
        pytest.param("own build", marks=pytest.mark.long),
        pytest.param("make", marks=pytest.mark.long),
    ],
)
def test_a_cpp_archive_builds_and_plays_alone(agon, kind):
    if kind == "starter":
        agon.run("new", "bot", "--lang", "cpp")
        agon.write(
            "bot/main.cpp", "int play(int, char**); int main(int n, char** w) { play(n, w); }"
        )
    source = (ROOT / "agents/elimination/greedy.cpp").read_text()
    agon.write(
        "bot/src/bot.cpp", source.replace("int main(", "int play(") if kind == "starter" else source
    )
    if kind != "starter":
        agon.write("bot/Makefile", "main:\n\tg++ -std=c++20 -pthread src/bot.cpp -lagon -o $@\n")
    if kind == "own build":
        agon.write("bot/agent.toml", "build = 'make -B -C \"$PWD\"'\nrun = './main'")
    assert agon.match("bot", "random").seats[0]["rank"] == 1
    alone = without_agon(unpack(agon, "bot"))
    # Unoptimised, for the test's sake.
    quick = "CXX=sh -c 'exec g++ \"$$@\" -O0' -"
    subprocess.run([*alone, "make", "-s", f"-j{os.cpu_count()}", quick], check=True, timeout=900)
    assert platform([*alone, "./main"], 0, 10)[:5] == [coords(move) for move in GREEDY[:10:2]]


@needs_sdk
def test_packing_overwrites_nothing_and_follows_no_link(agon):
    agon.run("new", "mybot")
    agon.write("mybot.zip", "mine")
    assert "--force" in agon.refuses("pack", "mybot")
    (agon.folder / "mybot/secret").symlink_to("/etc/passwd")
    assert "is a link" in agon.refuses("pack", "mybot", "--force")
    assert (agon.folder / "mybot.zip").read_text() == "mine"
    assert "neither" in agon.refuses("pack", "missing")
