"""Completes the game.toml of a CodinGame referee, from its config/ folder."""

import json
import re
import shutil
import subprocess
from pathlib import Path

from agon_platforms.common import lacks, own_settings, refuse, send, take_output

MAX_CONFIG_BYTES = 1 << 20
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


def main(folder_name: str, table_text: str) -> None:
    folder, table = Path(folder_name), json.loads(table_text)
    own_settings(table, [])
    config = read_config(folder / "config/config.ini")
    if config.get("type", "multi").lower() != "multi":
        refuse("only games for several players can be played, and config.ini has another type")
    try:
        seats = [int(config.get(key, 2)) for key in ("min_players", "max_players")]
    except ValueError:
        refuse("min_players and max_players in config/config.ini must be whole numbers")
    usual = {
        "summary": config.get("title", ""),
        "run": ["java"],
        "seats": seats,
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
    levels = [re.fullmatch(r"level(\d{1,3})", each.name) for each in folder.glob("config/*")]
    top = max((int(level[1]) for level in levels if level), default=1)
    options = table.get("options", {})
    if isinstance(options, dict) and "league" not in map(str.lower, options):
        options["league"] = {"default": top, "min": 1, "max": 100, "help": "The rules' level"}
    platform = {
        "name": "codingame",
        "referee": ["codingame.referee"],
        "agent": ["codingame.agent"],
        "versions": versions,
    }
    send(take_output(), usual | table | {"options": options, "platform": platform})
