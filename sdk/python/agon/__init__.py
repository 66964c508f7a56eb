"""Agon in Python: the games' engines, the controller of an agent, and the judge's commands."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from agon.batch import Batch
    from agon.commands import AgonError, compare, match, tournament
    from agon.controller import Controller, Setup, Turn
    from agon.elimination import EliminationEnv
    from agon.env import Env
    from agon.games import make
    from agon.header import HeaderEnv, flat
    from agon.logs import Transition, transitions
    from agon.matches import Match, play
    from agon.results import Comparison, Seat, Standing, Tournament
    from agon.solo import BlackjackEnv, FloodItEnv, TetrisEnv

    __version__: str

__all__ = [
    "AgonError",
    "Batch",
    "BlackjackEnv",
    "Comparison",
    "Controller",
    "EliminationEnv",
    "Env",
    "FloodItEnv",
    "HeaderEnv",
    "Match",
    "Seat",
    "Setup",
    "Standing",
    "TetrisEnv",
    "Tournament",
    "Transition",
    "Turn",
    "compare",
    "flat",
    "make",
    "match",
    "play",
    "tournament",
    "transitions",
]

# Loaded on first use, so that agon.referee needs neither NumPy nor the extension.
_MODULES = {
    "batch": ["Batch"],
    "commands": ["AgonError", "compare", "match", "tournament"],
    "controller": ["Controller", "Setup", "Turn"],
    "elimination": ["EliminationEnv"],
    "env": ["Env", "__version__"],
    "games": ["make"],
    "header": ["HeaderEnv", "flat"],
    "logs": ["Transition", "transitions"],
    "matches": ["Match", "play"],
    "results": ["Comparison", "Seat", "Standing", "Tournament"],
    "solo": ["BlackjackEnv", "FloodItEnv", "TetrisEnv"],
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for module, names in _MODULES.items():
            if name in names:
                value = globals()[name] = getattr(import_module(f"agon.{module}"), name)
                return value
        raise AttributeError(f"module 'agon' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
