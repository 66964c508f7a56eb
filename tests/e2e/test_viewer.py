"""Replay pages, in a real browser."""

import itertools
import json
import re

import pytest
from browsing import DESKTOP, PHONE, PHONE_ON_ITS_SIDE
from harness import wait_for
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
    browser.wait_for_text("#turn", f"Turn {turn} of")


@pytest.mark.parametrize("game", MATCHES)
@pytest.mark.thorough
def test_every_step_is_drawn_as_the_rules_have_it(agon, any_browser, game):
    browser = any_browser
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
        const tiles = [...renderer.element.querySelectorAll(".tile")];
        return tiles.map((tile) => tile.dataset.color).join("");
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
    wait_for_turn(browser, 33)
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


def label_at(browser, axis, direction, box):
    """The number on an axis of the board that is level with a tile."""
    places = browser.each(f".axis.{axis} span", f"getBoundingClientRect().{direction}")
    labels = browser.each(f".axis.{axis} span")
    return next(text for text, at in zip(labels, places, strict=True) if at >= box[direction])


def test_the_better_swap_is_drawn_where_its_text_says(agon, browser):
    match = agon.match("random", "greedy", "--seed", 1, rounds=20)
    browser.emulate(*PHONE, touch=True)
    browser.open(page_of(agon, match, "--review"))
    for kind, words in [("better", ".review"), ("played", ".move")]:
        named = re.findall(r"\((\d+),(\d+)\)", browser.text(words))
        drawn_at = browser.each(f".tile.{kind}", "getBoundingClientRect().toJSON()")
        assert len(drawn_at) == len(browser.each(f".overlay .{kind} rect")) == 2
        labels = [
            (label_at(browser, "rows", "y", box), label_at(browser, "columns", "x", box))
            for box in drawn_at
        ]
        assert sorted(labels) == sorted(named)
    lefts = browser.each(".marks .miss", "getBoundingClientRect().left")
    assert min(after - before for before, after in itertools.pairwise(lefts)) >= 22
    assert sorted(browser.each(".marks .miss")) == browser.each("#miss-list .mark") == [*"123456"]
    browser.tap("#miss-list button", 1)
    browser.wait_for_text(".review", "Missed " + browser.each("#miss-list strong")[1][1:] + ":")


@pytest.mark.thorough
def test_quick_keys_all_count_and_the_address_follows(agon, any_browser):
    browser = any_browser
    browser.open(page_of(agon, agon.match("greedy", "greedy", "--seed", 1, rounds=20)))
    browser.press(*[Keys.ARROW_RIGHT] * 10, pause=0.08)
    wait_for(lambda: browser.js("location.hash") == "#turn=10")
    browser.press(Keys.ARROW_RIGHT, Keys.ARROW_LEFT, Keys.ARROW_LEFT, "+", pause=0.08)
    wait_for(lambda: browser.js("location.hash") == "#turn=9&speed=2")
    browser.reload()
    wait_for_turn(browser, 9)
    assert browser.each("#speed", "value") == ["2"]
    browser.js("location.hash = 'turn=30'")
    wait_for_turn(browser, 30)
    browser.click("#back")
    browser.press(" ")
    browser.wait_for_text("#play", "Pause")
    wait_for_turn(browser, 30)


def test_a_crash_is_marked_and_its_traceback_can_be_read(agon, browser):
    noise = (
        "print('\\x1b[31mred\\x1b[0m plain\\n' * 60, file=sys.stderr); assert turn < 4, 'last line'"
    )
    browser.open(page_of(agon, agon.match(agon.bot(noise), "random")))
    assert set(browser.each(".output .ansi1")) == {"red"}
    assert "u001b" not in browser.text(".output")
    browser.click(".mark.forfeited")
    wait_for_turn(browser, 4)
    assert browser.text(".seat.out small") == "forfeits: crash"
    assert browser.text(".forfeit pre").endswith("AssertionError: last line")
    below = "scrollHeight - e.clientHeight - e.scrollTop"
    assert max(browser.each("#details pre", below)) <= 1
    browser.click(".output pre")
    browser.press(Keys.PAGE_UP)
    wait_for(lambda: browser.each(".output pre", below)[0] > 50)
    wait_for_turn(browser, 4)


def test_the_numbers_in_notes_are_plotted(agon, browser):
    bot = agon.bot("note = f'depth {turn}, value={-turn / 4}, {turn * 10} nodes: 15,12-17,15 +105'")
    browser.open(page_of(agon, agon.match(bot, "random", rounds=500)))
    titles = ["Score", "depth", "value", "nodes", "Thinking time, ms"]
    assert browser.each(".charts h2") == titles
    values = browser.js("Chart.getChart('note-chart-1').data.datasets[0].data")
    assert len(values) <= 400
    assert all(point["y"] == -point["x"] / 4 for point in values)
    assert [values[0]["x"], values[-1]["x"]] == [0, 998]


def test_blackjack_tells_how_each_hand_ended(agon, browser):
    match = agon.match("optimal", "-o", "hands=60", "--seed", 7, game="blackjack")
    browser.open(page_of(agon, match))
    assert re.match(r"Hand 1 \w+: .*a natural", browser.text(".history"))
    assert browser.each(".down", "dataset.hole") != [None]
    browser.choose("#view", "0")
    wait_for(lambda: browser.each(".down", "dataset.hole") == [None])
    told, moves = [], []
    for turn in range(match.result["turns"] + 1):
        browser.choose("#scrub", str(turn))
        told += browser.each(".ended b")
        moves += browser.each(".move")
    assert [int(each.split()[1]) for each in told] == list(range(1, 61))
    results = [each.split()[2] for each in told]
    assert results.count("won") - results.count("lost") == match.seats[0]["score"]
    assert any("then by a natural" in move for move in moves)
    assert not any("+" in move for move in moves)
    browser.open(page_of(agon, agon.match("optimal", "-o", "hands=1", game="blackjack")), "#turn=9")
    browser.wait_for_text(".felt", "1 hand:")


@pytest.mark.parametrize("game", MATCHES)
def test_the_board_its_text_and_the_controls_fit_every_screen(agon, browser, game):
    page = page_of(agon, agon.match(*MATCHES[game], "--seed", 3, game=game))
    for size in [PHONE, PHONE_ON_ITS_SIDE, DESKTOP]:
        browser.emulate(*size, touch=size != DESKTOP)
        browser.open(page)
        assert browser.is_on_screen(".stage > *, .move, .seat, .transport button, #scrub"), size
        assert browser.js("document.documentElement.scrollWidth") <= size[0]
    assert browser.each(".stage > *", "offsetHeight")[0] > 0.7 * DESKTOP[1]


def test_a_log_that_departs_from_the_rules_gets_no_replay(agon):
    match = agon.match("greedy", "random", "--seed", 1)
    text = match.log.read_text()
    for field in ["reward", "score"]:
        match.log.write_text(text.replace(f'"{field}":', f'"{field}":1', 1))
        assert f"{field} 1" in agon.refuses("replay", match.log, "--html", "page.html")
        assert f"{field} 1" in agon.run("replay", match.log, status=2).stderr
        assert not (agon.folder / "page.html").exists()
