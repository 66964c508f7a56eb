"""An organiser's rulings and events, and the grades that follow from them."""

import csv
import io
import json
import socket
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread
from urllib.parse import urlsplit

import pytest
from contests import Client, Contest, coin
from gamble import gamble, gambler
from harness import wait_for


@pytest.fixture
def contest(agon):
    """Luck is the same for all, so a higher bet wins."""
    game = gamble(agon, setup="self.luck = [0, 0]")
    contest = Contest(agon, "--game", game, "--reference", gambler(agon, "house")).serve("-j", 1)
    contest.set(sets_per_version=4)
    return contest


def member(contest, login, team, bet=None, **more):
    user = contest.user(login)
    user.post("teams", name=team)
    if bet is not None:
        user.submit(gambler(contest.agon, login, bet=bet, **more).read_bytes())
    return user


def three_teams(contest):
    users = [
        member(contest, *each)
        for each in [("ann", "Ants", 2), ("bob", "Bees", 1), ("cy", "Cats", 0)]
    ]
    wait_for(
        lambda: (
            contest.visitor.get("api/health")["resting"]
            and all(row["games"] for row in contest.visitor.rows().values())
        )
    )
    return users


def ranks(contest, query=""):
    return {login: (row["agent"], row["rank"]) for login, row in contest.grades(query).items()}


def test_every_ruling_is_recorded_and_can_be_undone(contest):
    three_teams(contest)
    contest.rule("promote", login="cy")
    contest.rule("announcements", text="Hello")
    contest.pause()

    def state():
        time.sleep(0.5)  # The standings follow the database.
        people, rules = (
            contest.organiser.get(f"api/{path}") for path in ("organiser/people", "rules")
        )
        hello = "Hello" in json.dumps(rules.pop("contest")["announcements"])
        return [people["teams"], people["people"], rules, contest.visitor.rows(), hello]

    before = state()
    for route, fields in [
        ("rename", {"team": "ants", "name": "Asps"}),
        ("move", {"login": "ann", "team": "Bees"}),
        ("move", {"login": "ann", "team": None}),
        ("promote", {"login": "ann"}),
        ("demote", {"login": "cy"}),
        ("delete-user", {"login": "bob"}),
        ("allowance", {"team": "Bees", "hours": 2, "uploads": 5}),
        ("disqualify", {"team": "Ants"}),
        ("rejudge", {"team": "Ants"}),
        ("rejudge", {"match": "s0000001-g0", "void": True}),
        ("announcements", {"id": 1, "text": ""}),
        ("settings", {"deadline": 1}),
        ("rules", {"text": "New"}),
    ]:
        contest.rule(route, why="the reason", **fields)
        deed = contest.organiser.get("api/organiser")["deeds"][0]
        assert (deed["who"], deed["why"], deed["time"] > 0) == ("organiser", "the reason", True)
        wait_for(lambda: state() != before)
        contest.undo()
        wait_for(lambda: state() == before)
    contest.rule("demote", login="cy")
    contest.rule("demote", login="organiser", status=409)


def test_a_renamed_team_keeps_its_tokens_and_its_old_name_is_on_no_page(agon, contest):
    token = contest.team("Rude")
    token.submit(gambler(agon, "x", bet=2).read_bytes())
    member(contest, "bob", "Bees", 1)
    token.wait_for_games("Rude")
    contest.rule("events", name="sprint", games=2)
    contest.rule(f"events/{contest.finished('sprint')['id']}/reveal")
    for route in ("disqualify", "reinstate"):
        contest.rule(route, team="Rude", why="a test")
    contest.finished("sprint")
    contest.set(public_replays=True)
    contest.rule("rename", team="Rude", name="Polite")
    wait_for(lambda: "Polite" in contest.visitor.rows())
    match = token.get("api/me/matches")["matches"][0]["id"]
    log = agon.write("own.jsonl", token.get(f"matches/{match}.jsonl"))
    assert "output of x" in log.read_text() and agon.json("replay", log, "--verify")
    event = [
        "",
        "api/standings",
        "matches.html",
        "projector.html",
        "agents/0.html",
        "matches/r01-p0000-g0000.html",
    ]
    ladder = ["", "api/matches", f"matches/{match}.html", f"matches/{match}.jsonl", "team.html"]
    for path in [*ladder, *(f"events/sprint/{each}" for each in event)]:
        page = token.ask("GET", path)[1]
        assert b"Polite" in page and b"Rude" not in page, path


