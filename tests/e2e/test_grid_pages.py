"""The grid renderer in a real browser."""

from gamble import gamble, gambler
from harness import Match, needs_sdk, wait_for
from header_games import FOUR, PROSPECTORS, UNHURRIED
from selenium.webdriver.common.keys import Keys
from test_playing import sit_down, wait_for_move
from test_viewer import page_of, wait_for_turn

FRAME = """
    def frame(self):
        piece = {"id": "k", "x": len(self.waiting), "y": 0, "seat": 0, "label": "<b>"}
        cells = {"width": 3, "height": 1, "rows": [".#."], "colors": {"#": "wall"}}
        return {"grid": cells | {"pieces": [piece]}}

Gamble.run()"""


def test_a_python_referees_piece_slides_and_its_label_stays_text(agon, browser):
    referee = gamble(agon) / "referee.py"
    referee.write_text(referee.read_text().replace("\nGamble.run()", FRAME))
    match = agon.match(gambler(agon, "ann"), gambler(agon, "bob"), game=referee.parent)
    browser.open(page_of(agon, match))
    assert (len(browser.each(".cell")), browser.each(".piece")) == (3, ["<b>"])
    browser.js("window.piece = document.querySelector('.piece')")
    browser.press(Keys.ARROW_RIGHT)
    wait_for_turn(browser, 1)
    wait_for(lambda: browser.js("piece.style.transform").startswith("translate(1px"))
    assert browser.js("getComputedStyle(piece).transitionDuration") != "0s"


@needs_sdk
def test_a_person_plays_by_clicking_cells(agon, browser):
    judge, address = sit_down(agon, FOUR, "human", agon.bot(), "-o", "opening=0", *UNHURRIED)
    browser.open(address)
    for move in range(4):
        wait_for_move(browser, f"Round {2 * move + 1}")
        browser.click('[data-at="3,0"]')
    wait_for(lambda: browser.text("#status") == "human wins.")
    assert judge.wait(60) == 0


@needs_sdk
def test_a_person_gives_orders_to_several_pieces_and_sees_only_their_own(agon, browser):
    flags = ["-o", "rounds=1", "--maps", PROSPECTORS / "maps/quarry.txt", *UNHURRIED]
    judge, address = sit_down(agon, PROSPECTORS, "human", "random", *flags)
    browser.open(address)
    wait_for_move(browser, "Round 1")
    assert browser.each(".piece", "dataset.piece") == list("012345")
    for piece, cell in [(0, "2,1"), (3, "1,2")]:
        browser.click(f'[data-piece="{piece}"]')
        browser.click(f'[data-at="{cell}"]')
    browser.click("#send-orders")
    assert judge.wait(60) == 0
    assert Match(agon.folder / "human.jsonl").actions[0] == [2, 0, 0, 3, 0, 0]
