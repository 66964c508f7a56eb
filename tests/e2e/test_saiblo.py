"""Saiblo's logics under the relay, its AIs in the built-in Elimination, and its replays."""

import json
import os
import textwrap
from pathlib import Path

import pytest
from harness import DATA, ROOT, Match, logs_of
from test_viewer import page_of

TALLY = ROOT / "tests/games/tally"

AI = """
import os, struct, sys, time

def send(text):
    data = text.encode() if isinstance(text, str) else text
    sys.stdout.buffer.write(struct.pack(">I", len(data)) + data)
    sys.stdout.buffer.flush()

def spin(ms):
    until = time.process_time() + ms / 1000
    while time.process_time() < until:
        pass

{setup}
first = sys.stdin.buffer.readline()
print(first, file=sys.stderr)
lines = iter(sys.stdin.buffer.readline, b"")
{opening}
for number, line in enumerate(lines):
{turn}
"""


def ai(agon, turn="send('1')", setup="", opening="", name="ai"):
    body = textwrap.indent(textwrap.dedent(turn), "    ")
    agon.write(f"{name}/main.py", AI.format(setup=setup, opening=opening, turn=body))
    return agon.write(f"{name}/agent.toml", 'run = "python3 main.py"\nprotocol = "Saiblo"').parent


def relay(agon, *arguments, game=TALLY):
    """The match, and what its logic heard after the greeting."""
    agon.run("match", game, *arguments, "--log", "m.jsonl", "--force")
    replay = agon.folder / "m.replay"
    return Match(agon.folder / "m.jsonl"), json.loads(replay.read_text()) if game == TALLY else None


def faults(heard):
    return [json.loads(each["content"]) for each in heard if each.get("player") == -1]


def test_a_logic_runs_with_its_ais(agon, browser):
    match, heard = relay(agon, ai(agon, "send('2')"), ai(agon, "send('7')", name="b"), "--seed", 9)
    assert heard[0] == {
        "player_list": [1, 1],
        "player_num": 2,
        "config": {"plan": "turns", "timeLimit": 20, "nap": 0, "random_seed": 9},
        "replay": str(agon.folder / "m.replay"),
    }
    assert [(each["player"], each["content"]) for each in heard[1:]] == [
        (0, "2"),
        (1, "7"),
        (0, "2"),
    ]
    assert [(seat["score"], seat["rank"]) for seat in match.seats] == [(4, 2), (7, 1)]
    assert (match.output(1), match.result["turns"]) == ("b'\\xff seat 1\\n'\n", 3)
    assert match.header["agents"][0]["sandboxed"]
    raw = [each for each in match.of_type("exchange") if each["to"] == 1]
    assert (bytes.fromhex(raw[0]["hex"]), raw[1]["text"]) == (b"\xff seat 1\n", "go\n")

    assert "b > judge: 7\n" in agon.run("replay", match.log).stdout
    assert agon.json("replay", match.log) == match.result
    assert json.loads(agon.run("replay", match.log, "--export", "saiblo").stdout) == heard
    for command in [("replay", "--verify"), ("replay", "--turn", 1), ("debug", "--turn", 1, "ai")]:
        assert "Saiblo game" in agon.refuses(command[0], match.log, *command[1:])
    assert "web player" in agon.refuses("match", TALLY, "human")
    match.log.rename(agon.folder / "kept.jsonl")
    assert "m.replay exists" in agon.refuses("match", TALLY, "ai", "--log", "m.jsonl")
    browser.open(page_of(agon, Match(agon.folder / "kept.jsonl")), "#turn=1")
    assert "To b: go" in browser.text(".text-board")
    assert "b sends '7'" in browser.text("#details")


