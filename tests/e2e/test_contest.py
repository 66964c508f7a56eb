"""A contest through its API: uploads, the ladder, the organiser's rulings and the finals."""

import csv
import hashlib
import io
import shutil
import time
import zipfile

import pytest
from contests import GAME, Client, Contest, coin
from harness import ROOT, wait_for


@pytest.fixture
def contest(agon):
    return Contest(agon).serve("-j", 1)


def test_an_upload_is_tried_and_the_last_good_version_plays_meanwhile(contest):
    ann = contest.team("ann")
    first = ann.submit(coin("ann"))
    assert first["status"] == "accepted"
    assert "secret of ann" in first["log"]
    assert ann.wait_for_games("ann")["version"] == "ann v1"
    for source, name, expected in [
        (b"int main( {", "main.cpp", "error"),
        (b"raise SystemExit('no luck')", "bot.py", "no luck"),
        (b"PK not a zip", "../../bot.zip", "bot.zip"),
    ]:
        rejected = ann.submit(source, name)
        assert (rejected["status"], expected in rejected["detail"]) == ("rejected", True), rejected
        assert ann.get(f"api/submissions/{rejected['id']}")["filename"] == name.split("/")[-1]
    assert ann.rows()["ann"]["version"] == "ann v1"

    kit = ann.get("starter.zip?lang=python")
    assert "bot/main.py" in zipfile.ZipFile(io.BytesIO(kit)).namelist()
    second = ann.submit(kit, "我的 bot.zip")
    assert second["status"] == "accepted", second
    assert ann.ask("GET", f"api/submissions/{second['id']}/source") == (200, kit)
    wait_for(lambda: ann.rows().get("ann", {}).get("version") == "ann v5")
    ann.post(f"versions/{first['version']}/activate")
    wait_for(lambda: ann.rows().get("ann", {}).get("version") == "ann v1")
    assert ann.rows()["random"]["elo"] == 0
    assert ann.get(f"api/agents/{first['version']}")["history"] != []


def test_agon_submit(agon, contest):
    token = contest.team("ann").token
    agon.bot(name="bot/main.py")
    agon.write("bot/data.bin", bytes(range(256)) * 10_000)
    agon.write("bot/.git/config", "private")
    command = ["submit", "bot", "--to", contest.address + "team.html"]
    assert "is accepted" in agon.run(*command, env={"AGON_TOKEN": token}).stdout
    source = contest.organiser.ask("GET", "api/submissions/1/source")[1]
    assert sorted(zipfile.ZipFile(io.BytesIO(source)).namelist()) == ["data.bin", "main.py"]
    agon.bot("sys.exit('oops')", name="bot/main.py")
    assert "oops" in agon.run(*command, "--token", token, status=1).stdout
    assert "token is wrong" in agon.refuses(*command, "--token", "guess")
    contest.kill()
    assert "cannot reach" in agon.run(*command, "--token", token, status=3).stderr


def test_challenges_and_comparisons_are_unrated(agon, contest):
    ann = contest.team("ann")
    old = ann.submit(coin("ann"))
    new = ann.submit(coin("ann 2"))
    contest.set(challenges_per_day=1, comparisons_per_day=1)
    number = ann.post("challenges", opponent="greedy", status=202)["id"]
    assert "1 challenges" in ann.post("challenges", opponent="greedy", status=429)
    ann.post("comparisons", newer=new["version"], older=1, status=404)
    ann.post("comparisons", newer=new["version"], older=old["version"], status=202)
    wait_for(lambda: ann.get("api/me")["team"]["challenges"][0]["state"] == "done")
    wait_for(lambda: (ann.get("api/me")["team"]["comparisons"][0]["result"] or {}).get("games"))
    log = agon.write("lost.jsonl", ann.get(f"matches/s{number:07}-g0.jsonl"))
    assert (
        "secret of ann"
        in agon.run(
            "debug", log, "--turn", 0, agon.write("bot.sh", coin("ann")), status=None
        ).stderr
    )
    agon.run("replay", log, "--verify")
    contest.kill()
    rated = contest.sql("SELECT count(*) FROM sets WHERE state = 'done' AND challenger = ''")[0][0]
    assert agon.json("standings", contest.folder)["matches"] == 2 * rated


