"""What a game's own code, and its engine, are able to do. The code is searched for a name."""

import zipfile
from collections.abc import Iterable
from pathlib import Path

GAME = "com/codingame/game/"
ENGINE = "com/codingame/gameengine/core/"


def mentions(places: Iterable[Path], package: str, name: str) -> bool:
    """Whether a source or a class of the package, in these folders and jars, has that name."""
    for place in places:
        if place.is_dir():
            files = filter(Path.is_file, (place / package).rglob("*"))
            if any(name.encode() in file.read_bytes() for file in files):
                return True
        elif zipfile.is_zipfile(place):
            with zipfile.ZipFile(place) as jar:
                inside = (each for each in jar.namelist() if each.startswith(package))
                if any(name.encode() in jar.read(each) for each in inside):
                    return True
    return False
