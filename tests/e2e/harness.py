"""Runs the real `agon`, and writes small real agents for it to judge."""

import json
import os
import re
import subprocess
import sys
import tempfile
import textwrap
import time
import uuid
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
DATA = ROOT / "tests" / "data"
BUILD = Path(os.environ.get("AGON_BUILD", ROOT / "build"))
SANITIZED = BUILD.name in ("sanitize", "threads")
TORCH = ROOT / "build/torch"

# The Python behind the tests' environment: the system's, or conda-forge's.
PYTHON = Path(sys.base_prefix) / "bin/python3"
FROM_CONDA = (Path(sys.base_prefix) / "conda-meta").is_dir()
# The judge's PATH. It leaves out the user's own folders, which differ from machine to machine.
PATH = f"{PYTHON.parent}:{ROOT}/build/test-tools/bin:/usr/bin:/bin"

needs_sdk = pytest.mark.skipif(
    SANITIZED, reason="a sanitized SDK links only into sanitized programs"
)
needs_system_tools = pytest.mark.skipif(
    FROM_CONDA, reason="needs a build with the system's own compiler and Python"
)

# The arguments for a game that is over in an instant.
SHORT = ["elimination", "-o", "size=8", "-o", "rounds=10"]

BOT = """#!/usr/bin/env python3
import json, os, signal, subprocess, sys, time

def say(message):
    print(json.dumps(message), flush=True)

def spin(ms):
    until = time.process_time() + ms / 1000
    while time.process_time() < until:
        pass

start = json.loads(sys.stdin.readline())
{setup}
say({{"ready": True}})
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "end":
        break
    turn, action, note = message["turn"], 0, None
{turn}
    say({{"turn": turn, "action": action, "note": note}})
"""


def compile_cpp(source, program, *flags):
    """Builds a program against the SDK by hand, as the manual says."""
    sdk = [f"-I{BUILD}/include", f"-I{BUILD}/share/agon/tools/include", f"-L{BUILD}/lib", "-lagon"]
    subprocess.run(
        ["g++", "-std=c++20", "-pthread", *flags, source, *sdk, "-o", program], check=True
    )
    return program


class Agon:
    """The judge, run in a scratch folder, as this user or as `user`."""

    def __init__(self, folder, cache, prefix=BUILD, user=None):
        self.folder = folder
        self.prefix = prefix
        self.program = "bin/agon"
        self.user = user
        self.env = {"PATH": PATH, "HOME": str(folder), "AGON_CACHE": str(cache)}
        self.wrapper = []  # A command that runs the judge, such as nsenter.
        self.started = []

    def start(self, *arguments, env=None, **options):
        """Starts it; whatever is still running when the test ends is killed."""
        streams = dict.fromkeys(["stdout", "stderr"], subprocess.PIPE) | {
            "stdin": subprocess.DEVNULL
        }
        identity = {"user": self.user, "group": self.user, "extra_groups": []} if self.user else {}
        process = subprocess.Popen(
            [*self.wrapper, self.prefix / self.program, *map(str, arguments)],
            **{"cwd": self.folder, "text": True} | streams | identity | options,
            env=self.env | (env or {}),
        )
        self.started.append(process)
        return process

    def run(self, *arguments, status=0, timeout=120, **options):
        """Runs it to the end, and checks its exit status unless that is None."""
        process = self.start(*arguments, **options)
        out, err = process.communicate(timeout=timeout)
        assert status in (None, process.returncode), f"exit {process.returncode}\n{out}\n{err}"
        return subprocess.CompletedProcess(process.args, process.returncode, out, err)

    def json(self, *arguments, **options):
        return json.loads(self.run(*arguments, "--json", **options).stdout)

    def refuses(self, *arguments, **options):
        """The message of a command that must end with exit status 2 and print no result."""
        done = self.run(*arguments, status=2, **options)
        if "--json" in arguments:
            assert json.loads(done.stdout).keys() == {"error"}
        else:
            assert done.stdout == ""
        return done.stderr

    def match(self, *arguments, game="elimination", rounds=3, **options):
        """Plays a match, and checks that its log verifies."""
        log = self.folder / f"{uuid.uuid4().hex}.jsonl"
        length = ["-o", f"rounds={rounds}"] if game == "elimination" and rounds else []
        result = self.json("match", game, *arguments, *length, "--log", log, **options)
        assert self.json("replay", log, "--verify") == result
        return Match(log)

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode() if isinstance(text, str) else text)
        return path

    def bot(self, turn="", setup="", name="bot.py"):
        """A Python agent that plays action 0, after running `setup` once and `turn` each turn."""
        body = textwrap.indent(textwrap.dedent(turn), "    ")
        return self.write(name, BOT.format(setup=textwrap.dedent(setup), turn=body))

    def reference(self, name, game="elimination"):
        return self.prefix / "libexec/agon/agents" / game / name


class Match:
    """A log, read back."""

    def __init__(self, log):
        self.log = log
        self.records = [json.loads(line) for line in log.read_bytes().splitlines()]
        self.header, self.result = self.records[0], self.records[-1]
        self.moves = self.of_type("move")
        self.actions = [move["action"] for move in self.moves]
        self.plays = [(move["action"], move["reward"]) for move in self.moves]
        self.seats = self.result["seats"]
        self.verdicts = [seat["verdict"] for seat in self.seats]
        self.detail = self.seats[0]["detail"]

    def of_type(self, kind):
        return [record for record in self.records if record["type"] == kind]

    def output(self, seat=0):
        return "".join(each["text"] for each in self.of_type("output") if each["seat"] == seat)

    def notes(self, seat=0):
        """The seat's notes, each read as JSON."""
        assert self.verdicts[seat] == "ok", self.seats[seat]["detail"]
        return [json.loads(move["note"]) for move in self.moves if move["seat"] == seat]


def commands_of(agon, *path):
    """Every command's words and help."""
    text = agon.run(*path, "--help").stdout
    yield path, text
    groups = "".join(re.findall(r"(?m)^Commands.*:\n((?:  .*\n)+)", text))
    for name in re.findall(r"(?m)^  (\S+)", groups):
        yield from commands_of(agon, *path, name)


def logs_of(results):
    return [Match(log) for log in sorted(results.glob("matches/*.jsonl"))]


def timeless(report):
    """Standings without their thinking times, which differ from run to run."""
    return report | {"standings": [row | {"think_ms": 0} for row in report["standings"]]}


def wait_for(condition, seconds=30):
    """Polls until `condition()` is true, and returns its value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return value


def processes_with(marker):
    """The ids of the live processes that have `marker` in their command line."""
    found = []
    for entry in Path("/proc").glob("[0-9]*"):
        try:
            if marker.encode() in (entry / "cmdline").read_bytes():
                found.append(int(entry.name))
        except OSError:
            continue
    return found


def peak_memory_mb(process):
    """Waits for a process, and returns the most memory that it held itself, children aside."""
    peak = 0
    while process.poll() is None:
        for line in Path(f"/proc/{process.pid}/status").read_text().splitlines():
            if line.startswith("VmHWM:"):
                peak = int(line.split()[1]) / 1024
        time.sleep(0.005)
    return peak


def run_benchmarks(*parts):
    """The main function of a benchmark script, whose arguments are a build and the parts to run."""
    with tempfile.TemporaryDirectory() as scratch:
        judge = Agon(Path(scratch), Path(scratch) / "cache", prefix=Path(sys.argv[1]).resolve())
        by_name = {part.__name__: part for part in parts}
        for name in sys.argv[2:] or by_name:
            by_name[name](judge)
