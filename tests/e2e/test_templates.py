"""Each match gets a fork of a template. Nothing passes between matches, or back to the template."""

import json
import os
import signal
import sys

import pytest
from harness import ROOT, logs_of, processes_with, wait_for

sys.path.insert(0, str(ROOT / "tests/bench"))

# It reports what it finds, and then leaves a trace in every place that it can think of.
SNOOP = """
import random, socket
import numpy

def read(path):
    with open(path) as file: return file.read()

FOLDERS = ["/tmp", "/dev/shm", "/agent", "/dev/pts", "/dev", "/", "/agon", "/agon/original/agent"]
lines = read("/proc/self/status").splitlines()
status = dict(line.split(":\\t") for line in lines if ":\\t" in line)
escape = "unshare -U true || unshare -m true || umount /proc"
found = {
    "files": [each for each in FOLDERS if os.path.exists(each + "/trace")],
    "times": [each for each in FOLDERS + ["/dev/pts/ptmx"] if os.stat(each).st_mtime == 7],
    "memory": [hasattr(numpy, "trace_left"), "TRACE" in os.environ],
    "packets": read("/proc/net/dev").split("lo:")[1].split()[1],
    "processes": sorted(filter(str.isdigit, os.listdir("/proc"))),
    "descriptors": sorted(os.listdir("/proc/self/fd")),
    "capabilities": {int(status[f"Cap{it}"], 16) for it in "Inh Prm Eff Bnd Amb".split()} == {0},
    "may_unshare": subprocess.run(escape, shell=True).returncode == 0,
    "may_read_init": os.access("/proc/1/mem", os.R_OK),
}
chance = [random.random(), numpy.random.random()]
for folder in FOLDERS:
    subprocess.run(["sh", "-c", f"touch {folder}/trace; touch -d @7 {folder} /dev/pts/ptmx"])
numpy.trace_left = os.environ["TRACE"] = "yes"
socket.socket(type=socket.SOCK_DGRAM).sendto(b"trace", ("127.0.0.1", 9))
subprocess.Popen(["setsid", "sleep", "60"], stdout=subprocess.DEVNULL)
"""
CLEAN = {
    "files": [],
    "times": [],
    "memory": [False, False],
    "packets": "0",
    "processes": ["1", "2"],
    "descriptors": ["0", "1", "2", "3"],
    "capabilities": True,
    "may_unshare": False,
    "may_read_init": False,
}
SERIES = ["-o", "rounds=1", "--games", 4, "-j", 1, "--out", "r", "-v"]


def own_notes(agon):
    return [
        match.notes(seat)[0]
        for match in logs_of(agon.folder / "r")
        for seat in (0, 1)
        if match.seats[seat]["agent"] == "bot"
    ]


@pytest.mark.parametrize("forks", [True, False], ids=["forked", "started-anew"])
def test_no_state_passes_from_one_match_to_the_next(anyone, forks):
    bot = anyone.bot("note = json.dumps([found, chance])", SNOOP)
    env = {} if forks else {"AGON_NO_TEMPLATES": "1"}
    printed = anyone.run("tournament", "elimination", bot, "random", *SERIES, env=env).stderr
    assert printed.count("starting a template") == 2 * forks
    notes = own_notes(anyone)
    assert [found for found, _ in notes] == [CLEAN] * 4
    assert len({number for _, chance in notes for number in chance}) == 8


def test_a_fork_runs_as_a_fresh_python_would(agon):
    agon.write("bot/helper.py", "import numpy")
    setup = """
        import atexit, helper, threading
        atexit.register(print, "at exit", file=sys.stderr)
        threading.Timer(0.05, lambda: print("a thread ends", file=sys.stderr)).start()
        seen = [__name__, __file__, sys.argv, sys.path, sys.stdin.seekable()]
        seen += [sys.stdout.encoding, dict(os.environ)]
    """
    agon.bot("note = json.dumps(0); print(seen, file=sys.stderr)", setup, "bot/main.py")
    forked, anew = (
        agon.match("./bot:x=1", "random", rounds=1, env=env).output()
        for env in ({}, {"AGON_NO_TEMPLATES": "1"})
    )
    assert forked == anew
    assert forked.endswith("at exit\n")


