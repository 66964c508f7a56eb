"""The files that released versions wrote still open, resume, and mean the same."""

import json
import os
import re
import shlex
import sqlite3
from contextlib import closing

import pytest
from released import (
    HOME,
    VARYING,
    assert_kept,
    each_entry,
    each_release,
    printed_by,
    records,
    unpack,
    without_saiblo_times,
)

INDEX_COLUMNS = "file, seat, round, pairing, game, agent, score, rank, verdict, think_ms"


def read_log(path, home=HOME):
    """A log's records, less what differs between two runs of one match.

    That is the times and the path in messages to a Saiblo logic, and the moments at which an
    agent's output was read. So each seat's output is joined, and comes before the result.
    """
    data = without_saiblo_times(path.read_bytes().replace(os.fsencode(home), HOME.encode()))
    *body, result = records(re.sub(rb'(\\"replay\\":\\")[^\\]+', rb"\1", data))
    outputs = {}
    for record in body:
        if record["type"] == "output":
            joined = outputs.setdefault(record["seat"], record | {"turn": 0, "text": ""})
            joined["text"] += record["text"]
    others = [record for record in body if record["type"] != "output"]
    return [*others, *(outputs[seat] for seat in sorted(outputs)), result]


def assert_same_logs(agon, old, new):
    names = sorted(path.name for path in old.glob("*.jsonl"))
    assert names
    assert sorted(path.name for path in new.glob("*.jsonl")) == names
    for name in names:
        assert_kept(read_log(old / name), read_log(new / name, agon.folder), VARYING, where=name)


def stamps(paths):
    """What shows that a file was written again, even with the same bytes."""
    return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in paths}


def printed(release, name):
    return json.loads((release / f"printed/{name}.txt").read_bytes())


def query(index, columns):
    with closing(sqlite3.connect(f"{index.as_uri()}?immutable=1", uri=True)) as database:
        return database.execute(f"SELECT {columns} FROM results ORDER BY file, seat").fetchall()


@each_entry("logs.json")
def test_a_match_is_logged_as_it_was(agon, release, name, entry):
    unpack(agon, release, entry)
    printed_by(agon, f"{entry} --log new.jsonl")
    old, new = (
        read_log(release / f"logs/{name}.jsonl"),
        read_log(agon.folder / "new.jsonl", agon.folder),
    )
    # A reference agent's hash is that of its binary. Resuming checks the hashes of scripts.
    assert_kept(old, new, VARYING | {"hash"})


@each_entry("tournaments.json")
def test_a_tournament_plays_only_the_match_that_it_lacks(agon, release, name, entry):
    unpack(agon, release, f"{entry} tournaments/{name}")
    old, new = release / "tournaments" / name, agon.folder / "tournaments" / name
    *others, last = sorted(new.glob("matches/*.jsonl"))
    last.unlink()
    before = stamps(others)
    report = json.loads(printed_by(agon, f"tournament {entry} --out tournaments/{name} --json"))
    assert_kept(printed(release, f"standings-{name}-json"), report, VARYING)
    assert stamps(others) == before
    assert_same_logs(agon, old / "matches", new / "matches")
    plan = (new / "tournament.json").read_text().replace(str(agon.folder), HOME)
    plans = [(old / "tournament.json").read_text(), plan]
    assert_kept(*(dict(sorted(json.loads(text).items())) for text in plans))


@each_entry("tournaments.json")
@pytest.mark.parametrize("index", ["current", "missing"])
def test_the_index_gives_the_same_standings_and_rows(agon, release, name, entry, index):
    unpack(agon, release, f"tournaments/{name}")
    old, new = (home / "tournaments" / name / "results.sqlite" for home in (release, agon.folder))
    if index == "missing":
        new.unlink()
    else:
        # Git keeps no times, and the index is trusted only for logs that still have theirs.
        for file, modified in query(old, "file, file_modified_ns"):
            os.utime(new.parent / "matches" / file, ns=(modified, modified))
    report = agon.json("standings", new.parent)
    assert_kept(printed(release, f"standings-{name}-json"), report)
    assert query(new, INDEX_COLUMNS) == query(old, INDEX_COLUMNS) != []


@each_entry("compared.json")
def test_the_logs_of_a_comparison(agon, release, name, entry):
    unpack(agon, release, entry)
    printed_by(agon, f"{entry} --out new")
    assert_same_logs(agon, release / name, agon.folder / "new")
    for log in (release / name).iterdir():
        assert_kept(read_log(log)[-1], agon.json("replay", log, "--verify"))


def resume(agon, release, name):
    """Resumes a killed run, and checks that it prints what the unbroken run did. Gives stderr."""
    command = json.loads((release / "killed.json").read_text())[name]
    done = agon.run(*shlex.split(command), "--out", f"killed/{name}", "--json")
    assert_kept(printed(release, f"unbroken-{name}"), json.loads(done.stdout), VARYING)
    return done.stderr


@each_release
def test_a_half_finished_swiss_ends_as_the_unbroken_one(agon, release):
    unpack(agon, release, "inputs/ killed/swiss")
    matches, unbroken = agon.folder / "killed/swiss/matches", release / "tournaments/swiss/matches"
    before = stamps(matches.iterdir())
    assert 0 < len(before) < len(list(unbroken.iterdir()))
    resume(agon, release, "swiss")
    assert stamps(before) == before
    assert_same_logs(agon, unbroken, matches)


@each_release
@pytest.mark.parametrize("method", ["spsa", "cma-es"])
def test_a_half_finished_tuning_ends_as_the_unbroken_one(agon, release, method):
    unpack(agon, release, f"inputs/ killed/{method}")
    run, unbroken = agon.folder / "killed" / method, release / "unbroken" / method
    before, whole = ((path / "tuning.jsonl").read_bytes() for path in (run, unbroken))
    assert 1 < before.count(b"\n") < whole.count(b"\n")
    resume(agon, release, method)
    after = (run / "tuning.jsonl").read_bytes()
    assert after.startswith(before)
    assert_kept(records(whole), records(after), VARYING)
    assert (run / "history.csv").read_text() == (unbroken / "history.csv").read_text()
    assert_kept(*(json.loads((path / "result.json").read_text()) for path in (unbroken, run)))


@each_release
@pytest.mark.parametrize(
    ("method", "file"), [("genetic", "weights.json"), ("segmented", "schedule.json")]
)
def test_a_half_finished_training_ends_as_the_unbroken_one(agon, release, method, file):
    unpack(agon, release, f"killed/{method}")
    run, unbroken = agon.folder / "killed" / method, release / "unbroken" / method
    assert (run / "checkpoint.json").read_text() != (unbroken / "checkpoint.json").read_text()
    assert "resuming" in resume(agon, release, method)
    for name in (file, "checkpoint.json"):
        assert_kept(*(json.loads((path / name).read_text()) for path in (unbroken, run)))
