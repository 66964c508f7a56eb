"""The zip for Windows, unpacked and run under Wine."""

import json
import os
import shutil
import subprocess
import time
import uuid
import zipfile

import pytest
from contests import GAME
from harness import BUILD, DATA, SHORT, Agon, Match, processes_with, wait_for

pytestmark = pytest.mark.windows

QUIET = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.DEVNULL)
SLOW = ["--move-ms", 20_000, "--start-ms", 60_000]


@pytest.fixture(scope="session")
def unpacked(scratch):
    (archive,) = BUILD.glob("agon-*-windows.zip")
    with zipfile.ZipFile(archive) as files:
        files.extractall(scratch / "Program Files é")
    # Started by a test, Wine's services would hold that test's pipes open.
    subprocess.run(["wineserver", "--wait"], check=True, timeout=60)
    subprocess.run(["wineserver", "--persistent"], check=True, **QUIET)
    subprocess.run(["wine", "cmd", "/c", "exit"], check=True, **QUIET)
    yield scratch / "Program Files é" / archive.stem
    subprocess.run(["wineserver", "--kill"], check=True)


@pytest.fixture
def newcomer(agon, unpacked):
    """The judge for Windows, in the folder of `agon`, before its user has agreed to anything."""
    judge = Agon(agon.folder, f"Z:{agon.folder}/cache", prefix=unpacked)
    judge.wrapper, judge.program = ["wine"], "bin/agon.exe"
    judge.started = agon.started
    judge.env |= {name: os.environ[name] for name in ["WINEPREFIX", "WINEDEBUG"]}
    judge.env |= {"WINEPATH": f"Z:{BUILD}/cross/win-64", "LANG": "C.UTF-8"}
    return judge


@pytest.fixture
def windows(newcomer):
    newcomer.run("doctor", "--consent")
    return newcomer


def test_the_user_must_agree_once_and_the_log_says_what_is_missing(newcomer):
    words = ["match", *SHORT, "greedy", "random", *SLOW]
    assert "no sandbox" in newcomer.refuses(*words)
    assert "only Linux" in newcomer.run("doctor", status=3).stderr
    newcomer.run(*words, "--no-sandbox", "--log", "a.jsonl")
    newcomer.run("replay", "a.jsonl", "--html", "a.html")
    assert '["unsandboxed","wall time"]' in (newcomer.folder / "a.html").read_text()
    header = Match(newcomer.folder / "a.jsonl").header
    assert header["system"] == "windows"
    assert {(each["sandboxed"], each["timing"]) for each in header["agents"]} == {(False, "wall")}
    assert "no sandbox" in newcomer.refuses(*words)
    newcomer.run("doctor", "--consent")
    newcomer.run(*words)


def test_the_zip_has_the_licences_of_its_libraries(unpacked):
    packages = {path.name.split("-")[0] for path in unpacked.glob("share/doc/agon/licences/*")}
    assert packages >= {"libarchive", "libsodium"}


def test_it_refuses_to_serve_a_contest(windows, agon):
    assert "Host it on Linux" in windows.refuses("contest", "init", "cup", *GAME)
    agon.run("contest", "init", "cup", *GAME)
    assert "Host it on Linux" in windows.refuses("contest", "serve", "cup", "--port", 0)


@pytest.mark.parametrize(
    "words",
    [
        "elimination search:nodes=300 dqn:simulate=20 -o rounds=10",
        "elimination sampled greedy -o rounds=30",
        "tetris dqn -o sequence=seeded -o pieces=300",
        "tetris beam:width=50 -o pieces=300",
        "floodit optimal",
        "floodit dqn",
        "blackjack counting -o decks=1 -o hands=200",
        "blackjack random -o hands=200",
    ],
)
def test_one_seed_gives_the_game_that_it_gives_on_linux(windows, agon, words):
    there, here = (
        judge.match(*words.split()[1:], "--seed", 5, *SLOW, game=words.split()[0], rounds=None)
        for judge in (windows, agon)
    )
    assert set(there.verdicts) == {"ok"}
    assert there.plays == here.plays != []
    assert agon.run("replay", there.log, "--verify").stdout.startswith("Verified")
    assert windows.run("replay", here.log, "--verify").stdout.startswith("Verified")


def test_a_replay_page_is_the_one_that_linux_writes(windows, agon):
    shutil.copy(DATA / "golden/elimination.jsonl", agon.folder / "game.jsonl")
    windows.run("replay", "game.jsonl", "--html", "there.html")
    agon.run("replay", "game.jsonl", "--html", "here.html")
    assert (agon.folder / "there.html").read_bytes() == (agon.folder / "here.html").read_bytes()


