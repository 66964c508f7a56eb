"""The front page explains its standings, in every format."""

from browsing import PHONE
from harness import SHORT, logs_of
from test_site import Server


def column(browser, title):
    return browser.each(f'#standings td[data-title="{title}"]')


def front_page(agon, browser):
    """Writes the site of the folder r, opens it, and gives the rows of the standings."""
    agon.run("site", "r", "--out", "site", "--force")
    browser.open(agon.folder / "site/index.html")
    return agon.json("standings", "r")["standings"]


def test_it_says_who_is_really_ahead(agon, browser):
    agents = ["greedy", "weak=sampled:samples=20", "twin=sampled:samples=20"]
    agon.run("tournament", *SHORT, *agents, "--games", 20, "--seed", 1, "--out", "r")
    browser.emulate(*PHONE, touch=True)
    rows = front_page(agon, browser)
    leads = [f"{row['lead']:,.0f} ± {row['lead_error']:,.0f}" for row in rows[:2]]
    assert browser.text("#headline") == (
        f"greedy is first, and is clearly better than {rows[1]['agent']}: by {leads[0]} Elo."
    )
    assert column(browser, "Lead over next") == [leads[0] + "ahead", leads[1] + "too close", ""]
    assert column(browser, "Likely place") == ["1", "2 to 3", "2 to 3"]
    assert column(browser, "Games") == ["40"] * 3
    assert len({len(text.partition(".")[2]) for text in column(browser, "Mean score")}) == 1
    assert browser.text("#ranked-by").startswith("Ranked by points")
    assert browser.is_on_screen("#standings tbody tr:first-child .scale")


def test_a_solo_game_says_that_lower_is_better(agon, browser):
    agon.run("tournament", "floodit", "random", "greedy", "--games", 6, "--seed", 1, "--out", "r")
    front_page(agon, browser)
    assert "Lower scores are better" in browser.text("#ranked-by")
    assert "greedy is first, and is clearly better than random" in browser.text("#headline")
    browser.click("#standings a")
    browser.wait_for_text("#worst th", "Seed no.")
    scores = [int(text) for text in browser.each('#worst td[data-title="Score"]')]
    played = [match.seats[0] for match in logs_of(agon.folder / "r")]
    own = [seat["score"] for seat in played if seat["agent"] == "greedy"]
    assert scores == sorted(own, reverse=True)[:5]


def test_a_swiss_shows_its_byes_rounds_and_amendments(agon, browser):
    agents = ["greedy", "sampled", "ann=random", "bob=random", "cy=random"]
    agon.run(
        "tournament",
        *SHORT,
        *agents,
        "--format",
        "swiss",
        "--rounds",
        3,
        "--games",
        2,
        "--out",
        "r",
    )
    rows = front_page(agon, browser)
    assert column(browser, "Byes") == [str(row["byes"]) for row in rows]
    rested = []
    for number in "123":
        browser.choose("#round", number)
        rested += browser.each("#pairings .tie:not(:has(.games)) bdi")
    assert sorted(rested) == sorted(row["agent"] for row in rows if row["byes"])
    pair = browser.each("#pairings .tie:first-child bdi")
    browser.click("#pairings .games")
    browser.wait_for_text(".count", "2 matches")
    assert browser.each("#matches bdi") == pair + pair[::-1]

    agon.run("amend", "r", "disqualify", "ann", "--why", "<b>copied</b>")
    front_page(agon, browser)
    assert "Reason: <b>copied</b>" in browser.text("#notices")
    assert "ann" not in browser.each("#standings bdi")
    browser.open(agon.folder / "site/agents/2.html")
    assert browser.each("h1 > *") == ["ann", "disqualified"]
    assert "copied" in browser.text("#notices")


def test_a_tie_names_its_tie_break(agon, browser):
    knockout = ["--format", "knockout", "--games", 2, "--out", "r"]
    agon.run("tournament", *SHORT, agon.bot(), "twin=bot.py", *knockout)
    front_page(agon, browser)
    assert browser.text(".tie small span") == "tie-break: better seed"


def test_stages_and_a_double_knockout(agon, browser):
    agon.write(
        "event.toml",
        """game = "elimination"
agents = ["greedy", "sampled", "ann=random", "bob=random", "cy=random"]
games = 2
[options]
size = 8
rounds = 5
[[stage]]
name = "League"
[[stage]]
name = "Cup"
format = "double-knockout"
top = 4
""",
    )
    agon.run("tournament", "event.toml", "--out", "r")
    rows = front_page(agon, browser)
    assert browser.each("#standings bdi") == [row["agent"] for row in rows]
    assert browser.each("#bracket h2") == ["Winners' bracket", "Losers' bracket", "Final"]
    browser.click("#stages a")
    browser.wait_for_text("h1", "League")
    assert len(browser.each("#standings bdi")) == 5
    browser.click(".meeting")
    browser.click(".watch")
    browser.wait_for_text("#turn", "Turn 0 of 10")
    browser.open(agon.folder / "site/stages/2/projector.html")
    assert browser.each("#bracket h3") == ["Round 1"]
    server = Server(agon)
    assert server.json("/api/standings") == agon.json("standings", "r")
    assert server.json("/stages/1/api/standings")["stage"] == "League"
    assert server.get("/stages/3/api/standings")[0] == server.get("/stages/0/")[0] == 404
