"""Makes the game folder of `kaggle:NAME`."""

import json
import shutil
import sys
from importlib.util import find_spec
from typing import Any, NamedTuple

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


class Game(NamedTuple):
    """What is known of a game beyond its own specification."""

    repeats: bool = True  # From a seed. If not, its logs also hold the referee's answers.
    is_listed: bool = True
    refusal: str = ""  # Why it cannot be played.
    # Modules that it needs while it plays. Without them, the package only prints a warning.
    needs: tuple[str, ...] = ()
    # Built-in agents that read the referee's memory. In their own process they would always pass.
    agents_left_out: tuple[str, ...] = ()


ORDINARY_GAMES = [
    *("connectx", "crawl", "halite", "hungry_geese", "kaggriculture", "kaggriculture_beginner"),
    *("kargo", "kore_fleets", "lux_ai_2021", "lux_ai_s2", "mab", "orbit_wars", "planet_wars"),
    *("reinforce_tactics", "rps", "word_art", "word_association"),
]
GAMES = dict.fromkeys(ORDINARY_GAMES, Game()) | {
    "cabt": Game(repeats=False),
    "chess": Game(refusal="the package has only its viewer. Play kaggle:open_spiel_chess"),
    "football": Game(repeats=False, is_listed=False, needs=("gfootball",)),
    "llm_20_questions": Game(refusal="the package has only its viewer"),
    "lux_ai_s3": Game(needs=("jax", "flax", "gymnax")),
    "pyxis": Game(agents_left_out=("knapsack", "random")),
    "werewolf": Game(repeats=False),
}


def names() -> list[str]:
    listed = [name for name, game in GAMES.items() if game.is_listed and not game.refusal]
    return sorted(listed) if find_spec("kaggle_environments") else []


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
    game = GAMES.get(name, Game(repeats=name.startswith("open_spiel_")))
    if game.refusal:
        refuse(f"kaggle:{name} cannot be played: {game.refusal}")
    if name == "lux_ai_2021" and not shutil.which("node"):
        lacks("the rules of lux_ai_2021 run on Node", "sudo apt install nodejs")
    if missing := [each for each in game.needs if not find_spec(each)]:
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
        "replayable": game.repeats,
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
        if agent not in game.agents_left_out
    }
    send(output, {"game.toml": toml(table), **files})
