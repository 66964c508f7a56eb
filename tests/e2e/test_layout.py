"""The source tree is as docs/architecture.md draws it."""

import re

from harness import BUILD, ROOT


def drawn_folders():
    """In the page's order, such as "sdk" and "judge/platform"."""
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


def test_includes_point_one_way_in_the_sdk():
    """The top folder has the basics, which all may use, and the headers that gather a game."""
    order = [folder[4:] for folder in drawn_folders() if folder.startswith("sdk/")]
    assert len(order) > 4
    for number, folder in enumerate(order):
        for source in (ROOT / "sdk" / folder).rglob("*.[chi][pn][pl]"):
            used = set(re.findall(r"#include <agon/(\w+)/", source.read_text()))
            assert used <= {"protocol", *order[: number + 1]}, source


def judge_sources(*left_out):
    paths = (ROOT / "judge").rglob("*.[ch]pp")
    return [path for path in paths if not any(map(str(path).__contains__, left_out))]


def test_only_the_platform_layer_and_the_sandbox_include_system_headers():
    libraries = {"fmt/chrono.h", "fmt/format.h", "fmt/ranges.h", "sodium.h", "sqlite3.h", "zlib.h"}
    sources = judge_sources("judge/platform/", "judge/sandbox/")
    assert len(sources) > 100
    for source in sources:
        text = source.read_text()
        assert set(re.findall(r"#include <(\S+\.h)>", text)) <= libraries, source
        assert not re.search(
            r'#include "judge/(sandbox/(linux|init|none)|platform/(posix|windows))/', text
        ), source


def test_neutral_code_names_no_game_or_platform():
    own = ["game/builtin/", "game/saiblo/", "game/catalog.cpp", "codecs/", "cli/", "kit/"]
    sources = judge_sources(*own)
    assert len(sources) > 100
    for source in sources:
        names = re.findall(
            r"(?i)elimination|tetris|flood-?it|blackjack|saiblo|spiel\b|kaggle|codingame|botzone",
            source.read_text(),
        )
        assert names == [], source


def test_an_agent_links_only_its_own_game():
    eliminations_help = b"saiblo gives seat 0"
    for game in ["elimination", "tetris", "floodit", "blackjack"]:
        program = (BUILD / "libexec/agon/agents" / game / "random").read_bytes()
        assert (eliminations_help in program) == (game == "elimination")
