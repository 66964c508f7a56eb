"""Runs a Botzone bot in the JSON or the simple form, and speaks Agon's protocol for it."""

import json
import os
import re
import sys
from collections.abc import Sequence
from typing import Any

from agon_platforms.botzone.program import (
    ADAPTER_MB,
    KEEP_RUNNING,
    Failure,
    Program,
    files_of,
    first_json,
)
from agon_platforms.common import send, take_output

MAX_DATA = 100 * 1024
# A bot in the JSON form has to name this field: in quotes, as a member, or in a compiled program.
NAMES_REQUESTS = re.compile(rb"""["'.]requests\b|requests\0""")


def as_line(value: Any, fields: list[str]) -> str:
    if isinstance(value, dict):
        return " ".join(as_line(value[key], fields) for key in fields if key in value)
    if isinstance(value, list):
        return " ".join(as_line(each, fields) for each in value)
    return value if isinstance(value, str) else json.dumps(value)


def from_line(line: str, fields: list[str], request: Any) -> Any:
    """A response has the shape of the request: text, a number, or an object of numbers."""
    if isinstance(request, str):
        return line
    words = [int(word) if re.fullmatch(r"-?\d{1,18}", word) else word for word in line.split()]
    if fields:
        return dict(zip(fields, words, strict=False))
    return words[0] if len(words) == 1 else words


class Bot:
    def __init__(self, command: Sequence[str], memory_mb: int) -> None:
        files = files_of(command)
        self.program = Program(command, KEEP_RUNNING in files)
        self.memory_mb = memory_mb
        self.requests: list[Any] = []
        self.responses: list[Any] = []
        self.stored: dict[str, Any] = {"data": "", "globaldata": ""}
        protocol = os.environ["AGON_PROTOCOL"]
        self.is_guessed = protocol not in ("botzone", "botzone-simple")
        self.is_json = (
            bool(NAMES_REQUESTS.search(files)) if self.is_guessed else protocol == "botzone"
        )

    def ask(self, turn: dict[str, Any]) -> dict[str, Any]:
        try:
            return self.ask_json(turn) if self.is_json else self.ask_simple(turn)
        except Failure as failure:
            self.program.stop(kill=True)
            form = "JSON" if self.is_json else "simple"
            print(f"In Botzone's {form} form, the bot {failure}.", file=sys.stderr)
        if not (self.is_json and self.is_guessed and not self.responses):
            sys.exit(1)
        # The guess may be wrong. The other form is tried quietly, so that the first error shows.
        self.is_json, self.program.is_quiet = False, True
        try:
            self.ask_simple(turn)
        except Failure:
            sys.exit(1)
        self.program.stop(kill=True)
        self.program.is_quiet = False
        return self.ask(turn)

    def move(self, turn: dict[str, Any]) -> dict[str, Any]:
        self.requests.append(turn["observation"]["request"])
        answer = self.ask(turn)
        self.responses.append(answer["response"])
        self.stored = {
            "data": answer.get("data", ""),
            "globaldata": answer.get("globaldata", self.stored["globaldata"]),
        }
        if any(len(str(each)) > MAX_DATA for each in self.stored.values()):
            sys.exit(f"The bot's data or globaldata is over {MAX_DATA // 1024} KiB.")
        note = str(answer.get("debug") or "").encode(errors="replace").decode()
        return {"turn": turn["turn"], "action": answer["response"], "note": note[:1024]}

    def ask_json(self, turn: dict[str, Any]) -> dict[str, Any]:
        saved = {key: value for key, value in self.stored.items() if value not in ("", None)}
        seconds = round(turn["time_ms"] / 1000, 1) or turn["time_ms"] / 1000
        whole = {"requests": self.requests, "responses": self.responses, **saved}
        whole["time_limit"] = int(seconds) if seconds.is_integer() else seconds
        whole["memory_limit"] = self.memory_mb - ADAPTER_MB
        given = self.requests[-1] if self.program.is_running() else whole
        text = self.program.ask(json.dumps(given, separators=(",", ":")) + "\n")
        answer = first_json(text)
        if not isinstance(answer, dict) or "response" not in answer:
            raise Failure(f'printed {text[:200]!r}, and no JSON object with a "response"')
        return answer

    def ask_simple(self, turn: dict[str, Any]) -> dict[str, Any]:
        first = self.requests[0]
        # Unless the game says otherwise, the order is as in x y, or x0 y0 x1 y1.
        fields = turn["observation"]["simple"] or sorted(
            first if isinstance(first, dict) else [], key=lambda key: (key[1:], key)
        )
        lines = [self.requests[-1]]
        if not self.program.is_running():
            past = [
                each for pair in zip(self.requests, self.responses, strict=False) for each in pair
            ]
            lines = [len(self.requests), *past, *lines]
            # A bot that keeps running would take two empty lines for its next requests.
            if any(self.stored.values()) or not self.program.may_keep_running:
                lines += self.stored.values()
        text = self.program.ask("".join(as_line(line, fields) + "\n" for line in lines))
        if not text.strip():
            raise Failure("printed nothing")
        response, debug, data, *rest = [*text.lstrip().splitlines(), "", ""]
        if not turn["observation"]["simple"] and 0 < len(fields) < len(response.split()):
            raise Failure(
                f"answered {response[:200]!r}, but the first request has only the fields "
                f'{json.dumps(fields)}. List all the fields of a move as "simple" '
                "under [platform] in game.toml"
            )
        answer = {"response": from_line(response.strip(), fields, first), "debug": debug}
        globaldata = "\n".join(rest).strip()
        return answer | {"data": data} | ({"globaldata": globaldata} if globaldata else {})


def main(*command: str) -> None:
    judge = take_output()
    os.environ["PYTHONUNBUFFERED"] = "1"
    older = os.path.join(os.path.dirname(__file__), "older_python")
    os.environ["PYTHONPATH"] += os.pathsep + older
    bot = Bot(command, json.loads(sys.stdin.readline())["limits"]["memory_mb"])
    send(judge, {"ready": True})
    for line in sys.stdin:
        message = json.loads(line)
        if message["type"] != "turn":
            break
        print(json.dumps(bot.move(message)), file=judge, flush=True)
    bot.program.stop(kill=True)
