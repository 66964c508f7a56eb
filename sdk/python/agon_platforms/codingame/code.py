"""What a game's own code, and its engine, are able to do. It reads their folders and jars."""

import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path

GAME = "com/codingame/game/"
ENGINE = "com/codingame/gameengine/core/"


def files_under(class_path: Iterable[Path], folder: str) -> Iterator[tuple[str, bytes]]:
    """The name and content of each file below `folder`, in these folders and jars."""
    for entry in class_path:
        if entry.is_dir():
            for path in filter(Path.is_file, (entry / folder).rglob("*")):
                yield path.relative_to(entry / folder).as_posix(), path.read_bytes()
        elif zipfile.is_zipfile(entry):
            with zipfile.ZipFile(entry) as jar:
                for name in jar.namelist():
                    if name.startswith(folder) and not name.endswith("/"):
                        yield name.removeprefix(folder), jar.read(name)


def mentions(class_path: Iterable[Path], package: str, name: str) -> bool:
    """Whether a source or a class of the package has that name."""
    return any(name.encode() in content for _, content in files_under(class_path, package))
