"""Real agents in several languages, in the sandbox; agent.toml; builds."""

import os
import shutil
import subprocess
import time
from pathlib import Path

import pytest
from harness import PATH, PYTHON, ROOT, needs_sdk


def bring(agon, name):
    """A copy of a test agent, where the judge's user can read it."""
    source = ROOT / "tests/agents" / name
    return (shutil.copytree if source.is_dir() else shutil.copyfile)(source, agon.folder / name)


@pytest.mark.parametrize("name", ["java", "bot.js", "bot.sh"])
def test_languages(anyone, name):
    match = anyone.match(bring(anyone, name), "random", "--move-ms", 5000)
    assert match.verdicts == ["ok", "ok"], match.detail
    assert match.moves[0]["action"] == 399
    assert match.header["agents"][0]["sandboxed"]


@needs_sdk
def test_cpp_builds_against_the_sdk_and_may_print_anything(anyone):
    match = anyone.match(bring(anyone, "cpp"), "random", "-o", "size=9", rounds=2)
    assert match.seats[0]["agent"] == "chatty"
    assert match.notes() == [move["reward"] + 9 for move in match.moves[::2]]
    assert match.output() == "{set up}\n{turn 0}\n{turn 2}\n"


NUMPY = {
    "setup": "import multiprocessing, numpy",
    "turn": """
        with multiprocessing.Pool(2) as pool:
            total = sum(pool.map(numpy.sum, [numpy.ones((9, 9)) @ numpy.ones(9)] * 2))
        note = json.dumps([total, sys.prefix])
    """,
}


def test_python_with_the_systems_numpy(anyone):
    match = anyone.match(anyone.bot(**NUMPY), "random", "--move-ms", 9000, rounds=1)
    assert match.notes() == [[162, str(PYTHON.parents[1])]]


def test_python_from_a_virtual_environment_in_a_private_home(anyone):
    venv = anyone.folder / "venv"
    subprocess.run([PYTHON, "-m", "venv", "--without-pip", venv], check=True)
    find = [PYTHON, "-c", "import numpy; print(numpy.__path__[0], end='')"]
    packages = next(venv.glob("lib/*/site-packages"))
    shutil.copytree(
        subprocess.check_output(find, text=True),
        packages / "numpy",
        ignore=shutil.ignore_patterns("tests"),
    )
    anyone.write("venv/notes.txt", "private")
    assert anyone.folder.stat().st_mode & 0o077 == 0
    bot = anyone.bot(
        NUMPY["turn"], NUMPY["setup"] + f"\nassert not os.path.exists('{venv}/notes.txt')"
    )
    match = anyone.match(
        bot, "random", "--move-ms", 9000, rounds=1, env={"PATH": f"{venv}/bin:{PATH}"}
    )
    assert match.notes() == [[162, str(venv)]]


def test_python_behind_a_shim_as_pyenv_has_it(anyone):
    prefix = anyone.folder / ".pyenv/versions/3"
    real = PYTHON.resolve()
    (prefix / "bin").mkdir(parents=True)
    shutil.copy(real, prefix / "bin/python3")
    (prefix / "lib").mkdir()
    (prefix / "lib" / real.name).symlink_to(real.parents[1] / "lib" / real.name)
    shim = anyone.write(".pyenv/shims/python3", f'#!/bin/sh\nexec {prefix}/bin/python3 "$@"')
    shim.chmod(0o755)
    bot = anyone.bot("note = json.dumps(sys.base_prefix)")
    match = anyone.match(bot, "random", rounds=1, env={"PATH": f"{shim.parent}:{PATH}"})
    assert match.notes() == [str(prefix)]


def test_a_build_runs_once_for_each_content(anyone):
    anyone.bot("note = open('stamp').read()", name="bot/play.py")
    folder = anyone.write(
        "bot/agent.toml", 'build = "date +%N | sed s/^/1/ > stamp"\nrun = "python3 play.py"'
    ).parent

    def stamp():
        return anyone.match(folder, "random", rounds=1).notes()

    first = stamp()
    (folder / "play.py").touch()
    assert stamp() == first
    anyone.write("bot/README", "changed")
    assert stamp() != first
    assert not (folder / "stamp").exists()


