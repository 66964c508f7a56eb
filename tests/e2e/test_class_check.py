"""`agon check` on a whole class, and hints that fit their cause."""

import re

import pytest
from harness import SHORT, needs_sdk
from submissions import hand_in, source, zip_of
from test_saiblo import TALLY, ai, contest_ai


@needs_sdk
def test_one_table_tells_who_plays_and_why_not(agon):
    agon.write("class/ann.py", source("py"))
    agon.write("class/bob.zip", zip_of({"x/main.py": source("py").replace("\n", "\r\n")}))
    agon.write("class/cem.c", source("c", "missing"))
    agon.write("class/dee.exe", b"MZ\0")
    agon.write("class/eve.py", source("py", -1))
    agon.write("class/fay.py", source("py", "1 // 0"))
    agon.write("class/gil.go", source("go"))
    table = agon.write("t.toml", "[languages.go]\nprograms = ['absent-go']")
    command = ["check", *SHORT, *sorted(agon.folder.glob("class/*")), "--languages", table]
    rows = agon.json(*command, status=1)["agents"]
    assert [(row["agent"], row["built"], row["ok"], row["same_as"]) for row in rows] == [
        ("ann", True, True, ["bob"]),
        ("bob", True, True, ["ann"]),
        ("cem", False, False, []),
        ("dee", False, False, []),
        ("eve", True, False, []),
        ("fay", True, False, []),
        ("gil", False, False, []),
    ]
    told = agon.run(*command, status=1).stdout
    for line in [
        "ann +Python +yes +yes +bob",
        "cem +C +no +no .*error: .missing. undeclared",
        "dee +no +no .*Windows program",
        "eve +Python +yes +no +Played '-1'",
        "fay +Python +yes +no +ZeroDivisionError",
        "gil +Go +no +no .*needs absent-go",
        "What to do: The game's manual",
        "2 of 7 agents play",
    ]:
        assert re.search(line, told), told
    assert agon.json("check", *SHORT, "class/ann.py", "greedy")["ok"]


@pytest.mark.parametrize(
    ("slow", "limit"), [({"turn": "spin(400)"}, 100), ({"setup": "spin(1500)"}, 1000)]
)
def test_a_slow_agent_that_flushes_is_told_its_times(agon, slow, limit):
    flags = ["--move-ms", 100, "--start-ms", 1000]
    told = agon.run("check", *SHORT, agon.bot(**slow), *flags, status=1).stdout
    took = re.search(rf"Too slow: it answered after (\d+) ms, and the limit is {limit} ms", told)
    assert int(took[1]) >= limit + 290
    assert "flush" not in told


@pytest.mark.parametrize(
    ("fault", "hint"),
    [
        ("open('/usr/mine', 'w')", "can write only to /tmp and to its own folder"),
        ("open('big', 'wb').write(bytes(99 << 20))", "can write 64 MiB"),
        ("raise OSError(101, os.strerror(101))", "has no network"),
        ("import absent", "requirements.txt"),
        ("open('../book.txt')", "Put the file in that folder"),
    ],
)
def test_a_crash_gets_the_hint_for_its_cause(agon, fault, hint):
    match = agon.match(agon.bot(fault, name="bot/main.py").parent, "random", "--move-ms", 9000)
    assert hint in match.detail.splitlines()[-1]


def test_a_crash_under_address_sanitizer_shows_its_error(agon):
    files = {
        "a.c": source("c", "((int*)malloc(4))[turn + 1]", "#include <stdlib.h>"),
        "agent.toml": 'build = "gcc -g -fsanitize=address a.c"\nrun = "./a.out"',
    }
    detail = agon.match(hand_in(agon, files), "random", "--move-ms", 20000).detail
    assert "ERROR: AddressSanitizer: heap-buffer-overflow" in detail
    assert re.search("SUMMARY: .*a.c:", detail)
    assert "legend" not in detail


def test_turns_are_obeyed_in_a_relayed_game(agon):
    fails_late = ai(agon, "assert number == 0; send('1')")
    assert agon.json("check", TALLY, fails_late, "--turns", 1)["ok"]
    assert not agon.json("check", TALLY, fails_late, status=1)["ok"]


def test_saiblos_doubled_first_move_costs_no_bank(agon):
    # The second move needs the whole bank, so the first must not have drawn on it.
    bot = contest_ai(agon, "spin(next(times)); send('0 1 2 3')", setup="times = iter([750, 600])")
    match = agon.match(bot, "random", "--move-ms", 400, "--bank-ms", 400, rounds=2)
    assert match.verdicts == ["ok", "ok"], match.detail
