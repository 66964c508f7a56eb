"""Stands in for sbatch, squeue and scancel, with the traps that Slurm's manual describes.

Usage: mock_slurm.py STATE_FOLDER COMMAND ARGUMENT... Jobs really run, as local processes.
"""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

TIMED_OUT = "error: Socket timed out on send/recv operation"

state, command, arguments = Path(sys.argv[1]), sys.argv[2], sys.argv[3:]
site = json.loads((state / "site.json").read_text())
with open(state / "calls.jsonl", "a") as calls:
    print(json.dumps([command, *arguments]), file=calls)
number = (state / "calls.jsonl").read_text().count(f'["{command}"')


def option(*names):
    found = ""
    for word, after in zip(arguments, [*arguments[1:], ""], strict=True):
        key, equals, value = word.partition("=")
        if key in names:
            found = value if equals else after
    return found


def live_jobs():
    if any(name.startswith(command.upper() + "_") for name in os.environ):
        return []  # A filter such as SQUEUE_STATES.
    cluster = option("-M", "--clusters") or os.environ.get("SLURM_CLUSTERS", "")
    jobs = [(path, json.loads(path.read_text())) for path in state.glob("*.job")]
    return [
        (path, job)
        for path, job in jobs
        if (job["name"], job["cluster"]) == (option("--name"), cluster)
        and not path.with_suffix(".ended").exists()
    ]


def sbatch():
    if number <= site.get("lost_submissions", 0):
        sys.exit(TIMED_OUT)
    cluster = option("-M", "--clusters") or os.environ.get("SBATCH_CLUSTERS", "")
    path = state / f"{number}.job"
    script = f"sleep {site.get('delay', 0)}\n"
    for task in option("--array").split(","):
        output = option("--output").replace("%A", str(number)).replace("%a", task)
        script += f'SLURM_ARRAY_TASK_ID={task} sh -c "$0" >{output} 2>&1\n'
    runner = subprocess.Popen(
        ["sh", "-c", f"{script}touch {path.with_suffix('.ended')}", option("--wrap")],
        cwd=option("--chdir"),
        env=os.environ | {"AGON_CACHE": site["cache"]},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    job = {"name": option("--job-name"), "cluster": cluster, "group": runner.pid}
    path.write_text(json.dumps(job))
    if number <= site.get("lost_answers", 0):
        sys.exit(TIMED_OUT)
    print(f"{number};{cluster}" if cluster else number)


def squeue():
    if number <= site.get("lost_questions", 0):
        sys.exit(TIMED_OUT)
    if cluster := option("-M", "--clusters"):
        print("CLUSTER:", cluster)
    for path, _ in live_jobs() if "--all" in arguments or not site.get("hidden") else []:
        line = option("--format").replace("%i", path.stem).replace("%P", "usual")
        print(line.replace("%r", site.get("reason", "None")))


def scancel():
    for path, job in live_jobs():
        path.with_suffix(".ended").touch()
        os.killpg(job["group"], signal.SIGKILL)


{"sbatch": sbatch, "squeue": squeue, "scancel": scancel}[command]()
