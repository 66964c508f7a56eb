"""A person's seat, in a real browser."""

import json
import re
import time
import urllib.error
import urllib.request

import pytest
from browsing import PHONE, PHONE_ON_ITS_SIDE
from harness import Match, wait_for
from selenium.webdriver.common.keys import Keys

LEFT = {
    "elimination": ["2 moves left", "1 move left"],
    "floodit": ["At most 48 moves left", "At most 47 moves left"],
    "tetris": ["2 pieces left", "1 piece left"],
    "blackjack": ["2 hands left", "1 hand left"],
}


def sit_down(agon, game, *arguments):
    judge = agon.start("match", game, *arguments, "--log", "human.jsonl")
    line = next(line for line in judge.stderr if line.startswith("To play"))
    return judge, re.search(r"http://127\.0\.0\.1:\S+", line)[0]


def wait_for_move(browser, remaining):
    """Until the person may move, with that much left to play."""
    wait_for(lambda: browser.each("#status, #remaining") == ["Your move", remaining])


def moves_of(agon, judge, seat=0):
    assert judge.wait(60) == 0
    return [move for move in Match(agon.folder / "human.jsonl").moves if move["seat"] == seat]


@pytest.mark.parametrize(
    ("arguments", "clicks", "actions"),
    [
        (
            "elimination greedy human -o rounds=2",
            [[(".tile", 0), (".tile", 399)], [(".prompt button", 0)]],
            [399, 0],
        ),
        ("floodit human -o board=0112", [[(".board .tile", 1)], [(".swatch", 2)]], [1, 2]),
        (
            "tetris human -o pieces=2",
            [[(".prompt button", n) for n in [0, 1, 4]], [(".prompt button", 4)]],
            ["L1,C1,D20", "D20"],
        ),
        ("blackjack human -o hands=2 -o naturals=false", [[(".prompt button", 1)]] * 2, [0, 0]),
    ],
)
def test_a_person_plays_by_clicking(agon, any_browser, arguments, clicks, actions):
    browser = any_browser
    judge, address = sit_down(agon, *arguments.split(), "--move-ms", 100)
    browser.open(address)
    browser.choose("#speed", "4")
    assert browser.text("#goal").endswith(".")
    assert browser.each("#play, #scrub") == []
    seat = arguments.split().index("human") - 1
    for number, move in enumerate(clicks):
        wait_for_move(browser, LEFT[arguments.split()[0]][number])
        for click in move:
            browser.click(*click)
        time.sleep(0.5 * ("tetris" in arguments))  # Two quicker drops are a double tap.
    assert judge.wait(60) == 0
    wait_for(lambda: re.search("wins|scores", browser.text("#status")))
    match = Match(agon.folder / "human.jsonl")
    assert [move["action"] for move in match.moves if move["seat"] == seat] == actions
    assert not match.header["agents"][seat]["clocked"]
    agon.run("replay", match.log, "--verify")
    result = browser.text("#status")
    browser.reload()
    browser.wait_for_text("#status", result)
    browser.click("#watch")
    browser.wait_for_text("#turn", f"Turn 0 of {match.result['turns']}")


def test_only_the_token_moves_and_no_secret_shows(agon):
    judge, address = sit_down(
        agon, "blackjack", "human", "-o", "hands=1", "-o", "naturals=false", "--seed", "hush"
    )

    def ask(url, action=None, turn=0):
        body = None if action is None else json.dumps({"turn": turn, "action": action}).encode()
        try:
            with urllib.request.urlopen(url, body, 30) as answer:
                return answer.status, answer.read().decode()
        except urllib.error.HTTPError as error:
            return error.code, ""

    wait_for(lambda: json.loads(ask(address + "story")[1])["asked"] == 0)
    top = address.rsplit("/", 2)[0]
    assert [ask(f"{top}/{path}", 0)[0] for path in ["move", "/move", "0" * 32 + "/move"]] == [
        404
    ] * 3
    assert ask(top + "/")[0] == ask(address + "preview", 1)[0] == 404
    assert ask(address + "move", 7)[0] == ask(address + "move", 0, turn=5)[0] == 400
    story = ask(address + "story")[1]
    assert "hush" not in story + ask(address)[1]
    assert set(json.loads(story)["steps"][0]["scene"]) == {"hand", "score", "dealer", "player"}
    assert ask(address + "move", 0)[0] == 200
    assert judge.wait(60) == 0
    assert Match(agon.folder / "human.jsonl").verdicts == ["ok"]


def test_a_human_can_be_put_on_the_clock(agon, browser):
    judge, address = sit_down(
        agon, "elimination", "human", "greedy", "--clock-humans", "--move-ms", 3000
    )
    browser.open(address)
    wait_for(lambda: re.fullmatch(r"[12]\.\d s", browser.text("#clock")))
    wait_for(lambda: re.fullmatch(r"0\.\d s", browser.text("#clock")))
    wait_for(lambda: browser.text("#status") == "greedy wins.")
    assert judge.wait(60) == 0
    assert Match(agon.folder / "human.jsonl").verdicts == ["timeout", "ok"]


