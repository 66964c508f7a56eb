"""`agon match`, `agon compare` and `agon tournament` as functions.

Each takes the command's flags as keywords: `move_ms=100` is `--move-ms 100`, `sandbox=False` is
`--no-sandbox`, a list repeats a flag, and `options={"size": 8}` is `-o size=8`.
"""

import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import weakref
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from agon.judge import judge_path, judge_variables
from agon.matches import Match
from agon.results import Comparison, Json, Standing, Tournament

Name = str | os.PathLike[str]
Agents = Name | Iterable[Name] | Mapping[str, Name]
"""Paths, or names as on the command line. A dict gives each agent a name."""


class AgonError(RuntimeError):
    """The command has failed. `kind` is "input", "build", "game" or "host"."""

    def __init__(self, message: str, kind: str = "host") -> None:
        super().__init__(message)
        self.kind = kind


def match(game: Name, agents: Agents, **flags: Any) -> Match:
    """Plays one judged match. `log=PATH` saves its log."""
    scratch = Path(tempfile.mkdtemp(prefix="agon-"))
    log = flags.pop("log", None) or scratch / "match.jsonl"
    try:
        _run("match", game, _agent_words(agents), {**flags, "log": log})
        played = Match.read(log)
    except BaseException:
        shutil.rmtree(scratch)
        raise
    weakref.finalize(played, shutil.rmtree, scratch, ignore_errors=True)
    return played


def compare(game: Name, new: Agents, old: Name | None = None, **flags: Any) -> Comparison:
    """Plays until it knows whether `new` is better than `old`. `new` may also be a list of both.

    With `require="better"`, any other conclusion raises AgonError, whose kind is then "check".
    """
    agents = _agent_words(new) + ([] if old is None else _agent_words(old))
    result = Comparison.from_json(_run("compare", game, agents, flags))
    if flags.get("require") and result.decision != "better":
        raise AgonError(f"{result.new} against {result.old}: {result.decision}", "check")
    return result


def tournament(game: Name, agents: Agents = (), **flags: Any) -> Tournament:
    """Plays a tournament. `out=DIR` saves its logs, and the same call then resumes it."""
    out = flags.pop("out", None)
    with tempfile.TemporaryDirectory(prefix="agon-") as scratch:
        flags["out"] = out or Path(scratch, "tournament")
        result = _run("tournament", game, _agent_words(agents), flags)
    standings = [Standing.from_json(row) for row in result["standings"]]
    return Tournament.from_json(result, standings=standings, folder=out and Path(out))


def _agent_words(agents: Agents) -> list[str]:
    def word(agent: object) -> str:
        if isinstance(agent, os.PathLike):  # Even if it reads like a reference agent or NAME=.
            return str(Path(agent).absolute())
        if not isinstance(agent, str):
            raise TypeError(
                f"an agent is a path or a name, not {agent!r}; agon.play runs functions"
            )
        return agent

    if isinstance(agents, Mapping):
        return [f"{name}={word(agent)}" for name, agent in agents.items()]
    is_list = isinstance(agents, Iterable) and not isinstance(agents, str)
    return list(map(word, agents)) if is_list else [word(agents)]  # type: ignore[arg-type]


def _flag_words(key: str, value: object) -> list[str]:
    name = {"options": "option", "o": "option", "j": "jobs"}.get(key, key)
    name = name.rstrip("_").replace("_", "-")  # `from_` is --from.
    if isinstance(value, bool):
        if name in ("sandbox", "clock"):
            return [] if value else [f"--no-{name}"]
        return [f"--{name}"] if value else []
    if isinstance(value, Mapping):
        value = [
            f"{each}={str(item).lower() if isinstance(item, bool) else item}"
            for each, item in value.items()
        ]
    values = value if isinstance(value, list | tuple) else [value]
    return [f"--{name}={each}" for each in values if each is not None]


def _run(command: str, game: Name, agents: list[str], flags: dict[str, Any]) -> Json:
    """Runs the command, shows its messages, and returns its JSON."""
    shows_bar = flags.pop("progress", "ipykernel" in sys.modules or sys.stderr.isatty())
    words = [word for key, value in flags.items() for word in _flag_words(key, value)]
    words = [judge_path(), command, *words, "--json", "--", os.fspath(game), *agents]
    variables = judge_variables() | {"AGON_PROGRESS": "lines" if shows_bar else ""}
    with (
        tempfile.TemporaryFile() as output,
        subprocess.Popen(
            words, env=variables, stdin=subprocess.DEVNULL, stdout=output, stderr=subprocess.PIPE
        ) as judge,
    ):
        try:
            _show_messages(judge.stderr or [])
        except BaseException:
            judge.send_signal(signal.SIGTERM)
            raise
        status = judge.wait()
        output.seek(0)
        result: Json = json.loads(output.read() or "{}")
    if "error" in result:
        raise AgonError(result["error"]["message"], result["error"]["kind"])
    if not result or status not in (0, 1):
        raise AgonError(f"the judge ended with status {status}")
    return result


def _show_messages(lines: Iterable[bytes]) -> None:
    """A line that starts with a carriage return is the progress, and replaces the one before."""
    width = 0
    has_failed = False  # The exception carries that message.
    for line in (each.decode(errors="replace") for each in lines):
        has_failed = has_failed or line.startswith("agon: error:")
        if line.startswith("\r"):
            text = line.strip()
            print("\r" + text.ljust(width), end="" if text else "\r", file=sys.stderr, flush=True)
            width = len(text)
        elif not has_failed and not line.startswith("Log: "):
            print(line, end="", file=sys.stderr, flush=True)