def test_quotas_and_the_deadline(contest):
    ann = contest.team("ann")
    contest.set(upload_mb=1, team_disk_mb=2)
    path = "submissions?filename=bot.zip"
    assert "at most 1 MiB" in ann.post(path, bytes(1_100_000), status=413)
    assert ann.ask("POST", "api/" + path, iter([bytes(600_000)] * 2))[0] == 413
    ann.post("submissions", b"x", status=400)
    bomb = io.BytesIO()
    with zipfile.ZipFile(bomb, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("bot.sh", coin("ann") + b"#" * 3_000_000)
    assert "2 MiB of disk" in ann.submit(bomb.getvalue(), "bot.zip")["detail"]
    first = ann.submit(coin("ann"))
    in_time = ann.upload(coin("ann 2"))
    contest.set(deadline=int(time.time()))
    assert "deadline" in ann.post(path, b"x", status=403)
    assert ann.checked(in_time)["status"] == "accepted"
    ann.post(f"versions/{first['version']}/activate", status=403)
    wait_for(lambda: ann.rows().get("ann", {}).get("version") == "ann v3")
    assert list(contest.folder.glob("incoming/*")) == []


def test_rejudging_and_disqualifying(agon, contest):
    teams = {name: contest.team(name) for name in ("ann", "bob")}
    for name, team in teams.items():
        team.submit(coin(name))
        team.wait_for_games(name)
    match = contest.organiser.get("api/matches")["matches"][0]
    contest.organiser.post("organiser/rejudge", match=match["id"], why="a power cut")
    again = "SELECT count(*) FROM sets WHERE seed = ? AND state = 'done' AND id != seed"
    wait_for(lambda: contest.sql(again, match["set"]) == [(1,)])
    assert (
        contest.organiser.post("organiser/rejudge", team="ann", why="a bug", void=True)["sets"] > 0
    )
    contest.organiser.post("organiser/disqualify", team="BOB", why="copied")
    wait_for(lambda: "bob" not in contest.visitor.rows())
    teams["bob"].post("submissions?filename=bot.sh", b"x", status=403)
    assert "copied" in contest.visitor.get("api/ladder")["contest"]["announcements"][0]["text"]
    contest.kill()
    counted = """SELECT 2 * count(*) FROM sets WHERE state = 'done' AND id NOT IN
        (SELECT set_id FROM seats JOIN versions ON versions.id = version WHERE team = 'bob')"""
    assert [(agon.json("standings", contest.folder)["matches"],)] == contest.sql(counted)
    assert agon.json("verify", contest.folder)["verified"]


def test_the_first_rules_are_those_in_the_folder_of_the_game(agon):
    shutil.copytree(ROOT / "examples/connect-four", agon.folder / "game")
    agon.write("game/Rules.MD", "\ufeff# 四子棋\n![The board](art/board.png)")
    for name in ("board", "solution"):
        agon.write(f"game/art/{name}.png", name)
    contest = Contest(agon, "--game", "./game").serve("-j", 1)
    assert contest.visitor.get("api/rules")["text"].startswith("# 四子棋\n")
    assert contest.visitor.get("pictures/art/board.png") == b"board"
    assert contest.visitor.ask("GET", "pictures/art/solution.png")[0] == 404


def test_from_a_roster_to_finals_grades_and_an_archive(agon, contest):
    organiser = contest.organiser
    roster = "学号,姓名,team\r\n001,张伟,red\r\n002,王芳,red\r\n003,李娜,blue\r\n004,刘洋,\r\n"
    assert "its encoding" in organiser.post("organiser/roster", roster.encode("gbk"), status=400)
    answer = organiser.post("organiser/roster?encoding=GBK", roster.encode("gbk"))["csv"]
    for row in list(csv.DictReader(io.StringIO(answer.removeprefix("\ufeff"))))[1:3]:
        student = Client(contest)
        student.post("sign-up", invitation=row["invitation"].strip('="'), password="long enough")
        assert student.get("api/me")["team"]["name"] == row["team"]
        student.submit(coin(row["team"]))
    promised = contest.visitor.get("api/rules")["finals_seed_hash"]
    assert "deadline" in organiser.post("organiser/finals", status=409)
    contest.set(deadline=int(time.time()))
    assert "even" in organiser.post("organiser/finals", games=3, status=400)
    organiser.post("organiser/finals", games=4)
    wait_for(lambda: organiser.get("api/organiser")["finals"]["is_finished"])
    assert student.ask("GET", "finals/api/standings")[0] == 404
    assert agon.json("site", contest.folder, "--out", "early")
    assert not (agon.folder / "early/finals").exists()
    contest.set(finals_revealed=True)
    wait_for(lambda: b'"finished":true' in contest.visitor.get("finals/api/standings"))
    assert b"of red" not in contest.visitor.get("finals/api/matches/r01-p0000-g0000")

    finals = agon.json("standings", contest.folder / "finals")
    ranks = {row["agent"]: str(row["rank"]) for row in finals["standings"]}
    grades = csv.DictReader(
        io.StringIO(organiser.get("api/organiser/grades.csv").decode("utf-8-sig"))
    )
    assert {row["id"]: (row["name"], row["rank"]) for row in grades} == {
        '="001"': ("张伟", ranks["red"]),
        '="002"': ("王芳", ranks["red"]),
        '="003"': ("李娜", ranks["blue"]),
        '="004"': ("刘洋", ""),
    }
    contest.kill()
    agon.run("publish", contest.folder / "finals", "--out", "public")
    assert hashlib.sha256((agon.folder / "public/seed.txt").read_bytes()).hexdigest() == promised
    agon.run("site", contest.folder, "--out", "archive")
    assert (agon.folder / "archive/finals/matches/r01-p0000-g0003.html").exists()
    assert agon.json("verify", contest.folder)["verified"]


def test_health_and_metrics(agon, contest):
    contest.visitor.wait_for_games("greedy")
    wait_for(lambda: contest.visitor.get("api/health")["resting"])
    assert contest.visitor.get("api/health") == {"ok": True, "state": "playing", "resting": True}
    contest.pause()
    lines = contest.visitor.get("metrics").decode().splitlines()
    metrics = dict(line.split() for line in lines if not line.startswith("#"))
    assert (metrics["agon_playing"], int(metrics["agon_matches_total"]) >= 2) == ("0", True)
    assert "another run" in agon.refuses("contest", "serve", contest.folder, "--port", 0)
    assert "not empty" in agon.refuses("contest", "init", contest.folder, *GAME)
    assert "not a league" in agon.refuses("league", "add", contest.folder, "random")
