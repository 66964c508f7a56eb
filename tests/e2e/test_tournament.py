"""Tournaments: formats, standings, files, and what is refused."""

import collections
import csv
import io
import itertools
import json
import os
import pty
import re
import shutil
import sqlite3
import statistics
import subprocess

import pytest
from harness import DATA, SHORT, logs_of, timeless

LADDER = ["a=greedy", "b=sampled:samples=40", "c=sampled:samples=4", "d=random", "e=random"]


def names(match):
    return [agent["name"] for agent in match.header["agents"]]


def test_a_round_robin(agon):
    report = agon.json("tournament", *SHORT, *LADDER[:3], "--games", 6, "--out", "r")
    logs = logs_of(agon.folder / "r")
    assert report["matches"] == report["planned"] == len(logs) == 18
    assert [(row["agent"], row["rank"]) for row in report["standings"]] == [
        ("a", 1),
        ("b", 2),
        ("c", 3),
    ]

    by_seed = collections.defaultdict(list)
    for match in logs:
        by_seed[match.header["seed"]].append(names(match))
    assert all(first == second[::-1] for first, second in by_seed.values())

    for row in report["standings"]:
        seats = [(match.seats[i], match.seats[1 - i]) for match in logs for i in [0, 1]]
        own = [(seat, other) for seat, other in seats if seat["agent"] == row["agent"]]
        assert row["games"] == len(own) == row["wins"] + row["draws"] + row["losses"]
        assert row["wins"] == sum(seat["rank"] < other["rank"] for seat, other in own)
        assert row["mean_score"] == pytest.approx(sum(seat["score"] for seat, _ in own) / 12)
        assert row["think_ms"] == pytest.approx(sum(seat["think_ms"] for seat, _ in own))
        assert 0 < row["elo_error"] < 2000
    assert agon.json("standings", "r") == report
    agon.run("replay", logs[0].log, "--verify")

    plan = agon.folder / "r/tournament.json"
    seed = json.loads(plan.read_text())["seed"]
    assert re.fullmatch("[0-9a-f]{32}", seed)
    assert plan.stat().st_mode & 0o077 == 0
    assert all(seed not in match.log.read_text() for match in logs)
    with sqlite3.connect(agon.folder / "r/results.sqlite") as index:
        assert index.execute("SELECT count(*) FROM results WHERE agent = 'a'").fetchone() == (12,)


def test_a_gauntlet(agon):
    agon.run("tournament", *SHORT, *LADDER[:4], "--format", "gauntlet", "--games", 2, "--out", "r")
    met = collections.Counter("".join(names(match)) for match in logs_of(agon.folder / "r"))
    assert met == dict.fromkeys(["ab", "ba", "ac", "ca", "ad", "da"], 1)


def test_a_swiss(agon):
    report = agon.json(
        "tournament",
        *SHORT,
        *LADDER,
        "--format",
        "swiss",
        "--rounds",
        3,
        "--games",
        2,
        "--out",
        "r",
    )
    logs = logs_of(agon.folder / "r")
    assert len({tuple(names(match)) for match in logs}) == len(logs) == 12
    assert len({match.header["seed"] for match in logs}) == 6
    rows = {row["agent"]: row for row in report["standings"]}
    assert sorted(row["byes"] for row in rows.values()) == [0, 0, 1, 1, 1]
    for name, row in rows.items():
        assert row["points"] == row["wins"] + row["draws"] / 2 + 2 * row["byes"]
        opponents = [names(match)[1] for match in logs if names(match)[0] == name]
        assert row["buchholz"] == sum(
            rows[each]["points"] for each in opponents + [name] * row["byes"]
        )


def test_a_knockout(agon):
    command = [
        "tournament",
        *SHORT,
        "random",
        "x=greedy",
        "y=greedy",
        "--format",
        "knockout",
        "--out",
        "r",
    ]
    text = agon.run(*command).stdout
    assert re.search(r"round 1 +random +bye", text)
    assert re.search(r"5 : 5 +y +x wins on", text)
    rows = agon.json(*command)["standings"]
    assert [(row["agent"], row["rank"]) for row in rows] == [("x", 1), ("random", 2), ("y", 3)]


