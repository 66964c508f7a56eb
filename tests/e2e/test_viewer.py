"""Replay pages and human seats, in a real browser."""

import json
import re
import urllib.error
import urllib.request

import pytest
from harness import Match, wait_for
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.keys import Keys

MATCHES = {
    "elimination": ["greedy", "sampled"],
    "floodit": ["greedy", "-o", "colors=12"],
    "tetris": ["dellacherie", "-o", "pieces=30"],
    "blackjack": ["optimal", "-o", "hands=10"],
}


def drawn(browser, game):
    if game == "blackjack":
        return browser.each(".playing-card")
    if game == "tetris":
        return "".join(browser.each(".board .tile", "classList.contains('filled') ? '#' : '.'"))
    return "".join(browser.each(".board .tile", "dataset.color"))


def expected(observation, game):
    if game != "blackjack":
        return "".join(observation["board"])
    cards = [observation["dealer"], "", *observation["cards"]] if observation["cards"] else []
    return ["A" if card == 1 else str(card) for card in cards]


def page_of(agon, match, *flags):
    page = match.log.with_suffix(".html")
    agon.run("replay", match.log, "--html", page, *flags)
    return page


def wait_for_turn(browser, turn):
    wait_for(lambda: browser.text("#turn").startswith(f"Turn {turn} of"))


@pytest.mark.parametrize("game", MATCHES)
def test_every_step_is_drawn_as_the_rules_have_it(agon, browser, game):
    match = agon.match(*MATCHES[game], "--seed", 3, game=game)
    browser.open(page_of(agon, match))
    browser.choose("#speed", "16")
    for turn in range(match.result["turns"] + 1):
        wait_for_turn(browser, turn)
        assert drawn(browser, game) == expected(
            agon.json("replay", match.log, "--turn", turn), game
        )
        browser.press(Keys.ARROW_RIGHT)
    assert browser.each(".seat strong") == [f"{seat['score']:,}" for seat in match.seats]
    assert browser.js("performance.getEntriesByType('resource').length") == 0


def test_the_waves_alone_lead_to_the_next_board(agon, browser):
    match = agon.match("greedy", "greedy", "--seed", 1)
    browser.open(page_of(agon, match))
    board = browser.js("""(async () => {
        const { options, steps } = JSON.parse(document.getElementById("data").textContent).data;
        const renderer = renderers.elimination(options);
        renderer.draw(steps[0].scene);
        for (const { scene } of steps.slice(0, -1)) await renderer.animate(scene, async () => {});
        return [...renderer.element.children].map((tile) => tile.dataset.color).join("");
    })()""")
    assert board == expected(agon.json("replay", match.log, "--turn", 6), "elimination")


def test_controls_links_charts_and_review(agon, browser):
    match = agon.match("random", "greedy", "--seed", 1, rounds=20)
    browser.open(page_of(agon, match, "--review"), "#turn=7")
    wait_for_turn(browser, 7)
    assert browser.text(".review") == "No move scores more at once."
    for key, turn in [(Keys.ARROW_LEFT, 6), (Keys.PAGE_DOWN, 16), (Keys.END, 40), (Keys.HOME, 0)]:
        browser.press(key)
        wait_for_turn(browser, turn)
    assert (
        browser.text(".review")
        == f"Missed {184 - match.moves[0]['reward']}: swap (16,9) and (16,13) gives +184."
    )
    browser.choose("#scrub", "33")
    assert browser.each("#turn", "hash") == ["#turn=33"]
    assert len(browser.each(".miss")) == 6
    browser.click(".miss")
    assert browser.text(".review").startswith("Missed")
    for chart in ["#score-chart", "#time-chart"]:
        browser.press(Keys.HOME)
        ActionChains(browser.driver).click(
            browser.driver.find_element("css selector", chart)
        ).perform()
        assert 15 <= int(browser.each("#scrub", "value")[0]) <= 22
    browser.choose("#speed", "64")
    browser.click("#play")
    wait_for_turn(browser, 40)
    assert browser.text(".outcome") == "greedy wins."


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_motion_is_optional_and_a_phone_needs_no_sideways_scrolling(agon, browser, motion):
    browser.emulate(360, 740, prefers_reduced_motion=motion, prefers_color_scheme="dark")
    browser.open(page_of(agon, agon.match("greedy", "x" * 90 + "=greedy")))
    moving = browser.js(
        "(document.getElementById('play').click(), document.getAnimations().length)"
    )
    assert moving == (0 if motion == "reduce" else 2)
    assert browser.js("document.documentElement.scrollWidth") <= 360


