"""Makes the game folder of `kaggle:NAME`."""

import json
import shutil
import sys
from importlib.util import find_spec
from typing import Any

from agon_platforms.common import MAX_SEATS, lacks, pip_command, refuse, send, take_output, toml

INSTALL = pip_command("kaggle-environments")
PACKAGES = {
    "dotenv": "python-dotenv",
    "pyspiel": "open_spiel",
    "upath": "universal-pathlib",
    "yaml": "PyYAML",
}
SEED_KEYS = ("seed", "randomSeed")
MEMORY_MB = 4096
# These repeat from a seed, and so do the games open_spiel_*. The logs of any other game keep the
# referee's answers.
REPEATABLE = [
    *("connectx", "crawl", "halite", "hungry_geese", "kaggriculture", "kaggriculture_beginner"),
    *("kargo", "kore_fleets", "lux_ai_2021", "lux_ai_s2", "lux_ai_s3", "mab", "orbit_wars"),
    *("planet_wars", "pyxis", "reinforce_tactics", "rps", "word_art", "word_association"),
]
REFUSED = {
    "chess": "the package has only its viewer. Play kaggle:open_spiel_chess",
    "llm_20_questions": "the package has only its viewer",
}
# What a game needs while it plays. Without it, the package only prints a warning.
NEEDS = {"lux_ai_s3": ["jax", "flax", "gymnax"], "football": ["gfootball"]}
# These built-in agents read the referee's memory. In their own process they would always pass.
CANNOT_PLAY = {"pyxis": ["knapsack", "random"]}


def names() -> list[str]:
    return sorted([*REPEATABLE, "cabt", "werewolf"]) if find_spec("kaggle_environments") else []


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
    if name in REFUSED:
        refuse(f"kaggle:{name} cannot be played: {REFUSED[name]}")
    if name == "lux_ai_2021" and not shutil.which("node"):
        lacks("the rules of lux_ai_2021 run on Node", "sudo apt install nodejs")
    if missing := [each for each in NEEDS.get(name, []) if not find_spec(each)]:
        lacks(f"kaggle:{name} needs {', '.join(missing)}", pip_command(" ".join(missing)))
    from agon_platforms.kaggle.package import load

    try:
        package = load(name)
        env = package.make(name)
    except ImportError as error:
        module = (error.name or "").partition(".")[0]
        lacks(f"kaggle:{name} needs {module}", pip_command(PACKAGES.get(module, module)))
    except package.errors.InvalidArgument:
        refuse(f"kaggle-environments has no game {name[:80]!r}. Try: {', '.join(names())}")
    spec = env.specification
    seats = [count for count in spec.agents if count <= MAX_SEATS]
    table = {
        "name": f"kaggle:{name}",
        "summary": spec.title,
        "seats": [min(seats), max(seats)],
        "secrets": True,
        "viewer": True,
        "replayable": name in REPEATABLE or name.startswith("open_spiel_"),
        "move_ms": max(1, round(1000 * env.configuration.actTimeout)),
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
        if agent not in CANNOT_PLAY.get(name, [])
    }
    send(output, {"game.toml": toml(table), **files})
