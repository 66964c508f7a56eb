"""agon check and agon debug."""

import json
import subprocess

import pytest
from harness import PYTHON


def test_check_passes_a_good_agent_in_both_seats(agon):
    report = agon.json("check", "elimination", agon.bot())
    assert [(seat["seat"], seat["verdict"]) for seat in report["seats"]] == [(0, "ok"), (1, "ok")]
    assert "follows the protocol" in agon.run("check", "elimination", "greedy").stdout
    assert not (agon.folder / "agon-logs").exists()


@pytest.mark.parametrize("flushes", [0, 1], ids=["ready", "a move"])
def test_check_recognises_a_missing_flush(agon, flushes):
    bot = agon.bot(
        setup="said = []\ndef say(message):\n"
        f"    print(json.dumps(message), flush=len(said) < {flushes})\n    said.append(1)"
    )
    told = agon.run(
        "check", "elimination", bot, "--start-ms", 2000, "--move-ms", 200, status=1
    ).stdout
    assert "stuck in a buffer" in told


@pytest.mark.parametrize(
    ("turn", "expected"),
    [
        ("spin(5000)", "think less"),
        ("if start['seat'] == 1: raise KeyError('second')", "KeyError: 'second'"),
        ("print({'debug': 1})", "JSON library"),
        ("action = -1", "0 to 159999"),
        ("print('{\"turn\":0,\"action\":0}', end='', flush=True); continue", "without its newline"),
    ],
)
def test_check_explains_other_faults(agon, turn, expected):
    told = agon.run("check", "elimination", agon.bot(turn), "--move-ms", 300, status=1).stdout
    assert expected in told
    assert "stuck in a buffer" not in told


def test_the_log_alone_reproduces_a_failure_on_turn_37(agon):
    bot = agon.bot("assert turn != 37, 'the bug'")
    match = agon.match("random", bot, rounds=50)
    again = agon.run("debug", match.log, "--turn", 37, bot, "--json")
    assert json.loads(again.stdout)["answer"]["verdict"] == "crash"
    assert "AssertionError: the bug" in again.stderr

    agon.run("debug", match.log, "--turn", 37, "--input", "turn.txt")
    with open(agon.folder / "turn.txt") as recorded:
        alone = subprocess.run([PYTHON, bot], stdin=recorded, capture_output=True, text=True)
    assert "AssertionError: the bug" in alone.stderr
    assert "--force" in agon.refuses("debug", match.log, "--turn", 37, "--input", "turn.txt")


def test_debug_sends_the_very_bytes_that_the_seat_saw(agon):
    recorder = agon.bot("sys.stderr.write(line); spin(30)")
    match = agon.match("random", recorder, "--move-ms", 10, "--bank-ms", 5000)
    agon.run("debug", match.log, "--turn", 5, "--earlier", "--input", "all.txt")
    assert (agon.folder / "all.txt").read_text().split("\n", 1)[1] == match.output(1)


def test_debug_compares_answers_and_can_play_the_earlier_turns_first(agon):
    counter = agon.bot("count += 1; action = count", setup="count = 0")
    match = agon.match(counter, "sampled", rounds=5)
    alone = agon.json("debug", match.log, "--turn", 8, counter)
    assert (alone["logged"]["action"], alone["answer"]["action"], alone["same"]) == (5, 1, False)
    assert agon.json("debug", match.log, "--turn", 8, counter, "--earlier")["same"]
    assert "The same" in agon.run("debug", match.log, "--turn", 7, "sampled").stdout
    assert "0 to 9" in agon.refuses("debug", match.log, "--turn", 10, counter)


def test_debug_of_a_failure_at_start_up(agon):
    broken = agon.bot(setup="sys.exit(4)")
    report = agon.json("debug", agon.match("random", broken).log, "--turn", -1, broken)
    assert (report["seat"], report["answer"]["detail"]) == (1, "exited with status 4")


def test_debug_settles_a_disputed_turn_in_the_sandbox_and_on_the_clock(agon):
    secret = agon.write("secret.txt", "")
    slow = agon.bot(f"note = str(os.path.exists('{secret}')); spin(1500 if turn == 2 else 0)")
    match = agon.match(slow, "random", "--move-ms", 500, "--bank-ms", 0)
    judged = ["debug", match.log, slow, "--sandbox", "--clock"]
    report = agon.json(*judged, "--turn", 2, "--earlier")
    assert (report["answer"]["verdict"], report["same"]) == ("timeout", True)
    assert (report["sandboxed"], report["clocked"], report["limit_ms"]) == (True, True, 500)
    assert report["ms"] >= 500
    assert "Verdict: ok, with a limit of 500.0 ms, in the" in agon.run(*judged, "--turn", 0).stdout
    assert agon.json(*judged, "--turn", 0)["answer"]["note"] == "False"
    unconfined = agon.json("debug", match.log, slow, "--turn", 2, "--no-sandbox")
    assert unconfined["answer"]["note"] == "True"


def test_debug_says_that_it_is_waiting_for_an_agent_that_hangs(agon):
    match = agon.match("random", "random")
    judge = agon.start("debug", match.log, "--turn", 1, agon.bot("time.sleep(60)"))
    assert "Still waiting for bot to answer turn 1" in judge.stderr.readline()
