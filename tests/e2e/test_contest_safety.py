"""A contest loses nothing: kills, a full disk, and backups."""

import http.client
import json
import random
import shlex
import subprocess
import threading
import time

from contests import GAME, Contest, coin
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
    contest = Contest(agon, *GAME, "--no-sandbox")
    ann = contest.team("ann")
    (agon.folder / "disk").mkdir()
    judge = shlex.quote(str(agon.prefix / "bin/agon"))
    script = "mount -t tmpfs -o size=64m none disk && cp -r cup disk && "
    script += f"exec {judge} contest serve disk/cup --port 0 --json -j 1"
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
    subprocess.run(["rm", ballast], check=True)
    assert ann.submit(coin("again"))["status"] == "accepted"
    wait_for(lambda: ann.rows().get("ann", {}).get("version") == "ann v2")
    assert ann.wait_for_games("ann")["forfeits"] == 0
