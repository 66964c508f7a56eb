"""The contestant's and the organiser's whole paths, in a real browser."""

import base64
import shutil
import time

import pytest
from contests import Client, Contest, coin
from harness import PATH, needs_sdk, wait_for
from header_games import PROSPECTORS, variant

DROP = """
const files = new DataTransfer();
files.items.add(new File([atob(arguments[0])], "<b>.sh"));
document.body.dispatchEvent(new DragEvent("drop", {dataTransfer: files, bubbles: true}));
"""


def send(browser, form, **values):
    for name, value in values.items():
        field = browser.find(f"#{form} [name={name}]")
        if field.get_attribute("type") != "file":
            field.clear()
        field.send_keys(str(value))
    browser.click(f"#{form} button")


def test_a_contestant_joins_uploads_and_studies_a_match(agon, browser):
    contest = Contest(agon).serve("-j", 1)
    invitation = contest.organiser.post("organiser/invitations")["invitation"]
    browser.open(contest.address + "rules.html")
    assert "10,000 ms" in browser.text("#limits")
    assert "swap" in browser.text("#rules")
    assert "starter.zip?lang=cpp" in browser.each(".kit", "getAttribute('href')")
    assert ("csharp" in browser.each(".kit")) == bool(shutil.which("dotnet", path=PATH))

    browser.open(f"{contest.address}team.html#invitation={invitation}")
    send(browser, "sign-up", login="ann", password="short")
    browser.wait_for_text("#sign-up .bad", "8 to 1000")
    send(browser, "sign-up", password="long enough")
    send(browser, "form-team", name="<i>Ants</i>")
    browser.find("#upload").send_keys(str(agon.write("bot.py", "raise SystemExit('no luck')")))
    browser.wait_for_text("#submissions", "no luck")
    browser.find("#upload").send_keys(str(agon.write("bot.sh", coin("ann"))))
    browser.wait_for_text("#versions", "<i>Ants</i> v2")
    browser.driver.execute_script(DROP, base64.b64encode(coin("ann 2")).decode())
    browser.wait_for_text("#submissions", "secret of ann 2")
    browser.click("#versions button")
    wait_for(lambda: "plays now" in browser.each("#versions tbody tr")[1])

    browser.choose("#challenge [name=opponent]", "greedy")
    send(browser, "challenge")
    send(browser, "compare")
    browser.wait_for_text("#challenges", "watch")
    browser.wait_for_text("#comparisons", "in score")
    send(browser, "token")
    browser.wait_for_text("#token .secret", "agon submit")
    words = browser.text("#token .secret").replace("mybot", "bot.sh").split()
    assert "accepted" in agon.run(*words[1:]).stdout

    browser.wait_for_text("#versions", "v4")
    browser.click("#versions a", 2)
    browser.find("#rating-chart")
    browser.click(".watch")
    browser.wait_for_text(".seats", "Ants")
    browser.open(contest.address + "team.html")
    send(browser, "sign-out")
    send(browser, "sign-in", login="ann", password="long enough")
    browser.wait_for_text("h1", "<i>Ants</i>")
    browser.driver.delete_all_cookies()


def confirm(browser, form, **values):
    send(browser, form, **values)
    browser.driver.switch_to.alert.accept()


def manage(browser, row):
    if browser.each("dialog"):
        browser.click("#close")
    browser.click(f'.manage[data-for="{row}"]')


def sign_in_as_organiser(browser, contest):
    browser.open(contest.address + "organiser.html")
    send(browser, "sign-in", login="organiser", password=contest.secrets["password"])
    browser.click("#desk")


def view(browser, name):
    if browser.each("dialog"):
        browser.click("#close")
    browser.click(f'.tabs a[href="organiser{name}.html"]')


def test_an_organiser_announces_pauses_and_undoes(agon, browser):
    contest = Contest(agon).serve("-j", 1)
    contest.team("ann").submit(coin("ann"))
    contest.team("bob").submit(b"raise SystemExit('no luck')", "bot.py")
    sign_in_as_organiser(browser, contest)
    send(browser, "announce", text="Good <b>lack</b>")
    manage(browser, 1)
    send(browser, "edit", text="Good <b>luck</b>")
    browser.wait_for_text("#announcements", "luck")
    browser.click("#close")
    send(browser, "pause")
    browser.wait_for_text("#state", "paused")
    browser.click(".undo")
    send(browser, "undo", why="a slip")
    wait_for(lambda: browser.text("#state") == "")

    view(browser, "-uploads")
    send(browser, "search", find="rejected")
    wait_for(lambda: len(browser.each("#uploads tbody tr")) == 1)
    manage(browser, 2)
    assert "no luck" in browser.text("dialog pre")

    view(browser, "-settings")
    contest.set(team_size=2)  # By another organiser, while this page is open.
    browser.wait_for_text("main", "Settings")
    send(browser, "settings", title="Spring cup")
    browser.wait_for_text("nav b", "Spring cup")
    assert contest.visitor.get("api/rules")["settings"]["team_size"] == 2
    send(browser, "rules", file=agon.write("rules.docx", b"PK\3\4\0\xff"))
    browser.wait_for_text("#rules .bad", "plain text")
    rules = "# Ours\r\n\r\n- Be `kind`\r\n\r\n*Now* <b>x</b> [y](javascript:z)"
    send(browser, "rules", file=agon.write("rules.md", rules))
    browser.wait_for_text("#rules", "Done")
    browser.driver.delete_all_cookies()

    browser.open(contest.address + "rules.html")
    assert (browser.text("#rules h1"), browser.text("#rules li code")) == ("Ours", "kind")
    assert browser.text("#rules em") == "Now"
    assert "<b>x</b> [y](javascript:z)" in browser.text("#rules")
    browser.open(contest.address)
    assert "Good <b>luck</b>" in browser.text("#announcements")
    assert "ann" in browser.text("#leaders")
    browser.open(contest.address + "matches/s0000001-g0.html")
    assert browser.text("nav b") == "Spring cup"
    browser.click("#sign-in")
    browser.find("#by-token")


