"""Ordinary programs behave in the sandbox as they do outside, and the guards still hold."""

import shutil
import subprocess

import pytest
from harness import needs_sdk, needs_system_tools
from submissions import action_of, hand_in, source
from test_sandbox import report


def under(limit):
    return ["bash", "-c", f'ulimit {limit} && exec "$@"', "bash"]


def test_what_it_writes_is_private_limited_and_gone_after_the_match(anyone):
    write = """
        import shutil
        before = [os.path.exists('bot.log'), open('data/book.txt').read()]
        open('data/book.txt', 'w').write('d4')
        os.makedirs('out/deep', exist_ok=True)
        with open('bot.log', 'wb', buffering=0) as file:
            try:
                for _ in range(200):
                    file.write(bytes(1 << 20))
            except OSError:
                note = json.dumps([*before, file.tell() >> 20])
    """
    folder = anyone.bot(write, name="bot/main.py").parent
    anyone.write("bot/data/book.txt", "e4")
    for _ in range(2):
        match = anyone.match(folder, folder, "--move-ms", 20000, rounds=1)
        assert match.notes(0) == match.notes(1) == [[False, "e4", 79]]
    assert sorted(path.name for path in folder.rglob("*")) == ["book.txt", "data", "main.py"]


def test_files_in_its_folder_count_as_memory(anyone):
    hoard = "for i in range(60): open(f'hoard{i}', 'wb').write(bytes(1 << 20))\ntime.sleep(60)"
    match = anyone.match(anyone.bot(hoard), "random", "--memory-mb", 50, "--move-ms", 20000)
    assert match.verdicts == ["memory", "ok"]


def test_a_large_agent_reads_all_its_files(agon):
    files = {f"data/{number}": "x" for number in range(600)} | {"big": "x" * (20 << 20)}
    count = "sum(len(open(each).read()) for each in ['big', *glob.glob('data/*')]) % 9999"
    folder = hand_in(agon, files | {"main.py": "import glob\n" + source("py", count)})
    assert action_of(agon, folder) == ((20 << 20) + 600) % 9999


DEEP = "int deep(int n) { volatile char pad[200]; pad[0] = 7; return n ? deep(n - 1), pad[0] : 0; }"


@needs_sdk
@pytest.mark.parametrize("limit", ["-Ss 8192", "-s 8192", "-s 1024", "-s hard"])
def test_the_stack_is_large_whatever_the_shell_has(anyone, limit):
    anyone.wrapper = under(limit)
    bot = anyone.write("bot.c", source("c", "deep(1000000)", DEEP))
    assert action_of(anyone, bot) == 7
    endless = anyone.write("endless.c", source("c", "deep(-1)", DEEP))
    match = anyone.match(endless, "random", "--move-ms", 20000, "--memory-mb", 100)
    assert match.verdicts == ["memory", "ok"]


@pytest.mark.parametrize("limit", ["-Ss 8192", "-s 8192"])
def test_java_and_node_recurse_deeply(anyone, limit):
    anyone.wrapper = under(limit)
    java = "class Deep { static int of(int n) { return n == 0 ? 7 : of(n - 1); } }"
    node = "const deep = (n) => (n === 0 ? 7 : deep(n - 1));"
    assert action_of(anyone, hand_in(anyone, {"Bot.java": source("java", "Deep.of(300000)", java)}))
    assert action_of(anyone, hand_in(anyone, {"b.js": source("js", "deep(300000)", node)}, "node"))


def test_no_limit_is_inherited_and_the_log_has_them(anyone):
    names = ["STACK", "NOFILE", "AS", "FSIZE", "CPU"]
    look = f"note = str([resource.getrlimit(getattr(resource, 'RLIMIT_' + x))[0] for x in {names}])"
    anyone.wrapper = under("-S -s 4096 -n 200 -v 8000000 -f 100000 -t 100")
    match = anyone.match(anyone.bot(look, "import resource"), "random", rounds=1)
    assert match.notes() == [[512 << 20, 4096, -1, -1, -1]]
    logged = match.header["agents"][0]["system_limits"]
    assert (logged["stack_bytes"], logged["open_files"]) == (512 << 20, 4096)


@pytest.mark.parametrize("form", ["file", "folder"])
def test_java_is_told_its_memory_and_cores(agon, form):
    churn = """class Churn { static byte[][] ring = new byte[2000][];
      static int run() {
        for (int i = 0; i < 60000; i++) ring[i % 2000] = new byte[10000];
        return Runtime.getRuntime().availableProcessors(); } }"""
    bot = agon.write("bot/Bot.java", source("java", "Churn.run()") + churn)
    agent = bot if form == "file" else bot.parent
    assert action_of(agon, agent, "--memory-mb", 256, "--cores", 3) == 3


