"""agon site and agon serve."""

import base64
import contextlib
import gzip
import http.client
import json
import re
import shutil

import pytest
from browsing import PHONE
from harness import SHORT, logs_of, wait_for


class Server:
    def __init__(self, agon, *flags, folder="r"):
        self.process = agon.start("serve", folder, "--port", 0, "--json", *flags)
        self.printed = json.loads(self.process.stdout.readline())
        self.address = self.printed["address"]
        self.port = int(self.address.rstrip("/").split(":")[-1])

    def ask(self, path, method="GET", **options):
        """The response, and its body."""
        with contextlib.closing(
            http.client.HTTPConnection("127.0.0.1", self.port, timeout=30)
        ) as connection:
            connection.request(method, path, **options)
            answer = connection.getresponse()
            return answer, answer.read()

    def get(self, path, method="GET", **options):
        answer, body = self.ask(path, method, **options)
        return answer.status, body.decode()

    def json(self, path, **options):
        status, body = self.get(path, **options)
        assert status == 200, body
        return json.loads(body)


def published(site):
    """All the text of a site, with what is compressed in it."""
    text = "".join(path.read_text() for path in site.glob("**/*.*"))
    packed = re.findall(r'"packed_steps":"([^"]+)"', text)
    return text + "".join(gzip.decompress(base64.b64decode(each)).decode() for each in packed)


def gated(agon):
    """A file, and an agent that waits after its turn 3 for as long as that file exists."""
    gate = agon.write("gate/closed", "")
    waiter = agon.bot(f"while turn > 3 and os.path.exists('{gate}'): time.sleep(0.02)")
    return gate, [waiter, "--no-clock", "--mount", gate.parent, "-j", 1, "--out", "r"]


def test_a_static_site(agon, any_browser):
    browser = any_browser
    talker = agon.bot("print('my secret plan'); assert turn < 4", name="<b>bold.py")
    report = agon.json(
        "tournament",
        *SHORT,
        "greedy",
        "sampled:samples=3",
        "random",
        talker,
        "--games",
        10,
        "--out",
        "r",
    )
    agon.run("site", "r", "--out", "site")
    browser.open(agon.folder / "site/index.html")
    assert browser.each("#standings bdi") == [row["agent"] for row in report["standings"]]
    assert len(browser.each(".interval")) == 4
    assert browser.each("#cross tbody tr:last-child .meeting") == ["0/10"] * 3
    browser.click("#standings a", 3)
    assert browser.text("h1 bdi") == "<b>bold"
    assert "30 crash" in browser.text(".facts")
    browser.click("nav a", 1)
    assert browser.text(".count") == "60 matches, page 1 of 2"
    browser.click(".next")
    assert len(browser.each("#matches tbody tr")) == 10
    for key, value, count in [
        ("#result", "forfeit", 30),
        ("#agent", "0", 0),
        ("#result", "won", 30),
        ("#opponent", "3", 10),
    ]:
        browser.choose(key, value)
        assert browser.text(".count").startswith(f"{count} matches")
    browser.click(".watch")
    browser.click("#last")
    assert browser.text(".outcome") == "greedy wins."
    assert browser.text(".forfeit").endswith("forfeits: crash")

    assert "my secret plan" not in published(agon.folder / "site")
    assert json.loads((agon.folder / "r/tournament.json").read_text())["seed"] not in published(
        agon.folder / "site"
    )
    assert "--force" in agon.refuses("site", "r", "--out", "site")
    assert "private" in agon.refuses("site", "r", "--out", ".", "--force")
    agon.run("site", "r", "--out", "site", "--force", "--with-output")
    assert "my secret plan" in published(agon.folder / "site")


def test_a_knockouts_bracket(agon, browser):
    agon.run(
        "tournament", *SHORT, "greedy", "random", "sampled", "--format", "knockout", "--out", "r"
    )
    agon.run("site", "r", "--out", "site")
    browser.emulate(360, 740)
    browser.open(agon.folder / "site/index.html")
    assert browser.each("#bracket .winner bdi") == ["greedy", "sampled", "greedy"]
    assert browser.js("document.documentElement.scrollWidth") <= 360