@pytest.mark.parametrize(
    ("turn", "verdict", "error"),
    [
        ("sys.exit(4)", "crash", (0, "runError")),
        ("held = b'x' * 300_000_000; time.sleep(60)", "memory", (0, "runError")),
        ("time.sleep(60)", "timeout", (1, "timeOutError")),
        ("send('1' * 101)", "output", (2, "outputLimitError")),
        ("print('thinking', flush=True)", "output", (2, "outputLimitError")),
        ("send(b'\\xff')", "illegal", None),
    ],
)
def test_an_ais_fault_reaches_the_logic_and_the_result(agon, turn, verdict, error):
    limit = f"timeLimit={1 if verdict == 'timeout' else 20}"
    agents = ai(agon, "send('0')"), ai(agon, turn, name="bad")
    match, heard = relay(agon, *agents, "-o", limit, "--memory-mb", 100)
    assert (match.verdicts, [seat["rank"] for seat in match.seats]) == (["ok", verdict], [1, 2])
    expected = error and {"player": 1, "state": 2, "error": error[0], "error_log": error[1]}
    assert faults(heard) == ([expected] if error else [])


def test_start_up_is_free_and_only_a_higher_state_restarts_the_timer(agon):
    slow = ai(agon, "spin(200); send('1')", setup="spin(700)")
    match, heard = relay(agon, slow, "-o", "timeLimit=0.55")
    assert match.verdicts == ["ok"]
    assert all(200 <= each["time"] <= 560 for each in heard[1:])
    match, heard = relay(agon, slow, "-o", "timeLimit=0.55", "-o", "plan=shared")
    assert (match.verdicts, match.seats[0]["score"]) == (["timeout"], 2)
    assert heard[2]["time"] >= 400


@pytest.mark.parametrize("flags", [["--no-clock"], ["--move-ms", 9000], ["--bank-ms", 9000]])
def test_the_organiser_can_give_more_time_than_the_logic(agon, flags):
    match, _ = relay(agon, ai(agon, "spin(100); send('1')"), "-o", "timeLimit=0.01", *flags)
    assert match.verdicts == ["ok"]


def test_of_seats_heard_together_only_the_late_one_is_blamed(agon):
    agents = ai(agon), ai(agon, "time.sleep(60)", name="late"), "ai"
    match, heard = relay(agon, *agents, "-o", "plan=together", "-o", "timeLimit=1")
    assert match.verdicts == ["ok", "timeout", "ok"]
    assert [fault["player"] for fault in faults(heard)] == [1]


def test_a_round_may_take_several_messages_and_the_logic_is_not_left_waiting(agon):
    match, _ = relay(agon, ai(agon, "send('1'); time.sleep(0.05); send('2')"), "-o", "plan=several")
    assert (match.verdicts, match.seats[0]["score"]) == (["ok"], 9)
    match, _ = relay(agon, ai(agon), "-o", "plan=several", "-o", "timeLimit=0.5")
    assert match.detail.startswith("Sent no further message")


def test_a_slow_logic_costs_an_ai_nothing(agon):
    match, heard = relay(
        agon, ai(agon), "-o", "plan=shared", "-o", "timeLimit=0.5", "-o", "nap=1.5"
    )
    assert (match.verdicts, faults(heard), match.seats[0]["score"]) == (["ok"], [], 3)


def test_end_states_are_reported_and_the_logics_own_prevail(agon):
    dying = ai(agon, "send('5'); time.sleep(0.002); os._exit(1)", name="dying")
    match, heard = relay(agon, ai(agon), dying, "-o", "plan=ask")
    assert (heard[-1], match.verdicts) == ({"end_state": '["OK","RE"]'}, ["ok", "crash"])
    late_once = ai(agon, "spin(1100 * (number == 0)); send('1')")
    match, heard = relay(agon, late_once, "-o", "plan=lenient", "-o", "timeLimit=1")
    assert (len(faults(heard)), match.verdicts, match.seats[0]["score"]) == (1, ["ok"], 2)


