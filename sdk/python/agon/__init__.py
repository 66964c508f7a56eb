"""Agon in Python: the games' engines, the controller of an agent, and the judge's commands."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from agon.batch import Batch as Batch
    from agon.commands import AgonError as AgonError
    from agon.commands import compare as compare
    from agon.commands import match as match
    from agon.commands import tournament as tournament
    from agon.controller import Controller as Controller
    from agon.controller import Setup as Setup
    from agon.controller import Turn as Turn
    from agon.elimination import EliminationEnv as EliminationEnv
    from agon.env import Env as Env
    from agon.games import make as make
    from agon.header import HeaderEnv as HeaderEnv
    from agon.header import flat as flat
    from agon.logs import Transition as Transition
    from agon.logs import transitions as transitions
    from agon.matches import Match as Match
    from agon.matches import play as play
    from agon.results import Comparison as Comparison
    from agon.results import Seat as Seat
    from agon.results import Standing as Standing
    from agon.results import Tournament as Tournament
    from agon.solo import BlackjackEnv as BlackjackEnv
    from agon.solo import FloodItEnv as FloodItEnv
    from agon.solo import TetrisEnv as TetrisEnv

    __version__: str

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
    __all__ = sorted(name for names in _MODULES.values() for name in names if name != "__version__")

    def __getattr__(name: str) -> object:
        for module, names in _MODULES.items():
            if name in names:
                value = globals()[name] = getattr(import_module(f"agon.{module}"), name)
                return value
        raise AttributeError(f"module 'agon' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
