"""Agents that misbehave, with and without the sandbox."""

import time

import pytest
from harness import SANITIZED, Match, peak_memory_mb


@pytest.fixture(params=[[], ["--no-sandbox"]], ids=["sandbox", "open"])
def play(agon, request):
    def against_random(*flags, turn="", setup="", **options):
        return agon.match(agon.bot(turn, setup), "random", *request.param, *flags, **options)

    return against_random


def test_a_slow_start_does_not_count_against_the_moves(play):
    assert play("--move-ms", 50, setup="time.sleep(3)").verdicts == ["ok", "ok"]


def test_never_ready(play):
    match = play("--start-ms", 500, setup="time.sleep(60)")
    assert (match.verdicts, match.result["turns"]) == (["timeout", "ok"], 0)
    assert "start-up" in match.detail


@pytest.mark.parametrize(
    "stall",
    [
        "time.sleep(60)",
        "spin(60000)",
        "while True: print('.', end='', flush=True); time.sleep(0.02)",
        "while True: print('still thinking')",
        "while True: print('still thinking', file=sys.stderr)",
        "os.kill(os.getpid(), signal.SIGSTOP)",
    ],
)
def test_no_answer_is_a_timeout_on_time(play, stall):
    began = time.monotonic()
    match = play("--move-ms", 200, turn=f"if turn == 2:\n    {stall}")
    assert time.monotonic() - began < 10
    assert (match.verdicts, match.result["turns"]) == (["timeout", "ok"], 2)
    assert "on turn 2" in match.detail
    assert "limit of 200 ms" in match.detail


def test_an_agent_that_never_reads_cannot_block_the_judge(play):
    answer_blindly = """
        say({"ready": True})
        for turn in range(0, 2000, 2):
            say({"turn": turn, "action": 0})
        time.sleep(60)
    """
    match = play("--move-ms", 200, setup=answer_blindly, rounds=1000)
    assert match.verdicts == ["timeout", "ok"]
    assert "not read its input" in match.detail


def test_overruns_draw_on_the_bank_until_it_is_empty(play):
    slow = "print(message['bank_ms']); spin(500)"
    match = play("--move-ms", 100, "--bank-ms", 1000, turn=slow)
    assert (match.verdicts, match.result["turns"]) == (["timeout", "ok"], 4)
    banks = [int(word) for word in match.output().split()]
    assert banks[0] == 1000
    assert banks[1] == int(1000 - (match.moves[0]["ms"] - 100))


def test_no_clock(play):
    match = play("--move-ms", 10, "--no-clock", turn="time.sleep(0.2)", rounds=1)
    assert match.verdicts == ["ok", "ok"]
    assert not match.header["agents"][0]["clocked"]


def test_a_flood_of_output_costs_nothing_and_its_ends_are_kept(agon):
    bot = agon.bot("sys.stderr.write(f'<{turn}' + 'x' * 1_000_000 + f'{turn}>')")
    judge = agon.start("match", "elimination", bot, "random", "--log", "flood.jsonl")
    assert peak_memory_mb(judge) < 30 or SANITIZED
    match = Match(agon.folder / "flood.jsonl")
    assert match.verdicts == ["ok", "ok"]
    kept = match.output()
    assert kept.startswith("<0x")
    assert kept.endswith("x198>")
    assert 1_000_000 < len(kept) <= 1 << 20
    printed = sum(len(f"<{turn}{turn}>") + 1_000_000 for turn in range(0, 200, 2))
    assert len(kept) + sum(each.get("dropped", 0) for each in match.of_type("output")) == printed


def test_endless_output_with_no_newline(play):
    match = play(turn="while True: sys.stdout.write('x' * 4096)")
    assert match.verdicts == ["output", "ok"]


def test_chatter_and_crlf_are_harmless_and_kept_by_turn(play):
    match = play(
        setup="sys.stdout.reconfigure(newline='\\r\\n'); print('hello')",
        turn="print('thinking', turn)",
    )
    assert match.verdicts == ["ok", "ok"]
    kept = [(each["turn"], each["text"]) for each in match.of_type("output") if each["seat"] == 0]
    assert kept == [(-1, "hello\n"), (0, "thinking 0\n"), (2, "thinking 2\n"), (4, "thinking 4\n")]