def test_standings_and_a_running_match_change_live(agon, browser):
    gate, waiter = gated(agon)
    event = ["tournament", *SHORT, "greedy", *waiter, "--games", 2]
    agon.run(*event, "--plan-only")
    server = Server(agon)
    browser.open(server.address)
    assert browser.text("#progress") == "0 of 2 matches played"
    judge = agon.start(*event)
    (watch,) = wait_for(lambda: browser.each("#running a", "href"))
    front = browser.driver.current_window_handle
    browser.driver.switch_to.new_window("tab")
    browser.open(watch)
    browser.choose("#speed", "64")
    wait_for(lambda: browser.text("#turn") == "Turn 5 of 5")
    assert browser.text("nav .live") == "Live"
    gate.unlink()
    wait_for(lambda: browser.text(".outcome") == "greedy wins.")
    assert browser.each("nav .live") == []
    browser.driver.close()
    browser.driver.switch_to.window(front)
    wait_for(lambda: browser.text("#progress") == "2 matches")
    assert "2–0–0" in browser.text("#standings")  # noqa: RUF001
    assert judge.wait(30) == 0
    assert server.json("/api/standings") == agon.json("standings", "r")


@pytest.mark.parametrize(("game", "options"), [("blackjack", ["-o", "hands=5"]), ("floodit", [])])
def test_a_seed_is_withheld_until_all_have_played_it(agon, game, options):
    agon.run("tournament", game, "random", "greedy", *options, "--games", 2, "--out", "r")
    logs = logs_of(agon.folder / "r")
    waiting = shutil.move(logs[3].log, agon.folder)
    server = Server(agon)
    assert [row["open"] for row in server.json("/api/matches")["matches"]] == [True, False, True]
    agon.run("site", "r", "--out", "site")
    shown = published(agon.folder / "site")
    shown += "".join(server.get(path)[1] for path in ["/", "/matches.html", "/agents/0.html"])
    assert logs[0].header["seed"] in shown
    assert logs[1].header["seed"] not in shown
    replay = f"/api/matches/{logs[1].log.stem}"
    assert server.get(replay)[0] == server.get(f"/matches/{logs[1].log.stem}.html")[0] == 403
    shutil.move(waiting, logs[3].log)
    wait_for(lambda: server.get(replay)[0] == 200)
    assert server.json(replay)["seed"] == logs[1].header["seed"]


def test_a_full_match_adds_under_40_kib_and_unpacks_to_the_same_steps(agon, browser):
    agon.run(
        "tournament", "elimination", "greedy", "greedy", "--games", 2, "--seed", 1, "--out", "r"
    )
    agon.run("site", "r", "--out", "site", "--review")
    pages = sorted(agon.folder.glob("site/matches/*"))
    assert max(page.stat().st_size for page in pages) < 39 << 10
    browser.open(pages[0])
    steps = browser.js("""(async () => {
        const { data } = JSON.parse(document.getElementById("data").textContent);
        await unpackStory(data);
        return JSON.stringify(data.steps);
    })()""")
    whole = Server(agon, "--review").json(f"/api/matches/{pages[0].stem}")["steps"]
    assert len(whole) == 201
    assert json.loads(steps) == whole


def test_filters_and_pages_live_in_the_address(agon, browser):
    names = [f"a-team-with-a-very-long-name-and-the-number-{n}=random" for n in range(3)]
    agon.run("tournament", *SHORT, "greedy", *names, "--games", 10, "--out", "r")
    agon.run("site", "r", "--out", "site")
    browser.emulate(*PHONE, touch=True)
    browser.open(agon.folder / "site/matches.html", "#result=won")
    assert browser.each("#result option") == ["any", "drawn", "forfeit"]
    assert browser.text(".count") == "60 matches, page 1 of 2"
    assert browser.is_on_screen("#matches tr:first-child :is(.watch, bdi)")
    assert browser.js("document.documentElement.scrollWidth") <= PHONE[0]
    browser.click(".next")
    browser.click(".watch")
    browser.wait_for_text("#turn", "Turn 0")
    browser.driver.back()
    browser.wait_for_text(".count", "page 2 of 2")
    browser.js("location.hash = 'agent=0&seat=1&opponent=2'")
    browser.wait_for_text(".count", "5 matches")
    assert browser.each("#agent, #opponent, #seat", "value") == ["0", "2", "1"]
    assert "greedy" not in browser.each("#opponent option")


