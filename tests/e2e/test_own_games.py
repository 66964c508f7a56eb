"""A game of one's own for a class: late forfeits, times, roles, sharing, its check and its kit."""

import shutil
import subprocess
import textwrap

import pytest
from harness import DATA, ROOT, Agon, logs_of, needs_sdk

NIM = """
import os, random
from agon.referee import Illegal, Referee

class Nim(Referee):
    def setup(self):
        self.stones, self.seat = self.options["stones"], 0
    def to_move(self):
        return [self.seat] if self.stones else []
    def observe(self, seat):
        return {{"stones": self.stones, "legal": [1, 2][: self.stones]}}
    def check(self, seat, action):
        if type(action) is not int or not 1 <= action <= min(2, self.stones):
            raise Illegal("take 1 or 2")
    def play(self, moves):
        self.stones -= moves[self.seat]
        self.scores[self.seat] = int(self.stones == 0)
        self.seat = 1 - self.seat

class Game(Nim):
    pass
{methods}

Game.run()
"""


def nim(agon, methods="", toml=""):
    agon.write("nim/game.toml", f'run = ["python3", "referee.py"]\n{toml}\n[options]\nstones = 7')
    methods = textwrap.indent(textwrap.dedent(methods), "    ")
    return agon.write("nim/referee.py", NIM.format(methods=methods)).parent


def taker(agon, count, name, first=""):
    return agon.bot(f"{first}\naction = min({count}, message['observation']['stones'])", name=name)


def test_a_forfeit_that_the_referee_declares_after_the_move(agon):
    methods = """
        def play(self, moves):
            self.scores[0] = 100
            self.declare_forfeit(0, "stepped on a mine")
    """
    match = agon.match(*[taker(agon, 1, "a.py")] * 2, game=nim(agon, methods))
    assert [(each["verdict"], each["rank"]) for each in match.seats] == [("illegal", 2), ("ok", 1)]
    assert "after turn 0: stepped on a mine" in match.detail


def test_a_time_limit_for_each_question_scales_with_the_flag(agon):
    game = nim(agon, "def ask_time_ms(self, seat): return {7: 4000, 5: 10}.get(self.stones)")
    bot = agon.bot("action = 1; note = str(message['time_ms']); time.sleep(turn == 2)")
    match = agon.match(bot, bot, "--move-ms", 2000, game=game)
    assert [move["note"] for move in match.moves] == ["8000", "2000"]
    assert "over the limit of 20 ms" in match.detail


def test_agents_that_speak_text(agon):
    methods = """
        def observe(self, seat): return {"input": f"{self.stones}\\n", "lines": 2}
        def check(self, seat, action): return int(action[1]) if isinstance(action, list) else action
    """
    game = nim(agon, methods, 'agent_protocols = ["text"]')
    one = agon.write("one.sh", "while read -r n; do echo hello; echo 1; done")
    assert agon.match(one, one, game=game).result["turns"] == 7
    flood = agon.write("flood.sh", "read -r n; exec cat /dev/zero")
    assert agon.match(flood, one, "--move-ms", 9000, game=game).verdicts == ["output", "ok"]


UNSEEDED = """
    def setup(self):
        self.stones, self.seat = 5, 0
    def observe(self, seat):
        return {"stones": self.stones, "legal": [1], "noise": random.random()}
    def play(self, moves):
        super().play(moves)
        self.scores[0] = random.random()
    def text(self):
        return f"{self.stones} stones"
"""


def test_a_game_that_cannot_be_replayed_is_kept_in_its_log(agon):
    game = nim(agon, UNSEEDED, "replayable = false")
    match = agon.match(*[taker(agon, 1, "a.py")] * 2, game=game)
    shutil.rmtree(game)
    elsewhere = {"AGON_CACHE": str(agon.folder / "other-cache")}
    assert "3 stones" in agon.run("replay", match.log, "--turn", 2, env=elsewhere).stdout
    match.log.write_text(match.log.read_text().replace('"action":1', '"action":2', 1))
    assert "no answer of the referee" in agon.run("replay", match.log, "--verify", status=1).stderr


def test_a_stored_log_with_the_referees_answers_verifies(agon):
    assert agon.json("replay", DATA / "logs/botzone-grid.jsonl", "--verify")["turns"] == 8


