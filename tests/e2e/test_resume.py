"""Nothing is lost: kills, full disks, damage, and changed settings."""

import json
import os
import random
import resource
import shlex
import signal
import sqlite3
import subprocess
import time

import pytest
from harness import SANITIZED, SHORT, logs_of, timeless, wait_for

FIELD = ["greedy", "sampled:samples=30", "sampled:samples=20", "sampled:samples=10", "random"]
EVENT = ["tournament", *SHORT, *FIELD, "--seed", 5]


def count_logs(folder):
    return len(list(folder.glob("matches/*.jsonl")))


@pytest.mark.parametrize("form", ["round-robin", "gauntlet", "swiss", "knockout"])
@pytest.mark.thorough
def test_killed_again_and_again_it_ends_as_an_unbroken_run(agon, form):
    command = [*EVENT, "--format", form, "--games", 12, "--out"]
    unbroken = agon.json(*command, "unbroken")
    folder = agon.folder / "r"
    luck = random.Random(form)
    for played in [0, 0, 0, 5, 13, 22, 30]:
        judge = agon.start(*command, folder)
        wait_for(lambda played=played: count_logs(folder) >= played)
        time.sleep(luck.random() * 0.03)
        judge.kill()
        judge.wait()
    kept = {log: log.read_bytes() for log in folder.glob("matches/*")}
    assert timeless(agon.json(*command, folder)) == timeless(unbroken)
    assert all(log.read_bytes() == content for log, content in kept.items())
    assert len(os.listdir(folder / "matches")) == unbroken["matches"]
    assert not (folder / "running").exists()