def test_grades_are_by_the_members_and_versions_at_the_freeze(agon, contest):
    ann, _, cy = three_teams(contest)
    late = contest.user("dee")
    key = ann.post("teams/key")["key"]
    contest.set(deadline=int(time.time()))
    late.post("teams/join", key=key, status=403)
    contest.rule("move", login="ann", team="Ants")  # An organiser's move counts, also this late.
    assert "optoins" in contest.rule("finals", optoins={}, status=400)
    contest.rule("finals", games=2, top=2)
    contest.finished("finals")
    final = contest.grades()
    assert ranks(contest) == {
        "ann": ("Ants", "1"),
        "bob": ("Bees", "2"),
        "cy": ("Cats", "3"),
        "dee": ("", ""),
    }

    contest.set(deadline=0, sets_per_version=8)
    cy.submit(gambler(agon, "cy", bet=2).read_bytes())
    cy.wait_for_games("Cats")
    late.post("teams/join", key=key)
    contest.rule("promote", login="bob")
    assert "only the ladder" in contest.rule("rejudge", team="Ants", why="a bug")["note"]
    assert contest.grades() == final

    contest.rule("move", login="dee", team="Bees", in_grades=True)
    agon.run("amend", contest.folder / "finals", "disqualify", "Ants", "--why", "copied")
    assert ranks(contest) == {
        "ann": ("Ants", ""),
        "bob": ("Bees", "1"),
        "dee": ("Bees", "1"),
        "cy": ("Cats", "2"),
    }
    assert contest.grades()["ann"]["marks"] == "disqualified"
    contest.rule("events/1/amend", kind="reinstate", team="Ants", why="a slip")
    contest.finished("finals")
    assert ranks(contest)["ann"] == ("Ants", "1")


def test_an_event_is_scheduled_paused_cancelled_and_played_again(agon, contest):
    for login, team, bet in [("ann", "Ants", 2), ("bob", "Bees", 1), ("cy", "Cats", 0)]:
        member(contest, login, team, bet, always="sleep 0.05")
    contest.rule("events", name="later", freeze=int(time.time()) + 3600, announced=True)
    stage = [{"name": "heats", "games": 6}, {"name": "cup", "top": 2, "format": "knockout"}]
    number = contest.rule("events", name="Sprint 1", games=2, stage=stage, options={"level": 7})[
        "id"
    ]
    for bad in [
        {"name": "SPRINT 1"},
        {"name": "a/b"},
        {"name": "x", "games": 3},
        {"name": "x", "maps": ["a"]},
    ]:
        assert contest.organiser.ask("POST", "api/organiser/events", bad)[0] in (400, 409)

    def logs():
        return list(contest.folder.glob(f"events/{number}/*/matches/*"))

    wait_for(logs)
    contest.set(paused=True)
    time.sleep(1)
    held = len(logs())
    contest.rule(f"events/{number}/cancel")
    contest.set(paused=False)
    time.sleep(1)
    assert len(logs()) == held < 20
    contest.kill()
    contest.serve("-j", 1).rule(f"events/{number}/resume")
    contest.finished("Sprint 1")
    assert len(logs()) == 20 and all('"level":7' in log.read_text() for log in logs())
    assert [each["name"] for each in contest.visitor.get("api/ladder")["contest"]["events"]] == [
        "later"
    ]
    assert contest.visitor.ask("GET", "events/Sprint%201/api/standings")[0] == 404
    contest.rule(f"events/{number}/reveal")
    first = json.loads(contest.visitor.get("events/Sprint%201/api/standings"))
    assert first["standings"][0]["agent"] == "Ants" == ranks(contest, "?event=Sprint+1")["ann"][0]

    contest.rule(f"events/{number}/again")
    assert contest.visitor.ask("GET", "events/Sprint%201/api/standings")[0] == 404
    contest.finished("Sprint 1")
    assert json.loads(contest.organiser.get("events/Sprint%201/api/standings")) != first
    assert contest.event("later")["state"] == "scheduled"
    contest.kill()
    assert agon.json("verify", contest.folder)["verified"]


def test_a_version_that_forfeits_late_plays_only_if_the_team_insists(agon):
    contest = Contest(
        agon, "--game", "elimination", "-o", "size=6", "-o", "rounds=40", "--move-ms", 9000
    ).serve("-j", 1)
    ann = contest.team("ann")
    good = ann.submit(agon.bot().read_bytes(), "bot.py")
    bad = ann.submit(agon.bot("assert turn < 60, 'too far'").read_bytes(), "bot.py")
    assert (bad["status"], "too far" in bad["detail"]) == ("rejected", True)
    assert ann.wait_for_games("ann")["id"] == good["version"]
    ann.post(f"versions/{bad['version']}/activate", status=409)
    ann.post(f"versions/{bad['version']}/activate", insist=True)
    results = wait_for(
        lambda: (found := ann.get("api/me")["team"]["results"])["forfeits"] and found
    )
    forfeit = results["forfeits"][0]
    assert (forfeit["verdict"], forfeit["turn"] // 2, "too far" in forfeit["detail"]) == (
        "crash",
        30,
        True,
    )
    assert results["losses"] and sum(row["losses"] for row in results["by_opponent"]) >= 2

    wait_for(lambda: "ann v2" in agon.run("standings", contest.address).stdout)
    logs = agon.json(
        "download", contest.address, "--token", ann.token, "--losses", "--out", "lost"
    )["logs"]
    assert f"lost/{forfeit['id']}.jsonl" in logs
    for log in logs[:6]:
        assert [
            seat["rank"]
            for seat in agon.json("replay", log, "--verify")["seats"]
            if "ann" in seat["agent"]
        ] == [2]


