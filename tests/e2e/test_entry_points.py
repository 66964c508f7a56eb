"""Agon starts the file or class that the language calls the program, and says which."""

import pytest
from platforms import play

TEXT_REFEREE = """
from agon.referee import Referee

class Orders(Referee):
    def setup(self): self.turn = 0
    def to_move(self): return [0] if self.turn < 3 else []
    def observe(self, seat): return {"input": f"{self.turn}\\n", "until": "go"}
    def check(self, seat, action): pass
    def play(self, moves): self.turn += 1

Orders.run()
"""
JAVA = """
class Pile { int stones; static class Inner {} }
MODIFIER class Player {
    public static void main(String[] arguments) {
        for (var in = new java.util.Scanner(System.in); in.hasNextLine(); in.nextLine()) {
            System.out.println("go");
        }
    }
}"""
JS_KIT = """exports.start = (answer) =>
  require("readline").createInterface({ input: process.stdin }).on("line", answer);"""
PYTHON_KIT = "import sys\ndef start(answer):\n    for line in sys.stdin: answer()"
PYTHON_BOT = "from ants import start\nstart(lambda: print('go', flush=True))"
GUARDED = """import sys
if __name__ == "__main__":
    for line in sys.stdin: print("go", flush=True)"""


@pytest.fixture
def game(agon):
    agon.write("game/referee.py", TEXT_REFEREE)
    toml = 'run = ["python3", "referee.py"]\nseats = 1\nagent_protocols = ["text"]\nmove_ms = 5000'
    return agon.write("game/game.toml", toml).parent


@pytest.mark.parametrize(
    ("files", "started"),
    [
        ({"Bot.java": JAVA.replace("MODIFIER", "")}, "the class Player"),
        (
            {"Bot.java": JAVA.replace("MODIFIER", "public"), "A.java": "class A {}"},
            "the class Player",
        ),
        (
            {
                "index.js": JS_KIT,
                "MyBot.js": 'require("./index").start(() => console.log("go"));',
                "a.js": "",
            },
            "MyBot.js",
        ),
        ({"ants.py": PYTHON_KIT, "MyBot.py3": PYTHON_BOT, "a.py": "# import MyBot"}, "MyBot.py3"),
        ({"bot.py": GUARDED, "a_trainer.py": "import bot"}, "bot.py"),
    ],
    ids=["java", "public-java", "javascript", "python", "imported-program"],
)
def test_the_program_is_started_and_named(agon, game, files, started):
    paths = [agon.write(f"bot/{name}", text) for name, text in files.items()]
    bot = paths[0] if len(paths) == 1 else "./bot"
    done = agon.run("match", game, bot)
    assert f"starts with {started}\n" in done.stderr
    assert " scores 0 " in done.stdout
    assert agon.json("build", bot)["started"] == started


def test_a_failure_names_the_file_that_was_started(agon, game):
    agon.write("bot/ants.py", PYTHON_KIT)
    agon.write("bot/MyBot.py", "import ants")
    assert "The judge started MyBot.py." in play(agon, game, "./bot").detail


def test_a_text_bot_ends_its_turn_with_a_marker(agon, game):
    source = "import sys\nfor n in sys.stdin: print('order\\n' * int(n) + ' go\\r', flush=True)"
    match = agon.match(agon.write("bot.py", source), game=game)
    assert match.actions == [[], ["order"], ["order", "order"]]
