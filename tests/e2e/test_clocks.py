"""Fair time, with the kernel's CPU counter and without it."""

import os
import signal
import time

import pytest
from harness import Match, needs_sdk, wait_for


@pytest.fixture(params=[{}, {"AGON_NO_PERF": "1"}], ids=["counter", "no counter"])
def env(request):
    return request.param


@pytest.mark.thorough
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


@pytest.mark.thorough
def test_sleeping_in_short_lived_threads_costs_time(agon, env):
    """Twelve threads end together, and their doubtful waits must not be credited twelve times."""
    naps = """
        for _ in range(50):
            threads = [threading.Thread(target=time.sleep, args=(0.04,)) for _ in range(12)]
            [thread.start() for thread in threads]
            [thread.join() for thread in threads]
    """
    bot = agon.bot(naps, setup="import threading")

    def charged_ms():
        return agon.match(bot, "random", "--move-ms", 60000, rounds=1, env=env).moves[0]["ms"]

    # While another test keeps the cores busy, the threads really do wait, and that is credited.
    assert wait_for(lambda: charged_ms() > 500, 240)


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


THREAD_EACH_TURN = """
    import threading
    began = time.monotonic()
    thinker = threading.Thread(target=spin, args=[{}])
    thinker.start()
    thinker.join()
    note = str((time.monotonic() - began) * 1000)
"""
NO_COUNTER = {"AGON_NO_PERF": "1"}


@pytest.mark.thorough
def test_a_thread_each_turn_costs_nothing_on_a_busy_host(anyone, env, busy_machine):
    bot = anyone.bot(THREAD_EACH_TURN.format(60))
    match = anyone.match(bot, bot, "--move-ms", 100, rounds=4, env=env)
    assert match.verdicts == ["ok", "ok"]
    assert max(match.notes()) > 110, "the machine was not busy enough to show anything"
    late = anyone.bot(THREAD_EACH_TURN.format(200))
    assert anyone.match(late, "random", "--move-ms", 100, env=env).verdicts[0] == "timeout"


@pytest.mark.long
def test_no_false_timeout_in_5000_moves_without_the_counter(agon, busy_machine):
    bot = agon.bot(THREAD_EACH_TURN.format(8))
    flags = ["elimination", bot, bot, "--move-ms", 10, "-o", "rounds=2500", "--log", "m.jsonl"]
    assert agon.run("match", *flags, env=NO_COUNTER, timeout=900).stderr == ""
    match = Match(agon.folder / "m.jsonl")
    assert (match.verdicts, len(match.moves)) == (["ok", "ok"], 5000)
    late_by_wall = sum(ms > 20 for ms in match.notes(0) + match.notes(1))
    print(f"{late_by_wall} late by the wall clock; most charged", max(m["ms"] for m in match.moves))
    assert late_by_wall > 500, "the machine was not busy enough to show anything"


def test_the_log_says_how_time_was_measured(agon):
    agents = agon.match("random", "random", env=NO_COUNTER).header["agents"]
    assert [each["timing"] for each in agents] == ["process clocks"] * 2


def test_where_the_judge_cannot_tell_it_plays_again_and_blames_no_one(agon, busy_machine):
    bot = agon.bot("if os.fork() == 0:\n    spin(70)\n    os._exit(0)\nos.wait()")
    flags = ["elimination", bot, "random", "--move-ms", 100, "--log", "m.jsonl"]
    errors = agon.run("match", *flags, env=NO_COUNTER, status=3).stderr
    assert errors.count("playing it again") == 2
    assert "cannot tell whether the agent in seat 0 was late" in errors
    assert "forfeit" not in (agon.folder / "m.jsonl").read_text()


@needs_sdk
@pytest.mark.parametrize("language", ["cpp", "python"])
def test_the_sdks_deadline_follows_the_charged_time(agon, language, request):
    python = """import agon
def ai(env, turn):
    while not turn.expired():
        pass
    return 0
agon.Controller().run(ai)
"""
    bot = "search" if language == "cpp" else agon.write("bot.py", python)
    request.getfixturevalue("busy_machine")
    match = agon.match(bot, "random", "--move-ms", 200, env=NO_COUNTER, rounds=5)
    assert match.verdicts == ["ok", "ok"]
    # By the wall clock, it would get a third of its time.
    assert sum(move["ms"] for move in match.moves[:4:2]) > 2 * 130


def test_a_node_budget_repeats_exactly_with_no_clock(agon):
    def played(*flags):
        match = agon.match("search:nodes=300", "random", "--seed", 1, *flags, rounds=2)
        return match, [(move["action"], move["note"]) for move in match.moves[::2]]

    hurried, moves = played("--no-clock", "--move-ms", 1)
    assert moves == played("--move-ms", 60000)[1]
    assert agon.json("debug", hurried.log, "--turn", 2, "search:nodes=300")["same"]
