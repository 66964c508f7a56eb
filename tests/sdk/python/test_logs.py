"""Logs as transitions, against what the judge says of them."""

import json

import pytest
from harness import DATA, ROOT, SHORT, Match

from agon import transitions


@pytest.mark.parametrize("game", ["elimination", "tetris", "floodit", "blackjack"])
def test_a_log_gives_the_judges_positions(agon, game):
    log = DATA / f"golden/{game}.jsonl"
    moves, steps = Match(log).moves, transitions(log)
    assert [(s.turn, s.seat, s.action, s.reward) for s in steps] == [
        (move["turn"], move["seat"], move["action"], move["reward"]) for move in moves
    ]
    assert [step.done for step in steps] == [False] * (len(steps) - 1) + [True]
    assert (steps[4].next_board == steps[5].board).all()
    seen, board = agon.json("replay", log, "--turn", 5), steps[5].board
    if game == "blackjack":
        assert board.tolist() == [seen["total"], seen["soft"], seen["dealer"]]
    elif game == "tetris":
        assert (board == 1).tolist() == [[cell == "#" for cell in row] for row in seen["board"]]
    else:
        assert board.tolist() == [list(map(int, row)) for row in seen["board"]]


def test_an_external_game_gives_observations(agon):
    game = ROOT / "examples/connect-four"
    match = agon.match("random", "random", game=game)
    steps = transitions(match.log)
    assert len(steps) == len(match.moves)
    assert steps[1].board == agon.json("replay", match.log, "--turn", 1)
    assert steps[1].next_board["disc"] == steps[1].board["disc"]


def test_a_results_folder_gives_all_its_games(agon):
    agon.run("tournament", *SHORT, "greedy", "random", "--games", 4, "--out", "results")
    steps = transitions(agon.folder / "results")
    assert (len(steps), sum(step.done for step in steps)) == (80, 4)


def test_an_imported_tetris_piece_may_stay_where_it_appears(agon):
    agon.run("import", "tetris", agon.write("record.txt", "N,D19,N"), "--log", "log.jsonl")
    assert (transitions(agon.folder / "log.jsonl")[-1].next_board[0] == 1).any()


def test_logs_as_people_save_them(agon):
    clean = (DATA / "golden/floodit.jsonl").read_bytes()
    saved = b"\xef\xbb\xbf" + clean.replace(b"\n", b"  \r\n\r\n").rstrip()
    expected = repr(transitions(DATA / "golden/floodit.jsonl"))
    assert repr(transitions(agon.write("säved log.jsonl", saved))) == expected
    cut = transitions(agon.write("cut.jsonl", b"\n".join(clean.split(b"\n")[:5])[:-9]))
    assert [step.done for step in cut] == [False] * 3


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda records: records[2].update(reward=1), "turn 1 scores"),
        (lambda records: records[2].update(action=-5), "an action"),
        (lambda records: records[2].pop("action"), "damaged"),
        (lambda records: records[0].update(format=2), "format 2"),
        (lambda records: records.pop(0), "not a match log"),
        (lambda records: records.insert(2, "text"), "line 3"),
    ],
)
def test_a_bad_log_is_named(agon, change, message):
    records = Match(DATA / "golden/elimination.jsonl").records
    change(records)
    log = agon.write("bad.jsonl", "".join(json.dumps(record) + "\n" for record in records))
    with pytest.raises(ValueError, match=f"bad.jsonl: .*{message}"):
        transitions(log)
