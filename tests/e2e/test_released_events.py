"""The events that released versions stored still open, go on, and give the same data."""

import csv
import gzip
import io
import json
import shutil

import numpy as np
import pytest
from contests import Client, Contest
from harness import wait_for
from released import VARYING, assert_kept, each_entry, each_release_with, printed_by

# Sentences may change between releases. Their fields must stay.
PROSE = {"text", "notes", "summary", "ranked_by", "log"}


def unpack_events(agon, release):
    shutil.copytree(release, agon.folder, dirs_exist_ok=True)
    for packed in agon.folder.glob("events/*.gz"):
        packed.with_suffix("").write_bytes(gzip.decompress(packed.read_bytes()))
    agon.env["AGON_CACHE"] = str(agon.folder / ".cache")


def serve_sample(agon, release):
    unpack_events(agon, release)
    sample = json.loads((release / "contest.json").read_text())
    cup = Contest.at(agon, agon.folder / "events/contest", sample["tokens"]["organiser"])
    return cup.serve("-j", 1), sample


@each_entry("events.json")
def test_a_command_prints_the_same_data(agon, release, name, entry):
    unpack_events(agon, release)
    printed = json.loads(printed_by(agon, entry["command"] + " --json"))
    assert_kept(entry["printed"], printed, VARYING | PROSE)


@each_release_with("events.json")
def test_half_finished_self_play_ends_with_the_same_arrays(agon, release):
    unpack_events(agon, release)
    agon.run("resume", "events/selfplay")
    shards = sorted(release.glob("events/whole-selfplay/*.npz"))
    assert len(shards) == 3
    for shard in shards:
        with np.load(shard) as old, np.load(agon.folder / "events/selfplay" / shard.name) as new:
            for key in old:
                np.testing.assert_array_equal(old[key], new[key], key)


@each_release_with("events.json")
def test_a_league_goes_on(agon, release):
    unpack_events(agon, release)
    before = agon.json("standings", "events/league")["matches"]
    agon.run("league", "add", "events/league", "three=inputs/agents/dice.sh:stride=3")
    assert agon.json("league", "run", "events/league", "--games", 4)["matches"] == before + 4
    assert agon.json("verify", "events/league")["replayed"] == before + 4


@each_release_with("contest.json")
@pytest.mark.parametrize("role", ["visitor", "ants", "organiser"])
def test_a_contest_gives_each_role_the_same_data(agon, release, role):
    cup, sample = serve_sample(agon, release)
    for path, old in sample["answers"][role].items():
        new = Client(cup, sample["tokens"][role]).get(path)
        if path.endswith(".csv"):
            old, new = (list(csv.DictReader(io.StringIO(text))) for text in (old, new.decode()))
        elif path.startswith("finals/"):
            old, new = json.loads(old), json.loads(new)
        assert_kept(old, new, VARYING | PROSE, ["languages"], where=path)


@each_release_with("contest.json")
def test_a_contest_knows_its_people_and_plays_what_was_queued(agon, release):
    cup, sample = serve_sample(agon, release)
    for login, password in sample["passwords"].items():
        client = Client(cup)
        client.post("sign-in", login=login, password=password)
        assert client.get("api/me")["login"] == login
    ants = Client(cup, sample["tokens"]["ants"])
    assert ants.ask("GET", "api/submissions/1/source")[1].startswith(b"#!/bin/sh")
    cup.set(paused=False)
    wait_for(lambda: (ants.get("api/me")["team"]["comparisons"][0]["result"] or {}).get("games"))
    cup.pause()
    assert agon.json("verify", cup.folder)["verified"]
