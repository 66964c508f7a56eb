"""What an author puts into a kit and shares with agents."""

import zipfile

import pytest
from gamble import gamble, gambler
from harness import Agon, needs_sdk
from header_games import FEW_ROUNDS, PROSPECTORS, STARTERS, variant

RANDOM = """
import json, random, sys
sys.stdin.readline()
print('{"ready": true}', flush=True)
for line in sys.stdin:
    if (turn := json.loads(line))["type"] == "turn":
        action = random.choice(turn["observation"]["legal"])
        print(json.dumps({"turn": turn["turn"], "action": action}), flush=True)
"""


def test_a_kit_lists_its_files_and_has_what_the_author_chose(agon):
    game = gamble(agon, toml='baselines = ["easy"]\nnot_in_kit = ["notes", "*.pdf"]')
    for name in [
        "notes/plan.txt",
        "answers.pdf",
        "RULES.md",
        "agents/easy.sh",
        "agents/solution.sh",
    ]:
        agon.write(f"gamble/{name}", gambler(agon, "any").read_text())
    agon.write("gamble/starters/python/main.py", RANDOM)
    ships = agon.json("kit", game, "--out", "kit.zip")["ships"]
    assert sorted(name for name in ships if name.startswith("game/")) == [
        f"game/{name}" for name in ["RULES.md", "agents/easy.sh", "game.toml", "referee.py"]
    ]
    kit = zipfile.ZipFile(agon.folder / "kit.zip")
    inside = {name.partition("/")[2] for name in kit.namelist()}
    assert {name for name in inside if not name.startswith("agon/")} == set(ships)
    assert kit.read("gamble-kit/starters/python/main.py").decode() == RANDOM
    assert "game/RULES.md" in agon.run("kit", game, "--out", "kit.zip", "--force").stdout

    game = gamble(agon, toml='not_in_kit = ["answer.pdf"]')
    assert "matches no file" in agon.refuses("kit", game, "--out", "other.zip")


ORDERS = """
from agon.referee import Illegal, Referee

class Orders(Referee):
    def setup(self): self.left = 3
    def to_move(self): return [0, 1] if self.left else []
    def observe(self, seat): return {"left": self.left}
    def play(self, moves): self.left -= 1
    def check(self, seat, action):
        if action != WANTED: raise Illegal("no")

Orders.run()
"""
STRUCTURED = {"say": 'é "a" \\', "to": [1, 2]}


def orders(agon, wanted):
    agon.write("orders/referee.py", ORDERS.replace("WANTED", wanted))
    return agon.write("orders/game.toml", 'run = "python3 referee.py"\nmove_ms = 9000').parent


@pytest.mark.parametrize("language", STARTERS)
def test_a_starter_plays_a_game_that_lists_no_actions(agon, request, language):
    if request.node.get_closest_marker("toolchains"):
        request.getfixturevalue("toolchains")
    agon.bot(f"action = {STRUCTURED}", name="orders/agents/random.py")
    game = orders(agon, repr(STRUCTURED))
    agon.run("new", "mine", "--game", game, "--lang", language)
    assert agon.match("./mine", "random", game=game, timeout=300).actions == [STRUCTURED] * 6


def test_a_starter_needs_no_reference_agent_if_doing_nothing_is_legal(agon):
    agon.run("new", "idle", "--game", orders(agon, "[]"), "--lang", "python")
    assert agon.match("./idle", "./idle", game="./orders").actions == [[]] * 6
    done = agon.run("new", "lost", "--game", orders(agon, "[self.left]"), "--lang", "python")
    assert "starters/LANGUAGE" in done.stderr


def test_a_reference_agent_may_be_called_random_py(agon):
    agon.write("gamble/agents/random.py", RANDOM)
    assert agon.match("random", "random", game=gamble(agon)).verdicts == ["ok", "ok"]


def test_agents_and_their_builds_see_shared_folders_patterns_and_built_files(agon):
    toml = 'build = "echo 2 > made.txt"\nshare = ["tables", "*.inc", "made.txt"]'
    for name in ["tables/deep/one.txt", "two.inc", "private.txt"]:
        agon.write(f"gamble/{name}", "")
    agon.write("mine/agent.toml", 'build = "cp $AGON_GAME/made.txt ."\nrun = "python3 bot.py"')
    agon.bot(
        "action = int(open('made.txt').read())\n"
        "tree = os.walk(os.environ['AGON_GAME'])\n"
        "note = json.dumps(sorted(name for *_, names in tree for name in names))",
        name="mine/bot.py",
    )
    match = agon.match("./mine", gambler(agon, "bob"), game=gamble(agon, toml=toml))
    assert (match.actions[0], match.notes()) == (2, [["made.txt", "one.txt", "two.inc"]])


@needs_sdk
def test_a_student_plays_a_header_games_starters_from_the_kit_alone(agon):
    agon.run("kit", variant(agon, PROSPECTORS), "--out", "kit.zip")
    kit = zipfile.ZipFile(agon.folder / "kit.zip")
    for entry in kit.infolist():
        path = agon.write(entry.filename, kit.read(entry))
        path.chmod(entry.external_attr >> 16 & 0o777)
    top = agon.folder / "prospectors-kit"
    student = Agon(top, agon.folder / "own-cache", prefix=top / "agon")
    match = student.match(
        "starters/python",
        "starters/cpp",
        "greedy",
        *FEW_ROUNDS[:2],
        "--move-ms",
        300,
        game="./game",
    )
    assert match.verdicts == ["ok"] * 3