def test_an_agents_own_module_is_not_replaced_by_a_loaded_one(agon):
    agon.write("bot/numpy.py", "OWN = True")
    agon.bot("note = json.dumps(numpy.OWN)", "import numpy", "bot/main.py")
    assert agon.match("./bot", "random", rounds=1).notes() == [True]


def test_a_games_shared_files_never_run_in_the_template(agon):
    agon.write("game/sitecustomize.py", "import os, sys; sys.ran_as = os.getpid()")
    referee = (ROOT / "examples/connect-four/referee.py").read_text()
    agon.write("game/referee.py", referee)
    rules = (
        (ROOT / "examples/connect-four/game.toml")
        .read_text()
        .replace('renderer = "renderer.js"', "")
    )
    agon.write(
        "game/game.toml", 'share = ["sitecustomize.py"]\n' + rules.replace("share =", "# share =")
    )
    bot = agon.bot("note = json.dumps(sys.ran_as); action = message['observation']['legal'][0]")
    assert set(agon.match(bot, bot, game="./game").notes()) == {2}


def test_a_loaded_runtime_counts_as_much_memory_as_a_fresh_one(agon):
    setup = (
        "import numpy\nheld = int(open('/proc/self/status').read().split('RssAnon:')[1].split()[0])"
    )
    bot = agon.bot("note = json.dumps(held)", setup)
    forked, anew = (
        agon.match(bot, "random", rounds=1, env=env).notes()[0]
        for env in ({}, {"AGON_NO_TEMPLATES": "1"})
    )
    assert abs(forked - anew) < 3000


def test_a_template_that_is_killed_costs_no_agent_a_match(agon):
    name = f"bot{os.getpid()}.py"
    bot = agon.bot("time.sleep(0.1)", name=name)
    judge = agon.start("tournament", "elimination", bot, "random", *SERIES[:-1], "--json")
    wait_for(lambda: list(agon.folder.glob("r/matches/*.jsonl")))
    os.kill(
        next(pid for pid in processes_with(f"/agent/{name}") if is_template(pid)), signal.SIGKILL
    )
    report = json.loads(judge.communicate(timeout=120)[0])
    assert (report["matches"], [row["forfeits"] for row in report["standings"]]) == (4, [0, 0])
    assert processes_with(f"/agent/{name}") == []


def is_template(pid):
    """It is process 1 of the first namespace below this one."""
    with open(f"/proc/{pid}/status") as status, open("/proc/self/status") as own:
        ids, own_ids = (
            each.read().split("NSpid:")[1].split("\n")[0].split() for each in (status, own)
        )
    return len(ids) == len(own_ids) + 1 and ids[-1] == "1"


def test_work_between_quick_turns_is_charged_and_then_stopped(agon):
    """From turn 100 on, the agent computes whenever it has no input."""
    ponder = """
        if turn >= 100:
            import select
            say({"turn": turn, "action": 0, "note": json.dumps(time.process_time() * 1000)})
            while not select.select([0], [], [], 0)[0]: pass
            continue
    """
    slow = agon.bot("if turn > 150: time.sleep(0.05)", name="slow.py")
    match = agon.match(agon.bot(ponder), slow, rounds=85)
    moves = [move for move in match.moves if move["seat"] == 0 and move["turn"] >= 100]
    used = json.loads(moves[-1]["note"]) - json.loads(moves[0]["note"])
    assert used < sum(move["ms"] for move in moves) + 10
    assert used < 200  # The other seat slept for 450 ms.


def test_a_slow_move_has_all_the_cores_again(agon):
    turn = "if turn == 200: time.sleep(0.2)\nnote = json.dumps(len(os.sched_getaffinity(0)))"
    cores = agon.match(agon.bot(turn), "random", rounds=101).notes()
    assert cores[0] == cores[-1] == len(os.sched_getaffinity(0))


def test_benchmarks_are_printed_with_their_ratios():
    from against import with_ratios

    ours = [["100 games: 2.0 s", "new: 5"], ["100 games: 9.0 s"], ["100 games: 3.0 s"]]
    assert list(
        with_ratios(ours, [["100 games: 1,200 s"], ["100 games: 6 s"], ["100 games: 1 s"]])
    ) == ["100 games: 3.0 [0.50x] s", "new: 5"]
