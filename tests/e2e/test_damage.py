"""Results cannot go wrong quietly, whatever happens to the logs and the run."""

import json
import os
import random
import shutil
import time
from collections import Counter

import pytest
from events import TINY, assert_counted, coins, crasher, recorded_pairings, rows_of, seated
from harness import logs_of, wait_for
from test_external import game

# The format, the seats, and the points of a bye.
EVENTS = {
    "round-robin": ("round-robin", 2, 0),
    "gauntlet": ("gauntlet", 2, 0),
    "swiss": ("swiss", 2, 2),
    "knockout": ("knockout", 2, 0),
    "double-knockout": ("double-knockout", 2, 0),
    "swiss of tables": ("swiss", 3, 1.5),
    "knockout of tables": ("knockout", 3, 0),
    "solo": ("round-robin", 1, 0),
}


def damage(folder, luck):
    """Harms one file at random."""
    logs = sorted(log for log in folder.glob("matches/r*.jsonl") if log.is_file())
    records = sorted(folder.glob("rounds/*.json"))
    log, other = luck.choice(logs), luck.choice(logs)
    lines = log.read_bytes().splitlines(keepends=True)
    luck.choice(
        [
            log.unlink,
            lambda: os.truncate(log, luck.randrange(max(1, log.stat().st_size - 2))),
            lambda: log.write_bytes(b"".join([*lines[:1], b"{garbled\n", *lines[2:]])),
            lambda: other.write_bytes(log.read_bytes()),
            lambda: shutil.copy(log, log.with_name(f"copy {luck.random()}.jsonl")),
            lambda: (log.unlink(), log.symlink_to("nowhere")),
            lambda: (folder / "results.sqlite").write_bytes(b"junk"),
            lambda: records and os.truncate(records[0], 20),
        ]
    )()


def assert_pairings_hold(folder, report, seats):
    """Every log is of the agents that were paired, and a Swiss's figures follow from that."""
    rounds = list(recorded_pairings(folder).values())
    for match in logs_of(folder) if rounds else []:
        place = match.header["tournament"]
        assert sorted(seated(match)) == sorted(rounds[place["round"] - 1][place["pairing"]])
    for pairings in rounds:
        assert set(Counter(name for table in pairings for name in table).values()) == {1}
    rows = rows_of(report)
    for name, row in rows.items() if report["format"] == "swiss" else []:
        tables = [table for pairings in rounds for table in pairings if name in table]
        assert row["byes"] == tables.count([name])
        met = sum(rows[other]["points"] for table in tables for other in table if other != name)
        expected = met / (seats - 1) + row["byes"] * row["points"]
        assert row["buchholz"] == pytest.approx(expected, abs=1e-4)
    if "knockout" in report["format"]:
        assert report["standings"][0]["agent"] in rounds[-1][0]


@pytest.mark.parametrize("name", EVENTS)
def test_damaged_and_killed_at_random_it_counts_each_log_once(agon, name):
    form, seats, bye = EVENTS[name]
    luck, folder = random.Random(name), agon.folder / "r"
    arguments = TINY if seats == 2 else [game(agon, toml=f"seats = {seats}")]
    field = coins(agon, "abcdefg"[: 5 if form == "round-robin" else 7])
    command = ["tournament", *arguments, *field, "--format", form, "--games", max(seats, 2)]
    agon.run(*command, "--out", folder, "--plan-only")
    for _ in range(4):
        made = {file: file.read_bytes() for file in folder.glob("rounds/*.json")}
        before = len(list(folder.glob("matches/r*.jsonl")))
        judge = agon.start("resume", folder)
        wait_for(
            lambda judge=judge, before=before: (
                judge.poll() is not None or len(list(folder.glob("matches/r*.jsonl"))) > before + 3
            )
        )
        time.sleep(luck.random() * 0.03)
        judge.kill()
        assert judge.wait() in (0, -9), judge.stderr.read()
        assert all(file.read_bytes() == text for file, text in made.items() if len(text) > 20)
        damage(folder, luck)
        damage(folder, luck)
    agon.run("resume", folder)
    damage(folder, luck)
    report = agon.json(*command, "--out", folder)
    assert report["finished"]
    assert_counted(report, logs_of(folder), bye)
    assert_pairings_hold(folder, report, seats)
    assert agon.json("verify", folder)["verified"]


@pytest.mark.parametrize("version", [1, 2])
def test_a_lost_log_of_round_one_changes_no_later_pairing(agon, version):
    folder = agon.folder / "r"
    command = ["tournament", *TINY, *coins(agon, "abcdefgh"), "--format", "swiss", "--games", 2]
    agon.run(*command, "--rounds", 4, "--out", folder)
    pairings = recorded_pairings(folder)
    if version == 1:
        shutil.rmtree(folder / "rounds")
        plan = json.loads((folder / "tournament.json").read_text())
        (folder / "tournament.json").write_text(json.dumps(plan | {"version": 1}))
    for pairing in range(4):
        os.truncate(folder / f"matches/r01-p000{pairing}-g0000.jsonl", 700)
    assert agon.json("standings", folder)["matches"] == 28
    assert_counted(agon.json("resume", folder), logs_of(folder))
    assert recorded_pairings(folder) == pairings
    assert len(list(folder.glob("damaged/*"))) == 4


@pytest.mark.parametrize("form", ["swiss", "knockout", "round-robin"])
def test_agents_that_never_move_earn_nothing(agon, form):
    agon.write("bots/broken/agent.toml", "run =")
    field = [*(crasher(agon, name) for name in "xyz"), *coins(agon, "abc"), "bots/broken"]
    report = agon.json("tournament", *TINY, *field, "--format", form, "--games", 2, "--out", "r")
    assert_counted(report, logs_of(agon.folder / "r"), bye=2 * (form == "swiss"))
    assert {row["agent"] for row in report["standings"][:3]} == set("abc")
    for row in report["standings"][3:]:
        assert (row["rank"], row["points"], row["draws"], row.get("byes", 0)) == (4, 0, 0, 0)


def test_a_folder_of_version_1_keeps_its_rule_for_double_forfeits(agon):
    field = [crasher(agon, name) for name in "xyz"]
    agon.run("tournament", *TINY, *field, "--format", "swiss", "--games", 2, "--out", "r")
    path = agon.folder / "r/tournament.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | {"version": 1}))
    assert sum(row["points"] for row in agon.json("standings", "r")["standings"]) == 8


def test_one_unplayable_match_stops_nothing_and_says_how_to_go_on(agon):
    folder = game(agon, "assert kind != 'play' or sorted(scores) != [2, 4], 'a bug'")
    field = [agon.bot(f"action = {number}", name=f"b{number}.py") for number in range(4)]
    said = agon.run("tournament", folder, *field, "--games", 2, "--out", "r", status=3).stderr
    for part in [
        "r01-p0002-g0000 (b1, b2)",
        "r/unplayable/r01-p0002-g0000.jsonl",
        "10 of 12 matches",
        "agon amend r void r01-p0002-g0000 --why",
    ]:
        assert part in said
    report = agon.json("standings", "r")
    assert [each["agents"] for each in report["unplayable"]] == [["b1", "b2"], ["b2", "b1"]]
    for each in report["unplayable"]:
        agon.run("amend", "r", "void", each["match"], "--why", "the referee crashed")
    report = agon.json("resume", "r")
    assert (report["finished"], report["planned"], report["unplayable"]) == (True, 10, [])
