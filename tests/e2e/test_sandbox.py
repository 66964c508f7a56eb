"""What the sandbox stops, as root and as an ordinary user. Every target is the test's own."""

import json
import os
import signal
import socket
import uuid

import pytest
from harness import needs_system_tools, processes_with, wait_for

ATTEMPT = """
    def works(deed):
        try:
            deed()
            return True
        except OSError:
            return False
"""


def report(agon, expression, *flags, setup="", opponent="random", **options):
    """The value of a Python expression inside the sandbox."""
    bot = agon.bot(f"note = json.dumps({expression})", ATTEMPT + setup)
    return agon.match(bot, opponent, *flags, rounds=1, **options).notes()[0]


def test_files_outside_are_hidden(anyone):
    secret = anyone.write("secret.txt", "hush")
    rival = anyone.bot(name="rival.py")
    readable = f"[works(lambda: open(path)) for path in {[str(secret), str(rival)]}]"
    assert report(anyone, readable, "--no-sandbox", opponent=rival) == [True, True]
    assert report(anyone, readable, opponent=rival) == [False, False]
    assert report(anyone, "os.listdir('.')") == ["bot.py"]


def test_no_other_process_and_none_of_the_judges_environment_shows(anyone):
    look = """
    pids = sorted(name for name in os.listdir('/proc') if name.isdigit())
    seen = str(os.environ) + str(sys.argv)
    for path in [f'/proc/{pid}/{part}' for pid in pids for part in ['environ', 'cmdline']]:
        seen += open(path).read() if works(lambda: open(path).read()) else ''
    """
    found = report(
        anyone,
        "[pids, 'hush' in seen, '987654' in seen]",
        "--seed",
        987654,
        setup=look,
        env={"PASSWORD": "hush"},
    )
    assert found == [["1", "2"], False, False]


def test_it_holds_only_its_three_streams(anyone):
    with open(anyone.write("open.txt", "")) as leaked:
        held = "[fd for fd in range(256) if works(lambda: os.fstat(fd))]"
        assert report(anyone, held, pass_fds=[leaked.fileno()]) == [0, 1, 2]
    assert report(anyone, "works(lambda: open('/dev/stderr', 'w').write('fine'))")


def test_it_cannot_connect_out(anyone):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        connect = (
            f"works(lambda: __import__('socket').create_connection({listener.getsockname()}, 5))"
        )
        assert report(anyone, connect, "--no-sandbox")
        assert not report(anyone, connect)


def test_only_its_folder_and_a_small_tmp_are_writable_and_do_not_last(anyone):
    places = ["/agent/new", "/agent/bot.py", "/new", "/dev/new", "/tmp/new"]
    writable = f"[works(lambda: open(path, 'a')) for path in {places}]"
    assert report(anyone, writable) == [True, True, False, False, True]
    # The tests' copy of Agon lies under /tmp, and its Python package is mounted at the same path.
    assert set(report(anyone, "os.listdir('/tmp')")) <= {anyone.prefix.parts[2]}
    fill = """
    def fill(path):
        with open(path, 'wb', buffering=0) as file:
            return sum(works(lambda: file.write(bytes(1 << 20))) for _ in range(200))
    """
    assert report(anyone, "[fill('/tmp/big'), fill('/dev/shm/big')]", setup=fill) == [64, 64]


def test_processes_run_out_for_it_alone(anyone):
    breed = """
    def breed():
        if os.fork() == 0:
            time.sleep(60)
            os._exit(0)
    """
    bot = anyone.bot("note = str(sum(works(breed) for _ in range(300)))", ATTEMPT + breed)
    match = anyone.match(bot, bot, "--move-ms", 20000, rounds=1)
    assert match.notes(0) == match.notes(1) == [127]


@pytest.mark.parametrize(
    "greed",
    [
        "hoard = []\nfor _ in range(1000): hoard.append(b'x' * (1 << 20))",
        "for _ in range(3): os.fork()\nhoard = b'x' * (30 << 20)\ntime.sleep(60)",
        "if os.fork() == 0:\n    if os.fork(): os._exit(0)\n"
        "    hoard = b'x' * (200 << 20)\ntime.sleep(60)",
    ],
    ids=["alone", "eight processes", "an orphan"],
)
def test_too_much_memory_is_a_memory_verdict(anyone, greed):
    match = anyone.match(anyone.bot(greed), "random", "--memory-mb", 100, "--move-ms", 20000)
    assert match.verdicts == ["memory", "ok"]
    assert "limit of 100 MiB" in match.detail