@pytest.mark.parametrize("flags", [[], ["--no-sandbox"]])
def test_an_agent_imports_the_referee_and_simulates(agon, flags):
    game = nim(agon, toml='share = ["referee.py"]')
    agon.write("nim/secret.py", "")
    setup = """
        from referee import Game
        assert not os.path.exists(os.environ["AGON_GAME"] + "/secret.py")
        def wins(game, move):
            after = game.simulate({game.seat: move})
            return not any(wins(after, each) for each in after.observe(after.seat)["legal"])
    """
    turn = """
        game = Game("any", 2, {"stones": message["observation"]["stones"]})
        action = max(message["observation"]["legal"], key=lambda move: wins(game, move))
    """
    match = agon.match(agon.bot(turn, setup), taker(agon, 2, "b.py"), *flags, game=game)
    assert [move["action"] for move in match.moves] == [1, 2, 1, 2, 1]


def test_each_seat_runs_the_entrants_program_for_its_role(agon):
    game = nim(agon, toml='roles = ["Cop", "robber"]')
    taker(agon, 1, "ann/roles/cop.py", "note = 'ann cop'")
    taker(agon, 1, "ann/roles/robber/main.py", "note = 'ann robber'")
    taker(agon, 2, "bob.py", "note = 'bob'")
    agon.run("tournament", game, "ann", "bob.py", "--games", 2, "--out", "event")
    notes = {
        tuple(move["note"] for move in each.moves[:2]) for each in logs_of(agon.folder / "event")
    }
    assert notes == {("ann cop", "bob"), ("bob", "ann robber")}
    agon.run("verify", "event")
    shutil.rmtree(agon.folder / "ann/roles/robber")
    assert "roles/robber.py" in agon.run("check", game, "ann", status=1).stdout
    agon.write("ann/roles/robber.c", "int main() { oops }")
    assert "roles/robber.c" in agon.refuses("match", game, "ann", "ann")


@pytest.mark.parametrize(
    ("methods", "kind", "detail"),
    [
        ("def check(self, seat, action): action + 1", "crash", "TypeError"),
        ("def forfeit(self, seat, verdict): 1 / 0", "crash", "ZeroDivisionError"),
        ("def play(self, moves): pass", "endless", "max_turns"),
        (UNSEEDED, "unrepeatable", "from the seed"),
        ("def text(self): self.stones += 1", "unrepeatable", "changes the game"),
        ("def observe(self, seat): return {'legal': [3]}", "refusal", "lists"),
    ],
)
def test_the_check_of_a_game_finds(agon, methods, kind, detail):
    game = nim(agon, methods, "max_turns = 500")
    (problem,) = agon.json("check", game, "--games", 1, status=1)["problems"]
    assert problem["kind"] == kind
    assert detail in problem["detail"]


@pytest.mark.parametrize("example", ["connect-four", "sealed-bids"])
def test_the_examples_pass_that_check(agon, example):
    assert agon.json("check", ROOT / "examples" / example, "--games", 2)["ok"]


def test_the_check_takes_moves_from_the_games_random_agent(agon):
    methods = """
        def observe(self, seat): return {"stones": self.stones}
        def check(self, seat, action):
            if action != "one": raise Illegal("say one")
        def play(self, moves): super().play({self.seat: 1})
    """
    game = nim(agon, methods)
    assert "agents/random" in agon.refuses("check", game)
    agon.bot("action = 'one'", name="nim/agents/random.py")
    assert agon.json("check", game, "--games", 1)["ok"]


@needs_sdk
@pytest.mark.platforms
def test_a_student_follows_the_kits_readme(agon):
    game = nim(agon)
    agon.write("nim/Rules.md", "Take the last stone.")
    taker(agon, 1, "nim/agents/solution.py")
    agon.run("kit", game)
    assert "--force" in agon.refuses("kit", game)
    shutil.rmtree(game)
    subprocess.run(["unzip", "-q", "nim-kit.zip"], cwd=agon.folder, check=True)
    kit = agon.folder / "nim-kit"
    readme = (kit / "README.md").read_text()
    assert "game/Rules.md" in readme
    assert list(kit.rglob("solution*")) == []
    student = Agon(kit, kit / "cache").env
    commands = readme.split("```sh")[1].split("```")[0] + "ldd agon/bin/agon"
    done = subprocess.run(
        ["sh", "-ec", commands], cwd=kit, env=student, capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stderr
    assert (kit / "first.html").exists()
    from_system = [line.split()[0] for line in done.stdout.splitlines() if "=> /lib" in line]
    assert sorted(from_system) == ["libc.so.6", "libm.so.6"]