@needs_sdk
@pytest.mark.thorough
def test_a_whole_contest_with_a_patch_five_mistakes_and_finals_on_secret_maps(agon, browser):
    game = variant(agon, PROSPECTORS)
    contest = Contest(agon, "--game", game, "-o", "rounds=25", "--move-ms", 2000).serve("-j", 2)
    contest.set(public_replays=True, sets_per_version=4)
    sign_in_as_organiser(browser, contest)
    view(browser, "-people")
    roster = "id;name;Team name\n1;Ann;Ants\n2;Bob;Bees\n3;Cy;Rude\n4;Dee;Ants\n"
    send(browser, "roster", file=agon.write("class.csv", roster))
    browser.wait_for_text("#roster", "Move 4 to the team Ants")
    assert "Ants" not in browser.text("#teams")
    send(browser, "import")
    browser.find("#invitations")
    for login, search in [("1", "greedy"), ("2", "random"), ("3", "random")]:
        student = Client(contest)
        invitation = contest.rule("reset-password", login=login)["invitation"]
        student.post("sign-up", invitation=invitation, password="long enough")
        source = f'#!/bin/sh\nexec "$AGON_GAME/agon_game" {search}\n'
        assert student.submit(source.encode())["status"] == "accepted"

    view(browser, "-events")
    confirm(browser, "new-event", name="Sprint 1", games=4)
    browser.wait_for_text("#events", "finished")
    manage(browser, 1)
    confirm(browser, "reveal")
    browser.wait_for_text("dialog", "everyone can")

    view(browser, "-people")
    manage(browser, 4)
    browser.choose("#move [name=team]", "Bees")
    send(browser, "move")
    browser.wait_for_text("#teams", "2, 4")
    manage(browser, "Rude")
    send(browser, "rename", name="Cats")
    browser.wait_for_text("#teams", "Cats")
    manage(browser, "Ants")
    confirm(browser, "disqualify", why="copied")
    send(browser, "reinstate", why="they did not")
    browser.find("#disqualify")

    view(browser, "-settings")
    confirm(browser, "update", move_ms=3000, why="the limit was too tight")
    browser.wait_for_text("#update", "season 2")
    variant(agon, PROSPECTORS, ("ore + 3, 40", "ore + 4, 40"))
    browser.find("#changed-game")
    browser.click("#update [name=folder]")
    confirm(browser, "update", why="a bug in the rules")
    wait_for(lambda: "season 3" in browser.text("#update"), 90)
    contest.visitor.wait_for_games("Cats")
    browser.choose("#settings [name=deadline]", time.strftime("%FT%T", time.localtime()))
    send(browser, "settings")
    browser.wait_for_text("#deadline", "frozen")

    view(browser, "-events")
    secret = agon.write("vault/lost-valley.txt", "0.*..\n.....\n.....\n.....\n.....\n..*.1\n")
    browser.click("#new-event [name=at_deadline]")
    confirm(browser, "new-event", name="finals", games=2, maps=secret)
    browser.wait_for_text("#new-event", "Done")
    contest.finished("finals")
    assert contest.visitor.ask("GET", "finals/matches/r01-p0000-g0000.html")[0] == 404
    assert b"lost-valley" not in contest.visitor.get("events.html")
    manage(browser, 2)
    confirm(browser, "reveal")
    browser.wait_for_text("dialog", "everyone can")
    teams = {login: (row["agent"], row["rank"] == "1") for login, row in contest.grades().items()}
    assert teams == {
        "1": ("Ants", True),
        "2": ("Bees", False),
        "3": ("Cats", False),
        "4": ("Bees", False),
    }
    browser.driver.delete_all_cookies()

    contest.kill()
    assert agon.json("verify", contest.folder)["verified"]
    agon.run("site", contest.folder, "--out", "archive")
    pages = list((agon.folder / "archive").rglob("*.html"))
    assert [page for page in pages if "Rude" in page.read_text()] == []
    browser.open(agon.folder / "archive/index.html")
    browser.click('#dates a[href^="finals"]')
    browser.click('.tabs a[href$="matches.html"]')
    browser.click(".watch")
    browser.find(".piece")
    browser.click('nav a[href$="events.html"]')
    browser.click('#seasons a[href^="seasons/1"]')
    browser.wait_for_text("#standings", "Cats")
    browser.click('nav a[href$="events.html"]')
    browser.click("#events a")
    browser.wait_for_text("#standings", "Cats")
