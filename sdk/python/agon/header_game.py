"""A header game's folder: building it, and the options, seats and maps of its matches."""

import json
import os
from pathlib import Path
from typing import Any

from agon.env import to_json
from agon.judge import run_judge

_MAX_MAP_BYTES = 1 << 20

Json = dict[str, Any]

# By folder: the newest change of its files, and what the judge said of it then.
_described: dict[Path, tuple[int, Json]] = {}


def describe(game: str | os.PathLike[str]) -> Json:
    """The game as `agon games --json` gives it. The judge builds it if it has changed."""
    path = Path(game).resolve()
    changed = max(each.lstat().st_mtime_ns for each in (path, *path.rglob("*")))
    if path not in _described or _described[path][0] != changed:
        described = json.loads(run_judge("games", str(path), "--json"))["games"][0]
        if "library" not in described:
            raise ValueError(
                f'{game} has no environment. Only a game with rules = "rules.hpp" in its game.toml '
                "has one; `agon match` plays any other"
            )
        _described[path] = changed, described
    return _described[path][1]


def _checked_option(declared: Json, value: Any) -> Any:
    value = json.loads(to_json(value))
    kind = declared["kind"]
    if kind in ("integer", "real"):
        types = (int,) if kind == "integer" else (int, float)
        fits = type(value) in types and declared["min"] <= value <= declared["max"]
    else:
        fits = type(value) is type(declared["default"])
        fits = fits and (kind != "choice" or value in declared["choices"])
    if not fits:
        raise ValueError(f"the option {declared['name']} is {declared['allowed']}, not {value!r}")
    return value


def _maps(described: Json, wanted: str | os.PathLike[str] | None) -> list[Json | None]:
    public = described.get("maps", [])
    if wanted is None:
        return list(public) or [None]
    if named := [each for each in public if each["name"] == wanted]:
        return list(named)
    path = Path(wanted)
    if not path.is_file() or path.stat().st_size > _MAX_MAP_BYTES:
        names = ", ".join(each["name"] for each in public) or "none"
        raise ValueError(f"{wanted!r} is no file of at most 1 MiB, and no public map ({names})")
    return [{"name": path.stem, "text": path.read_text(encoding="utf-8-sig")}]


def setups_of(described: Json, seats: int | None, given: Json) -> list[Json]:
    """The setup of a match on each map that it may have. `given` has options, and maybe `map`."""
    declared = {each["name"]: each for each in described["options"]}
    options = {name: each["default"] for name, each in declared.items()}
    for name, value in given.items():
        if name.lower() in declared:
            options[name.lower()] = _checked_option(declared[name.lower()], value)
        elif name != "map":
            raise ValueError(f"unknown option {name!r}. Choices: {', '.join(declared) or 'none'}")
    fewest, most = described["min_seats"], described["max_seats"]
    if seats is not None and not fewest <= seats <= most:
        raise ValueError(f"{described['name']} takes {fewest} to {most} seats, not {seats}")
    common = {"options": options, "seats": fewest if seats is None else seats, "complete": True}
    wanted = None if "map" in declared else given.get("map")
    return [common | {"map": each} for each in _maps(described, wanted)]
