"""The contestant's and the organiser's whole paths, in a real browser."""

import base64
import re

from contests import Contest, coin
from harness import wait_for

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
    assert "starter.zip?lang=rust" in browser.each(".kit", "getAttribute('href')")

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

    send(browser, "challenge", opponent="greedy")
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


def test_an_organiser_runs_a_contest_to_its_finals(agon, browser):
    contest = Contest(agon).serve("-j", 1)
    for name in ("ann", "bob", "cy"):
        contest.team(name).submit(coin(name))
    browser.open(contest.address + "organiser.html")
    send(browser, "sign-in", login="organiser", password=contest.secrets["password"])
    browser.click("#desk")
    send(browser, "roster", file=agon.write("class.csv", "id;name;team\n007;张伟;ann\n"))
    browser.find("#invitations")
    browser.wait_for_text("#teams", "007")
    send(browser, "reset", login="007")
    browser.wait_for_text("#reset .secret", "team.html#invitation=")
    send(browser, "announce", text="Good <b>luck</b>")
    send(
        browser,
        "rules",
        file=agon.write(
            "rules.md", "# Ours\r\n\r\n- Be `kind`\r\n\r\n*Now* <b>x</b> [y](javascript:z)"
        ),
    )
    send(browser, "pause")
    browser.wait_for_text("#state", "paused")
    send(browser, "pause")
    wait_for(lambda: browser.text("#state") == "")
    send(browser, "rejudge", what="s0000001-g0", why="a test")
    browser.wait_for_text("#deeds", "rejudged s0000001-g0")
    send(browser, "disqualify", team="cy", why="copied")
    browser.driver.switch_to.alert.accept()
    browser.wait_for_text("#teams", "disqualified")

    send(browser, "finals", games=2)
    browser.wait_for_text("#finals .bad", "Set a deadline")
    browser.choose("#settings [name=deadline]", "2020-01-02T03:04")
    send(browser, "settings", title="Spring cup")
    browser.wait_for_text("#deadline", "frozen since Jan 2, 2020")
    send(browser, "finals")
    browser.wait_for_text("#finals-state", "finished")
    send(browser, "reveal")
    browser.wait_for_text("main", "Everyone can.")
    browser.driver.delete_all_cookies()

    browser.open(contest.address + "rules.html")
    assert (browser.text("#rules h1"), browser.text("#rules li code")) == ("Ours", "kind")
    assert browser.text("#rules em") == "Now"
    assert "<b>x</b> [y](javascript:z)" in browser.text("#rules")
    browser.open(contest.address)
    assert "Good <b>luck</b>" in browser.text("#announcements")
    assert browser.text("nav b") == "Spring cup"
    browser.click("nav a[href^=finals]")
    browser.wait_for_text("#progress", "2 matches")
    assert not re.search(r"\bcy\b", browser.text("#standings"))