def test_bad_submissions_forfeit_and_the_event_goes_on(agon):
    agon.write("bots/broken/agent.toml", 'run = "./bot"\nbuild = "echo no compiler here; false"')
    agon.write("bots/garbled/agent.toml", "run =")
    agon.bot("time.sleep(60)", name="bots/asleep.py")
    command = [
        "tournament",
        *SHORT,
        "greedy",
        *sorted((agon.folder / "bots").iterdir()),
        "--games",
        2,
        "--move-ms",
        100,
        "--out",
        "r",
    ]
    done = agon.run(*command)
    assert "no compiler here" in done.stderr
    assert "Points against each opponent" in done.stdout
    log = re.search(r"asleep +2 +timeout +(\S+)", done.stdout)[1]
    assert "timeout" in agon.run("replay", log, "--verify").stdout
    causes = {row["agent"]: row["forfeit_causes"] for row in agon.json(*command)["standings"]}
    assert causes == {
        "greedy": {},
        "asleep": {"timeout": 2},
        "broken": {"build": 6},
        "garbled": {"build": 6},
    }


def test_a_file_with_globs_and_paths_of_its_own(agon):
    for name in ["ann", "bob"]:
        agon.bot(name=f"ev[e]nt/bots/{name}/main.py")
    settings = """\ufeff# The heats\r
        game = "Elimination"\r
        agents = ["bots/*", "ref=greedy"]  # all of them\r
        games = 4\r
        seed = 7\r
        move-ms = 500\r
        [options]\r
        rounds = 2\r
        size = 6"""
    event = agon.write("ev[e]nt/heats.toml", settings)
    report = agon.json("tournament", event, "--out", "r", "--games", 2, "-o", "size=7")
    assert [row["agent"] for row in report["standings"]] == ["ref", "ann", "bob"]
    header = logs_of(agon.folder / "r")[0].header
    assert (report["matches"], header["limits"]["move_ms"]) == (6, 500)
    assert (header["options"]["size"], header["options"]["rounds"]) == (7, 2)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("gmaes = 4", "line 3: unknown key 'gmaes'; did you mean 'games'"),
        ("games = 'many'", '"games" must be a number'),
        ("move_ms = 0", "move_ms must be from 1"),
        ("format = swiss", "line 3"),
        ("options = 3", "must be a table"),
    ],
)
def test_a_bad_file(agon, line, expected):
    event = agon.write("event.toml", f'game = "elimination"\nagents = ["greedy", "random"]\n{line}')
    assert expected in agon.refuses("tournament", event, "--out", "r")


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("greedy ./missing", "no agent at"),
        ("greedy", "number of agents"),
        ("greedy human", "human cannot enter"),
        ("greedy tcp", "--allow-tcp"),
        ("greedy random --games 3", "must be even"),
        ("greedy random --format swis", "did you mean 'swiss'"),
        ("greedy random --rounds 3", "Swiss"),
        ("greedy random --boards x", "no boards file"),
        ("greedy random --on cloud", "local, slurm"),
    ],
)
def test_what_is_refused_leaves_no_results(agon, arguments, expected):
    assert expected in agon.refuses("tournament", "elimination", *arguments.split(), "--out", "r")
    assert list(agon.folder.iterdir()) == []


def test_a_folder_with_other_things_is_left_alone(agon):
    agon.write("r/thesis.tex", "")
    assert "thesis.tex" in agon.refuses("tournament", *SHORT, "greedy", "random", "--out", "r")
    assert os.listdir(agon.folder / "r") == ["thesis.tex"]
    assert "no tournament.json" in agon.refuses("standings", "r")


