"""Parameters, limits for one agent, start positions, `agon build`, and copied reference agents."""

import json
import shlex
import shutil
import subprocess

import pytest
from harness import ROOT, SHORT, logs_of, needs_sdk, wait_for

TELLS_ARGUMENTS = "note = json.dumps(sys.argv[1:])"
TELLS_LIMITS = "note = json.dumps([start['limits'], os.environ['OMP_NUM_THREADS']])"

GAMES = {
    "elimination": ["random", "random", "-o", "size=6", "-o", "rounds=8"],
    "floodit": ["random", "-o", "size=8"],
    "tetris": ["dellacherie", "-o", "pieces=12", "-o", "sequence=seeded"],
    "blackjack": ["random", "-o", "hands=12"],
}


def test_parameters_reach_an_agent_and_name_it(agon):
    agon.bot(TELLS_ARGUMENTS, name="bot/main.py")
    match = agon.match("bot:width=8,x=a:b", "bot")
    assert (match.notes(0)[0], match.notes(1)[0]) == (["width=8", "x=a:b"], [])
    first, second = match.header["agents"]
    assert (first["name"], second["name"]) == ("bot:width=8,x=a:b", "bot")
    assert first["hash"] != second["hash"]


def test_a_path_that_exists_as_typed_is_a_path(agon):
    agon.bot(TELLS_ARGUMENTS, name="bot/main.py")
    agon.bot("note = '\"other\"'", name="bot:x=1/main.py")
    assert agon.match("bot:x=1", "random").notes()[0] == "other"
    assert "KEY=VALUE" in agon.refuses("match", "elimination", "bot:wide", "random")


def test_parameters_follow_a_shell_command(agon):
    agon.bot(TELLS_ARGUMENTS, name="bot/go.py")
    agon.write("bot/agent.toml", 'name = "ann"\nrun = "X=1 python3 go.py 2>&1"\n')
    match = agon.match("bot:text=a b", "random")
    assert (match.seats[0]["agent"], match.notes()[0]) == ("ann:text=a b", ["text=a b"])


def test_a_tournament_keeps_parameters_limits_and_positions(agon):
    agon.bot(
        "note = json.dumps([sys.argv[1], open(sys.argv[1][5:]).read() if 'file' in sys.argv[1] "
        "else start['limits']['move_ms'], message['observation']['scores'][0] >= 500])",
        name="bot/main.py",
    )
    agon.write("weights.txt", "seven")
    agon.write("start.json", '{"scores": [500, 0]}')
    command = ["tournament", *SHORT, "a=bot:file=weights.txt", "bot:x=1", "--out", "cup"]
    flags = ["--agent-limit", "bot:x=1:move_ms=7000", "--position", "start.json"]
    agon.run(*command, *flags, "--games", 2, "--plan-only")
    shutil.move(agon.folder / "bot", agon.folder / "gone")
    agon.run("resume", "cup")
    for match in logs_of(agon.folder / "cup"):
        notes = {match.seats[seat]["agent"]: match.notes(seat)[0] for seat in (0, 1)}
        assert notes["a"][1:] == ["seven", True]
        assert notes["bot:x=1"] == ["x=1", 7000, True]
    assert agon.json("standings", "cup")["standings"][0]["games"] == 2
    agon.run("verify", "cup")
    shutil.move(agon.folder / "gone", agon.folder / "bot")
    refusal = agon.refuses(*command, "--games", 4)
    assert "--agent-limit was" in refusal
    assert "--position was" in refusal


def test_an_agent_has_its_own_limits(agon):
    bot = agon.bot(TELLS_LIMITS)
    match = agon.match(f"a={bot}", f"b={bot}", "--agent-limit", "b:move_ms=4000,cores=2")
    own = match.header["limits"] | {"move_ms": 4000, "cores": 2}
    assert (match.notes(0)[0], match.notes(1)[0]) == ([match.header["limits"], "1"], [own, "2"])
    assert [agent.get("limits") for agent in match.header["agents"]] == [None, own]


def test_its_own_limit_is_enforced(agon):
    bot = agon.bot("time.sleep(0.4)")
    flags = ["--move-ms", 20_000, "--agent-limit", "b:move_ms=20"]
    assert agon.match(f"a={bot}", f"b={bot}", *flags).verdicts == ["ok", "timeout"]


@pytest.mark.parametrize(
    ("limit", "message"),
    [
        ("gredy:move_ms=5", "greedy"),
        ("greedy", "as in bot:move_ms=20"),
        ("greedy:move=5", "move_ms"),
        ("greedy:cores=0", "from 1 to 1024"),
    ],
)
def test_a_wrong_agent_limit(agon, limit, message):
    assert message in agon.refuses("match", *SHORT, "greedy", "random", "--agent-limit", limit)


