"""Agon as others get it: installed, as a Debian package, through CMake, and through pip."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import textwrap
from pathlib import Path

import pytest
from harness import BUILD, PYTHON, ROOT, SHORT, commands_of, needs_sdk, needs_system_tools
from test_docs import blocks

pytestmark = needs_sdk

# The judge's dependencies must not be so much as looked for.
JUDGES_OWN = [
    "Boost",
    "CLI11",
    "spdlog",
    "tomlplusplus",
    "PkgConfig",
    "SQLite3",
    "Eigen3",
    "doctest",
]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, timeout=1800, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def installed(scratch):
    """Installed to one place, and then moved to another."""
    run("cmake", "--install", BUILD, "--prefix", scratch / "first")
    return (scratch / "first").rename(scratch / "the préfix")


@pytest.fixture(scope="module")
def repository(scratch):
    """The URL of a git repository with the working tree as it is."""
    folder = Path(tempfile.mkdtemp(dir=scratch))
    names = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in filter(lambda name: (ROOT / name).is_file(), names.split("\0")):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, folder / name)
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for step in [["init", "-b", "main"], ["add", "."], [*identity, "commit", "-m", "Agon"]]:
        run("git", *step, cwd=folder)
    return folder.as_uri()


def hide_the_checkout(agon):
    agon.wrapper = ["unshare", "-m" if os.geteuid() == 0 else "-rm", "sh", "-c"]
    agon.wrapper += ['mount -t tmpfs none "$0" && exec "$@"', ROOT]


def try_everything(agon):
    hide_the_checkout(agon)
    assert re.fullmatch(r"agon \d+\.\d+\.\d+\n", agon.run("--version").stdout)
    agon.run("new", "one", "--lang", "cpp")
    agon.run("new", "two", "--lang", "python")
    agon.run("new", "game", "--referee")
    match = agon.match("one", "two", "--move-ms", 9000)
    assert match.verdicts == ["ok", "ok"]
    assert agon.match("random", "random", game="game").verdicts == ["ok", "ok"]
    report = agon.json("tournament", *SHORT, "dqn", "greedy", "--games", 2, "--out", "results")
    assert [(row["agent"], row["forfeits"]) for row in report["standings"]] == [
        ("greedy", 0),
        ("dqn", 0),
    ]
    agon.run("replay", match.log, "--html", "match.html")
    assert "renderers" in (agon.folder / "match.html").read_text()
    assert agon.json("pack", "one")["files"] > 50


@needs_system_tools
def test_an_installed_agon_needs_no_checkout(agon, installed):
    agon.prefix = installed
    try_everything(agon)


@needs_system_tools
@pytest.mark.thorough
def test_the_debian_package(agon):
    run("cpack", "-B", agon.folder / "cpack", cwd=BUILD)
    (package,) = agon.folder.glob("cpack/agon_*.deb")
    depends = re.findall(r"(?:^|, )([\w.+-]+)", run("dpkg-deb", "--field", package, "Depends"))
    run("dpkg-deb", "--extract", package, agon.folder / "root")
    agon.prefix = agon.folder / "root/usr"
    linked = re.findall(r"NEEDED +(\S+)", run("objdump", "-p", agon.prefix / "bin/agon"))
    for library in linked:
        owners = re.findall(r"(?m)^([\w.+-]+):", run("dpkg", "--search", f"*/{library}"))
        names = run("dpkg-query", "--show", "--showformat=${Package} ${Provides} ", *owners)
        assert set(re.findall(r"[\w.+-]+", names)) & set(depends), library
    assert linked and {"bubblewrap", "python3-numpy"} <= set(depends)
    assert (agon.prefix / "lib/python3/dist-packages/agon.pth").exists()
    try_everything(agon)


@pytest.mark.parametrize("way", ["find_package", "FetchContent"])
@pytest.mark.thorough
def test_an_outside_cmake_project(agon, installed, repository, way):
    (text,) = (block for block in blocks("docs/install.md", "cmake") if way in block)
    agon.write("CMakeLists.txt", text.replace("URL", repository))
    agon.write("main.cpp", blocks("README.md", "cpp")[1])
    flags = [f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON" for name in JUDGES_OWN]
    flags += [f"-DCMAKE_PREFIX_PATH={installed}"] * (way == "find_package")
    run("cmake", "-B", "build", "-G", "Ninja", *flags, cwd=agon.folder)
    run("cmake", "--build", "build", "--parallel", str(os.cpu_count()), cwd=agon.folder)
    assert agon.match("build/bot", "random", "--move-ms", 9000).verdicts == ["ok", "ok"]


PIP = ["-m", "pip", "--disable-pip-version-check"]


def pip_setting(name, value):
    return ["--config-settings", f"cmake.define.{name}={value}"]


@needs_system_tools
@pytest.mark.parametrize(
    "builds_judge",
    [pytest.param(False, marks=pytest.mark.thorough), pytest.param(True, marks=pytest.mark.long)],
)
def test_pip_installs_the_whole_product(agon, repository, installed, builds_judge):
    """From a git URL, through a wheel. A release's wheels take a judge that is built already."""
    settings = pip_setting("CMAKE_CXX_FLAGS_RELEASE", "-O0") + pip_setting("AGON_TREE", installed)
    wheel = ["wheel", "--no-deps", "--wheel-dir", agon.folder, f"git+{repository}"]
    run(sys.executable, *PIP, *wheel, *([] if builds_judge else settings))
    venv = agon.folder / "venv"
    run(PYTHON, "-m", "venv", venv)
    run(venv / "bin/python3", *PIP, "install", *agon.folder.glob("agon_sdk-*.whl"))
    agon.prefix = venv  # It is not on the PATH.
    try_everything(agon)
    script = "import agon; print(agon.match('elimination', ['two', 'random']).ranks)"
    for words, printed in [(["-m", "agon", "games"], "tetris"), (["-c", script], "[1, 2]")]:
        command = [*agon.wrapper, venv / "bin/python3", *words]
        assert printed in run(*command, cwd=agon.folder, env=agon.env)
    source = """
        import importlib.metadata, json, pathlib, agon
        def ai(env, turn):
            typed = pathlib.Path(agon.__file__).with_name("py.typed")
            versioned = importlib.metadata.version("agon-sdk") == agon.__version__
            turn.note = json.dumps([str(typed), typed.exists(), versioned])
            return env.rewards().argmax()
        agon.Controller().run(ai)
    """
    bot = agon.write("bot.py", textwrap.dedent(source))
    match = agon.match(bot, "random", rounds=1)
    ((typed, *facts),) = match.notes()
    assert typed.startswith(str(venv)) and facts == [True, True]


