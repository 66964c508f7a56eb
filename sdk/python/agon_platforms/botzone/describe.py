"""Completes the game.toml of a Botzone judge."""

import json

from agon_platforms.botzone.program import ADAPTER_MB
from agon_platforms.common import own_settings, refuse, send, take_output

TIME_FACTORS = {"javascript": 2, "java": 3, "java archive": 3, "python": 6, "c#": 6}


def main(_folder: str, table_text: str) -> None:
    table = json.loads(table_text)
    settings = {"seed_key": "seed", "simple": []} | own_settings(table, ["seed_key", "simple"])
    if not isinstance(settings["seed_key"], str):
        refuse('"seed_key" is the name under which the judge takes a seed, or "" for none')
    fields = settings["simple"]
    if not isinstance(fields, list) or not all(isinstance(each, str) for each in fields):
        refuse('"simple" lists the fields of a move in their order, as in ["x", "y"]')
    usual = {
        "secrets": True,
        "replayable": False,
        "memory_mb": 256 + ADAPTER_MB,
        "agent_protocols": ["json", "botzone", "botzone-simple"],
    }
    platform = {
        "name": "botzone",
        "referee": ["botzone.referee", json.dumps(settings)],
        "agent": ["botzone.agent"],
        "time_factors": TIME_FACTORS,
    }
    send(take_output(), usual | table | {"platform": platform})