@pytest.mark.parametrize("game", GAMES)
def test_a_match_starts_from_a_turn_of_a_log_or_from_a_file(agon, game):
    agon.run("match", game, *GAMES[game], "--seed", 3, "--log", "old.jsonl")
    position = agon.json("replay", "old.jsonl", "--turn", 5)
    agon.write("position.json", json.dumps(position, indent=2))
    agents = GAMES[game][: GAMES[game].index("-o")]
    for source, words in [("old.jsonl:5", agents), ("position.json", GAMES[game])]:
        agon.run("match", game, *words, "--position", source, "--log", "new.jsonl", "--force")
        assert agon.json("replay", "new.jsonl", "--turn", 0) == position
        agon.run("replay", "new.jsonl", "--verify", "--html", "new.html", "--force")


@needs_sdk
def test_a_written_position_needs_only_its_board(agon):
    from agon import transitions

    agon.write("board.json", '\ufeff{"board":\r\n ["0011", "0122", "2222", "1111"]}\r\n')
    match = agon.match("optimal", "--position", "board.json", game="floodit")
    assert match.seats[0]["score"] == 2
    assert transitions(match.log)[0].board[1].tolist() == [0, 1, 2, 2]


def test_both_games_of_a_pair_start_from_the_same_position(agon):
    agon.write("starts.jsonl", "".join(f'{{"scores": [{n}000, 0]}}\n' for n in range(1, 9)))
    flags = ["--position", "starts.jsonl", "--games", 12, "--seed", 1, "--out", "cup"]
    agon.run("tournament", *SHORT, "random", "greedy", *flags)
    starts = [match.header["position"]["scores"][0] for match in logs_of(agon.folder / "cup")]
    assert starts[::2] == starts[1::2]
    assert len(set(starts)) > 1


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "must hold positions"),
        ('{"bord": []}', "board"),
        ('{"moves_left": 0}', "the game is over"),
        ('{"scores": [1, 2]}\n{"scores": [1]}', "position 2"),
        ('{"scores": [1, 2]}\n{"scores"', "line 2"),
        ('{"type": "header"}\n{}', "Name a turn"),
        (json.dumps({"board": ["00000"] * 5}), "a run of three"),
    ],
)
def test_a_wrong_position(agon, text, message):
    agon.write("start.json", text)
    refusal = agon.refuses("match", "elimination", "random", "random", "--position", "start.json")
    assert "start.json" in refusal
    assert message in refusal


def test_a_wrong_turn_or_game(agon):
    log = agon.match("random", "random").log
    assert "no move on turn 6" in agon.refuses(
        "match", "elimination", "random", "random", "--position", f"{log}:6"
    )
    assert "not of tetris" in agon.refuses("match", "tetris", "random", "--position", f"{log}:1")


def test_build_prints_a_command_that_runs(agon):
    agon.write("bot/main.c", "#include <stdio.h>\nint main(int n, char** w) { puts(w[n - 1]); }\n")
    command = shlex.split(agon.run("build", "bot:x=1").stdout)
    assert subprocess.check_output(command) == b"x=1\n"
    assert agon.json("build", "bot")["program"] == command[0]
    agon.write("bot/main.c", "int main( {")
    assert "error" in agon.refuses("build", "bot")


def reference_sources():
    for source in sorted((ROOT / "agents").glob("*/*.cpp")):
        name = f"{source.parent.name}/{source.stem}"
        if source.parent.name != "training":
            quick = name in ("elimination/search", "floodit/dqn")
            yield pytest.param(source, id=name, marks=[] if quick else [pytest.mark.long])


@needs_sdk
@pytest.mark.parametrize("source", reference_sources())
@pytest.mark.thorough
def test_a_reference_agent_builds_as_it_is_copied(agon, source):
    agon.write(f"mine/{source.name}", source.read_text())
    copy = agon.json("build", "mine")["program"]
    original = agon.reference(source.stem, source.parent.name)
    described = [subprocess.check_output([each, "--describe"]) for each in (copy, original)]
    assert described[0] == described[1]


def test_a_sites_page_shows_a_match_that_began_at_a_position(agon, browser):
    log = agon.match("greedy", "greedy", "-o", "size=6").log
    flags = ["--position", f"{log}:3", "--games", 2, "--out", "cup"]
    agon.run("tournament", "elimination", "greedy", "random", *flags)
    agon.run("site", "cup", "--out", "site")
    browser.open(next((agon.folder / "site").rglob("r01-p0000-g0000.html")))
    board = "".join(agon.json("replay", log, "--turn", 3)["board"])
    wait_for(lambda: "".join(browser.each(".tile", "dataset.color")) == board)
    assert browser.errors() == []