@needs_system_tools
@pytest.mark.thorough
def test_pip_stops_with_the_command_that_installs_what_is_missing(agon, repository):
    hidden = [f"CMAKE_DISABLE_FIND_PACKAGE_{name}" for name in ["CLI11", "Eigen3"]]
    settings = [word for name in hidden for word in pip_setting(name, "ON")]
    command = [sys.executable, *PIP, "wheel", "--no-deps", *settings, f"git+{repository}"]
    done = subprocess.run(command, cwd=agon.folder, capture_output=True, text=True, timeout=300)
    assert done.returncode != 0 and "Building CXX" not in done.stderr
    assert re.search(r"(?m)^ *sudo apt install libcli11-dev libeigen3-dev$", done.stderr)


@needs_system_tools
@pytest.mark.parametrize(("version", "uses_own"), [("0.11.0", False), ("0.6.1", True)])
def test_the_systems_bubblewrap_is_preferred_if_it_is_new(agon, installed, version, uses_own):
    agon.prefix = shutil.copytree(installed, agon.folder / "agon", copy_function=os.link)
    script = f'#!/bin/sh\n[ "$1" = --version ] && echo bubblewrap {version} || exit 1'
    own, system = (
        agon.write(f"{folder}/bwrap", script) for folder in ["agon/libexec/agon/bin", "system"]
    )
    own.chmod(0o755)
    system.chmod(0o755)
    agon.wrapper = ["unshare", "-m" if os.geteuid() == 0 else "-rm", "sh", "-c"]
    agon.wrapper += ['mount --bind "$0" /usr/bin/bwrap && exec "$@"', system]
    said = agon.run("doctor", status=3).stderr
    assert f"with {own if uses_own else '/usr/bin/bwrap'}:" in said


def test_every_help_has_examples(agon):
    commands = dict(commands_of(agon))
    assert ("train", "floodit", "dqn") in commands
    for path, text in commands.items():
        assert " ".join(["agon", *path]) in text.partition("Examples:")[2], path


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("to", ["tournament"]),
        ("match ", ["blackjack", "elimination", "floodit", "tetris"]),
        ("match --seed 1 tetris be", ["beam"]),
        ("match tetris beam --no-", ["--no-clock", "--no-sandbox"]),
        ("match tetris beam --log ", []),
        ("train tetris ", ["dqn", "genetic", "network", "segmented"]),
        ("new bot --lang ", ["cpp", "csharp", "go", "java", "javascript", "python", "rust"]),
        ("new bot --game f", ["floodit"]),
    ],
)
def test_bash_completion(installed, typed, offered):
    script = 'source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _agon; echo "${COMPREPLY[@]}"'
    completion = installed / "share/bash-completion/completions/agon"
    words = run("bash", "-c", script, completion, installed / "bin/agon", *typed.split(" "))
    assert sorted(words.split()) == offered