def test_an_agents_page_agrees_with_the_logs(agon, browser):
    agents = ["sampled:samples=20", "greedy", "random"]
    agon.run("tournament", *SHORT, *agents, "--games", 8, "--seed", 1, "--out", "r")
    agon.run("site", "r", "--out", "site")
    games = []
    for match in logs_of(agon.folder / "r"):
        for seat, (own, other) in enumerate([match.seats, match.seats[::-1]]):
            if own["agent"].startswith("sampled"):
                games.append((own["score"] - other["score"], other["agent"], seat, match.log.stem))

    def tally(column, value):
        margins = [game[0] for game in games if game[column] == value]
        counts = [sum(sign * each > 0 for each in margins) for sign in (1, -1)]
        return f"{counts[0]}\u2013{margins.count(0)}\u2013{counts[1]}"

    browser.open(agon.folder / "site/agents/0.html")
    assert browser.each("#by-opponent td:nth-child(3)") == [tally(1, "greedy"), tally(1, "random")]
    assert browser.each("#by-seat td:nth-child(3)") == [tally(2, 0), tally(2, 1)]
    margins = {game[3]: game[0] for game in games}
    shown = [re.search(r"r01[-\w]+", link)[0] for link in browser.each("#worst .watch", "href")]
    assert [margins[each] for each in shown] == sorted(margins.values())[:5]
    browser.click("#by-opponent td:nth-child(2) a")
    browser.wait_for_text(".filters ~ .pager .count", "8 matches")


def test_a_live_update_keeps_focus_and_scrolling_and_drops_a_dead_match(agon, browser):
    _, (waiter, *flags) = gated(agon)
    event = ["tournament", *SHORT, "greedy", "random", "sampled"]
    agon.run(*event, *flags, "--games", 2)
    server = Server(agon)
    waiting = shutil.move(logs_of(agon.folder / "r")[-1].log, agon.folder)
    browser.emulate(300, 400)
    browser.open(server.address)
    browser.wait_for_text("#progress", "5 of 6")
    browser.js("(window.link = document.querySelector('#cross .meeting')).focus()")
    place = "[link.isConnected, document.activeElement === link, link.getBoundingClientRect().x]"
    before = browser.js(place)
    shutil.move(waiting, agon.folder / "r/matches")
    wait_for(lambda: browser.text("#progress") == "6 matches")
    assert browser.js(place) == before
    assert browser.is_on_screen(":focus")

    browser.open(server.address + "matches.html")
    judge = agon.start(*event, waiter, *flags, "--games", 2)
    browser.wait_for_text("#agent", "bot")
    wait_for(lambda: server.json("/api/tournament")["running"])
    judge.kill()
    wait_for(lambda: server.json("/api/tournament")["running"] == [], seconds=10)
    assert list(agon.folder.glob("r/running/*.part"))


def test_a_bad_log_spoils_only_its_own_page(agon, browser):
    agon.run("tournament", *SHORT, "greedy", "random", "--games", 4, "--seed", 1, "--out", "r")
    good, garbled, changed, _ = (match.log for match in logs_of(agon.folder / "r"))
    garbled.write_text(garbled.read_text().replace('"type":"move"', '"type":"move" hush', 1))
    (agon.folder / "r/matches/r01-p0000-g0009.jsonl").symlink_to("nowhere")
    done = agon.run("site", "r", "--out", "site")
    assert f"{garbled.name}, line 2" in done.stderr
    changed.write_text(changed.read_text().replace('"reward":', '"reward":1', 1))
    done = agon.run("site", "r", "--out", "site", "--force", "--json", status=1)
    assert json.loads(done.stdout)["spoiled"][-1]["match"] == changed.stem
    assert "hush" not in published(agon.folder / "site")
    browser.open(agon.folder / f"site/matches/{changed.stem}.html")
    assert f"{changed.name} is not the game that the rules give" in browser.text("#problem")
    browser.click("main a")
    browser.wait_for_text("#standings", "greedy")
    server = Server(agon)
    statuses = [server.get(f"/api/matches/{log.stem}")[0] for log in [good, garbled, changed]]
    assert statuses == [200, 500, 500]
    browser.open(server.address + "no/such/page")
    browser.click("main a")
    browser.wait_for_text("#standings", "greedy")


def test_a_full_disk_is_told_as_such(agon):
    agon.run("tournament", *SHORT, "greedy", "random", "--games", 2, "--out", "r")
    (agon.folder / "site").mkdir()
    small = 'mount -t tmpfs -o size=16k none site && exec "$@"'
    agon.wrapper = ["unshare", "-rm", "sh", "-c", small, "sh"]
    message = agon.run("site", "r", "--out", "site", "--force", status=3).stderr
    assert "No space left on device. The site is incomplete" in message
    assert "play" not in message