def test_a_remembered_hash_is_dropped_at_any_change(agon):
    bot = agon.bot("note = json.dumps(open('data').read(1))", name="bot/main.py").parent
    data = agon.write("bot/data", "a" * 100_000)

    def played():
        match = agon.match(bot, "random", rounds=1)
        return match.notes(), match.header["agents"][0]["hash"]

    first = played()
    time.sleep(4)  # The hash of a file that has only just changed is not kept.
    assert played() == played() == first
    facts = Path(agon.env["AGON_CACHE"]).glob("facts-1/*")
    assert first[1] in map(os.readlink, facts)

    before = data.stat()
    with data.open("r+") as same_file:
        same_file.write("b")
    os.utime(data, ns=(before.st_atime_ns, before.st_mtime_ns))
    time.sleep(4)
    notes, digest = played()
    assert notes == ["b"]
    assert digest != first[1]


def test_a_failed_build_shows_the_compilers_output(anyone):
    anyone.write("bot/main.cpp", "int main() { return missing; }")
    folder = anyone.write("bot/agent.toml", 'build = "g++ main.cpp"\nrun = "./a.out"').parent
    assert "main.cpp:1:21: error" in anyone.refuses("match", "elimination", folder, "random")
    assert not (anyone.folder / "agon-logs").exists()


def test_a_build_has_a_time_limit(anyone):
    folder = anyone.write(
        "bot/agent.toml", 'build = "echo started; sleep 600"\nrun = "true"'
    ).parent
    refusal = anyone.refuses("match", "elimination", folder, "random", "--build-ms", 500)
    assert "time limit of 500 ms" in refusal
    assert "started" in refusal


def test_a_hidden_file_is_explained_and_the_advice_works(agon):
    agon.write("bot/helper.py", "")
    bot = agon.bot(setup="import helper", name="bot/main.py")
    match = agon.match(bot, "random")
    assert match.verdicts == ["crash", "ok"]
    assert "folder with a main.py" in match.detail
    assert "--mount" in match.detail
    assert agon.match(bot.parent, "random").verdicts == ["ok", "ok"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_as_windows_saves_them(agon, encoding):
    script = agon.bot(name="my böt/play.py")
    script.write_bytes(b"\xef\xbb\xbf" + script.read_bytes().replace(b"\n", b"\r\n"))
    agon.write(
        "my böt/agent.toml", '\r\nName = "Zoë"  \r\n\r\nRUN = "python3 play.py"'.encode(encoding)
    )
    match = agon.match(script.parent, script)
    assert [(seat["agent"], seat["verdict"]) for seat in match.seats] == [
        ("Zoë", "ok"),
        ("play", "ok"),
    ]


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("bot/readme.txt", "", "neither agent.toml nor main.py"),
        ("bot/agent.toml", "name = 'x'", '"run" is missing'),
        ("bot/agent.toml", "run = python3 main.py", "line 1"),
        ("bot/agent.toml", "run = []", "not empty"),
        ("bot/agent.toml", "run = 7", "array of arguments"),
        ("bot/agent.toml", "run = ['./bot']", "not in the folder"),
        ("bot/agent.toml", "run = 'x'\nbiuld = 'y'", "did you mean 'build'"),
        ("bot/agent.toml", "run = 'x'\nprotocol = 'xboard'", "unknown protocol"),
        ("bot/agent.toml", "a." * 100000 + "a = 1", "too long"),
        ("bot.pas", "begin end.", "cannot tell how to run"),
    ],
    ids=range(10),
)
def test_agents_that_cannot_be_run(agon, name, text, expected):
    agon.write(name, text)
    assert expected in agon.refuses("match", "elimination", name.split("/")[0], "random")