def test_memory_that_processes_share_counts_once(anyone):
    share = """
    hoard = b'x' * (60 << 20)
    for _ in range(5):
        if os.fork() == 0:
            time.sleep(60)
    """
    match = anyone.match(anyone.bot("time.sleep(0.05)", share), "random", "--memory-mb", 150)
    assert match.verdicts == ["ok", "ok"]


def test_memory_cannot_be_hidden_nor_the_init_meddled_with(anyone):
    deeds = [
        "os.fstat(ctypes.CDLL(None).memfd_create(b'hoard', 0))",
        "mmap.mmap(-1, 4096)",
        "mmap.mmap(os.open('/dev/zero', os.O_RDWR), 4096)",
        "os.setpriority(os.PRIO_PROCESS, 0, 19)",
        "open('/proc/self/autogroup', 'w')",
        "resource.prlimit(1, resource.RLIMIT_NOFILE, (0, 0))",
    ]
    attempts = "[" + ", ".join(f"works(lambda: {deed})" for deed in deeds) + "]"
    setup = "    import ctypes, mmap, resource\n"
    setup += "    os.kill(1, signal.SIGKILL); os.kill(1, signal.SIGSTOP)"
    assert report(anyone, attempts, setup=setup) == [False] * len(deeds)


def test_it_cannot_think_during_the_others_turn(anyone):
    ponder = """
    child = os.fork()
    if child == 0:
        os.setsid()
        spin(60000)
    def child_ms():
        return int(open(f'/proc/{child}/schedstat').read().split()[0]) / 1e6
    """
    thinker = anyone.bot("note = str(child_ms())", ponder)
    slow = anyone.bot("time.sleep(1)", name="slow.py")
    before, after = anyone.match(thinker, slow, "--move-ms", 5000, rounds=2).notes()
    assert after - before < 200


def daemon_agent(agon, marker, then):
    """A shell-wrapped agent with a child, and a daemon that has left its session."""
    agon.bot(then, name="wrapped/main.py")
    sleeper = f"python3 -c 'import time; time.sleep(120)' {marker}"
    script = f"{sleeper} &\n(setsid {sleeper} &)\npython3 main.py {marker}\n"
    agon.write("wrapped/run.sh", script)
    return agon.write("wrapped/agent.toml", 'run = "sh run.sh"').parent


@pytest.mark.parametrize("mode", [[], ["--no-sandbox"]], ids=["sandbox", "open"])
def test_a_daemon_does_not_outlive_the_match(anyone, mode):
    marker = uuid.uuid4().hex
    match = anyone.match(daemon_agent(anyone, marker, "time.sleep(0.1)"), "random", *mode)
    assert match.verdicts == ["ok", "ok"]
    assert processes_with(marker) == []


@pytest.mark.parametrize("mode", [[], ["--no-sandbox"]], ids=["sandbox", "open"])
@pytest.mark.parametrize("blow", [signal.SIGINT, signal.SIGKILL])
def test_nothing_outlives_the_judge(anyone, mode, blow):
    marker = uuid.uuid4().hex
    agent = daemon_agent(anyone, marker, "if turn == 2: time.sleep(120)")
    log = anyone.folder / "cut.jsonl"
    judge = anyone.start(
        "match",
        "elimination",
        agent,
        agent,
        *mode,
        "--move-ms",
        99000,
        "--log",
        log,
        process_group=0,
    )
    wait_for(
        lambda: log.exists() and '"turn":1' in log.read_text() and len(processes_with(marker)) >= 5
    )
    # A terminal sends Ctrl-C to the whole group.
    (os.killpg if blow == signal.SIGINT else os.kill)(judge.pid, blow)
    wait_for(lambda: processes_with(marker) == [])
    assert anyone.json("replay", log)["turns"] == 2


