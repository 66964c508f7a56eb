"""Agon's Python SDK: the games' C++ engines, and the controller that runs an agent in a match."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from agon.batch import Batch
    from agon.controller import Controller, Setup, Turn
    from agon.elimination import EliminationEnv
    from agon.env import Env
    from agon.games import make
    from agon.header import HeaderEnv, flat
    from agon.logs import Transition, transitions
    from agon.matches import Match, play
    from agon.solo import BlackjackEnv, FloodItEnv, TetrisEnv

    __version__: str

__all__ = [
    "Batch",
    "BlackjackEnv",
    "Controller",
    "EliminationEnv",
    "Env",
    "FloodItEnv",
    "HeaderEnv",
    "Match",
    "Setup",
    "TetrisEnv",
    "Transition",
    "Turn",
    "flat",
    "make",
    "play",
    "transitions",
]

# Loaded on first use, so that agon.referee needs neither NumPy nor the extension.
_MODULES = {
    "batch": ["Batch"],
    "controller": ["Controller", "Setup", "Turn"],
    "elimination": ["EliminationEnv"],
    "env": ["Env", "__version__"],
    "games": ["make"],
    "header": ["HeaderEnv", "flat"],
    "logs": ["Transition", "transitions"],
    "matches": ["Match", "play"],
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
