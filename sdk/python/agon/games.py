"""The built-in games by name, and header games by their folders."""

import os
from typing import Any

from agon.elimination import EliminationEnv
from agon.env import Env
from agon.solo import BlackjackEnv, FloodItEnv, TetrisEnv

ENVIRONMENTS: dict[str, type[Env[Any]]] = {
    each.game: each for each in (EliminationEnv, TetrisEnv, FloodItEnv, BlackjackEnv)
}


def environment_of(game: str) -> type[Env[Any]]:
    if game not in ENVIRONMENTS:
        raise ValueError(
            f"unknown game {game!r}. Choices: {', '.join(ENVIRONMENTS)}, or a game's folder"
        )
    return ENVIRONMENTS[game]


def is_game_folder(game: str | os.PathLike[str]) -> bool:
    return game not in ENVIRONMENTS and os.path.exists(game)


def make(game: str | os.PathLike[str], **options: Any) -> Any:
    """Makes a game's environment. It takes `seed`, and the options that `agon games` lists.

    A built-in game's name gives an `Env`, and a header game's folder gives a `HeaderEnv`.
    """
    if is_game_folder(game):
        from agon.header import HeaderEnv

        return HeaderEnv(game, **options)
    return environment_of(os.fspath(game))(**options)
