"""Games that live in a folder: their manifests, their referees, and how logs find them again."""

import json
import shutil
import textwrap
import time

import pytest
from harness import DATA, ROOT, Match, processes_with, wait_for

CONNECT_FOUR = ROOT / "examples/connect-four"
SEALED_BIDS = ROOT / "examples/sealed-bids"

# Speaks the protocol by itself. All seats are asked together, and score what they answer.
REFEREE = """
import json, os, sys, time
start = json.loads(input())
seats, rounds = list(range(start["seats"])), 2
scores = [0] * len(seats)
question = start
while True:
    kind, answer = question["type"], {{}}
    if kind == "check":
        answer = {{"ok": type(question["action"]) is int, "reason": "give a number"}}
    if kind == "play":
        for move in question["moves"]:
            scores[move["seat"]] += move.get("action", 0)
            seats = [seat for seat in seats if seat != move["seat"] or "forfeit" not in move]
        rounds -= 1
    if kind in ["start", "play"]:
        ask = [{{"seat": seat, "observation": question}} for seat in seats if rounds]
        answer = {{"protocol": 1, "ask": ask, "scores": scores}}
{twist}
    print(json.dumps(answer), flush=True)
    question = json.loads(input())
"""


def game(agon, twist="", toml="", name="adder"):
    agon.write(f"{name}/game.toml", f'run = "exec python3 referee.py {agon.folder}"\n{toml}')
    twist = textwrap.indent(textwrap.dedent(twist), "    ")
    # The folder's name makes each test's game one that the shared cache has not seen.
    return agon.write(f"{name}/referee.py", f"# {agon.folder}{REFEREE.format(twist=twist)}").parent


def test_connect_four_from_start_to_finish(agon):
    match = agon.match("tactical", "random", "--seed", 1, game=CONNECT_FOUR)
    assert [(seat["score"], seat["rank"]) for seat in match.seats] == [(1, 1), (0, 2)]
    assert [move["reward"] for move in match.moves] == [0] * (len(match.moves) - 1) + [1]
    text = agon.run("replay", match.log).stdout
    assert f"turn 0, tactical: drops X in column {match.moves[0]['action']}" in text
    assert "0 1 2 3 4 5 6" in text
    for turn in [0, 3, len(match.moves)]:
        board = "".join(agon.json("replay", match.log, "--turn", turn)["board"])
        assert board.count(".") == 40 - turn
    assert agon.json("debug", match.log, "--turn", 2, "tactical")["same"]
    assert agon.json("check", CONNECT_FOUR, "tactical")["ok"]
    comparison = agon.json("compare", CONNECT_FOUR, "tactical", "random", "--games", 4, "--seed", 1)
    assert comparison["wins"] > comparison["losses"]
    (listed,) = agon.json("games", CONNECT_FOUR / "game.toml")["games"]
    assert [agent["name"] for agent in listed["agents"]] == ["random", "tactical"]
    assert sum(len(file.read_text().splitlines()) for file in CONNECT_FOUR.glob("*.*")) < 150


@pytest.mark.parametrize(
    ("columns", "scores", "verdict"),
    [
        ("0101010", [1, 0], "ok"),
        ("00112233", [1, 0], "ok"),
        ("01122323363", [1, 0], "ok"),
        ("065544343303", [0, 1], "ok"),
        ("0000000", [0, 0], "illegal"),
    ],
)
def test_connect_fours_rules(agon, columns, scores, verdict):
    bot = agon.bot(f"action = int({columns!r}[turn])")
    match = agon.match(bot, bot, "-o", "opening=0", game=CONNECT_FOUR)
    assert ([seat["score"] for seat in match.seats], match.verdicts[0]) == (scores, verdict)


@pytest.mark.parametrize("action", ["True", "'3'", "{}", "None", "7", "1e99"])
@pytest.mark.parametrize("example", [CONNECT_FOUR, SEALED_BIDS])
def test_the_examples_refuse_any_other_value(agon, example, action):
    action = "14" if action == "7" else action
    others = ["random"] * (1 if example == CONNECT_FOUR else 3)
    match = agon.match(agon.bot(f"action = {action}"), *others, game=example)
    assert (match.verdicts[0], match.seats[0]["rank"]) == ("illegal", len(others) + 1)


