"""`agon league`: a ladder for one person."""

import gzip
import json
import shutil
import signal
import sqlite3
import subprocess
import urllib.request
from collections import defaultdict
from contextlib import closing

import pytest
from events import assert_counted, coins, rows_of, seated
from harness import DATA, SHORT, Match, wait_for
from test_external import game


def ladder_logs(agon, folder="league"):
    packed = sorted((agon.folder / folder).glob("logs/*/*.gz"))
    return [
        Match(agon.write(f"plain/{log.stem}", gzip.decompress(log.read_bytes()))) for log in packed
    ]


def test_versions_are_added_rated_and_retired(agon):
    agon.run("league", "init", "league", "--game", *SHORT, "--reference", "random")
    assert "two versions" in agon.refuses("league", "run", "league")
    agon.run("league", "add", "league", "good=greedy", agon.bot(name="bot.py"))
    agon.bot("action = 1", name="bot.py")
    assert agon.json("league", "add", "league", "bot.py")["added"] == ["bot-2"]
    assert "called 'good' already" in agon.refuses(
        "league", "add", "league", "x=random", "good=random"
    )
    (agon.folder / "bot.py").unlink()
    report = agon.json("league", "run", "league", "--games", 40)
    rows = rows_of(report)
    assert (report["matches"], next(iter(rows)), rows["random"]["elo"]) == (40, "good", 0)
    assert set(rows) == {"random", "good", "bot", "bot-2"}
    logs = ladder_logs(agon)
    assert_counted(report, logs)
    by_seed = defaultdict(list)
    for match in logs:
        by_seed[match.header["seed"]].append(seated(match))
    assert all(first == second[::-1] for first, second in by_seed.values())

    agon.run("league", "retire", "league", "good")
    later = rows_of(agon.json("league", "run", "league", "--games", 10))
    assert (later["good"]["games"], later["good"]["marks"][-1]) == (
        rows["good"]["games"],
        "retired",
    )
    assert "always plays" in agon.refuses("league", "retire", "league", "random")
    assert "Ranked by Elo, measured from random" in agon.run("standings", "league").stdout
    assert agon.run("standings", "league", "--csv").stdout.splitlines()[1].startswith('1,"good"')
    assert agon.json("verify", "league")["replayed"] == 50
    agon.run("replay", next(agon.folder.glob("league/logs/*/*")), "--verify")
    with closing(sqlite3.connect(agon.folder / "league/ladder.sqlite")) as database, database:
        database.execute("UPDATE seats SET rank = 3 - rank WHERE set_id = 1")
    assert "s0000001-g0: the database has" in agon.run("verify", "league", status=1).stdout


def test_a_version_from_a_git_revision(agon):
    def git(*words):
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
        subprocess.run(
            ["git", *identity, *words], cwd=agon.folder / "repo", check=True, env=agon.env
        )

    for number in (1, 2):
        agon.bot(f"action = {number}", name="repo/bot/main.py")
        for words in (["init", "-q"], ["add", "."], ["commit", "-qm", "A version"]):
            git(*words)
    agon.run("league", "init", "league", "--game", game(agon))
    (old,) = agon.json("league", "add", "league", "repo/bot", "--revision", "HEAD~")["added"]
    agon.run("league", "add", "league", "new=repo/bot")
    assert "git cannot" in agon.refuses("league", "add", "league", "repo/bot", "--revision", "none")
    rows = agon.json("league", "run", "league", "--games", 2)["standings"]
    assert [(row["agent"], row["mean_score"]) for row in rows] == [("new", 4), (old, 2)]


@pytest.mark.parametrize(("seats", "versions"), [(1, 3), (3, 4), (4, 2)])
def test_solo_games_and_tables(agon, seats, versions):
    field = coins(agon, [f"b{number}" for number in range(versions)])
    for path in field:
        path.write_text(path.read_text().replace("cell * 37 + 6", path.stem[1:]))
    agon.run("league", "init", "league", "--game", game(agon, toml=f"seats = {seats}"))
    agon.run("league", "add", "league", *field)
    shutil.rmtree(agon.folder / "adder")
    report = agon.json("league", "run", "league", "--games", 24)
    assert [*rows_of(report)] == sorted(rows_of(report), reverse=True)
    assert agon.json("verify", "league", env={"AGON_CACHE": "other"})["replayed"] == 24


