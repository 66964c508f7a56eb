"""External games in a real browser: their renderers, their sites, and a person's seat."""

import json
import time
import urllib.request

import pytest
from harness import Match, wait_for
from selenium.webdriver.common.keys import Keys
from test_external import CONNECT_FOUR, SEALED_BIDS, game
from test_playing import sit_down, wait_for_move
from test_viewer import page_of, wait_for_turn


def discs(browser):
    return "".join(browser.each("[data-disc]", "dataset.disc"))


def test_connect_four_is_drawn_by_its_own_renderer(agon, browser):
    match = agon.match("tactical", "random", "--seed", 1, game=CONNECT_FOUR)
    browser.open(page_of(agon, match))
    browser.choose("#speed", "16")
    for turn in range(match.result["turns"] + 1):
        wait_for_turn(browser, turn)
        assert discs(browser) == "".join(agon.json("replay", match.log, "--turn", turn)["board"])
        browser.press(Keys.ARROW_RIGHT)
    assert browser.text(".outcome") == "tactical wins."


def test_the_site_and_the_server_of_four_seats(agon, browser):
    agents = ["random", "highest", "matching", "random"]
    agon.run("tournament", SEALED_BIDS, *agents, "--games", 4, "-o", "rounds=3", "--out", "results")
    agon.run("site", "results", "--out", "public")
    browser.open(agon.folder / "public/matches.html")
    browser.click(".watch")
    browser.wait_until_shown()
    assert (len(browser.each(".seat")), len(browser.each(".bid"))) == (4, 12)
    assert browser.text("#turn") == "Round 0 of 3"

    server = agon.start("serve", "results", "--port", 0, "--json")
    address = json.loads(server.stdout.readline())["address"]
    browser.open(address + "matches/r01-p0000-g0000.html#turn=5")
    assert len(browser.each(".bid")) == 8

    (agon.folder / "results/matches/r01-p0000-g0003.jsonl").unlink()
    agon.run("site", "results", "--out", "public", "--force")
    assert not list(agon.folder.glob("public/matches/*"))


@pytest.mark.parametrize(
    ("script", "shown"),
    [
        (None, "type: "),
        ("function renderer() { throw new Error('</script><!-- oops'); }", "</script><!-- oops"),
    ],
)
def test_without_a_working_renderer_the_page_shows_text(agon, browser, script, shown):
    folder = game(agon, toml="name = 'tetris'\n" + ("renderer = 'r.js'" if script else ""))
    agon.write("adder/r.js", script or "")
    browser.open(page_of(agon, agon.match(agon.bot(), "bot.py", game=folder)))
    assert shown in browser.text(".stage")
    assert '"start"' in browser.text(".text-board")


def test_a_person_plays_connect_four(agon, browser):
    judge, address = sit_down(agon, CONNECT_FOUR, "human", agon.bot(), "-o", "opening=0")
    browser.open(address)
    browser.choose("#speed", "4")
    for move in range(4):
        wait_for_move(browser, f"Round {2 * move + 1}")
        browser.click("[data-disc]", 3)
    wait_for(lambda: browser.text("#status") == "human wins.")
    assert judge.wait(60) == 0


def test_a_person_sees_no_secret_of_another_seat(agon, browser):
    arguments = ["highest", "human", "highest", "random", "-o", "rounds=2"]
    judge, address = sit_down(agon, SEALED_BIDS, *arguments)
    browser.open(address)
    browser.choose("#speed", "4")
    for cards in [2, 1]:
        wait_for_move(browser, f"Round {3 - cards}")
        assert len(browser.each(".bid")) == cards
        with urllib.request.urlopen(address + "story") as response:
            story = json.load(response)
        browser.click(".bid")
    assert judge.wait(60) == 0
    assert "hands" not in json.dumps(story)
    assert "seed" not in story
    moves = Match(agon.folder / "human.jsonl").moves
    assert [play["text"] for play in story["steps"][0]["plays"]] == [
        f"bids {move['action']}" if move["reward"] or move["seat"] == 1 else "moves in secret"
        for move in moves[:4]
    ]


def test_a_person_types_moves_where_there_is_no_renderer(agon, browser):
    judge, address = sit_down(agon, game(agon, toml="seats = 1"), "human")
    browser.open(address)
    for turn, keys in [(0, "no number"), (0, "-5"), (1, "-50")]:
        wait_for_move(browser, f"Round {turn + 1}")
        browser.click(".prompt input")
        browser.press(keys, Keys.ENTER)
        if keys == "no number":
            wait_for(lambda: "give a number" in browser.text(".prompt .forfeit"))
    assert judge.wait(60) == 0
    assert Match(agon.folder / "human.jsonl").seats[0]["score"] == -55


def test_a_replay_shows_the_whole_or_what_one_seat_knew(agon, browser):
    quitter = agon.bot("action = message['observation']['legal'][0]; assert turn < 8")
    agents = ["highest", "random", "matching", quitter]
    match = agon.match(*agents, "-o", "rounds=5", "--seed", 1, game=SEALED_BIDS)
    browser.open(page_of(agon, match))
    controls = browser.each("#play", "getBoundingClientRect().toJSON()")
    assert len(browser.each(".bid")) == 20
    assert all(" bids " in line for line in browser.each(".move"))
    browser.choose("#view", "1")
    wait_for(lambda: browser.js("location.hash") == "#view=1")
    hand = agon.json("replay", match.log, "--turn", 1)["hand"]
    assert browser.each(".bid") == [str(card) for card in hand]
    assert [" bids " in line for line in browser.each(".move")] == [
        move["seat"] == 1 or move["reward"] > 0 for move in match.moves[:4]
    ]
    assert browser.each(".seat.out") == []
    browser.press(Keys.END)
    browser.wait_for_text(".seat.out", "forfeits: crash")
    assert browser.each("#play", "getBoundingClientRect().toJSON()") == controls
    turns = browser.js("Chart.getChart('score-chart').data.datasets[0].data.map(({ x }) => x)")
    assert turns == [0, 1, 2, 3, 4, 5]
    browser.press(Keys.HOME)
    began = time.monotonic()
    browser.press(" ")
    browser.wait_for_text("#turn", "Round 1 of")
    assert time.monotonic() - began > 1.5


def test_an_error_in_an_animation_does_not_stop_the_replay(agon, browser):
    folder = game(agon, toml="renderer = 'r.js'")
    agon.write(
        "adder/r.js",
        """function renderer() {
            const element = document.createElement("p");
            return { element, draw() {}, async animate() { throw new Error("oops"); } };
        }""",
    )
    browser.open(page_of(agon, agon.match(agon.bot(), "bot.py", game=folder)), "#speed=16")
    browser.press(" ")
    wait_for(lambda: browser.text(".outcome"))
    assert "animation failed: Error: oops" in browser.text(".caption")