def test_a_tournament_keeps_each_replay_and_tells_the_logic_of_a_failed_build(agon):
    agon.write("broken/agent.toml", 'build = "false"\nrun = "./none"')
    agents = ai(agon, "send('9')"), ai(agon, name="b"), "broken"
    report = agon.json("tournament", TALLY, *agents, "--seats", 2, "--games", 2, "--out", "results")
    assert [(row["agent"], row["wins"]) for row in report["standings"]] == [
        ("ai", 4),
        ("b", 2),
        ("broken", 0),
    ]
    assert report["standings"][2]["forfeit_causes"] == {"build": 4}
    for match in logs_of(agon.folder / "results"):
        greeting = json.loads(match.log.with_suffix(".replay").read_text())[0]
        assert greeting["player_list"] == [int(seat["agent"] != "broken") for seat in match.seats]
        assert greeting["config"]["random_seed"] == int(match.header["seed"]) < 2**53
    assert agon.json("site", "results", "--out", "public")["files"] == 14
    assert agon.json("check", TALLY, "ai")["ok"]


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("echo broken >&2; exit 1", "broken"),
        ("echo hello; sleep 60", "with no length before it"),
        (r"printf '\0\0\0\1\377\377\377\377x'; sleep 60", "invalid JSON"),
        (r"printf '\0\0\0\0\0\0\0\7'; sleep 60", "a seat must be"),
        ("sleep 60", "was silent"),
    ],
)
def test_a_faulty_logic_is_the_hosts_fault(agon, script, words):
    agon.write("bad/game.toml", 'protocol = "saiblo"\nrun = "sh logic.sh"\nreferee_ms = 2000')
    agon.write("bad/logic.sh", script)
    done = agon.run("match", "bad", ai(agon), "ai", "--log", "m.jsonl", status=3)
    assert words in done.stderr
    assert '"type":"result"' not in (agon.folder / "m.jsonl").read_text()


def test_the_uniform_protocol(agon):
    agon.write("lines/game.toml", 'protocol = "saiblo-uniform"\nrun = "python3 l.py"\nseats = 3')
    logic = """
        import json
        assert "random_seed" in json.loads(input())["initdata"]
        for _ in range(2):
            request = {"command": "request", "content": {"0": 10, "1": 20, "2": 30}, "display": 0}
            print(json.dumps(request), flush=True)
            log = json.loads(input())["log"]
        end = {k: {"score": v["response"] or 0, "state": v["verdict"]} for k, v in log.items()}
        print(json.dumps({"command": "finish", "content": end}))
    """
    agon.write("lines/l.py", textwrap.dedent(logic))
    echo = agon.write("echo.sh", """while read -r n; do echo "{\\"response\\":$n}"; done""")
    match, _ = relay(agon, echo, echo, agon.write("bad.sh", "yes rubbish"), game="lines")
    assert match.verdicts == ["ok", "ok", "protocol"]
    assert [(seat["score"], seat["rank"]) for seat in match.seats] == [(10, 2), (20, 1), (0, 3)]


def contest_ai(agon, move="send('0 1 2 3')", **options):
    opening = f"if first.split()[1] == b'0': {move}"
    return ai(agon, f"print(line, file=sys.stderr); {move}", opening=opening, **options)


