"""`agon amend`, in every format, during a run and after it."""

import json
import os
import shutil

import pytest
from events import TINY, assert_counted, coins, logs_without, recorded_pairings, rows_of, seated
from harness import logs_of, wait_for
from test_external import game

FORMATS = ["round-robin", "gauntlet", "swiss", "knockout", "double-knockout"]


def stored_logs(folder):
    return {log.read_bytes() for log in folder.glob("*/r*.jsonl")}


@pytest.mark.parametrize("form", FORMATS)
def test_every_amendment_after_the_run(agon, form):
    folder, bye = agon.folder / "r", 2 * (form == "swiss")
    command = ["tournament", *TINY, *coins(agon, "abcde"), "--format", form, "--games", 2]
    agon.run(*command, "--out", folder)
    first_logs, pairings = stored_logs(folder), recorded_pairings(folder)

    def amend(*words):
        agon.run("amend", folder, *words, "--why", f"because of {words[0]}")
        report = agon.json("resume", folder)
        assert report["finished"]
        return report

    def hashes_of(name):
        agents = [agent for match in logs_of(folder) for agent in match.header["agents"]]
        return {agent["hash"] for agent in agents if agent["name"] == name}

    old = hashes_of("b")
    report = amend("replace", "b", *coins(agon, "z"))
    assert len(hashes_of("b") - old) == len(hashes_of("b")) == 1
    assert "replaced" in rows_of(report)["b"]["marks"]
    assert_counted(report, logs_of(folder), bye)

    before = {log.read_bytes() for log in folder.glob("matches/*")}
    assert_counted(amend("rejudge", "--all"), logs_of(folder), bye)
    assert not before & {log.read_bytes() for log in folder.glob("matches/*")}

    void = logs_of(folder)[0].log
    assert_counted(amend("void", void), logs_of(folder)[1:], bye)
    assert_counted(amend("rejudge", "--match", void.stem), logs_of(folder), bye)

    report = amend("disqualify", "c")
    assert "c" not in rows_of(report)
    assert_counted(report, logs_without(folder, "c"), bye)

    report = amend("withdraw", "d")
    assert "withdrawn" in rows_of(report)["d"]["marks"]
    assert_counted(report, logs_without(folder, "c"), bye)

    assert first_logs <= stored_logs(folder)
    assert pairings.items() <= recorded_pairings(folder).items()
    assert [each["number"] for each in report["amendments"]] == [1, 2, 3, 4, 5, 6]
    assert "Reason: because of disqualify" in agon.run("standings", folder).stdout
    assert agon.json("verify", folder)["verified"]
    assert agon.json(*command, "--out", folder) == report


@pytest.mark.parametrize("form", FORMATS)
@pytest.mark.thorough
def test_a_run_takes_up_a_withdrawal_and_a_new_version(agon, form):
    folder = agon.folder / "r"
    field = coins(agon, "acdef") + coins(agon, "b", pause=1)
    field.insert(1, field.pop())
    judge = agon.start(
        "tournament", *TINY, *field, "--format", form, "--games", 8, "--out", folder, "--json"
    )
    wait_for(lambda: any(folder.glob("matches/*")))
    agon.run("amend", folder, "replace", "c", *coins(agon, "z"), "--from-now", "--why", "a fix")
    agon.run("amend", folder, "withdraw", "b", "--why", "left")
    out, err = judge.communicate(timeout=100)
    assert judge.returncode == 0, err
    report = json.loads(out)
    assert report["finished"]
    assert rows_of(report)["b"]["games"] < 8
    assert_counted(report, logs_of(folder), bye=8 * (form == "swiss"))
    for match in logs_of(folder):
        known = match.header["tournament"].get("amendments", 0)
        assert known < 2 or "b" not in seated(match)
        if "c" in seated(match):
            assert ("idea of z" in match.log.read_text()) == (known > 0)
    assert agon.json("verify", folder)["verified"]


def test_a_changed_game_is_marked_until_it_is_rejudged(agon):
    folder = game(agon)
    field = [agon.bot(f"action = {number}", name=f"b{number}.py") for number in (1, 2)]
    agon.run("tournament", folder, *field, "--games", 2, "--out", "r")
    game(agon, "answer['scores'] = [10 * score for score in scores]")
    assert "--accept-changed-game" in agon.refuses("resume", "r", "--game", folder)
    assert "rejudge --all" in agon.run("resume", "r", "--accept-changed-game").stdout
    row = agon.json("standings", "r")["standings"][0]
    assert (row["mean_score"], row["marks"]) == (4, ["changed-game"])
    assert agon.json("verify", "r")["verified"]
    agon.run("amend", "r", "rejudge", "--all", "--why", "new scoring")
    agon.run("worker", "r")
    row = agon.json("standings", "r")["standings"][0]
    assert (row["mean_score"], row["marks"]) == (40, [])


def test_a_mistaken_amendment_changes_nothing(agon):
    agon.write("broken/agent.toml", 'run = "./bot"\nbuild = "echo no good; false"')
    agon.run("tournament", *TINY, *coins(agon, ["ann", "bob", "cy"]), "--games", 2, "--out", "r")
    agon.run("amend", "r", "withdraw", "cy", "--why", "left \x1b[31m")
    for words, expected in {
        "withdraw anne --why x": "did you mean 'ann'",
        "withdraw ann": "--why",
        "withdraw cy --why x": "has withdrawn already",
        "retire ann --why x": "Choices: withdraw",
        "replace ann --why x": "replace NAME AGENT",
        "replace ann broken --why x": "no good",
        "void r09-p0000-g0000 --why x": "no match",
        "rejudge --why x": "--all",
        "rejudge --all --agent ann --why x": "--all",
        "rejudge --match r01-p0001-g0000 --why x": "plays no more",
    }.items():
        assert expected in agon.refuses("amend", "r", *words.split())
    assert os.listdir(agon.folder / "r/amendments") == ["0001.json"]
    assert "\x1b" not in agon.run("standings", "r").stdout
    agon.run("amend", "r", "disqualify", "cy", "--why", "copied")
    shutil.move(agon.folder / "r/amendments/0001.json", agon.folder)
    assert "0001.json" in agon.refuses("standings", "r")


def test_no_new_code_plays_a_seed_that_it_may_know(agon):
    command = ["tournament", "floodit", "greedy", "random", "-o", "size=4", "--games", 2]
    command += ["--out", "r"]
    replace = ["amend", "r", "replace", "random", "sampled", "--why", "a new version"]
    agon.run(*command)
    agon.run("site", "r", "--out", "site")
    for newcomer in ([*command, "optimal"], replace):
        assert "--accept-known-seeds" in agon.refuses(*newcomer)
    agon.run(*command, "optimal", "--accept-known-seeds")
    agon.run("publish", "r", "--out", "copy")
    for newcomer in ([*command, "optimal", "sampled"], replace):
        assert "seed is published" in agon.refuses(*newcomer, "--accept-known-seeds")


def test_a_copy_of_an_event_with_limits_for_one_agent_verifies(agon):
    limit = ["--agent-limit", "greedy:move_ms=777"]
    agon.run("tournament", *TINY, "greedy", "random", *limit, "--games", 2, "--out", "r")
    agon.run("publish", "r", "--out", "copy")
    assert agon.json("verify", "copy")["replayed"] == 2
