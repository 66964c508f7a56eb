"""Events on a real two-node Slurm, started here in namespaces of its own."""

import json
import os
import signal
import subprocess
import tempfile
from pathlib import Path

import pytest
from contests import GAME, Contest
from harness import ROOT, SHORT, timeless, wait_for

pytestmark = pytest.mark.slurm

CONFIGURATION = """
ClusterName=agon
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthInfo=socket={home}/munge.sock
StateSaveLocation={home}/state
SlurmdSpoolDir={home}/spool-%n
SlurmctldPidFile={home}/controller.pid
SlurmdPidFile={home}/%n.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
MailProg=/bin/true
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SchedulerParameters=batch_sched_delay=0,sched_min_interval=0
NodeName=n1 NodeAddr=127.0.0.1 Port=17001 CPUs=1
NodeName=n2 NodeAddr=127.0.0.1 Port=17002 CPUs=1
PartitionName=usual Nodes=n1,n2 Default=YES State=UP
PartitionName=contest Nodes=n1,n2 MaxTime=10 State=UP
PartitionName=hidden Nodes=n1,n2 Hidden=YES State=UP
"""

# Without a second address on lo, Slurm cannot look up its own host.
START = """set -e
ip link set lo up
ip address add 127.0.0.2/8 dev lo
mkdir state spool-n1 spool-n2
mungekey -c -k munge.key
munged -F -f --key-file=munge.key --socket=$PWD/munge.sock --pid-file=munge.pid --seed-file=seed &
while [ ! -S munge.sock ]; do sleep 0.05; done
slurmctld -D & slurmd -D -N n1 & slurmd -D -N n2 &
touch started
read -r _ || kill $(jobs -p)
wait
"""


class Slurm:
    def __init__(self, holder, env):
        self.enter = ["/usr/bin/nsenter", f"--net=/proc/{holder.pid}/ns/net"]
        self.env = env

    def ask(self, *command):
        done = subprocess.run(
            [*self.enter, *command], env=self.env, capture_output=True, text=True, timeout=60
        )
        return done.stdout.split()

    def running(self):
        return self.ask("squeue", "-h", "-t", "running", "-o", "%i")


@pytest.fixture(scope="module")
def cluster(scratch):
    if os.geteuid() != 0:
        pytest.skip("a private Slurm needs root")
    home = Path(tempfile.mkdtemp(dir=scratch))
    home.chmod(0o755)
    (home / "slurm.conf").write_text(CONFIGURATION.format(home=home))
    env = {"PATH": "/usr/sbin:/usr/bin:/sbin:/bin", "SLURM_CONF": str(home / "slurm.conf")}
    with open(home / "daemons.log", "w") as log:
        holder = subprocess.Popen(
            # Slurm ends jobs by walking /proc as root, so it is shown no process but its own.
            ["unshare", "--net", "--pid", "--kill-child", "--mount-proc", "bash", "-c", START],
            cwd=home,
            env=env,
            stdin=subprocess.PIPE,
            stdout=log,
            stderr=log,
        )
    try:
        wait_for((home / "started").exists)
        slurm = Slurm(holder, env)
        wait_for(
            lambda: slurm.ask("sinfo", "-h", "-p", "usual", "-o", "%D %t") == ["2", "idle"], 60
        )
        yield slurm
        slurm.ask("scancel", "--user", "root")
        wait_for(lambda: not slurm.ask("squeue", "-h"), 60)
    finally:
        holder.communicate(timeout=60)


@pytest.fixture
def login(agon, cluster):
    """The judge on the cluster's login node."""
    agon.wrapper = cluster.enter
    agon.env |= cluster.env
    return agon


def slow_event(agon, *flags):
    slow = agon.bot("time.sleep(0.05); action = int(start['agent_seed']) % 4096")
    return [
        "tournament",
        *SHORT,
        slow,
        "greedy",
        "sampled:samples=9",
        "random",
        "--move-ms",
        20000,
        "--seed",
        8,
        *flags,
    ]


def test_a_swiss_with_a_cancelled_task_equals_the_local_run(login, cluster):
    event = slow_event(login, "--format", "swiss", "--rounds", 2, "--games", 16)
    judge = login.start(
        *event,
        "--out",
        "far",
        "--json",
        "--on",
        "slurm",
        "--tasks",
        2,
        "--partition",
        "contest",
        "--time",
        9,
        "--sbatch=--comment=hello",
    )
    wait_for(lambda: list(login.folder.glob("far/matches/*")), 60)
    assert set(cluster.ask("squeue", "-h", "-o", "%P %l %k")) == {"contest", "9:00", "hello"}
    cluster.ask("scancel", cluster.running()[0])
    out, err = judge.communicate(timeout=300)
    assert judge.returncode == 0, err
    assert "with 1 of 2 tasks" in err
    assert timeless(json.loads(out)) == timeless(login.json(*event, "--out", "near"))


