"""Packs a game's viewer into one page: the view/ folders of its classes and of the engine's jars.

The page may load nothing, so each script and picture becomes a data: URL.
"""

import base64
import html
import json
import mimetypes
import posixpath
import re
import shutil
import subprocess
from pathlib import Path
from typing import Any

from agon_platforms.codingame.code import files_under

RELATIVE_IMPORT = re.compile(r"""(\b(?:from|import)\s*\(?\s*)(["'])(\.\.?/[^"'\n]+)\2""")
COMMENTS = re.compile(r"^\s*(//.*|/\*(?s:.*?)\*/)", re.MULTILINE)
FONT_PAGE = re.compile(r'(?<=file=")[^"]+')
IMAGES = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp")


def data_url(kind: str | None, content: bytes | str) -> str:
    data = content.encode() if isinstance(content, str) else content
    return f"data:{kind};base64,{base64.b64encode(data).decode()}"


def beside(name: str, relative: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), relative))


def assets_of(files: dict[str, bytes]) -> dict[str, Any]:
    """What the engine expects in assets.js."""
    assets = sorted(name for name in files if name.startswith("assets/"))
    images = [name for name in assets if name.lower().endswith(IMAGES)]
    alone, sprites, fonts = set(images), [], []

    def embedded(name: str) -> str:
        alone.discard(name)
        return data_url(mimetypes.guess_type(name)[0], files.get(name, b""))

    for name in assets:
        text = files[name].decode("utf-8-sig", errors="replace")
        if name.endswith(".json") and '"frames"' in text and '"meta"' in text:
            sheet = json.loads(text)
            sheet["meta"]["image"] = embedded(beside(name, sheet["meta"]["image"]))
            sprites.append(data_url("application/json", json.dumps(sheet)))
        elif name.endswith(".fnt"):
            for page in set(FONT_PAGE.findall(text)):
                text = text.replace(f'file="{page}"', f'file="{embedded(beside(name, page))}"')
            fonts.append(data_url("text/xml" if "<font" in text else "text/fnt", text))
    pictures = {name.removeprefix("assets/"): embedded(name) for name in sorted(alone)}
    return {"baseUrl": "", "images": pictures, "sprites": sprites, "fonts": fonts}


class MissingPart(Exception):
    """Why the viewer cannot run."""


def compiled(name: str, files: dict[str, bytes]) -> bytes:
    """A script that the game has only as TypeScript, in the same or in another top folder."""
    stem = name.removesuffix(".js")
    sources = [each for each in files if each.partition("/")[2] == f"{stem.partition('/')[2]}.ts"]
    source = files.get(f"{stem}.ts") or (files[sources[0]] if sources else None)
    if source is None:
        raise MissingPart(f"view/{name} is missing. Give game.toml a build that makes it.")
    if not shutil.which("esbuild"):
        raise MissingPart("It is in TypeScript. Install the compiler: sudo apt install esbuild")
    command = ["esbuild", "--loader=ts", "--target=es2020"]
    done = subprocess.run(command, input=source, capture_output=True, check=False)
    if done.returncode != 0:
        raise MissingPart(f"view/{name} does not compile: {done.stderr.decode(errors='replace')}")
    return done.stdout


def import_map(files: dict[str, bytes]) -> dict[str, str]:
    """The modules that the engine's Drawer needs. A data: URL can import only by absolute names."""
    modules: dict[str, str] = {}

    def add(name: str) -> str:
        if f"view/{name}" not in modules:
            modules[f"view/{name}"] = ""
            script = files[name] if name in files else compiled(name, files)
            source = RELATIVE_IMPORT.sub(
                lambda found: f'{found[1]}"{add(beside(name, found[3]))}"',
                COMMENTS.sub("", script.decode(errors="replace")),
            )
            modules[f"view/{name}"] = data_url("text/javascript;charset=utf-8", source)
        return f"view/{name}"

    add("core/Drawer.js")
    return modules


def page_of(class_path: list[Path]) -> str:
    files = dict(files_under(reversed(class_path), "view/"))  # An earlier entry wins.
    pixi = max(
        (name for name in files if re.fullmatch(r"lib/pixi\d.js", name)), default="lib/pixi6.js"
    )
    if missing := [name for name in ("config.js", "core/Drawer.js", pixi) if name not in files]:
        return (
            f"<p>This game has no viewer: view/{missing[0]} is in none of its jars. A viewer needs "
            "the engine's core and runner, in version 4, and the game's own view folder.</p>"
        )
    files["demo.js"] = b"export const demo = null;"
    files["assets.js"] = f"export const assets = {json.dumps(assets_of(files))};".encode()
    try:
        modules = import_map(files)
    except MissingPart as reason:
        return f"<p>This game's viewer cannot run. {html.escape(str(reason))}</p>"
    here = Path(__file__).parent
    return (
        f"{(here / 'player.html').read_text()}"
        f'<script type="importmap">{json.dumps({"imports": modules})}</script>'
        f'<script src="{data_url("text/javascript", files[pixi])}"></script>'
        f"<script>{(here / 'player.js').read_text()}</script>"
    )
