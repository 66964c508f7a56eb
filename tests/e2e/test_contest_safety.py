"""A contest loses nothing: kills, a full disk, and backups."""

import http.client
import io
import json
import os
import random
import shlex
import subprocess
import threading
import time
import zipfile

from contests import GAME, Client, Contest, coin
from harness import wait_for


def assert_whole(agon, contest, sources):
    """Every acknowledged upload is accepted with its source, and every match counts once."""
    for number, source in sources.items():
        assert contest.organiser.checked(number)["status"] == "accepted"
        assert contest.organiser.ask("GET", f"api/submissions/{number}/source") == (200, source)
    waiting = "SELECT count(*) FROM submissions WHERE status != 'accepted'"
    wait_for(lambda: contest.sql(waiting) == [(0,)])
    (last,), *_ = contest.sql("SELECT max(id) FROM sets")
    wait_for(lambda: not contest.sql("SELECT id FROM sets WHERE state != 'done' AND id <= ?", last))
    contest.kill()
    (sets,), *_ = contest.sql("SELECT count(*) FROM sets WHERE state = 'done'")
    report = agon.json("standings", contest.folder)
    assert report["matches"] == 2 * sets == agon.json("verify", contest.folder)["replayed"]
    assert contest.sql("SELECT count(*) FROM versions WHERE NOT is_reference") == contest.sql(
        "SELECT count(*) FROM submissions"
    )
    assert contest.sql("SELECT text FROM faults") == []


def test_twenty_kills_at_random_moments_lose_nothing(agon):
    contest, luck, sources = Contest(agon), random.Random(1), {}
    teams = [contest.team(name) for name in ("ann", "bob", "cy")]
    for _ in range(20):
        contest.serve("-j", 2)
        killer = threading.Timer(luck.random() * 0.4, contest.kill)
        killer.start()
        try:
            for _ in range(3):
                time.sleep(luck.random() * 0.1)
                source = coin(str(luck.random())) + b"#" * luck.choice([0, 300_000])
                sources[luck.choice(teams).upload(source)] = source
        except (OSError, http.client.HTTPException):
            pass
        killer.join()
    assert len(sources) >= 5
    assert_whole(agon, contest.serve("-j", 2), sources)


def test_a_backup_of_a_running_contest_can_be_served(agon):
    contest = Contest(agon).serve("-j", 2)
    ann = contest.team("ann")
    sources = {ann.upload(coin(name)): coin(name) for name in "abc"}
    ann.wait_for_games("ann")
    sources[ann.upload(coin("d"))] = coin("d")
    agon.run("contest", "backup", contest.folder, "--out", "copy")
    contest.kill()
    contest.folder.rename(agon.folder / "lost")
    contest.folder = agon.folder / "copy"
    contest.serve("-j", 2, env={"AGON_CACHE": "another cache"})
    assert ann.get("api/me")["team"]["name"] == "ann"
    assert_whole(agon, contest, sources)


def test_a_full_disk_pauses_the_contest_until_there_is_room(agon):
    """On a real file system of 64 MiB, in a mount namespace that the server holds."""
    contest = Contest(agon)
    ann = contest.team("ann")
    (agon.folder / "disk").mkdir()
    judge = shlex.quote(str(agon.prefix / "bin/agon"))
    script = "mount -t tmpfs -o size=64m none disk && cp -r cup disk && "
    script += f"exec unshare --map-user=1 --map-group=1 {judge} "
    script += "contest serve disk/cup --port 0 --json -j 1"
    server = subprocess.Popen(
        ["unshare", "-rm", "sh", "-c", script],
        cwd=agon.folder,
        env=agon.env,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    )
    agon.started.append(server)
    contest.address = json.loads(server.stdout.readline())["address"]
    ann.submit(coin("ann"))
    ballast = f"/proc/{server.pid}/root{agon.folder}/disk/ballast"
    subprocess.run(
        ["dd", "if=/dev/zero", f"of={ballast}", "bs=1M"], capture_output=True, check=False
    )
    assert contest.visitor.ask("GET", "api/health")[0] == 503
    assert contest.visitor.get("api/ladder")["contest"]["state"] == "disk full"
    assert "disk is full" in ann.post(
        "submissions?filename=bot.sh", coin("ann") + b"#" * 9000, status=507
    )
    assert "disk is full" in ann.post("submissions?filename=bot.sh", coin("ann"), status=507)
    login = {"login": "organiser", "password": contest.secrets["password"]}
    status, answer = Client(contest).ask("POST", "api/sign-in", login)
    assert status == 200 or (status, b"disk is full" in answer) == (507, True)
    os.truncate(ballast, os.stat(ballast).st_size - (40 << 20))
    wait_for(lambda: contest.visitor.get("api/health")["state"] == "disk low")
    assert ann.submit(coin("ann"))["status"] == "accepted"
    subprocess.run(["rm", ballast], check=True)
    assert ann.submit(coin("again"))["status"] == "accepted"
    wait_for(lambda: ann.rows().get("ann", {}).get("version") == "ann v3")
    assert ann.wait_for_games("ann")["forfeits"] == 0


def test_the_ladder_rests_until_there_is_more_to_learn(agon):
    contest = Contest(agon).serve("-j", 2)

    def matches_at_rest(least):
        wait_for(lambda: contest.visitor.get("api/standings")["matches"] >= least)
        wait_for(lambda: contest.visitor.get("api/health")["resting"])
        return len(list(contest.folder.glob("logs/*/*")))

    contest.set(sets_per_version=12)
    assert matches_at_rest(20) == 20
    contest.team("ann").submit(coin("ann"))
    assert matches_at_rest(44) == 44
    contest.set(sets_per_version=13)
    assert matches_at_rest(46) == 46


def test_rejected_uploads_leave_nothing_and_builds_count(agon):
    agon.env["AGON_CACHE"] = str(agon.folder / "cache")
    contest = Contest(agon).serve("-j", 1)
    contest.set(paused=True, team_disk_mb=5)
    ann = contest.team("ann")
    big = "head -c 9000000 /dev/urandom > table"
    for build, table in [("true", 9_000_000), (big, 0), (f"{big}; false", 0)]:
        upload = io.BytesIO()
        with zipfile.ZipFile(upload, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("agent.toml", f'build = "{build}"\nrun = ["bash", "bot.sh"]')
            archive.writestr("bot.sh", coin("ann"))
            archive.writestr("data", b"x" * table)
        row = ann.submit(upload.getvalue(), "bot.zip")
        assert row["status"] == "rejected"
        assert ("5 MiB of disk" in row["detail"]) == ("false" not in build)
    contest.kill()
    assert sum(path.lstat().st_size for path in agon.folder.rglob("*")) < 9_000_000


def test_settings_that_would_let_a_team_cheat_are_refused(agon):
    for flags in (["--no-sandbox"], ["--no-clock"], ["--seed", "short"]):
        assert flags[0] in agon.refuses("contest", "init", "cup", *GAME, *flags)
    secret = ["--game", "blackjack", "--keep-alive"]
    assert "--keep-alive" in agon.refuses("contest", "init", "cup", *secret)
    assert not (agon.folder / "cup").exists()
    Contest(agon)
    assert "--behind-proxy" in agon.refuses("contest", "serve", "cup", "--listen", "0.0.0.0")