def test_a_comparison_goes_on_after_a_restart(agon, contest):
    ann = member(contest, "ann", "Ants")
    old, new = (
        ann.submit(gambler(agon, name, bet="$((RANDOM % 3))", always="sleep 0.1").read_bytes())
        for name in "ab"
    )
    ann.post("comparisons", newer=new["version"], older=old["version"], status=202)
    logs = wait_for(lambda: (found := sorted(contest.folder.glob("matches/c1-*")))[3:] and found)
    contest.kill()
    texts = [log.read_bytes() for log in logs]
    contest.serve("-j", 1)
    wait_for(lambda: len(list(contest.folder.glob("matches/c1-*"))) > len(logs) + 1)
    assert [log.read_bytes() for log in logs] == texts


def test_a_roster_is_previewed_and_importing_it_again_loses_nothing(contest):
    def send(text, query=""):
        answer = contest.organiser.post("organiser/roster" + query, text.encode())
        rows = csv.DictReader(io.StringIO(answer["csv"].removeprefix("\ufeff")))
        return answer | {"links": {row["id"]: row["link"] for row in rows}}

    def people():
        return {
            p["login"]: (p["name"], p["team"])
            for p in contest.organiser.get("api/organiser/people")["people"][:3]
        }

    contest.user("cy")
    roster = "```\nid,name,Team name\nann,Ann,Ants\nbob,Bob,Ants\ncy,Cy,Ants\n```\n"
    preview = send(roster, "?preview=1")
    assert (preview["read"]["teams"], len(preview["changes"]), "ann" in people()) == (3, 4, False)
    first = send(roster)
    assert first["changes"] == preview["changes"] and "cy" in first["skipped"][0]
    assert send("id\nann\n")["changes"] == []
    assert send("id,team\nbob,Bees\n")["changes"] == ["Move bob from Ants to the new team Bees"]
    assert people() == {"ann": ("Ann", "Ants"), "bob": ("Bob", "Bees"), "cy": ("", "")}

    ann, link = Client(contest), first["links"]["ann"]
    assert link.startswith(contest.address)
    assert "login ann" in ann.post(
        "sign-up", invitation=link, login="annie", password="long enough", status=400
    )
    ann.post("sign-up", invitation=link, password="long enough")
    keys = [ann.post("teams/key")["key"] for _ in range(2)]
    contest.user("dee").post("teams/join", key=keys[0])
    contest.rule("move", login="dee", team=None)
    contest.user("eve").post("teams/join", key=keys[1], status=403)


def test_the_server_speaks_http_as_clients_expect(contest):
    ann = contest.user("ann")
    assert ann.ask("POST", "api/teams", iter([b'{"name":', b'"Ants"}']))[0] == 200
    assert contest.visitor.ask("GET", "api/organiser")[0] == 401
    assert {"Date", "WWW-Authenticate"} <= set(contest.visitor.answer_headers)
    assert (ann.ask("OPTIONS", "")[0], ann.ask("PUT", "")[0]) == (200, 405)

    contest.set(upload_mb=1)
    place = urlsplit(contest.address)
    with socket.create_connection((place.hostname, place.port), 30) as link:
        head = "POST /api/submissions?filename=a.zip HTTP/1.1\r\nHost: 127.0.0.1\r\nX-Agon: 1\r\n"
        head += f"Cookie: {ann.headers['Cookie']}"
        link.sendall(f"{head}\r\nContent-Length: 1400000\r\n\r\n".encode())
        for _ in range(14):
            link.sendall(bytes(100_000))
            time.sleep(0.5)
        assert b" 413 " in link.recv(100)


def test_submit_outlasts_a_proxys_error_page(agon):
    answers = [(202, '{"id":1}'), (502, "<h1>Bad gateway</h1>"), (200, '{"status":"accepted"}')]

    class Proxy(BaseHTTPRequestHandler):
        def do_GET(self):
            self.rfile.read(int(self.headers.get("Content-Length", 0)))
            status, text = answers.pop(0)
            self.send_response(status)
            self.end_headers()
            self.wfile.write(text.encode())

        do_POST = do_GET

    with HTTPServer(("127.0.0.1", 0), Proxy) as proxy:
        Thread(target=lambda: [proxy.handle_request() for _ in range(3)], daemon=True).start()
        command = ["--to", f"http://127.0.0.1:{proxy.server_port}", "--token", "any"]
        assert "accepted" in agon.run("submit", agon.write("bot.sh", coin("ann")), *command).stdout
