"""The source tree is as docs/architecture.md draws it."""

import re

from harness import ROOT


def drawn_folders():
    """In the page's order, such as "sdk" and "judge/host"."""
    folders, top = [], ""
    tree = (ROOT / "docs/architecture.md").read_text().split("```")[1]
    for indent, name in re.findall(r"^( *)(\w+)/", tree, re.MULTILINE):
        top = top if indent else name
        folders.append(f"{top}/{name}" if indent else name)
    return folders


def test_the_folders_are_those_drawn():
    found = [path for top in ("", "sdk", "judge") for path in (ROOT / top).glob("[a-z]*/")]
    names = {str(path.relative_to(ROOT)) for path in found if path.is_dir()}
    assert names - {"build", "agon-logs"} >= set(drawn_folders())
    assert {name for name in names if "/" in name} <= set(drawn_folders())


def test_includes_point_one_way():
    order = [folder for folder in drawn_folders() if folder.startswith("judge/")]
    checked = 0
    for top in ["protocol", "sdk", "agents", "judge"]:
        for source in (ROOT / top).rglob("*.[chi][pn][pl]"):
            home = "/".join(source.relative_to(ROOT).parts[:2])
            allowed = order[: order.index(home) + 1] if top == "judge" else []
            text = source.read_text()
            assert set(re.findall(r'#include "(judge/\w+)/', text)) <= set(allowed), source
            assert top != "protocol" or not re.search(r"#include <agon/(?!protocol/)", text), source
            checked += 1
    assert checked > 200
