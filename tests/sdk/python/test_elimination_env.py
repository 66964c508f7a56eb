"""EliminationEnv against the contest's engine, and the contest's interface."""

import copy
import json
import pickle
import zlib

import numpy as np
import pytest
from harness import DATA

from agon import EliminationEnv

GAMES = [json.loads(line) for line in (DATA / "elimination/games.jsonl").read_text().splitlines()]


def rows_of(board):
    return ["".join(map(str, row)) for row in board.tolist()]


def plain_step(board, swap, rng, colors):
    """The rules in NumPy, on NumPy's own generator."""
    board, (r1, c1, r2, c2), points = board.copy(), swap, 0
    board[r1, c1], board[r2, c2] = board[r2, c2], board[r1, c1]
    while True:
        gone = np.zeros(board.shape, bool)
        for cells, marks in [(board, gone), (board.T, gone.T)]:
            run = (cells[:-2] == cells[1:-1]) & (cells[:-2] == cells[2:])
            for offset in range(3):
                marks[offset : len(cells) - 2 + offset] |= run
        if not gone.any():
            return board, points
        points += gone.sum()
        sheet = rng.integers(0, colors, board.shape)
        for column in range(len(board)):
            kept = board[~gone[:, column], column]
            sheet[len(board) - len(kept) :, column] = kept
        board = sheet


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game["seed"])
def test_it_plays_the_reference_games(game):
    env = EliminationEnv(categories=game["colors"], max_round=len(game["actions"]) // 2)
    assert rows_of(env.reset(int(game["seed"]))) == game["start"]
    endings = []
    for action, points, crc in zip(game["actions"], game["rewards"], game["crc32"], strict=True):
        if game["play"] == "greedy":
            assert env.rewards().argmax() == action
        board, reward, done = env.step(np.int32(action))
        assert (reward, zlib.crc32("".join(rows_of(board)).encode())) == (points, int(crc, 16))
        endings.append(done)
    assert endings.index(True) == len(endings) - 1
    assert [env.score(0), env.score(1)] == env._score == game["scores"]


@pytest.mark.parametrize("size", range(5, 21))
def test_a_given_board_goes_on_as_in_the_contest_even_with_runs(size):
    chance, colors = np.random.default_rng(size), 4 + size % 4
    board = chance.integers(0, colors, (size, size))
    board[1, :3] = 0
    env, rng = EliminationEnv(size=size, categories=colors), np.random.default_rng(77)
    assert (env.reset(77, board) == board).all()
    env = pickle.loads(pickle.dumps(env))
    assert env.rewards()[5] == env.copy().step(5)[1] >= 3
    for _ in range(40):
        swap = chance.integers(0, size, 4)
        board, points = plain_step(board, swap, rng, colors)
        seen, reward, _ = env.step(swap)
        assert (seen == board).all()
        assert reward == points


def test_rewards_are_those_of_every_step():
    env = EliminationEnv(size=9, seed=4)
    stepped = [copy.deepcopy(env).step(action)[1] for action in range(env.action_space.n)]
    assert env.rewards().tolist() == stepped
    assert max(stepped) > 3
    assert EliminationEnv().rewards().shape == (160_000,)


def test_the_contests_arguments_and_conversions():
    env = EliminationEnv(None, 20, 5, 100, 1, True)
    assert (env.size, env.categories, env.max_round, env.player) == (20, 5, 100, 1)
    assert env.action_space.n == 160_000
    assert env.action_space.sample() in env.action_space
    assert env.coord_to_num(np.array([16, 9, 16, 13])) == 131_933
    assert env.num_to_coord(np.int64(131_933)) == [16, 9, 16, 13]
    board = env.reset(seed=1)
    assert (board.dtype, board.shape) == (np.int64, (20, 20))
    board[:] = 0
    assert rows_of(env.observe()) == rows_of(env._board) == GAMES[0]["start"]


def test_a_named_player_gets_the_points_and_the_other_passes():
    env = EliminationEnv(max_round=1, seed=1)
    _, reward, done = env.step(131_933, player=1)
    assert (reward, done, env._score) == (184, True, [0, 184])
    assert env.step(0, player=0)[2]


def test_alone_seat_0_makes_every_move():
    env = EliminationEnv(max_round=3, compete=False, seed=1)
    steps = [env.step(action) for action in GAMES[0]["actions"][:3]]
    assert [done for _, _, done in steps] == [False, False, True]
    assert env._score == [sum(GAMES[0]["rewards"][:3]), 0]


def test_only_local_rendering_prints(capsys, monkeypatch):
    assert GAMES[0]["start"][0] in EliminationEnv(seed=1).render()
    assert capsys.readouterr().out == ""
    monkeypatch.delenv("NO_COLOR", raising=False)
    EliminationEnv("local", seed=1).render()
    assert capsys.readouterr().out.count("\033[0m") == 400
    monkeypatch.setenv("NO_COLOR", "1")
    EliminationEnv("local", seed=1).render()
    assert capsys.readouterr().out.startswith(GAMES[0]["start"][0])


@pytest.mark.parametrize(
    ("misuse", "error", "message"),
    [
        (lambda env: env.step(160_000), ValueError, "0 to 159999"),
        (lambda env: env.step(-1), ValueError, "0 to 159999"),
        (lambda env: env.step(1.5), TypeError, "whole number"),
        (lambda env: env.step([0, 0, 0, 20]), ValueError, "0 to 19"),
        (lambda env: env.step(0, player=2), ValueError, "player"),
        (lambda env: env.step(0, player=-1), ValueError, "player"),
        (lambda env: env.num_to_coord(160_000), ValueError, "0 to 159999"),
        (lambda env: env.reset(-1), ValueError, "seed"),
        (lambda env: env.reset(board=np.zeros((5, 5))), ValueError, r"shape \(20, 20\)"),
        (lambda env: env.reset(board=np.full((20, 20), 5)), ValueError, "0 to 4"),
        (lambda env: EliminationEnv(size=4), ValueError, "5 to 20"),
        (lambda env: EliminationEnv(colours=4), ValueError, "did you mean 'colors'"),
    ],
)
def test_misuse_is_named_and_changes_nothing(misuse, error, message):
    env = EliminationEnv(seed=1)
    before = env.observation()
    with pytest.raises(error, match=message):
        misuse(env)
    assert env.observation() == before
