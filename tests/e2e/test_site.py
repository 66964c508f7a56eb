"""agon site and agon serve."""

import contextlib
import http.client
import json
import shutil
import socket

import pytest
from harness import SHORT, logs_of, wait_for


class Server:
    def __init__(self, agon, *flags):
        self.address = json.loads(
            agon.start("serve", "r", "--port", 0, "--json", *flags).stdout.readline()
        )["address"]
        self.port = int(self.address.rstrip("/").split(":")[-1])

    def get(self, path, method="GET", **options):
        with contextlib.closing(
            http.client.HTTPConnection("127.0.0.1", self.port, timeout=30)
        ) as connection:
            connection.request(method, path, **options)
            answer = connection.getresponse()
            return answer.status, answer.read().decode()

    def json(self, path):
        status, body = self.get(path)
        assert status == 200, body
        return json.loads(body)


def test_a_static_site(agon, browser):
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
    assert browser.text("#count") == "60 matches, page 1 of 2"
    browser.click("#next")
    assert len(browser.each("#matches tbody tr")) == 10
    for key, value, count in [
        ("#result", "forfeit", 30),
        ("#agent", "0", 0),
        ("#result", "won", 30),
        ("#opponent", "3", 10),
    ]:
        browser.choose(key, value)
        assert browser.text("#count").startswith(f"{count} matches")
    browser.click(".watch")
    browser.click("#last")
    assert browser.text(".outcome") == "greedy wins."
    assert "Exited with status 1" in browser.text(".forfeit")

    def published():
        return "".join(path.read_text() for path in agon.folder.glob("site/**/*.*"))

    assert "my secret plan" not in published()
    assert json.loads((agon.folder / "r/tournament.json").read_text())["seed"] not in published()
    assert "--force" in agon.refuses("site", "r", "--out", "site")
    assert "private" in agon.refuses("site", "r", "--out", ".", "--force")
    agon.run("site", "r", "--out", "site", "--force", "--with-output")
    assert "my secret plan" in published()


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
    gate = agon.write("gate/closed", "")
    waiter = agon.bot(f"while turn > 3 and os.path.exists('{gate}'): time.sleep(0.02)")
    event = [
        "tournament",
        *SHORT,
        "greedy",
        waiter,
        "--games",
        2,
        "-j",
        1,
        "--no-clock",
        "--mount",
        gate.parent,
        "--out",
        "r",
    ]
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
    gate.unlink()
    wait_for(lambda: browser.text(".outcome") == "greedy wins.")
    browser.driver.close()
    browser.driver.switch_to.window(front)
    wait_for(lambda: browser.text("#progress") == "2 matches")
    assert "2–0–0" in browser.text("#standings")  # noqa: RUF001
    assert judge.wait(30) == 0
    assert server.json("/api/standings") == agon.json("standings", "r")


def test_the_server_shows_nothing_else_and_limits_requests(agon):
    agon.run("tournament", *SHORT, "greedy", "random", "--games", 2, "--out", "r")
    log = logs_of(agon.folder / "r")[1].log
    log.symlink_to(shutil.move(log, agon.folder / "outside.jsonl"))
    server = Server(agon)
    assert server.address.startswith("http://127.0.0.1:")
    assert len(server.json("/api/matches/r01-p0000-g0000?from=18")["steps"]) == 3
    for path in [
        "tournament.json",
        "results.sqlite",
        "matches/r01-p0000-g0000.jsonl",
        "../outside.jsonl",
        "%2e%2e/outside.jsonl",
        "api/matches/../../outside",
        f"api/matches/{log.stem}",
        "api/agents/2",
        "api/agents/-1",
    ]:
        assert server.get("/" + path)[0] == 404, path
    assert server.get("/", headers={"Host": "rebound.example"})[0] == 403
    assert server.get("/", headers={"Padding": "x" * 9000})[0] == 431
    assert server.get("/", "POST", headers={"Content-Length": "5000"})[0] == 413
    assert server.get("/", "POST")[0] == 405
    with contextlib.ExitStack() as stack:
        idle = [
            stack.enter_context(socket.create_connection(("127.0.0.1", server.port), 60))
            for _ in range(300)
        ]
        assert server.get("/")[0] == 200
        assert idle[-1].recv(1) == b""


@pytest.mark.parametrize(("game", "options"), [("blackjack", ["-o", "hands=5"]), ("floodit", [])])
def test_a_seed_is_withheld_until_all_have_played_it(agon, game, options):
    agon.run("tournament", game, "random", "greedy", *options, "--games", 2, "--out", "r")
    logs = logs_of(agon.folder / "r")
    waiting = shutil.move(logs[3].log, agon.folder)
    server = Server(agon)
    assert [row["open"] for row in server.json("/api/matches")["matches"]] == [True, False, True]
    agon.run("site", "r", "--out", "site")
    shown = "".join(path.read_text() for path in agon.folder.glob("site/**/*.*"))
    shown += "".join(server.get(path)[1] for path in ["/", "/matches.html", "/agents/0.html"])
    assert logs[0].header["seed"] in shown
    assert logs[1].header["seed"] not in shown
    replay = f"/api/matches/{logs[1].log.stem}"
    assert server.get(replay)[0] == server.get(f"/matches/{logs[1].log.stem}.html")[0] == 403
    shutil.move(waiting, logs[3].log)
    wait_for(lambda: server.get(replay)[0] == 200)
    assert server.json(replay)["seed"] == logs[1].header["seed"]