def test_a_game_with_no_renderer_is_readable(agon, browser):
    page = page_of(agon, agon.match("greedy", "random", "--seed", 1))
    text = page.read_text().replace('"game":"elimination"', '"game":"other"')
    page.write_text(text.replace('"scene":{', '"scene":{"text":"the position",'))
    browser.open(page)
    assert browser.text(".text-board") == "the position"
    assert "swap (16,9)" in browser.text("#details")


def test_strangers_text_stays_text(agon, browser):
    attack = "</script><!--<script>document.title='owned'</script><img src=x onerror=alert(1)>"
    bot = agon.bot(
        f"note = {attack!r}; os.write(2, note.encode() + b'\\x1b\\xff\\n'); assert turn < 2",
        name="bot/main.py",
    )
    agon.write("bot/agent.toml", f"run = 'python3 main.py'\nname = {json.dumps(attack[:60])}")
    match = agon.match(bot.parent, "random")
    browser.open(page_of(agon, match))
    assert browser.each(".seat bdi")[0] == attack[:60]
    assert browser.text(".note") == attack
    assert browser.text(".output pre") == attack + "\\u001b\ufffd\n"
    browser.press(Keys.END)
    assert "forfeits: crash" in browser.text(".forfeit")
    assert "AssertionError" in browser.text(".forfeit")
    assert browser.js("[document.scripts.length, document.images.length]") == [2, 0]
    assert "--force" in agon.refuses("replay", match.log, "--html", match.log.with_suffix(".html"))
    assert "AssertionError" not in page_of(agon, match, "--force", "--no-output").read_text()


def test_page_sizes(agon):
    elimination = agon.match("greedy", "greedy", "--seed", 1, rounds=100)
    assert page_of(agon, elimination, "--review").stat().st_size < 1 << 20
    tetris = agon.match("beam:width=30", game="tetris")
    assert tetris.result["turns"] == 10000
    assert page_of(agon, tetris).stat().st_size < 5 << 20
    assert "no review" in agon.refuses("replay", tetris.log, "--html", "x.html", "--review")


def sit_down(agon, game, *arguments):
    judge = agon.start("match", game, *arguments, "--log", "human.jsonl")
    return judge, re.search(r"http://127\.0\.0\.1:\S+", judge.stderr.readline())[0]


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
def test_a_person_plays_by_clicking(agon, browser, arguments, clicks, actions):
    judge, address = sit_down(agon, *arguments.split(), "--move-ms", 100)
    browser.open(address)
    browser.choose("#speed", "16")
    seat = arguments.split().index("human") - 1
    for number, move in enumerate(clicks):
        wait_for_turn(browser, number * (seat + 1) + seat)
        wait_for(lambda: browser.text("#status") == "Your move")
        for click in move:
            browser.click(*click)
    assert judge.wait(60) == 0
    wait_for(lambda: re.search("wins|scores", browser.text("#status")))
    match = Match(agon.folder / "human.jsonl")
    assert [move["action"] for move in match.moves if move["seat"] == seat] == actions
    assert not match.header["agents"][seat]["clocked"]
    agon.run("replay", match.log, "--verify")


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
        agon, "elimination", "human", "greedy", "--clock-humans", "--move-ms", 1500
    )
    browser.open(address)
    wait_for(lambda: browser.text("#status") == "greedy wins.")
    assert judge.wait(60) == 0
    assert Match(agon.folder / "human.jsonl").verdicts == ["timeout", "ok"]
