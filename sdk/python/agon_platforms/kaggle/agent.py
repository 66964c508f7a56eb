"""Runs a Kaggle submission as Kaggle does, and speaks Agon's protocol for it."""

import json
import os
import random
import sys
from typing import Any

from agon_platforms.common import take_output

GRACE_MS = 10  # The judge shortens a turn by up to this much after a late one.


class Struct(dict[str, Any]):
    """A dictionary whose keys are also attributes."""

    def __init__(self, entries: dict[str, Any]) -> None:
        entries.pop("items", None)  # As on Kaggle, where it would hide the method.
        super().__init__(entries)
        self.__dict__.update(entries)

    def __setattr__(self, name: str, value: Any) -> None:
        self.__dict__[name] = self[name] = value

    def __reduce__(self) -> tuple[Any, ...]:
        return Struct, (dict(self),)


def last_callable(path: str) -> Any:
    sys.path.append(os.path.dirname(path))
    names: dict[str, Any] = {}
    with open(path, "rb") as file:
        exec(compile(file.read(), path, "exec"), names)
    found = [each for each in names.values() if callable(each)]
    if not found:
        sys.exit(f"{path} defines no function. Its last one is the agent: def act(obs, config)")
    return found[-1]


def tagged(value: Any) -> Any:
    """A NumPy value keeps its type, since Kaggle's rules accept it only in some places."""
    if not hasattr(value, "tolist") or not hasattr(value, "dtype"):
        raise TypeError(f"the agent returned a {type(value).__name__}, which JSON cannot hold")
    return {"numpy": str(value.dtype), "value": value.tolist()}


def main(*command: str) -> None:
    """`command` would start the submission as an ordinary program."""
    scripts = [word for word in command if word.lower().endswith(".py")]
    if not scripts:
        sys.exit("A Kaggle submission is a .py file, or a folder or an archive with a main.py")
    sys.argv = [path := os.path.abspath(scripts[0])]
    judge, messages = take_output(), os.fdopen(os.dup(0))
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    random.seed(json.loads(messages.readline())["agent_seed"])
    print('{"ready":true}', file=judge, flush=True)
    agent = None
    for line in messages:
        message = json.loads(line, object_hook=Struct)
        if message.type != "turn":
            return
        agent = agent or last_callable(path)  # On Kaggle, loading counts towards the first move.
        both = json.loads(message.observation.json, object_hook=Struct)
        seen, configuration = both.observation, both.configuration
        seconds = message.bank_ms / 1000
        seen.remainingOverageTime = int(seconds) if seconds.is_integer() else seconds
        if abs(1000 * configuration.actTimeout - message.time_ms) > GRACE_MS:
            configuration.actTimeout = message.time_ms / 1000  # The organiser's limit differs.
        configuration["__raw_path__"] = path
        count = agent.__code__.co_argcount if hasattr(agent, "__code__") else 2
        text = json.dumps(agent(*[seen, configuration][:count]), default=tagged)
        action = json.loads(text)
        # The judge would sort the keys.
        if json.dumps(action, sort_keys=True) != text or '{"numpy": ' in text:
            action = {"json": text}
        print(json.dumps({"turn": message.turn, "action": action}), file=judge, flush=True)