def test_a_judge_killed_while_it_sets_up_leaves_nothing(anyone):
    marker = uuid.uuid4().hex
    bot = anyone.bot("time.sleep(120)", name=f"{marker}.py")
    for _ in range(20):
        judge = anyone.start("match", "elimination", bot, bot, "--move-ms", 99000)
        wait_for(lambda judge=judge: set(processes_with(marker)) - {judge.pid})
        judge.kill()
        wait_for(lambda: processes_with(marker) == [])


def test_links_lead_nowhere_outside_the_folder(anyone):
    secret = anyone.write("private/secret.txt", 'run = "hush"')
    links = {
        "file": secret,
        "folder": secret.parent,
        "up": "../private/secret.txt",
        "own": anyone.folder / "bot/main.py",
    }
    reach = "[os.path.exists(name) for name in ['file', 'folder', 'up', 'own']]"
    folder = anyone.bot(f"note = json.dumps({reach})", name="bot/main.py").parent
    for name, target in links.items():
        (folder / name).symlink_to(target)
    os.mkfifo(folder / "pipe")
    assert anyone.match(folder, "random", rounds=1).notes() == [[False, False, False, True]]

    (folder / "agent.toml").symlink_to(secret)
    refusal = anyone.refuses("match", "elimination", folder, "random")
    assert "not a file inside the agent's folder" in refusal
    assert "hush" not in refusal


def test_agent_toml_cannot_reach_outside_or_raise_a_limit(anyone):
    secret = anyone.write("secret.txt", "hush")
    anyone.bot(name="outside.py")
    for manifest, expected in {
        'run = "true"\nmount = ["/"]': "line 2: unknown key 'mount'",
        'run = "true"\nmemory_mb = 99999': "unknown key 'memory_mb'",
        'run = ["../outside.py"]': "not a file inside",
        f'run = "true"\nbuild = "cat {secret}"': "No such file",
        f'run = "true"\nbuild = "echo gone > {secret}"': "the build exited",
    }.items():
        folder = anyone.write("bot/agent.toml", manifest).parent
        assert expected in anyone.refuses("match", "elimination", folder, "random")
    assert secret.read_text() == "hush"


def test_the_organiser_can_mount_data_but_not_logs_or_rivals(anyone):
    book = anyone.write("data/book.txt", "e4")
    use = f"[open('{book}').read(), works(lambda: open('{book}', 'w'))]"
    assert report(anyone, use, "--mount", "data") == ["e4", False]

    rival = anyone.bot(name="bots/rival.py")
    command = ["match", "elimination", rival, "random", "--mount"]
    assert str(rival) in anyone.refuses(*command, "bots")
    assert "data/x.jsonl" in anyone.refuses(*command, "data", "--log", "data/x.jsonl")
    assert "no such file" in anyone.refuses(*command, "nowhere")


@needs_system_tools
def test_without_a_sandbox_it_stops_and_names_the_remedy(anyone):
    refusing = anyone.write(
        "bin/bwrap", "#!/bin/sh\necho 'bwrap: No permissions to create a new namespace' >&2\nexit 1"
    )
    refusing.chmod(0o755)
    command = ["match", "elimination", "random", "random", "--log", "none.jsonl"]
    assert (
        "apt install bubblewrap" in anyone.run(*command, status=3, env={"PATH": "/nowhere"}).stderr
    )
    path = {"PATH": str(refusing.parent)}
    if anyone.user or os.geteuid() != 0:  # Root, once it is nobody, cannot even reach the stand-in.
        assert "No permissions" in anyone.run(*command, status=3, env=path).stderr
    assert "--no-sandbox" in anyone.run(*command, status=3, env=path).stderr
    assert not json.loads(anyone.run("doctor", "--json", status=3, env=path).stdout)["ok"]
    assert not (anyone.folder / "none.jsonl").exists()
    anyone.run(*command, "--no-sandbox", env=path)


def test_doctor_tries_each_protection(anyone):
    def protections(**options):
        return {
            each["name"]: each["works"] for each in anyone.json("doctor", **options)["protections"]
        }

    found = protections()
    assert all(
        found[name]
        for name in [
            "sandbox",
            "network",
            "files",
            "system calls",
            "processes",
            "memory",
            "pausing",
        ]
    )
    assert not protections(env={"AGON_NO_PERF": "1"})["cpu time"]
