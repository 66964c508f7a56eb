"""A final on a projector: nothing on the screen gives a result away."""

import pytest
from harness import SHORT, wait_for
from selenium.webdriver.common.keys import Keys
from test_site import Server, gated
from test_viewer import page_of


def test_a_match_is_presented_without_its_end(agon, browser):
    match = agon.match(agon.bot("assert turn < 4"), "greedy", "--seed", 1, rounds=7)
    browser.open(page_of(agon, match), "#turn=5&speed=64")
    browser.click("#show")
    wait_for(lambda: browser.text("#turn") == "Turn 0")
    screen = browser.js("document.body.innerText + document.title")
    assert not any(word in screen for word in ["wins", "forfeit", "crash", " of "])
    assert browser.each("canvas, #scrub, .mark") == []
    browser.press("f")
    wait_for(lambda: browser.js("document.fullscreenElement !== null"))
    browser.press("f", " ")
    browser.wait_for_text(".outcome", "greedy wins.")


@pytest.mark.thorough
def test_a_bracket_is_revealed_tie_by_tie(agon, any_browser):
    browser = any_browser
    agents = ["ann=random", "bob=random", "cy=greedy", "dee=sampled"]
    knockout = ["--format", "knockout", "--games", 2, "--seed", 1, "--out", "r"]
    agon.run("tournament", "elimination", "-o", "rounds=2", *agents, *knockout)
    agon.run("site", "r", "--out", "site")
    browser.open(agon.folder / "site/projector.html")
    assert browser.each(".tie bdi") == ["ann", "dee", "bob", "cy", "?", "?"]
    assert browser.text(".tie span") + browser.text(".winner") == ""
    browser.press(" ")
    for game in range(2):
        wait_for(lambda game=game: f"g000{game}" in "".join(browser.each("iframe", "src")))
        browser.driver.switch_to.frame(browser.find("iframe"))
        browser.wait_until_shown()
        assert sorted(browser.each(".seat bdi")) == ["ann", "dee"]
        browser.choose("#speed", "64")
        browser.wait_for_text(".outcome", "dee wins.")
        browser.driver.switch_to.default_content()
        assert browser.each(".winner") == []
        browser.press(" ")
    wait_for(lambda: "shown=1" in browser.js("location.hash"))
    browser.press(Keys.ARROW_RIGHT, Keys.ARROW_LEFT, Keys.ARROW_RIGHT)
    wait_for(lambda: "shown=2" in browser.js("location.hash"))
    browser.reload()
    assert browser.each(".winner bdi") == ["dee", "cy"]
    assert browser.text("#banner") in ["dee against cy", "cy against dee"]
    browser.press(Keys.ARROW_RIGHT)
    browser.wait_for_text("#banner", "cy wins")


def test_places_are_revealed_from_the_last(agon, browser):
    agon.run(
        "tournament", *SHORT, "greedy", "random", "sampled", "--games", 2, "--seed", 1, "--out", "r"
    )
    order = [row["agent"] for row in agon.json("standings", "r")["standings"]]
    agon.run("site", "r", "--out", "site")
    browser.open(agon.folder / "site/projector.html")
    assert browser.each("#places bdi") == ["?"] * 3
    browser.press(" ", " ")
    assert browser.each("#places bdi") == ["?", *order[1:]]
    browser.click(".toolbar a")
    browser.click(".watch")
    wait_for(lambda: browser.text("#turn") == "Turn 0")


def test_only_the_organiser_watches_a_withheld_match(agon, browser):
    gate, waiter = gated(agon)
    event = ["tournament", "blackjack", *waiter, "random", "-o", "hands=20", "--games", 1]
    agon.run(*event, "--plan-only")
    server = Server(agon)
    agon.start(*event)
    (match,) = wait_for(lambda: server.json("/api/tournament")["running"])
    path, token = f"/api/matches/{match['id']}", server.printed["organiser_token"]
    wrong = token[::-1]
    assert server.json(path, headers={"Authorization": f"Bearer {token}"})["live"]
    for headers in [{}, {"Authorization": f"Bearer {wrong}"}, {"Authorization": "Bearer "}]:
        assert server.get(path, headers=headers)[0] == 403
    assert server.get(f"/organiser?token={wrong}")[0] == server.get("/organiser")[0] == 403

    browser.open(server.printed["organiser_address"])
    assert token not in browser.driver.current_url + browser.driver.page_source
    browser.click("#running a")
    browser.choose("#speed", "64")
    browser.press(" ")
    wait_for(lambda: browser.text("#turn") == "Turn 4")
    assert server.get(f"/matches/{match['id']}.html")[0] == 403
    assert not server.json("/api/projector")["running"][0]["open"]
    gate.unlink()
    browser.wait_for_text(".outcome", "bot scores")