def test_a_run_takes_up_a_new_version(agon):
    agon.run("league", "init", "league", "--game", *SHORT, "--move-ms", 60000)
    agon.run("league", "add", "league", "a=random", "b=random")
    judge = agon.start("league", "run", "league", "-j", 2)

    def games_of(name):
        return rows_of(agon.json("standings", "league"))[name]["games"]

    wait_for(lambda: games_of("a") >= 2)
    assert "another run" in agon.refuses("league", "run", "league")
    agon.run("league", "add", "league", "late=greedy")
    wait_for(lambda: games_of("late") >= 2)
    judge.send_signal(signal.SIGINT)
    assert judge.wait(30) == -signal.SIGINT


def test_a_league_has_pages_live_and_on_disk(agon, browser):
    agon.run("league", "init", "league", "--game", *SHORT)
    agon.run("league", "add", "league", "random", "greedy")
    report = agon.json("league", "run", "league", "--games", 6)
    server = agon.start("serve", "league", "--port", 0, "--json")
    address = json.loads(server.stdout.readline())["address"]
    with urllib.request.urlopen(address + "api/standings", timeout=30) as answer:
        assert json.load(answer) == report
    agon.run("site", "league", "--out", "public")
    for place in (address, agon.folder / "public/index.html"):
        browser.open(place)
        browser.click("#standings a")
        browser.wait_for_text("h1", "greedy")
        browser.click(".watch")
        browser.wait_for_text(".seats", "greedy")


def test_the_sample_of_version_1_opens(agon):
    """It is a contest with two teams, so it has every table."""
    shutil.copytree(DATA / "contest-1", agon.folder / "cup")
    assert set(rows_of(agon.json("standings", "cup"))) == {"dice", "ann", "bob"}
    assert agon.json("verify", "cup")["replayed"] > 0
    assert "taken" in agon.refuses("contest", "add-team", "cup", "ANN")
    with closing(sqlite3.connect(agon.folder / "cup/ladder.sqlite")) as database, database:
        database.execute("UPDATE schema SET version = 99")
    assert "Use a newer Agon" in agon.refuses("standings", "cup")


def test_a_lost_database_is_reported_and_overwrites_no_log(agon):
    agon.run("league", "init", "league", "--game", *SHORT)
    agon.run("league", "add", "league", "greedy", "random")
    database = agon.folder / "league/ladder.sqlite"
    backup = database.read_bytes()
    agon.run("league", "run", "league", "--games", 4)
    logs = {log: log.read_bytes() for log in agon.folder.glob("league/logs/*/*")}
    for damaged in (b"", backup[:100], b"not a database" * 500):
        database.write_bytes(damaged)
        for command in (["verify"], ["standings"], ["league", "run"]):
            assert "Restore that file" in agon.refuses(*command, "league")
        assert database.read_bytes() == damaged
    database.write_bytes(backup)
    assert agon.json("league", "run", "league", "--games", 4)["matches"] == 4
    assert {log: log.read_bytes() for log in logs} == logs
    assert "lacks 2 sets that have logs" in agon.run("verify", "league", status=1).stdout


def test_parameters_that_an_agent_does_not_declare_are_refused(agon):
    shutil.copy(agon.reference("sampled"), agon.folder / "bot")
    agon.run("league", "init", "league", "--game", *SHORT)
    assert "smaples" in agon.refuses("league", "add", "league", "bad=./bot:smaples=3")
    for command in ("tournament", "compare", "selfplay"):
        typed = [command, *SHORT, "./bot:smaples=3", "random", "--out", command]
        assert "smaples" in agon.refuses(*typed)
    free = agon.bot(name="free.py")
    agon.run("league", "add", "league", "good=./bot:samples=3", f"free={free}:any=1")
    assert set(rows_of(agon.json("standings", "league"))) == {"good", "free"}