def test_notes_are_cut_to_size(play):
    match = play(turn="note = 'é' * 2000", rounds=1100)
    notes = [move.get("note", "") for move in match.moves if move["seat"] == 0]
    assert notes[0] == "é" * 512
    assert len("".join(notes).encode()) == 1 << 20


@pytest.mark.parametrize(
    ("deed", "expected"),
    [
        ("raise ValueError('no idea')", "Traceback (most recent call last)"),
        ("raise ValueError('no idea')", "ValueError: no idea"),
        ("os.kill(os.getpid(), signal.SIGSEGV)", "signal 11 (SIGSEGV)"),
        ("os._exit(139)", "status 139"),
        ("sys.exit(0)", "status 0"),
        ("os.close(1); time.sleep(60)", "standard output"),
        ("subprocess.Popen(['sleep', '60']); os._exit(7)", "status 7"),
    ],
)
def test_crashes(play, deed, expected):
    match = play(turn=f"if turn == 2:\n    {deed}")
    assert match.verdicts == ["crash", "ok"]
    assert expected in match.detail
    assert "on turn 2" in match.detail


def test_closing_its_input_and_leaving_after_one_move(play):
    match = play(turn="os.close(0); say({'turn': turn, 'action': 0}); os._exit(0)")
    assert (match.verdicts, match.result["turns"]) == (["crash", "ok"], 2)


def test_leaving_after_its_last_move_or_never_leaving_is_fine(play):
    assert play(turn="say({'turn': 0, 'action': 0}); os._exit(1)", rounds=1).verdicts == [
        "ok",
        "ok",
    ]
    assert play(turn="say({'turn': 0, 'action': 0}); time.sleep(600)", rounds=1).verdicts == [
        "ok",
        "ok",
    ]


@pytest.mark.parametrize(
    ("line", "verdict", "expected"),
    [
        ("{'turn': 0}", "protocol", "invalid JSON"),
        ('{"turn":0}', "protocol", '"action" is missing'),
        ('{"action":0}', "protocol", '"turn" is missing'),
        ('{"turn":1,"action":0}', "protocol", "should be 0"),
        ('{"turn":0,"action":0} and more', "protocol", "invalid JSON"),
        ('{"turn":0,"action":1e999}', "protocol", "too large"),
        ('{"turn":0,"action":' + "[" * 64 + "]" * 64 + "}", "protocol", "nested"),
        ('{"turn":0,"action":' + "[" * 63 + "]" * 63 + "}", "illegal", "[r1, c1, r2, c2]"),
        ('{"turn":0,"action":160000}', "illegal", "0 to 159999"),
        ('{"turn":0,"action":"up"}', "illegal", '"up"'),
        ('{"turn":0,"action":null}', "illegal", "null"),
    ],
)
def test_wrong_answers(agon, line, verdict, expected):
    match = agon.match(agon.bot(f"print({line!r}, flush=True); continue"), "random")
    assert match.verdicts == [verdict, "ok"]
    assert expected in match.detail


def test_a_wrong_greeting(play):
    assert play(setup="say({'ready': False})").verdicts == ["protocol", "ok"]


def test_a_forfeit_loses_whatever_the_score(agon):
    quitter = agon.bot("action = 131933 if turn == 0 else -1")
    match = agon.match(quitter, agon.bot(name="idle.py"), "--seed", 1)
    assert [(seat["score"], seat["rank"]) for seat in match.seats] == [(184, 2), (0, 1)]


def test_two_failures_at_start_up_tie(agon):
    broken = agon.bot(setup="sys.exit(1)")
    assert [seat["rank"] for seat in agon.match(broken, broken).seats] == [1, 1]


def test_an_agents_text_cannot_steer_the_terminal(agon):
    hostile = r"""
        os.write(2, b'\x1b]0;owned\x07 \xff\xfe \xc2\x9b2J\n')
        note = '\x1b[2J\u202e'
        if turn == 2: sys.exit(1)
    """
    played = agon.run(
        "match", "elimination", agon.bot(hostile), "\x1b[1m=random", "--log", "x.jsonl"
    )
    for text in [played.stdout, agon.run("replay", "x.jsonl").stdout]:
        assert "\\x1b]0;owned" in text
        assert not set(text) & set("\x1b\x07\x9b\u202e")
