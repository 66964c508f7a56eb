"""A small game on CodinGame's real engine, which Maven fetches."""

import json
import shutil
import zipfile

import pytest
from harness import PYTHON
from platforms import CODINGAME, play
from test_viewer import page_of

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
    assert "test cases" in agon.refuses("games", game)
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
    assert play(hosted, game, *agents, "-o", "league=2", "--move-ms", 500).seats[0]["score"] == 1


@needs_maven
@pytest.mark.parametrize("name", ["bot.js", "bot.ts"])
def test_javascript_and_typescript_have_the_platforms_functions(hosted, name):
    kind = ": string" if name == "bot.ts" else ""
    source = f"readline();\nfor (;;) {{ const left{kind} = readline(); "
    source += "print(1); console.log(left); printErr('é'); }"
    match = play(hosted, CODINGAME, hosted.write(name, source), "one", "--move-ms", 500)
    assert match.verdicts == ["ok", "ok"], match.detail
    assert match.output().startswith("é\n")


# Maven Central has no engine with the newer clock, so this stands in for one. It asks seat 0 four
# times. Its scores are the time that it was told of in all, and its league or test case.
ENGINE = """
import json, sys

def read():
    count = int(input().split()[1][:-1])
    return [input() for _ in range(count)]

def send(**parts):
    for name, lines in parts.items():
        print(f"[[{name}] {len(lines)}]", *lines, sep="\\n", flush=True)

seats, *given = read()
league = next(word for word in sys.argv if "league.level" in word).split("=")[1]
used = 0
for turn in range(4):
    read()
    send(VIEW=["KEY_FRAME 0", "{}"], MONITORING=[], NEXT_PLAYER_INPUT=[turn],
         NEXT_PLAYER_INFO=[0, 1, 350])
    ms, answer = read() or [0, "late"]
    used += int(ms)
send(VIEW=["KEY_FRAME 4", "{}"], INFOS=[], METADATA=[json.dumps({"fuel": given[0]})])
send(SCORES=[f"0 {used}", f"1 {league}"] if seats == "2" else [f"0 {int(answer == 'good')}"])
"""


def stand_in(agon, *files, classes=()):
    """`classes` are pairs of a name in a jar, and a word in that file."""
    agon.write("game/engine.py", ENGINE)
    for name in files:
        agon.write(f"game/config/{name}", "")
    with zipfile.ZipFile(agon.folder / "game/game.jar", "w") as jar:
        for name, word in classes:
            jar.writestr(f"com/codingame/{name}", word)
    toml = 'protocol = "codingame"\nrun = ["python3", "engine.py"]'
    return agon.write("game/game.toml", toml).parent


def sleeper(agon, seconds, answer="good"):
    source = f"import sys, time\nfor _ in sys.stdin: time.sleep({seconds}); print('{answer}')"
    return agon.write(f"{answer}.py", source)


@pytest.mark.parametrize(("game_class", "verdict"), [("", "timeout"), ("setTimebank", "ok")])
def test_the_newer_clock_forgives_two_overruns_unless_the_game_has_a_bank(
    agon, game_class, verdict
):
    classes = [
        ("gameengine/core/AbstractPlayer.class", "timelimitsExceeded"),
        ("game/Referee.class", game_class),
    ]
    bot = sleeper(agon, 0.315)
    match = agon.match(bot, bot, game=stand_in(agon, classes=classes))
    assert (match.verdicts[0], len(match.moves)) == (verdict, 3 if verdict == "timeout" else 4)
    assert match.seats[0]["score"] == sum(int(move["ms"]) for move in match.moves)


def test_the_engine_hears_times_on_its_own_scale(agon):
    bot, game = sleeper(agon, 0.05), stand_in(agon)
    match = agon.match(bot, bot, "--move-ms", 500, game=game)
    assert match.seats[0]["score"] == sum(int(move["ms"] / 10) for move in match.moves) > 0
    assert agon.match(bot, bot, "--no-clock", game=game).seats[0]["score"] == 0


@pytest.mark.parametrize(
    ("files", "league"),
    [
        (["Boss.py", "level1/Boss.py"], 2),
        (["Boss.py", "level1/Boss.py", "level2/Boss.py", "level3/welcome_en.html"], 3),
        (["level1/Boss.py", "level2/Boss.py"], 2),
    ],
)
def test_the_whole_game_is_played_and_the_result_names_its_league(agon, files, league):
    bot = sleeper(agon, 0)
    printed = agon.run("match", stand_in(agon, *files), bot, bot, "--log", "log").stdout
    assert f"(game, league {league}, seed" in printed
    assert agon.json("replay", "log")["seats"][1]["score"] == league


def test_a_league_that_cannot_be_told_is_asked_for(agon):
    bot, game = sleeper(agon, 0), stand_in(agon, classes=[("game/Referee.class", "getLeagueLevel")])
    assert "-o league=N" in agon.refuses("match", game, bot, bot)
    assert agon.match(bot, bot, "-o", "league=4", game=game).seats[1]["score"] == 4


def test_an_optimisation_game_has_its_test_cases_as_maps_and_a_failure_is_not_cheapest(agon):
    game = stand_in(agon)
    agon.write("game/config/config.ini", "type=opti\ncriteria=Fuel\nsorting_order=asc")
    for number in (1, 2):
        agon.write(f"game/config/test{number}.json", json.dumps({"testIn": f"{number}0\nmore"}))
    good, bad = sleeper(agon, 0), sleeper(agon, 0, "bad")
    report = agon.json("tournament", game, bad, good, "--games", 2, "--out", "r")
    assert [(row["agent"], row["forfeits"]) for row in report["standings"]] == [
        ("good", 0),
        ("bad", 2),
    ]
    assert report["standings"][0]["mean_score"] == 15
    own = agon.write("own.txt", "7\n")
    assert agon.match(good, "--maps", own, game=game).seats[0]["score"] == 7


@needs_maven
def test_a_viewer_in_typescript_is_compiled_or_says_what_is_missing(hosted, browser):
    game = shutil.copytree(CODINGAME, hosted.folder / "nim")
    view = game / "src/main/resources/view"
    config = (view / "config.js").read_text()
    (view / "config.js").write_text(
        f"import {{ mark }} from './graphics/Mark.js';\nmark();\n{config}"
    )

    def shown():
        browser.open(page_of(hosted, play(hosted, game, "one", "one", "--move-ms", 500)))
        browser.driver.switch_to.frame(browser.find("iframe"))

    shown()
    browser.wait_for_text("p", "view/graphics/Mark.js is missing")
    hosted.write(
        view / "ts/Mark.ts",
        "export function mark(): void { document.body.append(document.createElement('hr')); }",
    )
    shown()
    browser.find("hr")
    browser.errors()  # The engine's viewer needs WebGL, which this browser may lack.
