"""Slurm's traps, against mock commands, and comparisons and tunings that are resumed."""

import json
import shutil
import signal
import subprocess
from pathlib import Path

import pytest
from harness import DATA, SHORT, wait_for
from test_external import game

EVENT = ["tournament", *SHORT, "greedy", "random", "--games", 4, "--seed", 1, "--out", "far"]
ON_SLURM = [*EVENT, "--on", "slurm", "--tasks", 2]

# Plays its argument `x` in the game of test_external.py, where a seat scores what it answers.
PLAYS_X = "action = int(dict(word.split('=') for word in sys.argv[1:]).get('x', {}))"


class MockSlurm:
    def __init__(self, agon, **site):
        self.state = agon.folder / "mock"
        for command in ["sbatch", "squeue", "scancel"]:
            mock = f"{Path(__file__).with_name('mock_slurm.py')} {self.state} {command}"
            agon.write(f"mock/{command}", f'#!/bin/sh\nexec python3 {mock} "$@"').chmod(0o755)
        agon.write("mock/site.json", json.dumps(site | {"cache": str(agon.folder / "node")}))
        agon.write("mock/calls.jsonl", "")
        agon.env["PATH"] = f"{self.state}:{agon.env['PATH']}"

    def calls(self, command):
        lines = (self.state / "calls.jsonl").read_text().splitlines()
        return [call for call in map(json.loads, lines) if call[0] == command]

    def jobs(self):
        return len(list(self.state.glob("*.job")))

    def is_idle(self):
        return self.jobs() == len(list(self.state.glob("*.ended")))


def test_a_job_is_found_in_a_hidden_partition_of_another_cluster_whatever_the_environment(agon):
    slurm = MockSlurm(agon, hidden=True, delay=4, reason="Priority")
    hiding = {"SQUEUE_STATES": "CA", "SBATCH_CLUSTERS": "big"}
    done = agon.run(*ON_SLURM, "--json", env=hiding)
    assert (json.loads(done.stdout)["matches"], slurm.jobs()) == (4, 1)
    assert done.stderr.count("The reason is Priority") == 1
    assert slurm.calls("squeue")
    assert all("--me" in call for call in slurm.calls("squeue"))


def test_a_new_run_finds_the_cluster_of_the_old_job_and_ctrl_c_cancels_it(agon):
    slurm = MockSlurm(agon, delay=60)
    first = agon.start(*ON_SLURM, "--sbatch=-M", "--sbatch=big")
    wait_for(slurm.jobs)
    first.kill()
    first.wait()
    second = agon.start("resume", "far", "--on", "slurm", env={"SCANCEL_STATE": "RUNNING"})
    wait_for(lambda: slurm.calls("squeue"))
    second.send_signal(signal.SIGINT)
    assert "Cancelled" in second.communicate(timeout=60)[1]
    assert (slurm.jobs(), slurm.is_idle()) == (1, True)


@pytest.mark.parametrize(
    "site",
    [{"lost_submissions": 1}, {"lost_answers": 1, "delay": 4}, {"lost_questions": 1, "delay": 4}],
)
@pytest.mark.thorough
def test_a_socket_that_times_out_neither_stops_the_run_nor_doubles_the_job(agon, site):
    slurm = MockSlurm(agon, **site)
    done = agon.run(*ON_SLURM, "--json")
    assert (json.loads(done.stdout)["matches"], slurm.jobs()) == (4, 1)
    assert "Socket timed out" in done.stderr


@pytest.mark.long
def test_a_controller_that_stays_away_is_the_hosts_fault_and_is_asked_seldom(agon):
    slurm = MockSlurm(agon, lost_submissions=99)
    assert "Slurm keeps failing" in agon.run(*ON_SLURM, status=3, timeout=300).stderr
    assert len(slurm.calls("squeue")) < len(slurm.calls("sbatch")) == 10


def test_a_job_that_can_never_start_is_cancelled_with_its_reason(agon):
    slurm = MockSlurm(agon, delay=60, reason="PartitionTimeLimit")
    told = agon.refuses(*ON_SLURM, "--time", "9-0", "--json")
    assert "PartitionTimeLimit" in told
    assert "shorter --time" in told
    assert (slurm.is_idle(), len(slurm.calls("squeue"))) == (True, 1)


def test_a_match_that_cannot_be_played_is_reported_and_not_submitted_again(agon):
    slurm = MockSlurm(agon)
    odd = (
        f"if kind == 'check' and os.path.exists('{agon.folder}/bug'): 1 / (question['action'] - 7)"
    )
    folder = game(agon, odd)
    agon.write("bug", "")
    bots = [agon.bot(f"action = {number}", name=f"plays{number}.py") for number in (1, 2, 7)]
    broken = agon.write("broken/agent.toml", 'run = "x"\nbuild = "false"').parent
    event = ["tournament", folder, *bots, broken, "--games", 2, "--out", "far", "--on", "slurm"]
    told = agon.run(*event, status=3).stderr
    assert "ZeroDivisionError" in told
    assert "plays7" in told
    assert (slurm.jobs(), len(list(agon.folder.glob("far/unplayable/*")))) == (1, 12)
    (agon.folder / "bug").unlink()
    assert agon.json(*event)["matches"] == 12
    assert not list(agon.folder.glob("far/unplayable/*"))