def test_tetris_by_keyboard(agon, any_browser):
    browser = any_browser
    judge, address = sit_down(agon, "tetris", "human", "-o", "pieces=5")
    browser.open(address, "#animation=1")
    wait_for_move(browser, "5 pieces left")
    wait_for(lambda: len(browser.each(".ghost")) == 4)
    assert len(browser.each(".piece")) == len(browser.each(".following i")) == 4
    assert browser.is_on_screen(".piece")

    def cells(kind):
        flags = browser.each(".board .tile", f"classList.contains('{kind}')")
        return {index for index, flag in enumerate(flags) if flag}

    # Far more than an action's 100 steps: against the wall, and then to and fro.
    browser.press(Keys.ARROW_LEFT * 70, (Keys.ARROW_RIGHT + Keys.ARROW_LEFT) * 25)
    browser.press(Keys.ARROW_RIGHT * 2, Keys.ARROW_DOWN * 2)
    wait_for(lambda: cells("piece") == {12, 13, 23, 24})
    ghost = cells("ghost")
    browser.press(" ")
    wait_for_move(browser, "4 pieces left")
    assert cells("filled") == ghost
    # The keys for each piece come while the one before it is still dropping.
    browser.press(" ", Keys.ARROW_RIGHT, " ", Keys.ARROW_UP, " ", Keys.ARROW_DOWN, "l", pause=0.05)
    actions = [move["action"] for move in moves_of(agon, judge)]
    assert actions[1:] == ["D20", "R1,D20", "C1,D20", "D1"]


def test_elimination_by_finger_and_by_keyboard(agon, browser):
    judge, address = sit_down(agon, "elimination", "human", "random", "-o", "rounds=2")
    for size in [PHONE_ON_ITS_SIDE, PHONE]:
        browser.emulate(*size, touch=True)
        browser.open(address, "#animation=64")
        assert browser.is_on_screen(".board, #status, #remaining, .prompt button")
    wait_for_move(browser, "2 moves left")
    browser.tap("#zoom")
    wait_for(lambda: browser.each(".tile", "offsetWidth")[0] == 40)
    for tile in [21, 42, 43]:
        browser.tap(".tile", tile)
    browser.wait_for_text("#swap", "Swap (1,1) and (2,3)")
    assert browser.text("#status") == "Your move"
    browser.tap("#swap")
    wait_for_move(browser, "1 move left")
    browser.press(Keys.ARROW_UP, Keys.ENTER, Keys.ARROW_LEFT, Keys.ARROW_LEFT, " ", pause=0.05)
    assert [divmod(move["action"], 400) for move in moves_of(agon, judge)] == [(21, 43), (190, 188)]


@pytest.mark.thorough
def test_animations_can_be_skipped_and_are_not_thinking_time(agon, browser):
    arguments = ["greedy", "human", "-o", "rounds=3", "--seed", 1]
    judge, address = sit_down(agon, "elimination", *arguments)
    browser.open(address, "#animation=1")
    wait_for_move(browser, "3 moves left")
    browser.click("#pass")
    began = time.monotonic()
    wait_for_move(browser, "2 moves left")
    animated_ms = 1000 * (time.monotonic() - began)
    browser.click("#pass")
    wait_for(lambda: browser.each("#skip"))
    browser.tap(".tile", 5)
    wait_for_move(browser, "1 move left")
    assert browser.js("document.getAnimations().length") == len(browser.each(".picked")) == 0
    # The winner is not named while the last move is still being shown.
    browser.click("#pass")
    seen = browser.js("""new Promise((done) => setInterval(() => {
        if (/wins/.test(document.getElementById("status").textContent))
            done(document.getAnimations().length);
    }, 5))""")
    assert seen == 0
    assert moves_of(agon, judge, seat=1)[1]["ms"] < animated_ms / 2


def test_a_page_that_was_closed_still_gets_the_result(agon, browser):
    arguments = ["human", "greedy", "--clock-humans", "--move-ms", 1000]
    judge, address = sit_down(agon, "elimination", *arguments)
    browser.open(address)
    browser.open("about:blank")
    assert "greedy wins" in judge.stdout.readline()
    assert f"The result stays at {address}" in judge.stderr.readline()
    browser.open(address)
    browser.wait_for_text("#status", "greedy wins.")
    assert judge.wait(60) == 0


def test_a_lost_answer_leaves_no_false_alarm(agon, browser):
    judge, address = sit_down(agon, "blackjack", "human", "-o", "hands=5", "--seed", 7)
    browser.open(address, "#animation=64")
    assert re.match(r"Hand 1 \w+: .*a natural", browser.text(".history"))
    wait_for_move(browser, "4 hands left")
    lose = """(window.real ??= fetch, fetch = async (place, options) => {
        if (place !== "move") return real(place, options);
        if (ARRIVES) await real(place, options);
        throw new TypeError("lost");
    }, 0)"""
    browser.js(lose.replace("ARRIVES", "false"))
    browser.press("s")
    browser.wait_for_text(".prompt .forfeit", "did not reach the judge")
    browser.js(lose.replace("ARRIVES", "true"))
    browser.press("s")
    browser.wait_for_text(".history", "Hand 2")
    wait_for(lambda: browser.each(".prompt .forfeit") == [])
    assert judge.poll() is None


def test_two_people_are_each_told_whose_page_it_is(agon, browser):
    judge, first = sit_down(agon, "elimination", "ann=human", "bob=human", "-o", "rounds=1")
    second = re.search(r"http://\S+", judge.stderr.readline())[0]
    for address, name, seat in [(first, "ann", 0), (second, "bob", 1)]:
        browser.open(address)
        assert f"You play as {name}, in seat {seat}" in browser.text(".aside h2")
        assert browser.each(".seat small")[seat] == "you"
        assert browser.driver.title.startswith(f"Playing as {name}")