def test_a_full_disk_stops_it_and_loses_nothing(agon):
    """On a real file system with 120 KiB free, where room is then made."""
    judge = shlex.join(
        map(str, [agon.prefix / "bin/agon", *EVENT, "--no-sandbox", "--json", "--out", "disk/r"])
    )
    script = f"""mkdir disk && mount -t tmpfs -o size=20120k none disk
        head -c 20000K /dev/zero > disk/ballast
        {judge}; echo $? > status; ls disk/r/matches | wc -l > count
        rm disk/ballast && {judge}"""
    done = subprocess.run(
        ["unshare", "-rm", "sh", "-c", script],
        cwd=agon.folder,
        env=agon.env,
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert (agon.folder / "status").read_text() == "3\n"
    assert 0 < int((agon.folder / "count").read_text()) < 100
    assert "playing it again" in done.stderr
    assert "No space left" in done.stderr
    stopped, resumed = map(json.loads, done.stdout.splitlines())
    assert stopped["error"]["kind"] == "host"
    assert timeless(resumed) == timeless(agon.json(*EVENT, "--no-sandbox", "--out", "whole"))


@pytest.mark.skipif(SANITIZED, reason="the sanitizers need descriptors of their own")
def test_short_of_descriptors_it_runs_fewer_jobs(agon):
    def limit():
        resource.setrlimit(resource.RLIMIT_NOFILE, (64, 64))

    done = agon.run(*EVENT, "--games", 4, "-j", 8, "--json", "--out", "r", preexec_fn=limit)
    assert "Too many open files" in done.stderr
    assert timeless(json.loads(done.stdout)) == timeless(
        agon.json(*EVENT, "--games", 4, "--out", "whole")
    )


def test_the_index_is_rebuilt_whatever_happens_to_it(agon):
    report = agon.json(*EVENT, "--games", 2, "--out", "r")
    index = agon.folder / "r/results.sqlite"

    def sql(statement):
        database = sqlite3.connect(index, isolation_level=None)
        rows = database.execute(statement).fetchall()
        database.close()
        return rows

    rows = sql("SELECT * FROM results")
    for harm in [
        index.unlink,
        lambda: index.write_text("not a database" * 500),
        lambda: os.truncate(index, 5000),
        lambda: sql("UPDATE results SET rank = 1 WHERE agent = 'random'"),
        lambda: sql("DELETE FROM results WHERE agent = 'greedy'"),
    ]:
        harm()
        assert agon.json("standings", "r") == report
        assert sql("SELECT * FROM results") == rows


def test_a_missing_damaged_or_stray_log_is_played_again(agon):
    command = [*EVENT, "--games", 2, "--out"]
    report = agon.json(*command, "r")
    agon.run(*command, "other", "--seed", 6)
    logs = [match.log for match in logs_of(agon.folder / "r")]
    logs[0].unlink()
    os.truncate(logs[1], 900)
    logs[2].write_bytes((agon.folder / "other/matches" / logs[2].name).read_bytes())
    logs[3].with_name("copy.jsonl").write_bytes(logs[3].read_bytes())
    partial = agon.run("standings", "r", "--json")
    assert json.loads(partial.stdout)["matches"] == 17
    assert partial.stderr.count("not counting") == 3
    assert timeless(agon.json(*command, "r")) == timeless(report)
    assert len(os.listdir(agon.folder / "r/damaged")) == 3


def test_more_games_and_a_late_agent_extend_it(agon):
    start = ["tournament", *SHORT, "--seed", 5, "--out"]
    agon.run(*start, "r", *FIELD[:3], "--games", 2)
    kept = {log: log.read_bytes() for log in agon.folder.glob("r/matches/*")}
    extended = agon.json(*start, "r", "random", *FIELD[:3], "--games", 4)
    assert all(log.read_bytes() == content for log, content in kept.items())
    assert [row["agent"] for row in extended["standings"] if row["late"]] == ["random"]
    at_once = agon.json(*start, "whole", *FIELD[:3], "random", "--games", 4)
    for row in extended["standings"]:
        row.update(late=False, marks=[])
    assert timeless(extended) == timeless(at_once)


def test_a_swiss_takes_more_games_and_rounds_and_keeps_its_pairings(agon):
    command = [*EVENT, "--format", "swiss", "--out", "r"]
    agon.run(*command, "--games", 2, "--rounds", 2)
    assert agon.json(*command, "--games", 6, "--rounds", 3)["matches"] == 36
    pairings = {
        (match.log.name[:9], frozenset(agent["name"] for agent in match.header["agents"]))
        for match in logs_of(agon.folder / "r")
    }
    assert len(pairings) == 6


def test_other_changes_are_refused_by_name(agon):
    bot = agon.bot()
    command = ["tournament", *SHORT, "--format", "gauntlet", "--games", 4, "--out", "r"]
    report = agon.json(*command, bot, "random")
    plan = (agon.folder / "r/tournament.json").read_text()
    for change, expected in {
        "bot.py random --move-ms 7": "move_ms was 1000 and is now 7",
        "bot.py random -o colors=4": "option colors was 5 and is now 4",
        "bot.py random --seed 1": "the seed differs",
        "bot.py random --no-sandbox": "sandbox was on and is now off",
        "bot.py random --games 2": "games was 4 and is now 2",
        "bot.py random --format knockout": "format was gauntlet",
        "bot.py greedy": "random is missing",
        "bot.py random greedy": "greedy is new",
        "random bot.py": "order of the agents",
    }.items():
        assert expected in agon.refuses(*command, *change.split())
    agon.bot("action = 1")
    assert "the agent bot has changed" in agon.refuses(*command, bot, "random")
    assert (agon.folder / "r/tournament.json").read_text() == plan
    agon.bot()
    assert agon.json(*command, bot, "random") == report


def test_one_run_at_a_time_and_standings_meanwhile(agon):
    command = [
        "tournament",
        *SHORT,
        "greedy",
        agon.bot("time.sleep(0.05)"),
        "--games",
        2000,
        "--out",
        "r",
    ]
    judge = agon.start(*command)
    wait_for(lambda: count_logs(agon.folder / "r") >= 2)
    assert "another run" in agon.refuses(*command)
    assert 2 <= agon.json("standings", "r")["matches"] < 2000
    judge.send_signal(signal.SIGINT)
    assert judge.wait(30) == -signal.SIGINT
