"""What the platforms' modules share."""

import hashlib
import json
import os
import sys
from typing import Any, NoReturn, TextIO

MAX_SEATS = 8


def refuse(message: str) -> NoReturn:
    """Ends a `describe` module because of the user's input."""
    print(message, file=sys.stderr)
    sys.exit(2)


def lacks(what: str, command: str) -> NoReturn:
    """Ends a `describe` module because something is not installed."""
    print(f"{what}. Install it with: {command}", file=sys.stderr)
    sys.exit(3)


def pip_command(package: str) -> str:
    """A command that gives the `python3` on the PATH a package. Systems guard their own Python."""
    is_guarded = os.path.exists(os.path.join(os.path.dirname(os.__file__), "EXTERNALLY-MANAGED"))
    if is_guarded and sys.prefix == sys.base_prefix:
        return f"python3 -m venv ~/agon-venv && . ~/agon-venv/bin/activate && pip install {package}"
    return f"python3 -m pip install {package}"


def derive(seed: str, purpose: str, bits: int) -> int:
    """A number derived from the match's seed, which does not reveal the seed."""
    digest = hashlib.sha256(json.dumps([seed, purpose]).encode()).digest()
    return int.from_bytes(digest, "big") >> (256 - bits)


def take_output() -> TextIO:
    """Returns standard output for messages only, and sends all later printing to standard error."""
    output = os.fdopen(os.dup(1), "w", encoding="ascii")
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return output


def send(output: TextIO, message: Any) -> None:
    output.write(json.dumps(message, allow_nan=False) + "\n")
    output.flush()


def toml(table: dict[str, Any]) -> str:
    """The text of a game.toml."""

    def value(each: Any) -> str:
        if isinstance(each, dict):
            return "{" + ", ".join(f"{json.dumps(k)} = {value(v)}" for k, v in each.items()) + "}"
        return json.dumps(each, ensure_ascii=False)

    return "".join(f"{key} = {value(each)}\n" for key, each in table.items())


def own_settings(table: dict[str, Any], keys: list[str]) -> dict[str, Any]:
    """The [platform] table of a user's game.toml, which may have only these keys."""
    settings = table.get("platform", {})
    if not isinstance(settings, dict) or not settings.keys() <= set(keys):
        refuse(f"[platform] is a table that may have: {', '.join(keys)}")
    return settings
