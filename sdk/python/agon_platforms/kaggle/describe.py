"""Makes the game folder of `kaggle:NAME`."""

import json
import sys
from importlib.util import find_spec
from typing import Any

from agon_platforms.common import MAX_SEATS, lacks, refuse, send, take_output, toml

INSTALL = "python3 -m pip install kaggle-environments"
SEED_KEYS = ("seed", "randomSeed")
MEMORY_MB = 4096
# These repeat from a seed. The logs of any other game keep the referee's answers.
TESTED = [
    *("connectx", "crawl", "halite", "hungry_geese", "kaggriculture", "kaggriculture_beginner"),
    *("kargo", "kore_fleets", "mab", "orbit_wars", "planet_wars", "rps"),
]


def names() -> list[str]:
    return TESTED if find_spec("kaggle_environments") else []


def option(key: str, schema: dict[str, Any]) -> dict[str, Any]:
    """A game.toml option. Lists, objects and nulls become JSON text, where "" means unset."""
    usual = schema.get("default")
    table = {"default": usual, "help": " ".join(schema.get("description", "").split())}
    if key in SEED_KEYS:
        return table | {"default": "", "hidden": True}
    if usual is None or isinstance(usual, list | dict):
        return table | {"default": "" if usual is None else json.dumps(usual)}
    if type(usual) in (int, float):
        table |= {"min": min(usual, schema.get("minimum", -1e15)), "max": 1e15}
        table["default"] = float(usual) if "number" in schema.get("type", "") else usual
    return table


def main(name: str) -> None:
    output = take_output()
    if not names():
        lacks(f"{sys.executable} does not have kaggle-environments", INSTALL)
    from agon_platforms.kaggle.package import load

    try:
        package = load(name)
    except ImportError as error:
        lacks(f"kaggle-environments needs {error.name}", INSTALL)
    try:
        env = package.make(name)
    except package.errors.InvalidArgument:
        refuse(f"kaggle-environments cannot load a game {name[:80]!r}. Try: {', '.join(TESTED)}")
    spec = env.specification
    seats = [count for count in spec.agents if count <= MAX_SEATS]
    table = {
        "name": f"kaggle:{name}",
        "summary": spec.title,
        "seats": [min(seats), max(seats)],
        "secrets": True,
        "viewer": True,
        "replayable": name in TESTED,
        "move_ms": round(1000 * env.configuration.actTimeout),
        "bank_ms": round(1000 * env.state[0].observation.remainingOverageTime),
        "memory_mb": MEMORY_MB,
        "referee_ms": 60_000,
        "options": {key: option(key, schema) for key, schema in spec.configuration.items()},
        "platform": {
            "name": "kaggle",
            "referee": ["kaggle.referee", name],
            "agent": ["kaggle.agent"],
            "agent_folder": "/kaggle_simulations/agent",
            "versions": {"kaggle-environments": package.__version__},
        },
    }
    files = {
        f"agents/{agent}/main.py": "from agon_platforms.kaggle.package import built_in\n\n"
        f"agent = built_in({name!r}, {agent!r})\n"
        for agent in sorted(env.agents)
    }
    send(output, {"game.toml": toml(table), **files})
