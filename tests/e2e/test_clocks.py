"""Fair time, with the kernel's CPU counter and without it."""

import os
import signal
import time

import pytest
from harness import Match, wait_for


@pytest.fixture(params=[{}, {"AGON_NO_PERF": "1"}], ids=["counter", "no counter"])
def env(request):
    return request.param


def test_a_busy_host_costs_an_agent_nothing(anyone, env, busy_machine):
    bot = anyone.bot("began = time.monotonic(); spin(80); note = str(time.monotonic() - began)")
    match = anyone.match(bot, bot, "--move-ms", 100, rounds=5, env=env)
    assert match.verdicts == ["ok", "ok"]
    assert max(match.notes()) > 0.11, "the machine was not busy enough to show anything"


def test_a_busy_host_does_not_excuse_thinking_too_long(agon, env, busy_machine):
    assert (
        agon.match(agon.bot("spin(200)"), "random", "--move-ms", 100, env=env).verdicts[0]
        == "timeout"
    )


def test_sleeping_costs_time(agon, env):
    match = agon.match(agon.bot("time.sleep(0.3)"), "random", "--move-ms", 5000, rounds=1, env=env)
    assert match.moves[0]["ms"] > 150


SHORT_LIVED = """
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    for _ in range({batches}):
        for _ in range(4):
            if os.fork() == 0:
                spin(4)
                os._exit(0)
        try:
            os.wait()
        except ChildProcessError:
            pass
"""


def test_work_spread_over_short_lived_children_is_charged(anyone, env):
    timed = (
        "    began = time.monotonic()"
        + SHORT_LIVED.format(batches=25)
        + "    note = str((time.monotonic() - began) * 1000)"
    )
    match = anyone.match(anyone.bot(timed), "random", "--move-ms", 20000, rounds=1, env=env)
    counts = {
        each["name"]: each["works"] for each in anyone.json("doctor", env=env)["protections"]
    }["cpu time"]
    # All 400 ms of their CPU time; or else wall time, with no credit for their crowding each other.
    assert match.moves[0]["ms"] >= (400 if counts else 0.7 * match.notes()[0])


def test_more_cores_cost_time_unless_they_are_granted(agon):
    pair = """
        child = os.fork()
        spin(600)
        if child == 0:
            os._exit(0)
        os.waitpid(child, 0)
    """
    assert agon.match(agon.bot(pair), "random", rounds=1).verdicts[0] == "timeout"
    assert agon.match(agon.bot(pair), "random", "--cores", 2, rounds=1).verdicts[0] == "ok"


def test_a_judge_that_was_stopped_blames_no_one(agon):
    log = agon.folder / "stopped.jsonl"
    judge = agon.start(
        "match",
        "elimination",
        agon.bot("spin(100)"),
        "random",
        "-o",
        "rounds=10",
        "--move-ms",
        300,
        "--log",
        log,
    )
    wait_for(lambda: log.exists() and '"move"' in log.read_text())
    os.kill(judge.pid, signal.SIGSTOP)
    time.sleep(1)
    os.kill(judge.pid, signal.SIGCONT)
    assert judge.wait(60) == 0
    assert Match(log).verdicts == ["ok", "ok"]


def test_an_agent_that_gets_no_core_is_the_hosts_fault(agon, busy_machine):
    starved = agon.bot("""
        if os.path.exists('/proc/self/autogroup'):
            os.system('echo 19 > /proc/self/autogroup')
        os.nice(19)
        spin(190)
    """)
    command = [
        "match",
        "elimination",
        starved,
        "random",
        "--move-ms",
        200,
        "-o",
        "rounds=5",
        "--no-sandbox",
        "--log",
        "x.jsonl",
    ]
    assert "overloaded" in agon.run(*command, status=3).stderr
    assert "forfeit" not in (agon.folder / "x.jsonl").read_text()