def test_process_groups_localhost_and_the_users_name_work(anyone):
    ordinary = """
    import pwd, socket
    timed_out = subprocess.run(['timeout', '0.05', 'sleep', '50']).returncode
    helper = subprocess.Popen(['sleep', '50'], start_new_session=True)
    os.killpg(os.getpgid(helper.pid), signal.SIGKILL)
    user = pwd.getpwuid(os.getuid()).pw_name
    server = socket.create_server(('localhost', 0))
    socket.create_connection(('localhost', server.getsockname()[1])).send(b'hi')
    """
    found = "[timed_out, helper.wait(), server.accept()[0].recv(2).decode(), user]"
    assert report(anyone, found, setup=ordinary) == [124, -9, "hi", "agent"]


@pytest.mark.skipif(not shutil.which("/usr/bin/shellcheck"), reason="needs a Haskell program")
def test_a_haskell_program_starts(anyone):
    run = "subprocess.run(['shellcheck', '--version'], capture_output=True).returncode"
    assert report(anyone, run, "--move-ms", 20000) == 0


def test_changing_its_scheduling_seems_to_work_and_does_nothing(anyone):
    change = """
    before = len(os.sched_getaffinity(0))
    os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
    os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    """
    now = "[os.sched_getscheduler(0) == os.SCHED_OTHER, len(os.sched_getaffinity(0)) == before]"
    assert report(anyone, now, setup=change) == [True, True]


def test_half_an_emoji_in_a_note(agon):
    bot = source("js").replace("action: 7", 'action: 7, note: "ok 😀😀".slice(0, 6)')
    match = agon.match(agon.write("bot.js", bot), "random", "--move-ms", 20000)
    assert match.moves[0]["note"] == "ok 😀\ufffd"


def cpu_ms_gained_in_the_rivals_turn(agon, setup, **options):
    """`setup` starts processes that think. This adds up the CPU time of all in the sandbox."""
    total = """
        import glob
        def ms(path):
            try:
                return int(open(path).read().split()[0]) / 1e6
            except (OSError, IndexError):
                return 0
        note = str(sum(map(ms, glob.glob('/proc/[0-9]*/task/*/schedstat'))))
    """
    slow = agon.bot("time.sleep(0.7)", name="slow.py")
    match = agon.match(agon.bot(total, setup), slow, "--move-ms", 9000, rounds=2, **options)
    before, after = match.notes()
    return after - before


@pytest.mark.parametrize(
    "setup",
    [
        "if os.fork() == 0:\n    os.setpgid(0, 0)\n    spin(60000)",
        "if os.fork() == 0:\n    os.setsid()\n    if os.fork(): os._exit(0)\n    spin(60000)",
        "for _ in range(3):\n    if os.fork() == 0:\n        os.setsid()\n"
        "        while True: os.kill(-1, signal.SIGCONT)",
    ],
    ids=["another group", "an orphan in another session", "processes that wake each other"],
)
def test_a_process_outside_its_group_is_paused_too(anyone, setup):
    assert cpu_ms_gained_in_the_rivals_turn(anyone, setup) < 300


TIMER = """
import ctypes
libc, timer = ctypes.CDLL("librt.so.1"), ctypes.c_void_p()
event = (ctypes.c_int * 16)(0, 0, signal.{}, 0)
assert libc.timer_create(time.CLOCK_MONOTONIC, event, ctypes.byref(timer)) == 0
libc.timer_settime(timer, 0, (ctypes.c_long * 4)(0, 10**7, 0, 10**7), None)
"""


def test_only_a_timer_that_would_undo_the_pause_is_a_fault(anyone):
    assert action_of(anyone, anyone.bot(setup=TIMER.format("SIGWINCH"))) == 0
    in_a_child = "if os.fork() == 0:\n    exec({!r})\n    time.sleep(60)\ntime.sleep(0.5)"
    for setup in [TIMER.format("SIGCONT"), in_a_child.format(TIMER.format("SIGCONT"))]:
        match = anyone.match(anyone.bot(setup=setup), "random")
        assert match.verdicts == ["crash", "ok"]
        assert "timer that sends SIGCONT" in match.detail


def test_memory_in_another_session_counts(anyone):
    hoard = "if os.fork() == 0:\n    os.setsid()\n    hoard = b'x' * (200 << 20)\ntime.sleep(60)"
    match = anyone.match(anyone.bot(hoard), "random", "--memory-mb", 100, "--move-ms", 20000)
    assert match.verdicts == ["memory", "ok"]


@needs_system_tools
def test_on_a_kernel_without_close_range_no_descriptor_reaches_an_agent(agon):
    old_kernel = agon.write(
        "old.c",
        """#include <errno.h>
        #include <seccomp.h>
        #include <unistd.h>
        int main(int count, char** words) {
          scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
          seccomp_rule_add(filter, SCMP_ACT_ERRNO(EINVAL), SCMP_SYS(close_range), 1,
                           SCMP_A2(SCMP_CMP_NE, 0));
          return seccomp_load(filter) || execv(words[1], words + 1);
        }""",
    )
    subprocess.run(["gcc", old_kernel, "-lseccomp", "-o", agon.folder / "old"], check=True)
    agon.wrapper = [agon.folder / "old"]
    bot = agon.bot("note = json.dumps(sorted(os.listdir('/proc/self/fd')))")
    assert agon.match(bot, "random").notes()[0] == ["0", "1", "2", "3"]  # 3 is for the listing.
