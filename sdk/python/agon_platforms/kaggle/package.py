"""Imports kaggle-environments with only one game. Loading all of them takes seconds."""

import importlib
import os
from typing import Any


def load(name: str) -> Any:
    wanted = "open_spiel_env" if name.startswith("open_spiel_") else name
    list_folder = os.listdir

    def only_that_game(path: Any = ".") -> list[str]:
        found = list_folder(path)
        if str(path).endswith("kaggle_environments/envs"):
            return [each for each in found if each == wanted]
        return found

    os.listdir = only_that_game  # type: ignore[assignment]
    try:
        import kaggle_environments
    finally:
        os.listdir = list_folder
    # The package hides a failed import of a game. Trying again raises the error.
    folder = os.path.join(os.path.dirname(kaggle_environments.__file__), "envs", wanted)
    if wanted.isidentifier() and os.path.isfile(os.path.join(folder, f"{wanted}.py")):
        importlib.import_module(f"kaggle_environments.envs.{wanted}.{wanted}")
    return kaggle_environments


def built_in(game: str, agent: str) -> Any:
    return load(game).make(game).agents[agent]