def test_a_file_system_without_locks_is_named_with_its_remedy(agon):
    source = agon.write("nolock.cpp", '#include <cerrno>\nextern "C" int flock(int, int) '
                        "{ errno = ENOSYS; return -1; }")  # fmt: skip
    subprocess.run(["g++", "-shared", "-fPIC", source, "-o", agon.folder / "nolock.so"], check=True)
    lustre = {
        "LD_PRELOAD": str(agon.folder / "nolock.so"),
        "ASAN_OPTIONS": "verify_asan_link_order=0",
    }
    for command in [EVENT, ["match", *SHORT, agon.bot(), "random"]]:
        told = agon.run(*command, env=lustre, status=3).stderr
        assert all(word in told for word in ["cannot lock", "--out", "AGON_CACHE", "flock"])


def move_away(agon, *originals):
    """Leaves only the folder `run`, under the name `moved`. Returns a new cache's variable."""
    for path in originals:
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    (agon.folder / "run").rename(agon.folder / "moved")
    return {"AGON_CACHE": str(agon.folder / "empty")}


def test_a_comparison_goes_on_from_its_folder_alone_here_or_on_slurm(agon):
    folder = game(agon)
    new, old = (agon.bot(PLAYS_X.format(x), name=f"plays{x}.py") for x in (2, 1))
    whole = agon.json("compare", folder, new, old, "--seed", 3, "--elo1", 150, "--out", "run")
    assert "agon resume run" in agon.refuses("compare", folder, new, old, "--out", "run")
    assert (agon.folder / "run/comparison.json").stat().st_mode & 0o077 == 0
    env = move_away(agon, folder, new, old)
    first = agon.folder / "moved/g0000.jsonl"
    written = first.stat().st_mtime_ns
    slurm = MockSlurm(agon)
    for place in ["local", "slurm"]:
        (agon.folder / "moved/g0001.jsonl").unlink()
        assert agon.json("resume", "moved", "--on", place, env=env) == whole
    assert (first.stat().st_mtime_ns, slurm.jobs()) == (written, 1)
    wait_for(slurm.is_idle)


def test_a_damaged_log_of_a_comparison_is_set_aside_and_played_again(agon):
    whole = agon.json("compare", *SHORT, "greedy", "random", "--games", 4, "--out", "run")
    agon.write("run/g0001.jsonl", "{cut")
    assert agon.json("resume", "run") == whole
    assert (agon.folder / "run/damaged/g0001.jsonl").read_text() == "{cut"


def test_a_comparison_on_slurm_stops_soon_after_its_decision(agon):
    slurm = MockSlurm(agon)
    command = ["compare", *SHORT, "greedy", "random", "--seed", 1]
    assert "--out" in agon.refuses(*command, "--on", "slurm")
    assert agon.json(*command, "--on", "slurm", "--tasks", 2, "--out", "far") == agon.json(*command)
    wait_for(slurm.is_idle)
    assert len(list(agon.folder.glob("far/*.jsonl"))) <= 64


def test_a_tuning_goes_on_from_its_folder_alone_here_or_on_slurm(agon):
    folder, bot = game(agon), agon.bot(PLAYS_X.format(0))
    command = ["tune", folder, bot, "-p", "x=0:9:2", "--games", 6, "--seeds", 1, "--check", 1]
    whole = agon.json(*command, "--out", "run") | {"out": "moved"}
    assert whole["parameters"][0]["value"] > 2
    env = move_away(agon, folder, bot)
    journal = agon.folder / "moved/tuning.jsonl"
    lines = journal.read_text().splitlines(keepends=True)
    slurm = MockSlurm(agon)
    for place in ["local", "slurm"]:
        journal.write_text("".join(lines[:4]))
        assert agon.json("resume", "moved", "--on", place, env=env) == whole
        assert len(journal.read_text().splitlines()) == len(lines)
    assert (slurm.jobs(), list(agon.folder.glob("moved/slurm/logs/*"))) == (3, [])
    wait_for(slurm.is_idle)
    (agon.folder / "moved/tuning.json").unlink()
    assert "same `agon tune` command" in agon.refuses("resume", "moved")


def test_results_inside_the_games_or_the_agents_folder_do_not_count_as_its_files(agon):
    folder = game(agon)
    bot = agon.bot(PLAYS_X.format(0), name="bot/main.py").parent
    agon.write("bot/agon-logs/older.jsonl", "")
    tune = ["-p", "x=0:9:2", "--games", 2, "--seeds", 1, "--check", 0]
    agon.run("tune", folder, ".", *tune, cwd=bot)
    (copy,) = bot.glob("agon-logs/tune-*/agents/*")
    assert [path.name for path in copy.iterdir()] == ["main.py"]
    agon.run("tune", ".", bot / "main.py", *tune, "--out", "tuned", cwd=folder)
    for out in ["first", "second"]:
        agon.run(
            "compare", ".", bot / "main.py", bot / "main.py", "--games", 2, "--out", out, cwd=folder
        )
    assert len({path.name for path in folder.glob("*/game/*")}) == 1


def test_the_stored_formats_of_version_1(agon):
    shutil.copytree(DATA / "series-1", agon.folder, dirs_exist_ok=True)
    assert agon.json("worker", "compared", "--matches", "compared/slurm/matches.jsonl") == {
        "matches": 2
    }
    assert agon.json("resume", "compared")["mean_scores"] == [4, 2]
    assert agon.json("resume", "tuned")["parameters"][0]["value"] > 2
