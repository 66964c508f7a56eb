"""Pages say what really happened, also after rulings and with several seats."""

from harness import SHORT, wait_for
from selenium.webdriver.common.keys import Keys
from test_playing import moves_of, sit_down, wait_for_move
from test_site import Server
from test_viewer import page_of

JOINT = """
from agon.referee import Referee

class Joint(Referee):
    def setup(self): self.round = 0
    def to_move(self): return self.active if self.round < 6 else []
    def observe(self, seat): return {"at": [self.round, seat]}
    def check(self, seat, action): pass
    def play(self, moves): self.round += 1

Joint.run()
"""


def joint_game(agon):
    agon.write("joint/referee.py", JOINT)
    return agon.write("joint/game.toml", 'run = ["python3", "referee.py"]\nseats = 4').parent


def test_seats_that_move_at_once_count_rounds(agon, browser):
    match = agon.match(*[agon.bot()] * 4, game=joint_game(agon))
    browser.open(page_of(agon, match), "#turn=13")
    browser.wait_for_text("#turn", "Round 3 of 6")
    browser.press(Keys.ARROW_LEFT)
    wait_for(lambda: browser.js("location.hash") == "#round=2")
    browser.reload()
    browser.wait_for_text("#turn", "Round 2 of 6")
    place = ["--round", 2, "--seat", 3]
    assert agon.json("replay", match.log, *place) == {"at": [2, 3]}
    assert agon.json("debug", match.log, "bot.py", *place)["turn"] == 11
    assert "0, 1, 2, 3" in agon.refuses("debug", match.log, "bot.py", "--round", 2)
    assert "--round" in agon.refuses("debug", match.log, "bot.py", "--round", 6)


def test_standings_of_four_seats_give_their_own_rule(agon, browser):
    agents = [f"{name}={agon.bot()}" for name in "abcd"]
    agon.run("tournament", joint_game(agon), *agents, "--games", 4, "--out", "r")
    browser.open(Server(agon).address)
    assert "1/3 of a point for each opponent" in browser.text(".notes")


def test_a_walkover_and_a_void_match_are_marked(agon, browser):
    event = [
        *SHORT,
        "ann=random",
        "bob=random",
        "--format",
        "swiss",
        "--rounds",
        1,
        "--games",
        2,
        "--out",
        "r",
    ]
    agon.run("tournament", *event)
    agon.run("amend", "r", "void", "r01-p0000-g0000", "--why", "a fire drill")
    server = Server(agon)
    browser.open(server.address + "matches/r01-p0000-g0000.html", "#turn=20")
    assert browser.each("#void, .outcome") == ["Void", "This match is void, and does not count."]
    browser.open(server.address + "matches/r01-p0000-g0001.html")
    assert browser.each("#void") == []
    agon.run("amend", "r", "disqualify", "ann", "--why", "copied")
    browser.open(server.address)
    browser.wait_for_text("#pairings", "walkover")
    (row,) = agon.json("standings", "r")["standings"]
    assert sorted(browser.each("#pairings .tie > div > span")) == ["0", f"{row['points']:g}"]


def test_the_projector_shows_every_result_in_order(agon, browser):
    agents = ", ".join(f'"a{number}=random"' for number in range(16))
    stages = '[[stage]]\nname = "Heats"\nformat = "knockout"\n[[stage]]\nname = "Final"\ntop = 2'
    agon.write(
        "event.toml",
        f'game = "elimination"\nagents = [{agents}]\ngames = 2\n'
        f"options = {{ rounds = 1 }}\n{stages}",
    )
    agon.run("tournament", "event.toml", "--out", "r")
    agon.run("site", "r", "--out", "site")
    browser.open(agon.folder / "site/projector.html")
    assert "Heats" in browser.text("h1")
    browser.press(*[Keys.ARROW_RIGHT] * 8)
    wait_for(lambda: len(browser.each(".winner")) == 8)
    browser.press(" ")
    for game in range(2):
        wait_for(lambda game=game: f"g000{game}" in "".join(browser.each("iframe", "src")))
        browser.driver.switch_to.frame(browser.find("iframe"))
        browser.wait_until_shown()
        assert browser.each("#speed", "value") == ["64" if game else "1"]
        browser.choose("#speed", "64")
        browser.click("#go-on")
        browser.driver.switch_to.default_content()
    wait_for(lambda: "shown=9" in browser.js("location.hash"))
    browser.press(*[Keys.ARROW_RIGHT] * 6)
    browser.click("#next-stage")
    browser.wait_for_text("h1", "Final")


def test_live_standings_keep_the_focus_and_follow_into_the_next_stage(agon, browser):
    stages = '[[stage]]\nname = "Heats"\n[[stage]]\nname = "Final"\ntop = 2'
    agents = '["ann=random", "bob=random", "greedy"]'
    agon.write(
        "event.toml",
        f'game = "elimination"\nagents = {agents}\ngames = 2\noptions = {{ rounds = 5 }}\n{stages}',
    )
    agon.run("tournament", "event.toml", "--out", "r", "--plan-only")
    browser.open(Server(agon).address)
    agon.run("resume", "r")
    browser.wait_for_text("h1", "Final")
    for name in ["greedy", "ann", "bob"]:
        agon.run(
            "tournament",
            *SHORT,
            "ann=random",
            "bob=random",
            "greedy",
            "--games",
            2,
            "--out",
            name,
            "--plan-only",
        )
        browser.open(Server(agon, folder=name).address)
        browser.js(
            "[...document.querySelectorAll('#standings a')]"
            f".find((a) => a.text === {name!r}).focus()"
        )
        agon.run("resume", name)
        wait_for(lambda: browser.text("#progress") == "6 matches")
        assert browser.js("document.activeElement.text") == name


def test_a_double_click_is_one_move_and_the_own_region_none(agon, browser):
    judge, address = sit_down(agon, "floodit", "human", "-o", "board=0112")
    browser.open(address)
    browser.wait_for_text("#status", "Your move")
    browser.point_at(".board .tile")
    browser.point_at(".board .tile:nth-child(2)", clicks=2)
    browser.click(".swatch", 2)
    assert [move["action"] for move in moves_of(agon, judge)] == [1, 2]


def test_a_double_tap_drops_one_piece_and_the_end_has_a_reason(agon, browser):
    judge, address = sit_down(agon, "tetris", "human", "-o", "pieces=2")
    browser.open(address)
    wait_for_move(browser, "2 pieces left")
    browser.point_at(".pad .primary", clicks=2)
    wait_for_move(browser, "1 piece left")
    browser.press(Keys.ARROW_LEFT, " ")
    assert [move["action"] for move in moves_of(agon, judge)] == ["D20", "L1,D20"]
    browser.wait_for_text("#status", "All the pieces are placed.")


def test_a_persons_page_says_that_the_judge_has_stopped(agon, browser):
    judge, address = sit_down(agon, "floodit", "human")
    browser.open(address)
    browser.wait_for_text("#status", "Your move")
    judge.kill()
    browser.wait_for_text("#status", "The judge has stopped")