@pytest.mark.parametrize("seat", [0, 1])
def test_a_contest_ai_plays_the_built_in_game(agon, seat):
    agents = [contest_ai(agon, setup="spin(700)"), "random"][:: 1 - 2 * seat]
    match = agon.match(*agents, "--seed", 2**64 - 1, "--move-ms", 300)
    assert match.verdicts == ["ok", "ok"]
    assert [move["action"] for move in match.moves[seat::2]] == [443] * 3
    theirs = [move["action"] for move in match.moves[1 - seat : 5 : 2]]
    told = [f"{2**64 - 1} {seat}"] + [
        " ".join(str(action // 20**power % 20) for power in [3, 2, 1, 0]) for action in theirs
    ]
    assert match.output(seat) == "".join(f"b'{line}\\n'\n" for line in told)
    assert agon.json("debug", match.log, "--turn", 2 + seat, contest_ai(agon))["same"]


@pytest.mark.parametrize(
    ("move", "verdict", "words"),
    [
        ("send('0 0 0 20')", "illegal", "[0,0,0,20]"),
        ("send('pass')", "illegal", "pass"),
        ("send('1' * 1025)", "output", "1025 bytes"),
        ("print('0 0 0 1', flush=True)", "output", "no length before it"),
        ("1 / 0", "crash", "ZeroDivisionError"),
        ("time.sleep(60)", "timeout", "limit of 2000 ms"),
    ],
)
def test_a_contest_ais_faults(agon, move, verdict, words):
    match = agon.match(contest_ai(agon, move), "random")
    assert match.verdicts == [verdict, "ok"]
    assert words in match.detail


def test_a_contest_ai_plays_only_the_contests_board(agon):
    bot = contest_ai(agon)
    assert "size=20" in agon.refuses("match", "elimination", bot, "random", "-o", "size=8")
    assert "only the built-in elimination" in agon.refuses("match", "tetris", bot)
    event = ["tournament", "elimination", bot, "random", "-o", "size=8", "--games", 2]
    assert agon.json(*event, "--out", "results")["standings"][1]["forfeits"] == 2


def test_the_platforms_replay_is_imported_and_written_again(agon):
    if "AGON_REFERENCE_DATA" not in os.environ:
        pytest.skip("needs AGON_REFERENCE_DATA")
    file = Path(
        os.environ["AGON_REFERENCE_DATA"], "elimination/saiblo-replay-seed7.jsonl"
    ).resolve()
    result = agon.json("import", "elimination", file, "--seed", 7, "--log", "m.jsonl")
    assert [(seat["score"], seat["rank"]) for seat in result["seats"]] == [(218, 2), (351, 1)]
    assert agon.json("replay", "m.jsonl", "--verify") == result
    assert agon.run("replay", "m.jsonl", "--export", "saiblo").stdout == file.read_text()


@pytest.mark.parametrize(
    ("turn", "flags"),
    [
        ("", []),
        ("", ["-o", "ending=saiblo", "-o", "size=9"]),
        ("action = -1 if turn == 3 else 0", []),
        ("assert turn < 3", []),
    ],
)
def test_a_match_survives_export_and_import(agon, turn, flags):
    match = agon.match("greedy" if turn or flags else agon.bot(), agon.bot(turn), *flags)
    text = agon.run("replay", match.log, "--export", "saiblo").stdout
    file = agon.write("replay.json", "\ufeff" + text.replace("\n", "\r\n\r\n"))
    agon.run("import", "elimination", file, "--seed", match.header["seed"], "--log", "back.jsonl")
    agon.run("replay", "back.jsonl", "--verify")
    back = Match(agon.folder / "back.jsonl")
    # A game that stops early does not show which ending it had.
    ending = {"ending": "saiblo"} if turn else {}
    assert back.header["options"] == match.header["options"] | ending
    for key in ["score", "rank", "verdict"]:
        assert [seat[key] for seat in back.seats] == [seat[key] for seat in match.seats]


@pytest.mark.parametrize(
    ("seed", "spoil", "words"),
    [
        ([], str, "holds no seed"),
        (["--seed", 8], str, "the seed 8 does not give this starting board"),
        (["--seed", 7], lambda text: text.replace('"score": [0, 0]', '"score": [1, 0]'), '"score"'),
        (["--seed", 7], lambda text: text.replace('"player": 1', '"player": 0'), "line 3"),
        (["--seed", 7], lambda text: text.replace("wins", "loses"), "StopReason"),
        (["--seed", 7], lambda text: "\n".join(text.splitlines()[:3]), "cut off"),
        (["--seed", 7], lambda text: text + text, "one match"),
        (["--seed", 7], lambda text: "", "empty"),
    ],
)
def test_a_wrong_replay_is_refused(agon, seed, spoil, words):
    file = agon.write("replay.json", spoil((DATA / "elimination/saiblo-replay.jsonl").read_text()))
    assert words in agon.refuses("import", "elimination", file, *seed, "--log", "m.jsonl")
    assert not (agon.folder / "m.jsonl").exists()


def test_a_stored_relayed_log_still_opens(agon):
    log = DATA / "logs/relayed-1.jsonl"
    assert "ai > judge: 1\n" in agon.run("replay", log).stdout
    assert agon.json("replay", log) == Match(log).result


def test_a_ladder_keeps_the_logics_replays(agon):
    agon.run("league", "init", "league", "--game", TALLY)
    agon.run("league", "add", "league", ai(agon), ai(agon, name="b"))
    agon.run("league", "run", "league", "--games", 2)
    for log in agon.folder.glob("league/logs/*/*.gz"):
        assert (
            json.loads(agon.run("replay", log, "--export", "saiblo").stdout)[0]["player_num"] == 2
        )
    assert len(list(agon.folder.glob("league/logs/*/*.replay"))) == 2