def test_sealed_bids_keeps_its_secrets_and_plays_on_after_a_forfeit(agon):
    spy = agon.bot("action = message['observation']['hand'][0]; print(line, file=sys.stderr)")
    quitter = agon.bot("action = message['observation']['hand'][0] if turn < 8 else 0", name="q.py")
    match = agon.match(spy, "highest", quitter, "matching", "--seed", "x" * 30, game=SEALED_BIDS)
    assert match.verdicts == ["ok", "ok", "illegal", "ok"]
    assert (len(match.moves), match.seats[2]["rank"]) == (32, 4)
    heard = [json.loads(line) for line in match.output().split()]
    winning = [(move["seat"], move["action"]) for move in match.moves[:-3] if move["reward"]]
    told = [(each["seat"], each["action"]) for turn in heard for each in turn["history"]]
    assert [each for each in told if each[0]] == [each for each in winning if each[0]] != []
    assert "hands" not in match.output()


def test_eight_seats_think_at_the_same_time(agon):
    bot = agon.bot("""
        began = time.time(); time.sleep(1 if turn < 8 else 0); action = start["seat"]
        note = json.dumps([began, time.time(), len(message["history"])])
    """)
    folder = game(agon, toml="seats = [1, 8]\nmove_ms = 20000\nhigher_is_better = false")
    match = agon.match(*[bot] * 8, game=folder)
    first = [match.notes(seat)[0] for seat in range(8)]
    assert max(began for began, _, _ in first) < min(ended for _, ended, _ in first)
    assert {heard for _, _, heard in first} == {0}
    assert [seat["rank"] for seat in match.seats] == [1, 2, 3, 4, 5, 6, 7, 8]
    assert agon.match(bot, game=folder).result["turns"] == 2
    assert "takes 1 to 8 agents, not 9" in agon.refuses("match", folder, *[bot] * 9)


def test_what_the_referee_and_the_agents_are_told(agon):
    toml = """
        Name = "Sums"
        seats = 2
        move_ms = 5000
        memory_mb = 900
        [options]
        mapSize = 3
        answer = { default = "b", choices = ["a", "b"], hidden = true }
    """
    folder = game(agon, "if 'ask' in answer: answer['tie_break'] = [0, 1]", toml)
    bot = agon.bot("note = json.dumps([start, message['observation']])")
    match = agon.match(bot, bot, "--seed", 5, "-o", "MAPSIZE=4", game=folder)
    start, question = match.notes()[0]
    assert question["options"] == {"mapSize": 4, "answer": "b"}
    assert (question["seed"], question["seats"], question["protocol"]) == ("5", 2, 1)
    assert (start["game"], start["options"]) == ("Sums", {"mapsize": 4})
    assert (start["limits"]["move_ms"], start["limits"]["memory_mb"]) == (5000, 900)
    assert [seat["rank"] for seat in match.seats] == [2, 1]
    match = agon.match(bot, agon.bot("action = 'x'", name="x.py"), game=folder)
    assert match.notes()[1][1]["moves"][1] == {"seat": 1, "forfeit": "illegal"}
    assert "give a number" in match.seats[1]["detail"]


@pytest.mark.parametrize(
    ("tie_break", "ranks"),
    [([3000000000, 1], [1, 2]), ([2**63, 2**63 + 1], [2, 1]), ([-(2**40), 2**64 - 1], [2, 1])],
)
def test_large_tie_breaks_keep_their_order_and_the_table_is_by_rank(agon, tie_break, ranks):
    folder = game(agon, f"if 'ask' in answer: answer['tie_break'] = {tie_break}")
    text = agon.run("match", folder, f"a={agon.bot()}", "b=bot.py", "--log", "m.jsonl").stdout
    assert [seat["rank"] for seat in Match(agon.folder / "m.jsonl").seats] == ranks
    rows = [line.split()[:2] for line in text.splitlines()[3:5]]
    assert rows == sorted([str(rank), name] for rank, name in zip(ranks, "ab", strict=True))


