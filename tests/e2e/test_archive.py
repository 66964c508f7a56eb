"""A results folder is a complete archive: resuming it alone, verifying it, and publishing it."""

import hashlib
import json
import shutil

from events import TINY, coins, crasher, rows_of
from harness import DATA, logs_of, timeless
from released import each_entry, unpack
from test_external import game


def test_a_moved_folder_needs_neither_the_cache_nor_the_originals(agon):
    agon.bot("action = int(open('data/number').read())", name="in/folder/main.py")
    agon.write("in/folder/data/number", "3")
    agon.bot("action = 2", name="in/zipped/main.py")
    zipped = shutil.make_archive(agon.folder / "in/zipped", "zip", agon.folder / "in", "zipped")
    field = ["in/folder", zipped, agon.bot("action = 1", name="in/file.py")]
    command = ["tournament", game(agon, name="in/adder"), *field, "--games", 2, "--out", "r"]
    promised = agon.json(*command, "--plan-only")["seed_hash"]
    shutil.rmtree(agon.folder / "in")
    (agon.folder / "r").rename(agon.folder / "moved")
    report = agon.json("resume", "moved", env={"AGON_CACHE": "cache 1"})
    assert [row["mean_score"] for row in report["standings"]] == [6, 4, 2]
    assert (report["seed_hash"], report["seed"]) == (promised, None)
    assert agon.json("verify", "moved", env={"AGON_CACHE": "cache 2"})["replayed"] == 6
    log = logs_of(agon.folder / "moved")[0].log
    assert agon.run("replay", log, "--verify", env={"AGON_CACHE": "cache 3"}).stderr == ""
    assert (agon.folder / "moved/agents").stat().st_mode & 0o077 == 0


def test_a_reference_agent_and_its_file_are_kept(agon):
    agon.run("train", "blackjack", "mc-es", "--episodes", 200, "--out", "learnt")
    command = ["tournament", "blackjack", "policy:file=learnt/policy.json", "-o", "hands=5"]
    agon.run(*command, "--games", 2, "--out", "r", "--plan-only")
    shutil.rmtree(agon.folder / "learnt")
    row = agon.json("resume", "r")["standings"][0]
    assert (row["games"], row["forfeits"]) == (2, 0)
    assert {path.name for path in agon.folder.glob("r/agents/*/*")} == {"policy", "policy.json"}


def edit(path, change):
    records = [json.loads(line) for line in path.read_text().splitlines()]
    change(records)
    path.write_text("".join(json.dumps(record) + "\n" for record in records))


def test_verify_finds_each_kind_of_change(agon):
    command = ["tournament", *TINY, *coins(agon, "abcd"), "--format", "swiss", "--games", 2]
    agon.run(*command, "--out", "original")
    agon.run("amend", "original", "withdraw", "d", "--why", "left")
    folder = agon.folder / "r"
    log = folder / "matches/r01-p0000-g0000.jsonl"

    def edit_json(name, change):
        value = json.loads((folder / name).read_text())
        change(value)
        (folder / name).write_text(json.dumps(value))

    for harm, expected in [
        (lambda: edit(log, lambda all: all[-1]["seats"][0].update(score=999)), "999"),
        (lambda: edit(log, lambda all: all[0]["agents"][0].update(hash="0")), "not the one"),
        (lambda: edit(log, lambda all: all[0]["limits"].update(move_ms=1)), "limits"),
        (lambda: edit_json("tournament.json", lambda plan: plan.update(seed="x")), "seed"),
        (log.unlink, "standings.json has"),
        (lambda: log.write_text("junk"), "not a match log"),
        (lambda: edit_json("standings.json", lambda all: all["standings"].reverse()), "row 1"),
        (lambda: next(folder.glob("agents/*/a.sh")).write_text("x"), "files of a"),
        ((folder / "amendments/0001.json").unlink, "an amendment"),
        (lambda: edit_json("rounds/0001.json", lambda all: all["pairings"].reverse()), "round 1"),
    ]:
        shutil.copytree(agon.folder / "original", folder)
        harm()
        assert expected in agon.run("verify", folder, status=1).stdout
        shutil.rmtree(folder)
    assert agon.run("verify", "original").stdout.startswith("Verified: 12 logs")


def test_the_public_copy_has_the_seed_and_no_secrets(agon):
    agon.write("bots/broken/agent.toml", 'run = "x"\nbuild = "echo secret of broken; false"')
    field = [*coins(agon, "ab"), crasher(agon, "c"), "bots/broken"]
    command = ["tournament", *TINY, *field, "--format", "knockout", "--games", 2, "--out", "r"]
    agon.run(*command, "--plan-only")
    assert "not finished" in agon.refuses("publish", "r", "--out", "public")
    promised = agon.run(*command).stdout.splitlines()[0].split()[-1]
    agon.run("amend", "r", "replace", "a", *coins(agon, "z"), "--why", "a fix")
    private = agon.json("resume", "r")
    agon.run("publish", "r", "--out", "public")
    assert "new or empty" in agon.refuses("publish", "r", "--out", "public")
    files = [path for path in (agon.folder / "public").rglob("*") if path.is_file()]
    for text in map(bytes.decode, (path.read_bytes() for path in files)):
        assert not any(word in text for word in ["secret of", "idea of", "RANDOM", "bots/"])
    public = agon.json("standings", "public")
    assert public == private | {"seed": public["seed"]} == agon.json("standings", "r")
    assert hashlib.sha256(public["seed"].encode()).hexdigest() == promised
    assert agon.json("verify", "public")["verified"]
    assert "copy for the public" in agon.refuses("resume", "public")


@each_entry("tournaments.json")
def test_a_folder_of_version_1_verifies_and_becomes_an_archive(agon, release, name, entry):
    unpack(agon, release, f"{entry} tournaments/{name}")
    folder = agon.folder / "tournaments" / name
    plan = folder / "tournament.json"
    plan.write_text(plan.read_text().replace("/tmp/sample", str(agon.folder)))
    before = timeless(agon.json("standings", folder))
    logs_of(folder)[0].log.unlink()
    resume = ["resume", folder, "--no-sandbox", "--trust"]
    assert timeless(agon.json(*resume)) == before
    shutil.rmtree(agon.folder / "inputs")
    logs_of(folder)[-1].log.unlink()
    assert timeless(agon.json(*resume, env={"AGON_CACHE": "other"})) == before
    assert agon.json("verify", folder)["verified"]


def test_reference_agents_of_version_1_play_on_after_an_upgrade(agon):
    shutil.copytree(DATA / "results-1", agon.folder / "r")
    logs_of(agon.folder / "r")[0].log.unlink()
    report = agon.json("resume", "r")
    assert report["finished"]
    assert {each["kind"] for each in report["amendments"]} == {"upgrade"}
    assert agon.json("verify", "r")["verified"]


def test_the_sample_of_version_2_opens(agon):
    """It has two stages, recorded rounds, kept agents and amendments."""
    shutil.copytree(DATA / "results-2", agon.folder / "r")
    stored = json.loads((agon.folder / "r/2-final/standings.json").read_text())
    assert agon.json("verify", "r")["notes"] == []
    logs_of(agon.folder / "r/2-final")[0].log.unlink()
    report = agon.json("resume", "r")
    assert [*rows_of(report)] == [*rows_of(stored)]
    assert [each["kind"] for each in report["amendments"]] == ["replace", "void"]