def test_a_tcp_agent_plays_if_allowed_and_is_marked(agon):
    judge = agon.start(
        "tournament",
        *SHORT,
        "far=tcp",
        "random",
        "--allow-tcp",
        "--games",
        2,
        "--out",
        "r",
        "--json",
    )
    for line in judge.stderr:
        if invitation := re.search(r"--connect \S+ --token \S+", line):
            subprocess.run([agon.reference("greedy"), *invitation[0].split()], check=True)
    first = json.load(judge.stdout)["standings"][0]
    assert (first["agent"], first["wins"], first["marks"]) == ("far", 2, ["remote"])


def test_names_stay_text_in_csv_and_sql(agon):
    hostile = ['=HYPERLINK("x")', "a,b;=1", "'); DROP TABLE results; --"]
    for number, name in enumerate(hostile):
        agon.bot(name=f"{number}/main.py")
        agon.write(f"{number}/agent.toml", f"run = 'python3 main.py'\nname = {json.dumps(name)}")
    agon.run("tournament", *SHORT, "0", "1", "2", "--games", 2, "--no-sandbox", "--out", "r")
    rows = list(csv.DictReader(io.StringIO(agon.run("standings", "r", "--csv").stdout)))
    assert [row["agent"] for row in rows] == [
        "'" + hostile[0],
        "a,b;'=1",
        "'); DROP TABLE results;' --",
    ]
    assert {(row["rank"], row["draws"], row["marks"]) for row in rows} == {
        ("1", "4", "unsandboxed")
    }
    with sqlite3.connect(agon.folder / "r/results.sqlite") as index:
        assert {name for (name,) in index.execute("SELECT agent FROM results")} == set(hostile)


def test_progress_is_a_bar_on_a_terminal_and_lines_elsewhere(agon):
    command = ["tournament", *SHORT, "greedy", "random", "--out"]
    assert re.fullmatch(
        r"(\d+/10 matches, [^;]+; leading: \w+, \w+\n)+", agon.run(*command, "a").stderr
    )
    ours, theirs = pty.openpty()
    agon.run(*command, "b", stderr=theirs)
    assert re.search(r"█+░+ 1/10 matches, \d+ s left; leading", os.read(ours, 4096).decode())


def test_workers_reach_the_local_standings_without_the_index(agon):
    command = [
        "tournament",
        *SHORT,
        *LADDER,
        "--format",
        "knockout",
        "--games",
        2,
        "--seed",
        3,
        "--out",
    ]
    local = agon.json(*command, "local")
    assert agon.json(*command, "r", "--plan-only")["matches"] == 0
    (agon.folder / "r/results.sqlite").unlink()
    assert "cannot be paired" in agon.refuses("worker", "r", "--round", 2)
    assert "I from 1 to N" in agon.refuses("worker", "r", "--shard", "0/3")
    for number, shard in itertools.product([1, 2, 3], ["1/3", "2/3", "3/3"]):
        agon.run("worker", "r", "--round", number, "--shard", shard)
        if (number, shard) == (2, "1/3"):
            shutil.copytree(agon.folder / "r", agon.folder / "midway")
    assert not (agon.folder / "r/results.sqlite").exists()
    assert timeless(agon.json("standings", "r")) == timeless(local)
    assert "No games link the groups" in agon.run("standings", "midway").stdout


def test_the_sample_of_version_1_opens(agon):
    shutil.copytree(DATA / "results-1", agon.folder / "r")
    rows = agon.json("standings", "r")["standings"]
    assert [(row["agent"], row["points"]) for row in rows] == [
        ("greedy", 4),
        ("sampled:samples=5", 2),
        ("random", 2),
    ]