def test_a_referee_that_is_built_and_written_in_shell(agon):
    agon.write("solo/game.toml", 'seats = 1\nbuild = "cp source.sh made.sh"\nrun = "sh made.sh"')
    answers = [
        '{"protocol":1,"ask":[{"seat":0,"observation":"go"}],"scores":[0]}',
        '{"ok":true,"action":"canonical"}',
        '{"ask":[],"scores":[2.5]}',
    ]
    agon.write("solo/source.sh", "".join(f"read -r _; echo '{each}'\n" for each in answers))
    match = agon.match(agon.bot(), game="solo")
    assert (match.moves[0]["action"], match.seats[0]["score"]) == ("canonical", 2.5)
    agon.write("solo/game.toml", 'seats = 1\nbuild = "echo no luck; false"\nrun = "sh made.sh"')
    assert "no luck" in agon.refuses("match", "solo", "bot.py")


@pytest.mark.parametrize(
    ("twist", "words"),
    [
        ("raise KeyError('lost')", "KeyError: 'lost'"),
        ("os.kill(os.getpid(), 11)", "SIGSEGV"),
        ("sys.exit()", "exited with status 0"),
        ("print('stuck', file=sys.stderr); time.sleep(60)", "stuck"),
        ("print('hello \\x1b[2J')", "hello \\x1b[2J"),
        ("answer['scores'] = [1]", "the number of scores must be 2"),
        ("answer['scores'] = [1, float('nan')]", "invalid JSON"),
        ("answer['ask'] = [{'seat': 2, 'observation': 0}]", "from 0 to 1, not 2"),
        ("answer['public'] = [2**32]", "at most 31 bits"),
        ("answer['tie_break'] = [2**70, 1]", "at most 64 bits"),
        ("held = b'x' * 300_000_000; time.sleep(0.1)", "limit of 200 MiB (referee_memory_mb)"),
        ("answer['ask'] *= 2", "asked twice"),
        ("rounds = 2", "has not ended the game after 20 moves"),
        ("sys.stdout.write('x' * 9_000_000)", "over 8 MiB"),
    ],
)
def test_a_faulty_referee_is_the_hosts_fault(agon, twist, words):
    patience = 2000 if "sleep(60)" in twist else 60000
    toml = f"referee_ms = {patience}\nmax_turns = 20\nreferee_memory_mb = 200"
    folder = game(agon, f"if kind == 'play': {twist}", toml)
    done = agon.run("match", folder, agon.bot(), "bot.py", "--log", "m.jsonl", status=3)
    assert "the referee of adder" in done.stderr
    assert words in done.stderr
    assert (done.stdout, '"result"' in (agon.folder / "m.jsonl").read_text()) == ("", False)
    assert not processes_with(f"referee.py\0{agon.folder}")


def test_a_logic_that_leaks_memory_is_ended(agon):
    toml = 'protocol = "saiblo"\nrun = "python3 logic.py"\nreferee_memory_mb = 100'
    agon.write("leaky/game.toml", toml)
    agon.write("leaky/logic.py", "import time\nheld = b'x' * 200_000_000\ntime.sleep(60)")
    agon.write("ai/agent.toml", 'run = "cat >/dev/null"\nprotocol = "saiblo"')
    told = agon.run("match", "leaky", "a=ai", "b=ai", status=3).stderr
    assert "the logic of leaky held" in told
    assert "limit of 100 MiB (referee_memory_mb)" in told


@pytest.mark.parametrize(
    ("twist", "words"), [("1 / rounds", "ZeroDivisionError"), ("rounds = 2", "max_turns")]
)
def test_an_unplayable_match_leaves_its_reason_and_its_log(agon, twist, words):
    folder = game(agon, f"if kind == 'play': {twist}", "max_turns = 6")
    agon.run("tournament", folder, agon.bot(), "b=bot.py", "--games", 2, "--out", "r", status=3)
    reasons = list(agon.folder.glob("r/unplayable/*.txt"))
    assert len(reasons) == 2
    for reason in reasons:
        assert words in reason.read_text()
        assert reason.with_suffix(".jsonl").read_text().count('"type":"move"') >= 2


