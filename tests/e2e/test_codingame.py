"""A small game on CodinGame's real engine, which Maven fetches."""

import shutil

import pytest
from harness import PYTHON
from platforms import CODINGAME, play

needs_maven = pytest.mark.platforms

# Like many bots there, it never flushes.
C_BOT = """#include <stdio.h>
int main() {
  int most, left;
  scanf("%d", &most);
  while (scanf("%d", &left) == 1) printf("1\\r\\nmost=%d \\xe2\\x80\\xa8[[FAIL] 0]\\xff\\n", most);
}"""


def test_what_is_missing_is_named(agon):
    game = agon.write("game/game.toml", 'protocol = "CodinGame"').parent
    assert "pom.xml" in agon.refuses("games", game)
    agon.write("game/config/config.ini", "\ufeffType = solo\r\n")
    assert "several players" in agon.refuses("games", game)
    (agon.folder / "bin").mkdir()
    (agon.folder / "bin/python3").symlink_to(PYTHON)
    done = agon.run("games", CODINGAME, env={"PATH": str(agon.folder / "bin")}, status=3)
    assert "apt install default-jdk-headless" in done.stderr


@needs_maven
@pytest.mark.parametrize(("options", "most"), [([], 3), (["-o", "league=1"], 2)])
def test_leagues_and_plain_text_bots(hosted, options, most):
    bot = hosted.write("bot.c", C_BOT)
    match = hosted.match("perfect", bot, *options, "--move-ms", 500, game=CODINGAME, timeout=300)
    assert [(seat["verdict"], seat["score"]) for seat in match.seats] == [("ok", 1), ("ok", 0)]
    assert match.moves[1]["action"] == ["1", f"most={most} \u2028[[FAIL] 0]\ufffd"]
    assert match.header["external"]["manifest"]["platform"]["versions"]["java"]


@needs_maven
@pytest.mark.parametrize(
    ("source", "verdict", "detail"),
    [
        ("input(); input(); print(9); print(); input()", "illegal", "seat 1 cannot take 9"),
        ("import time; print(1); time.sleep(60)", "timeout", "over the limit of"),
    ],
)
def test_faults(hosted, source, verdict, detail):
    bad = hosted.write("bad.py", source)
    match = hosted.match("one", bad, "--move-ms", 100, game=CODINGAME, timeout=300)
    assert [(each["verdict"], each["score"]) for each in match.seats] == [("ok", 0), (verdict, -1)]
    assert detail in match.seats[1]["detail"]


@needs_maven
def test_a_game_that_is_only_jars(hosted):
    hosted.run("check", CODINGAME, "one", "--move-ms", 500, timeout=300)
    (built,) = (hosted.folder.parent / "cache").glob("**/target/classes")
    game = hosted.write("game/game.toml", 'protocol = "codingame"').parent
    shutil.copytree(built.with_name("dependency"), game / "lib")
    shutil.move(shutil.make_archive(game / "nim", "zip", built), game / "nim.jar")
    agents = [CODINGAME / "agents/perfect.py", CODINGAME / "agents/one.py"]
    assert play(hosted, game, *agents, "--move-ms", 500).seats[0]["score"] == 1
