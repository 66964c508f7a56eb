"""Completes the game.toml of a CodinGame referee, from its config/ folder."""

import json
import re
import shutil
import subprocess
from pathlib import Path

from agon_platforms.codingame.code import GAME, mentions
from agon_platforms.common import lacks, own_settings, refuse, send, take_output

MAX_CONFIG_BYTES = 1 << 20
TEST_CASES = "config/test*.json"
MAVEN = ["mvn", "--batch-mode", "--quiet", "compile", "dependency:copy-dependencies"]


def read_config(path: Path) -> dict[str, str]:
    if not path.is_file():
        return {}
    with path.open("rb") as file:
        data = file.read(MAX_CONFIG_BYTES)
    wide = data.startswith((b"\xff\xfe", b"\xfe\xff"))
    lines = data.decode("utf-16" if wide else "utf-8-sig", errors="replace").splitlines()
    pairs = (line.partition("=") for line in lines)
    return {key.strip().lower(): value.strip() for key, _, value in pairs}


def java_version() -> str:
    if not shutil.which("java"):
        lacks("a CodinGame referee needs Java", "sudo apt install default-jdk-headless")
    printed = subprocess.run(["java", "-fullversion"], capture_output=True, text=True, check=False)
    return "".join(re.findall(r'"(.*)"', printed.stderr)[-1:])


def full_league(folder: Path) -> int | None:
    """The league with the whole rules; None if the game's files do not tell."""
    levels = {
        int(found[1]): each
        for each in folder.glob("config/*")
        if (found := re.fullmatch(r"level(\d{1,3})", each.name))
    }
    if not levels:
        code = [folder / "src/main/java", *folder.rglob("*.jar")]
        has_leagues = any(mentions(code, GAME, name) for name in ("LeagueLevel", "league.level"))
        return None if has_leagues else 1
    # Each league has a boss. If no league's folder needs the one in config/, a further league does.
    has_further = all(any(each.glob("Boss.*")) for each in [folder / "config", *levels.values()])
    return max(levels) + has_further


def main(folder_name: str, table_text: str) -> None:
    folder, table = Path(folder_name), json.loads(table_text)
    own_settings(table, [])
    config = read_config(folder / "config/config.ini")
    kind = config.get("type", "multi").lower()
    if kind not in ("multi", "solo", "opti"):
        refuse("the type in config/config.ini must be multi, solo or opti")
    if kind == "opti" and not config.get("criteria"):
        refuse("config/config.ini must name the criteria of an optimisation game")
    if kind != "multi" and not any(folder.glob(TEST_CASES)):
        refuse(f"a game for one player needs its test cases, as {TEST_CASES}")
    try:
        seats = [
            int(config.get(key, 2)) if kind == "multi" else 1
            for key in ("min_players", "max_players")
        ]
    except ValueError:
        refuse("min_players and max_players in config/config.ini must be whole numbers")
    usual = {
        "summary": config.get("title", ""),
        "run": ["java"],
        "seats": seats,
        "higher_is_better": kind != "opti" or config.get("sorting_order", "").lower() != "asc",
        "secrets": True,
        "viewer": True,
        "move_ms": 50,
        "memory_mb": 768,
        "referee_ms": 60_000,
        "agent_protocols": ["text"],
    }
    versions = {"java": java_version()}
    if (folder / "pom.xml").is_file() and "build" not in table:
        if not shutil.which("mvn"):
            lacks("a referee with a pom.xml needs Maven", "sudo apt install maven")
        usual["build"] = MAVEN
    elif "build" not in table and not any(folder.rglob("*.jar")):
        refuse("the folder must hold the game's pom.xml, or its jar with the engine's jars")
    platform = {
        "name": "codingame",
        "referee": ["codingame.referee", kind, config.get("criteria", "")],
        "agent": ["codingame.agent"],
        "versions": versions,
        "timed": True,
        "holds_bots": True,
        "maps": "" if kind == "multi" else TEST_CASES,
        "variant": "league" if kind == "multi" else "",
    }
    options = table.get("options", {})
    if kind == "multi" and isinstance(options, dict) and "league" not in map(str.lower, options):
        top = full_league(folder)
        options["league"] = {"default": top or 1, "min": 1, "max": 100, "help": "The rules' level"}
        if top is None:
            platform["question"] = (
                "this game has leagues, and its files do not say which one has the whole rules. "
                "Give -o league=N, or put league = N under [options] in game.toml. "
                "League 1 is for beginners"
            )
    send(take_output(), usual | table | {"options": options, "platform": platform})