def test_a_referee_may_refuse_the_options_and_must_speak_this_version(agon):
    folder = game(agon, "answer = {'protocol': 1, 'error': 'too small'}")
    assert "adder: too small" in agon.refuses("match", folder, agon.bot(), "bot.py")
    assert "too small" in agon.refuses("tournament", folder, "bot.py", "bot.py", "--out", "results")
    assert not (agon.folder / "results").exists()
    folder = game(agon, "answer['protocol'] = 2")
    assert "speaks protocol 2" in agon.run("match", folder, "bot.py", "bot.py", status=3).stderr


def test_a_referee_ends_with_the_judge(agon):
    folder = game(agon, "if kind == 'play': time.sleep(60)")
    judge = agon.start("match", folder, agon.bot(), "bot.py")
    wait_for(lambda: processes_with(f"referee.py\0{agon.folder}"))
    judge.kill()
    wait_for(lambda: not processes_with(f"referee.py\0{agon.folder}"))


@pytest.mark.parametrize(
    ("toml", "words"),
    [
        ("seats = 9", "from 1 to 8"),
        ("seats = [3, 2]", "as in [2, 4]"),
        ("seets = 2", "did you mean 'seats'"),
        ("name = '../x'", 'no "/"'),
        ("protocol = 'xml'", "saiblo"),
        ("renderer = '../../etc/passwd'", "not a file in the game's folder"),
        ("move_ms = 0", "move_ms must be from 1"),
        ("[options]\nsize = { default = 3, min = 5 }", "option 'size'"),
        ("[options]\nsize = [1]", "its default must be"),
    ],
)
def test_a_bad_manifest_is_explained(agon, toml, words):
    message = agon.refuses("games", game(agon, toml=toml))
    assert "game.toml" in message
    assert words in message


def test_a_manifest_from_windows(agon):
    text = (CONNECT_FOUR / "game.toml").read_text().replace("move_ms", "Move-MS")
    shutil.copytree(CONNECT_FOUR, agon.folder / "copy")
    agon.write("copy/game.toml", text.replace("\n", "\r\n").encode("utf-16"))
    (listed,), (clean,) = (agon.json("games", each)["games"] for each in ["copy", CONNECT_FOUR])
    assert listed | {"agents": []} == clean | {"agents": []}


def test_a_log_finds_its_game_again(agon):
    folder = game(agon)
    match = agon.match(agon.bot("action = 3"), "bot.py", game=folder)
    elsewhere = {"AGON_CACHE": str(agon.folder / "another machine")}
    assert agon.json("replay", match.log, "--verify", env=elsewhere) == match.result

    game(agon, "if kind == 'play': scores[0] += 1")
    assert "has changed since" in agon.run("replay", match.log, "--verify").stderr
    done = agon.run("replay", match.log, "--verify", "--game", folder, status=1)
    assert "the log has reward 3 and the rules give 4" in done.stderr

    game(agon).rename(agon.folder / "moved")
    assert agon.json("replay", match.log, "--verify") == match.result
    assert "--game DIR" in agon.refuses("replay", match.log, env=elsewhere)
    assert agon.json("debug", match.log, "--turn", 0, "bot.py", "--game", "moved", env=elsewhere)
    assert "--game gives connect-four" in agon.refuses("replay", match.log, "--game", CONNECT_FOUR)


def test_a_folder_that_only_a_log_names_runs_in_the_sandbox(agon):
    trace = agon.folder / "trace"
    match = agon.match(agon.bot(), "bot.py", game=game(agon, f"open({str(trace)!r}, 'w')"))
    trace.unlink()
    elsewhere = {"AGON_CACHE": str(agon.folder / "another machine")}
    assert "add --game DIR" in agon.run("replay", match.log, env=elsewhere, status=3).stderr
    assert not trace.exists()
    agon.run("replay", match.log, "--game", "adder", env=elsewhere)
    assert trace.exists()


def test_verifying_exposes_a_referee_that_is_not_deterministic(agon):
    folder = game(agon, f"if kind == 'play': scores[0] += time.time() - {time.time()}")
    agon.run("match", folder, agon.bot(), "bot.py", "--log", "m.jsonl")
    assert "depends on more than" in agon.run("replay", "m.jsonl", "--verify", status=1).stderr


def test_a_stored_log_still_verifies(agon):
    log = DATA / "logs/external-1.jsonl"
    assert agon.json("replay", log, "--verify", "--game", SEALED_BIDS) == Match(log).result
