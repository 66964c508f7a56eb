"""The header games that the tests play."""

import re

import pytest
from harness import ROOT, needs_sdk

FOUR = ROOT / "examples/connect-four-cpp"
PROSPECTORS = ROOT / "examples/prospectors"
HEARTS = ROOT / "examples/hearts"
UNHURRIED = ["--move-ms", 20000]
FEW_ROUNDS = ["-o", "rounds=12", *UNHURRIED]

STARTERS = [
    *(pytest.param(each, marks=needs_sdk) for each in ("cpp", "python", "javascript")),
    *(
        pytest.param(each, marks=pytest.mark.toolchains)
        for each in ("rust", "go", "java", "csharp")
    ),
]

_MANUAL = (ROOT / "README.md").read_text()
NIM_TOML, NIM = re.findall(r"```(?:toml|cpp)\n(.*?)```", _MANUAL, re.S)[:2]


def changed(text, changes):
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    return text


def nim(agon, *changes, toml=""):
    """The manual's game, with each (old, new) replaced in its header."""
    agon.write("nim/rules.hpp", changed(NIM, changes))
    return agon.write("nim/game.toml", NIM_TOML + toml).parent


def variant(agon, example, *changes, toml=""):
    """A copy of an example, with each (old, new) replaced in its header."""
    for path in example.rglob("*.*"):
        agon.write(f"variant/{path.relative_to(example)}", path.read_bytes())
    agon.write("variant/rules.hpp", changed((example / "rules.hpp").read_text(), changes))
    return agon.write("variant/game.toml", toml + (example / "game.toml").read_text()).parent
