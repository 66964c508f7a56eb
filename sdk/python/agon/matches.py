"""Plays matches inside one program: `play(game, agents)`."""

from __future__ import annotations

import html
import json
import os
import tempfile
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, SupportsIndex

from agon.controller import _Player
from agon.env import _core, checked_seed, to_json
from agon.games import environment_of, is_game_folder
from agon.judge import run_judge
from agon.logs import Record, _records
from agon.results import Seat

Agent = Callable[..., object]

_FRAME_PIXELS = 760


class Match:
    """A finished match. As the last value of a notebook's cell, it shows its replay."""

    def __init__(self, text: str, path: Path | None = None) -> None:
        """`text` is a whole log. Use `play`, `match` or `Match.read` to get a match."""
        self._text = text
        self._path = path
        self.result: Record = json.loads(text[text.rstrip().rfind("\n") + 1 :])
        """The log's last record, as `agon match --json` prints it."""

    @classmethod
    def read(cls, log: str | os.PathLike[str]) -> Match:
        """The match in a log of any game."""
        try:
            records = list(_records(Path(log)))
        except ValueError as error:
            raise ValueError(f"{log}: {error}") from error
        if not records or records[-1].get("type") != "result":
            raise ValueError(f"{log} is not the log of a finished match: it has no result")
        return cls("".join(json.dumps(each) + "\n" for each in records), Path(log).absolute())

    def __getitem__(self, key: str) -> Any:
        return self.result[key]

    @property
    def seats(self) -> list[Seat]:
        return [Seat.from_json(seat) for seat in self.result["seats"]]

    @property
    def scores(self) -> list[float]:
        return [seat["score"] for seat in self.result["seats"]]

    @property
    def ranks(self) -> list[int]:
        """By seat, from 1. Tied seats share a rank."""
        return [seat["rank"] for seat in self.result["seats"]]

    @property
    def moves(self) -> list[Record]:
        """The log's move records."""
        records = map(json.loads, self._text.rstrip("\n").split("\n"))
        return [each for each in records if each["type"] == "move"]

    def html(self) -> str:
        """A page that plays the match offline."""
        with tempfile.TemporaryDirectory() as folder:
            log, page = Path(folder, "match.jsonl"), Path(folder, "match.html")
            log.write_text(self._text, encoding="utf-8")
            # The judge finds an external game relative to the log's path.
            run_judge("replay", str((self._path or log).absolute()), "--html", str(page))
            return page.read_text(encoding="utf-8")

    def _repr_html_(self) -> str:
        return (
            f'<iframe title="Replay" sandbox="allow-scripts" srcdoc="{html.escape(self.html())}" '
            f'style="width: 100%; height: {_FRAME_PIXELS}px; border: 0"></iframe>'
        )

    def __repr__(self) -> str:
        def text(seat: Record) -> str:
            fault = "" if seat["verdict"] == "ok" else f" ({seat['verdict']})"
            return f"{seat['agent']} {seat['score']}{fault}"

        return f"<Match of {self.result['game']}: {', '.join(map(text, self.result['seats']))}>"


def play(
    game: str | os.PathLike[str],
    agents: Agent | Sequence[Agent] | Mapping[str, Agent],
    *,
    seed: SupportsIndex | None = None,
    move_ms: int | None = None,
    log: str | os.PathLike[str] | None = None,
    force: bool = False,
    **options: Any,
) -> Match:
    """Plays a built-in or header game in this process. An agent is what `Controller.run` accepts.

    `agents` are in seat order; pass a dict to name them. `options` are the game's. Agents are told
    `move_ms`, but no limit is enforced. An illegal action forfeits, and an agent's exception
    reaches the caller. `log` is the path for a match log, which is overwritten only with `force`.
    In a header game, an illegal action raises ValueError.
    """
    if callable(agents):
        agents = [agents]
    functions = list(agents.values() if isinstance(agents, Mapping) else agents)
    for each in functions:
        if not callable(each):
            raise TypeError(f"an agent is a function, not {each!r}; agon.match runs programs")
    own_names = [getattr(each, "__name__", type(each).__name__) for each in functions]
    settings = {
        "options": options,
        "seed": str(seed := checked_seed(seed)),
        "move_ms": move_ms,
        "log": "" if log is None else os.fspath(log),
        "force": bool(force),
        "names": list(map(str, agents if isinstance(agents, Mapping) else own_names)),
    }
    if is_game_folder(game):
        from agon.header import HeaderEnv

        env = HeaderEnv(game, seed=seed, seats=len(functions), **options)
        shared = env._shared
        setup = shared.setups[seed % len(shared.setups)]
        text = to_json(settings | {"options": None, "game": shared.described, "setup": setup})
        players = [_Player(each, shared.library) for each in functions]
        return Match(_core.play_header_game(env._core, text, players))
    play_game = getattr(_core, f"play_{environment_of(os.fspath(game)).game}")
    return Match(play_game(to_json(settings), [_Player(each) for each in functions]))