def test_a_new_run_follows_the_old_jobs_and_ctrl_c_cancels_them(login, cluster):
    event = [*slow_event(login, "--games", 2000, "--out", "far"), "--on", "slurm", "--tasks", 5]
    first = login.start(*event)
    wait_for(lambda: list(login.folder.glob("far/matches/*")), 60)
    first.kill()
    first.wait()
    second = login.start(*event)
    while "matches," not in (line := second.stderr.readline()):
        assert line.startswith("Resuming")
    second.send_signal(signal.SIGINT)
    assert "Cancelled" in second.communicate(timeout=60)[1]
    wait_for(lambda: not cluster.ask("squeue", "-h"), 60)
    assert not any(row["forfeits"] for row in login.json("standings", "far")["standings"])


def test_an_external_game_equals_the_local_run(login):
    event = ["tournament", ROOT / "examples/connect-four", "tactical", "random", "--seed", 8]
    event += ["--games", 4, "--move-ms", 20000]
    far = login.json(*event, "--out", "far", "--on", "slurm", "--tasks", 2)
    assert timeless(far) == timeless(login.json(*event, "--out", "near"))


def test_a_refused_job_and_jobs_that_keep_failing(login):
    event = [
        "tournament",
        *SHORT,
        "greedy",
        "random",
        "--games",
        2,
        "--out",
        "far",
        "--on",
        "slurm",
    ]
    assert "invalid partition" in login.refuses(*event, "--partition", "nope", "--json").lower()
    told = login.run(*event, "--sbatch=--export=AGON_CACHE=/dev/null/x", status=3).stderr
    assert "finished no match" in told
    assert "cannot make a cache folder" in told


def test_a_hidden_partition_and_squeue_variables_do_not_double_a_job(login):
    slow = login.bot("time.sleep(0.4)")
    event = ["tournament", *SHORT, slow, "random", "--games", 2, "--move-ms", 20000, "--out", "far"]
    hiding = {"SQUEUE_STATES": "CANCELLED", "SQUEUE_PARTITION": "usual"}
    told = login.run(*event, "--on", "slurm", "--partition", "hidden", env=hiding).stderr
    assert told.count("Submitted job") == 1


def test_a_time_above_the_partitions_limit_is_refused_with_the_reason(login, cluster):
    event = ["tournament", *SHORT, "greedy", "random", "--out", "far", "--on", "slurm", "--json"]
    assert "PartitionTimeLimit" in login.refuses(*event, "--partition", "contest", "--time", 99)
    wait_for(lambda: not cluster.ask("squeue", "-h"), 60)


def test_a_comparison_and_a_tuning_equal_the_local_ones(login):
    compare = ["compare", *SHORT, "greedy", "sampled:samples=5", "--seed", 1]
    far = login.json(*compare, "--out", "compared", "--on", "slurm", "--tasks", 2)
    assert far == login.json(*compare)
    tune = ["tune", *SHORT, "sampled", "-p", "samples=1:40:5", "--games", 16, "--check", 2]
    far = login.json(*tune, "--seed", 1, "--out", "tuned", "--on", "slurm")
    assert far == login.json(*tune, "--seed", 1, "--out", "near") | {"out": "tuned"}


def test_a_league_and_a_contest_play_on_the_cluster(login, cluster):
    login.run("league", "init", "league", "--game", *SHORT, "--move-ms", 20000)
    login.run("league", "add", "league", "random", "greedy")
    done = login.run("league", "run", "league", "--games", 8, "--on", "slurm", "--json")
    assert "Submitted job" in done.stderr
    assert json.loads(done.stdout)["standings"][0]["agent"] == "greedy"
    assert login.json("verify", "league")["replayed"] == 8

    contest = Contest(login, *GAME, "--reference", "random", "--reference", "greedy")
    contest.serve("--on", "slurm")
    wait_for(lambda: contest.sql("SELECT id FROM sets WHERE state = 'done'"), 120)
    contest.server.send_signal(signal.SIGINT)
    contest.server.wait(60)
    assert "Submitted job" in (login.folder / "messages.txt").read_text()
    wait_for(lambda: not cluster.ask("squeue", "-h"), 60)
