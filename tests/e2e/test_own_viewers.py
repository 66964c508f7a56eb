"""A game's own viewer, in its sandboxed frame."""

import contextlib

import pytest
from harness import wait_for
from platforms import CODINGAME, play
from test_own_games import nim

# It reports what it can reach. The address is that of the server which shows it.
PAGE = """<p id="seen"></p><script>
const attempt = async (work) => { try { await work(); return "open"; } catch { return "shut"; } };
Promise.all([
  attempt(() => parent.document.title),
  attempt(() => document.cookie),
  attempt(() => fetch(new URL("../api/standings", document.baseURI), { mode: "no-cors" })),
  attempt(() => fetch("data:,x")),
]).then((found) => (seen.textContent = [...found, ...agon.names, agon.data.said].join(" ")));
</script>"""
METHODS = f"""
def viewer_page(self): return {PAGE!r}
def viewer_data(self): return {{"said": "</script><!--"}}
"""


@contextlib.contextmanager
def in_frame(browser):
    assert browser.find("#own-viewer").get_attribute("sandbox") == "allow-scripts"
    browser.driver.switch_to.frame(browser.find("#own-viewer"))
    try:
        yield
    finally:
        browser.driver.switch_to.default_content()
        browser.errors()  # The frame's refused requests.


def test_the_frame_gets_the_match_and_reaches_nothing_else(agon, browser):
    game = nim(agon, METHODS, "viewer = true")
    agon.bot("action = 1", name="a.py")
    agon.run("tournament", game, "<script><b>ann=a.py", "a.py", "--games", 2, "--out", "event")
    agon.run("site", "event", "--out", "site")
    page = min(agon.folder.glob("site/matches/*.html"))
    agon.run("replay", f"event/matches/{page.stem}.jsonl", "--html", "alone.html")
    address = agon.start("serve", "event", "--port", 0, "--json").stdout.readline()
    served = "http://" + address.split("http://")[1].split('"')[0].rstrip("/")
    for place in [page, agon.folder / "alone.html", f"{served}/matches/{page.name}"]:
        browser.open(place)
        with in_frame(browser):
            browser.wait_for_text("#seen", "shut shut shut open")
            assert "<script><b>ann" in browser.text("#seen")
            assert browser.text("#seen").endswith("</script><!--")
    browser.click("#other-view")
    browser.wait_for_text("#turn", "Turn 0 of 7")


@pytest.mark.platforms
def test_kaggles_viewer_has_every_step(hosted, browser):
    match = play(hosted, "kaggle:connectx", "ann=random", "bob=random")
    hosted.run("replay", match.log, "--html", "page.html")
    browser.open(hosted.folder / "page.html")
    with in_frame(browser):
        wait_for(lambda: browser.each("canvas", "width"))
        wait_for(lambda: f"/ {len(match.moves) + 1}" in browser.js("document.body.innerText"))


@pytest.mark.platforms
def test_codingames_viewer_plays_every_frame(hosted, browser):
    match = hosted.match("ann=one", "bob=one", "--move-ms", 500, game=CODINGAME, timeout=300)
    hosted.run("replay", match.log, "--html", "page.html")
    browser.open(hosted.folder / "page.html")
    with in_frame(browser):
        browser.wait_for_text("output", f"/ {len(match.moves) + 2}")
        browser.choose("input", 4)
        browser.wait_for_text("pre", "bob says I could take 3")
