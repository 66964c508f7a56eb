"""The judge's own costs, and the fairness of its clocks. Usage: judge.py BUILD_FOLDER [PART...]"""

import json
import os
import re
import statistics
import subprocess
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "e2e"))
from harness import Match, peak_memory_mb, run_benchmarks


def median_seconds(agon, agent, rounds, *flags, runs):
    command = ["match", "elimination", agent, agent, "-o", f"rounds={rounds}", *flags]
    times = []
    for _ in range(runs + 1):
        (agon.folder / "timed.jsonl").unlink(missing_ok=True)
        began = time.perf_counter()
        agon.start(*command, "--log", "timed.jsonl").communicate()
        times.append(time.perf_counter() - began)
        assert Match(agon.folder / "timed.jsonl").result["turns"] == 2 * rounds
    return statistics.median(times[1:])


def costs(agon):
    one_core = ["taskset", "--cpu-list", str(min(os.sched_getaffinity(0)))]
    instant = agon.prefix / "tests/bench/instant"
    for label, agent, flags, wrapper in [
        ("instant, unsandboxed, one core", instant, ["--no-sandbox"], one_core),
        ("instant, sandboxed, one core", instant, [], one_core),
        ("instant, sandboxed, all cores", instant, [], []),
        ("random, sandboxed, one core", "random", [], one_core),
        ("random, sandboxed, all cores", "random", [], []),
    ]:
        agon.wrapper = wrapper
        shortest = median_seconds(agon, agent, 1, *flags, runs=21)
        usual = median_seconds(agon, agent, 100, *flags, runs=21)
        long = median_seconds(agon, agent, 10000, *flags, runs=5)
        print(
            f"judge, {label}: {long / 20000 * 1e6:.0f} µs a move over 20,000 moves, "
            f"{usual / 200 * 1e6:.0f} µs over 200; a whole match of 2 moves {shortest * 1e3:.1f} ms"
        )
    ready = [
        float(
            re.findall(
                r"ready after (\S+) ms", agon.run("check", "elimination", "random", "-v").stderr
            )[0]
        )
        for _ in range(21)
    ]
    print(f"judge: two sandboxes from launch to ready {statistics.median(ready):.1f} ms")
    judge = agon.start("match", "elimination", "greedy", "sampled")
    print(f"judge: peak memory in a match {peak_memory_mb(judge):.1f} MiB")


def lateness(agon):
    """From the log line of the move before, to the log line of the forfeit, less the limit."""
    for label, stall in [("sleeping", "time.sleep(60)"), ("spinning", "spin(60000)")]:
        delays = []
        for run in range(10):
            log = agon.write(f"{label}{run}.jsonl", "")
            judge = agon.start(
                "match",
                "elimination",
                "random",
                agon.bot(stall),
                "--move-ms",
                200,
                "--log",
                log,
                "--force",
            )
            seen = []
            for record in ['"move"', '"forfeit"']:
                while record not in log.read_text() and judge.poll() is None:
                    time.sleep(0.0005)
                seen.append(time.perf_counter())
            judge.wait()
            delays.append((seen[1] - seen[0]) * 1e3 - 200)
        print(f"judge: a {label} agent is ruled late at most {max(delays):.0f} ms after its limit")


def overload(agon, moves=5000):
    spin = "import time\nend = time.time() + 900\nwhile time.time() < end: pass"
    spinners = [
        subprocess.Popen([sys.executable, "-c", spin], start_new_session=True) for _ in range(6)
    ]
    try:
        bot = agon.bot(
            "began = time.monotonic(); spin(16); note = json.dumps(time.monotonic() - began)"
        )
        played, timeouts = [], []
        while len(played) < moves:
            match = agon.match(bot, bot, "--move-ms", 20, rounds=250)
            played += match.moves
            timeouts += [seat["detail"] for seat in match.seats if seat["verdict"] != "ok"]
    finally:
        for spinner in spinners:
            spinner.kill()
            spinner.wait()
    late_by_wall = sum(json.loads(move["note"]) > 0.030 for move in played)
    print(
        f"judge: {len(timeouts)} false time-outs in {len(played)} moves of 16 ms "
        "under a 20 ms limit, "
        f"beside 6 busy processes; most charged {max(move['ms'] for move in played):.1f} ms; "
        f"{late_by_wall} were late by the wall clock",
        *timeouts,
    )


if __name__ == "__main__":
    run_benchmarks(costs, lateness, overload)
