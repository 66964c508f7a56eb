"""Runs benchmarks on two builds by turns. Usage: against.py BUILD OTHER_BUILD NAME...

It prints each benchmark's lines with the medians of BUILD. After each figure that varies comes its
ratio to the same figure of OTHER_BUILD.
"""

import os
import re
import statistics
import subprocess
import sys
from pathlib import Path

ROUNDS = int(os.environ.get("AGON_BENCH_ROUNDS", "3"))
NUMBER = re.compile(r"(?<![\w.])\d+(?:,\d{3})*(?:\.\d+)?")


def run(name, build):
    script = Path(__file__).with_name(f"{name}.py")
    command = [sys.executable, script, build] if script.exists() else [build / "bench" / name]
    done = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
    if done.returncode != 0:
        print(f"{name} fails with {build}")
    return done.stdout.splitlines()


def figures(runs):
    """For each line, by its text without numbers and its count so far: each number's values."""
    found = {}
    for lines in runs:
        texts = [NUMBER.sub("#", line) for line in lines]
        for at, (text, line) in enumerate(zip(texts, lines, strict=True)):
            found.setdefault((text, texts[:at].count(text)), []).append(NUMBER.findall(line))
    return {key: list(zip(*rows, strict=True)) for key, rows in found.items()}


def value_of(word):
    return float(word.replace(",", ""))


def with_ratios(runs, other_runs):
    others = figures(other_runs)
    for key, columns in figures(runs).items():
        line = key[0]
        for at, words in enumerate(columns):
            shown = sorted(words, key=value_of)[len(words) // 2]
            if key in others and len({*words, *others[key][at]}) > 1:
                ours, theirs = (
                    statistics.median(map(value_of, each)) for each in (words, others[key][at])
                )
                shown += f" [{ours / theirs:.2f}x]" if theirs else ""
            line = line.replace("#", shown, 1)
        yield line


def main(build, other, *names):
    builds = [Path(build).resolve(), Path(other).resolve()]
    for name in names:
        runs = [[run(name, each) for each in builds] for _ in range(ROUNDS)]
        print(*with_ratios(*zip(*runs, strict=True)), sep="\n", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
