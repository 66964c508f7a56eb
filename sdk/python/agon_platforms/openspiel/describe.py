"""Makes the game folder of `openspiel:NAME`."""

import difflib
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from agon_platforms.common import MAX_SEATS, lacks, pip_command, refuse, send, take_output, toml

INSTALL = pip_command("open_spiel")
SEAT_PARAMETERS = ("players", "num_players", "numPlayers")
SEED_PARAMETERS = ("seed", "rng_seed")
ENGINE_PROTOCOLS = {"chess": ["uci"], "go": ["gtp"]}
UNNUMBERED = {"crossword"}  # Its moves are structures, not numbers.


def names() -> list[str]:
    if find_spec("pyspiel") is None:
        return []
    import pyspiel

    return sorted(
        kind.short_name
        for kind in pyspiel.registered_games()
        if kind.default_loadable
        and kind.dynamics != kind.Dynamics.MEAN_FIELD
        and kind.short_name not in UNNUMBERED
    )


def is_open(kind: Any) -> bool:
    """Whether every seat may know the whole history. A game with its own seed has a secret."""
    return (
        kind.information == kind.Information.PERFECT_INFORMATION
        and kind.dynamics == kind.Dynamics.SEQUENTIAL
        and not any(name in kind.parameter_specification for name in SEED_PARAMETERS)
    )


def seats_of(game: Any) -> list[int]:
    kind, usual = game.get_type(), game.num_players()
    if not any(name in kind.parameter_specification for name in SEAT_PARAMETERS):
        return [usual, usual]
    return [min(usual, max(2, kind.min_num_players)), min(MAX_SEATS, kind.max_num_players)]


def main(name: str) -> None:
    output = take_output()
    known = names()
    if not known:
        lacks(f"{sys.executable} does not have OpenSpiel", INSTALL)
    if name not in known:
        close = difflib.get_close_matches(name, known)
        hint = f"Did you mean {' or '.join(close)}? " if close else ""
        refuse(
            f"OpenSpiel has no game {name[:80]!r} that plays to an end. {hint}`agon games` lists "
            "the games; give parameters as -o KEY=VALUE"
        )
    import pyspiel

    game = pyspiel.load_game(name)
    kind = game.get_type()
    table = {
        "name": f"openspiel:{name}",
        "summary": kind.long_name,
        "seats": seats_of(game),
        "secrets": not is_open(kind),
        "agent_protocols": ["json", *ENGINE_PROTOCOLS.get(name, [])],
        "options": {
            key: usual
            for key, usual in sorted(kind.parameter_specification.items())
            if key not in SEED_PARAMETERS
        },
        "platform": {
            "name": "openspiel",
            "starter": "openspiel",
            "referee": ["openspiel.referee", name],
            "versions": {"open_spiel": pyspiel.__version__},
        },
    }
    files = {
        f"agents/{path.stem}/main.py": path.read_text()
        for path in sorted(Path(__file__).with_name("agents").glob("*.py"))
    }
    send(output, {"game.toml": toml(table), **files})
