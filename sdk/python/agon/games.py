"""The built-in games by name."""

from __future__ import annotations

from typing import Any

from agon.elimination import EliminationEnv
from agon.env import Env
from agon.solo import BlackjackEnv, FloodItEnv, TetrisEnv

ENVIRONMENTS: dict[str, type[Env[Any]]] = {
    each.game: each for each in (EliminationEnv, TetrisEnv, FloodItEnv, BlackjackEnv)
}


def environment_of(game: str) -> type[Env[Any]]:
    if game not in ENVIRONMENTS:
        raise ValueError(f"unknown game {game!r}. Choices: {', '.join(ENVIRONMENTS)}")
    return ENVIRONMENTS[game]


def make(game: str, **options: Any) -> Env[Any]:
    """Makes a game's environment. It takes `seed`, and the options that `agon games` lists."""
    return environment_of(game)(**options)
