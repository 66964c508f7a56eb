"""How the readers of files scale: CPU time and peak memory at one size, and at ten times that."""

import json
import os
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
from harness import DATA, run_benchmarks
from saved_files import KINDS


def played(judge, *arguments, export=None):
    """The log of a match, or that log in another format."""
    log = judge.folder / "played.jsonl"
    judge.run("match", *arguments, "--seed", 7, "--log", log, "--force")
    return judge.run("replay", log, "--export", export).stdout if export else log.read_text()


def samples(judge, n):
    """By kind: a file that is `n` times a large one, and the arguments that only read it."""
    notes = "# A comment, as a long file would have\n" * (2000 * n)
    duel = ["elimination", "random", "random", "-o", f"rounds={100 * n}"]
    pieces = ["-o", f"pieces={5000 * n}"]
    stretches = [{"from": i, "weights": {"holes": -1}} for i in range(2000 * n)]
    schedule = json.dumps({"kind": "tetris-weights", "format": 1, "schedule": stretches})
    return {
        "tournament": (KINDS["tournament"].text + notes, None),
        "agent": (KINDS["agent"].text + notes, None),
        "game": (KINDS["game"].text + notes, None),
        "boards": ((DATA / "floodit/12x12-boards.txt").read_text() * n, ["--games", 1]),
        "record": (played(judge, "tetris", "beam:width=30", *pieces, export="record"), pieces),
        "replay": (played(judge, *duel, "-o", "ending=saiblo", export="saiblo"), None),
        "log": (played(judge, *duel), None),
        "tetris weights": (schedule, None),
    }


def cost(judge, arguments):
    """CPU seconds and peak MiB. GNU time finds the peak, since a child of Python inherits its."""
    peak = judge.folder / "peak"
    judge.wrapper = ["time", "--format=%M", f"--output={peak}"]
    process = judge.start(*arguments)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, process.communicate()
    return usage.ru_utime + usage.ru_stime, int(peak.read_text()) >> 10


def readers(judge):
    small, large = samples(judge, 1), samples(judge, 10)
    for name in small:
        figures = []
        for text, flags in (small[name], large[name]):
            kind = KINDS[name]
            arguments = [*kind.arguments(kind.save(judge, "bench", text)), *(flags or [])]
            seconds, memory = cost(judge, arguments)
            figures.append(f"{len(text) >> 10:,} KiB in {1000 * seconds:.0f} ms, {memory} MiB")
        print(f"{name}: {'; '.join(figures)}")


run_benchmarks(readers)