def test_compare_settles_a_clear_difference_in_tens_of_games(agon):
    command = ["compare", *SHORT, "greedy", "sampled:samples=5", "--seed", 1]
    report = agon.json(*command, "--out", "kept")
    assert (report["decision"], report["losses"]) == ("better", 0)
    assert report["games"] == 2 * sum(report["pentanomial"]) < 50
    assert report["elo"] > report["elo_error"] > 0
    assert report["los"] > 0.99
    assert agon.json(*command, "-j", 1) == agon.json(*command, "-j", 5) == report
    assert len(os.listdir(agon.folder / "kept")) >= report["games"]
    assert "not an empty folder" in agon.refuses(*command, "--out", "kept")
    assert agon.json(*command, "--games", 4)["decision"] == "undecided"


def test_compare_of_an_equal_or_worse_agent(agon):
    same = agon.json("compare", *SHORT, "greedy", "greedy")
    assert (same["decision"], same["elo"], same["los"]) == ("not_better", 0, 0.5)
    text = agon.run("compare", *SHORT, agon.bot("sys.exit('oops')"), "random").stdout
    assert text.startswith("bot is not better than random")
    assert "oops" in text


def test_in_a_solo_game_all_meet_the_same_seeds_and_lower_may_be_better(agon):
    report = agon.json("tournament", "floodit", "random", "greedy", "--games", 8, "--out", "r")
    best, worst = report["standings"]
    assert (best["agent"], best["games"]) == ("greedy", 8)
    assert not {"wins", "draws", "losses", "elo"} & set(best)
    logs = logs_of(agon.folder / "r")
    assert [match.header["seed"] for match in logs[:8]] == [
        match.header["seed"] for match in logs[8:]
    ]
    leads = [
        b.seats[0]["score"] - a.seats[0]["score"] for a, b in zip(logs[:8], logs[8:], strict=True)
    ]
    assert best["lead"] == pytest.approx(best["mean_score"] - worst["mean_score"])
    assert best["lead_error"] == pytest.approx(2.364624 * statistics.stdev(leads) / 8**0.5)


def test_boards_from_a_file(agon):
    boards, optimal = (
        (DATA / f"floodit/12x12-{part}.txt").read_text().split()[:3]
        for part in ["boards", "optimal"]
    )
    command = [
        "tournament",
        "floodit",
        "optimal",
        "--boards",
        agon.write("boards.txt", "\n".join(boards)),
        "--out",
        "r",
    ]
    assert agon.json(*command)["matches"] == 3
    assert [str(match.seats[0]["score"]) for match in logs_of(agon.folder / "r")] == optimal
    assert "only 3" in agon.refuses(*command, "--games", 4)
    agon.write("boards.txt", "\n".join(reversed(boards)))
    assert "boards differ" in agon.refuses(*command)


def test_series_have_defaults_and_warnings_of_their_own(agon):
    agon.run("tournament", "tetris", "random", "--games", 1, "--out", "t")
    assert logs_of(agon.folder / "t")[0].header["options"]["sequence"] == "seeded"
    blackjack = ["tournament", "blackjack", "random", "-o", "hands=5", "--games", 1, "--out"]
    assert "guess" in agon.run(*blackjack, "a", "--seed", 1).stderr
    assert "guess" not in agon.run(*blackjack, "b").stderr


def test_compare_in_a_solo_game(agon):
    assert agon.json("compare", "floodit", "greedy", "random", "--seed", 1)["decision"] == "better"
    assert (
        agon.json("compare", "floodit", "random", "greedy", "--seed", 1)["decision"] == "not_better"
    )
    assert agon.json("compare", "floodit", "greedy", "greedy")["decision"] == "not_better"


def test_messages_go_to_a_file_with_their_time_and_match(agon):
    event = ["tournament", *SHORT, "greedy", "random", "--games", 2, "--out", "r"]
    assert "debug" not in agon.run(*event, "--messages", "run.log").stderr
    text = (agon.folder / "run.log").read_text()
    assert re.search(r"^\S+ \S+ debug: r01-p0000-g0001: starting", text, re.MULTILINE)
    assert "--messages" in agon.refuses(*event, "--messages", "/proc/none/x")