def test_the_python_starter_is_checked_and_compared(windows):
    windows.run("new", "my bot 棋", "--lang", "python")
    checked = windows.run("check", "elimination", "my bot 棋", *SLOW)
    assert "follows the protocol" in checked.stdout
    words = ["compare", *SHORT, "my bot 棋", "random", "--games", 4, "--out", "cmp", *SLOW]
    assert windows.json(*words)["games"] == 4
    logs = windows.folder.glob("cmp/g*.jsonl")
    assert [Match(log).verdicts for log in logs] == [["ok", "ok"]] * 4


def test_the_cpp_starter_links_with_the_sdk_alone(windows, unpacked):
    windows.run("new", "bot", "--lang", "cpp")
    sdk = [f"-I{unpacked}/include", f"-I{unpacked}/share/agon/tools/include", f"-L{unpacked}/lib"]
    command = ["x86_64-w64-mingw32-g++-posix", "-std=c++20", *sdk, "bot/main.cpp", "-lagon"]
    subprocess.run([*command, "-static", "-o", "built.exe"], cwd=windows.folder, check=True)
    assert windows.match("built.exe", "random", *SLOW).verdicts == ["ok", "ok"]


def test_a_zip_is_unpacked_built_and_played(windows):
    source = windows.bot().read_text()
    with zipfile.ZipFile(windows.folder / "bot.zip", "w") as files:
        files.writestr("é/agent.toml", 'build = "python3 make.py *.in"\nrun = "python3 made.py"')
        files.writestr("é/make.py", "import shutil, sys\nshutil.copy(sys.argv[1], 'made.py')")
        files.writestr("é/source.in", source)
    played = windows.match("bot.zip", "random", *SLOW)
    assert played.verdicts == ["ok", "ok"], played.detail


def test_faults_are_verdicts(windows):
    crash = windows.match(windows.bot("sys.exit('it broke')"), "random", *SLOW)
    assert (crash.verdicts[0], "it broke" in crash.detail) == ("crash", True)
    slow = windows.bot("time.sleep(600)")
    late = windows.match(slow, "random", "--move-ms", 500, "--start-ms", 60_000)
    assert late.verdicts[0] == "timeout"
    windows.write("lost/agent.toml", 'run = ["no-such-program"]')
    assert "not on the PATH" in windows.match("lost", "random", *SLOW).detail


@pytest.mark.parametrize("judge_is_killed", [False, True])
def test_no_process_is_left_behind(windows, judge_is_killed):
    marker = uuid.uuid4().hex
    start = f"subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(600) # {marker}'])"
    wait = "while not os.path.exists('go'): time.sleep(0.05)"
    judge = windows.start("match", *SHORT, windows.bot(wait, start), "random", *SLOW)
    wait_for(lambda: processes_with(marker))
    time.sleep(0.5)
    judge.kill() if judge_is_killed else windows.write("go", "")
    assert (judge.wait(60) == 0) != judge_is_killed
    wait_for(lambda: not processes_with(marker))


def test_a_league_and_a_tournament_open_on_linux(windows, agon):
    windows.bot(name="mine/main.py")
    windows.run("league", "init", "league", "--game", *SHORT, "--reference", "random", *SLOW)
    windows.run("league", "add", "league", "good=greedy", "mine")
    league = windows.json("league", "run", "league", "--games", 8)
    event = windows.json("tournament", *SHORT, "greedy", "mine", "--out", "event", *SLOW)
    assert (league["matches"], event["standings"][0]["agent"]) == (8, "greedy")
    for folder, report in [("league", league), ("event", event)]:
        assert agon.json("standings", folder)["matches"] == report["matches"]
        agon.run("verify", folder)


def test_a_game_of_ones_own(windows):
    windows.run("new", "four", "--referee")
    assert windows.match("tactical", "random", *SLOW, game="four").verdicts == ["ok", "ok"]


def test_an_agent_for_windows_connects_to_a_judge_on_linux(windows, agon):
    judge = agon.start("match", *SHORT, "tcp", "random", "--json", *SLOW)
    flags = judge.stderr.readline().split("with: ")[1].split()
    command = ["wine", windows.reference("greedy.exe"), *flags]
    subprocess.run(command, env=windows.env, check=True, timeout=60, **QUIET)
    assert json.loads(judge.communicate(timeout=60)[0])["seats"][0]["rank"] == 1
