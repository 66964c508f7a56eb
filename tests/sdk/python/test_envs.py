"""What all four environments do, alone and in batches."""

import copy
import json
import pickle
import random
import sys
import threading
from importlib import metadata

import numpy as np
import pytest
from harness import DATA

import agon

GAMES = {
    "elimination": {"size": 7, "rounds": 6},
    "tetris": {"pieces": 30, "sequence": "seeded"},
    "floodit": {"size": 6},
    "blackjack": {"hands": 12},
}
each_game = pytest.mark.parametrize("game", GAMES)


def finish(env, seed=1):
    """Plays to the end at random, and gives all that happened."""
    rng, seen = random.Random(seed), []
    while not env.done():
        board, reward, done = env.step(rng.choice(env.moves()))
        seen.append((board.tolist(), reward, done))
    return seen


@each_game
@pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))]
)
def test_copies_and_pickles_go_on_alike_and_apart(game, duplicate):
    for seed in range(30):
        env = agon.make(game, seed=seed, **GAMES[game])
        for _ in range(seed % 3):
            env.step(env.moves()[-1])
        env.memory = [seed]
        before, twin = env.observation(), duplicate(env)
        twin.memory.append(0)
        future = finish(twin)
        assert (env.observation(), env.memory) == (before, [seed])
        assert finish(env) == future != []
        assert duplicate(env).done()


def test_a_turn_can_be_copied_and_pickled():
    def ai(env, turn):
        turn.note, turn.numbers["value"] = "hello", 2.0
        for twin in (copy.deepcopy(turn), pickle.loads(pickle.dumps(turn))):
            assert (twin.number, twin.note, twin.numbers) == (turn.number, "hello", {"value": 2.0})
            assert twin.deadline == pytest.approx(turn.deadline, abs=60)
        return env.moves()[0]

    assert agon.play("floodit", ai, seed=1, size=4).moves


def test_stored_pickles_open():
    envs = pickle.loads((DATA / "python/environments-1.pickle").read_bytes())
    assert [env.game for env in envs] == list(GAMES)
    for env in envs:
        fresh = agon.make(env.game, seed=5, **GAMES[env.game])
        fresh.step(fresh.moves()[-1])
        assert finish(env) == finish(fresh)


@each_game
def test_resets_follow_from_the_seed(game):
    first, second = (agon.make(game, seed=9, **GAMES[game]) for _ in range(2))
    start = finish(first)
    first.reset()
    second.reset()
    assert finish(first) == finish(second) != start
    first.reset(9)
    assert finish(first) == start


@pytest.mark.parametrize("game", ["tetris", "floodit", "blackjack"])
def test_a_solo_game_refuses_bad_and_late_steps(game):
    env = agon.make(game, seed=1, **GAMES[game])
    with pytest.raises(ValueError, match="an action"):
        env.step(env.action_space.n)
    finish(env)
    with pytest.raises(ValueError, match="reset"):
        env.step(0)


def test_tetris_plays_the_reference_records():
    cases = map(json.loads, (DATA / "tetris/cases.jsonl").read_text().splitlines())
    played = 0
    for case in cases:
        actions = [part.strip(",") for part in case["record"].split("N")[1:]]
        if not case["valid"]:
            continue
        env = agon.TetrisEnv()
        for action in filter(lambda _, env=env: not env.done(), actions):
            env.step(action) if action else env._core.step_by(None, env.observe())
        assert env.score() == case["score"]
        filled = [[cell == "#" for cell in row] for row in case["board"]]
        assert (env.observe() == 1).tolist() == filled
        played += 1
    assert played > 20


def test_a_numbered_drop_turns_moves_and_falls():
    env = agon.TetrisEnv()
    assert env.upcoming(12) == "ZIOSLZSIZJSS"
    assert env.observe().max() == 2 + "ILJTOSZ".index("Z")
    assert [env.steps_of(n) for n in (4, 0, 39)] == ["D20", "L4,D20", "C3,R5,D20"]
    assert (env.copy().step(11)[0] == env.step("C1,L3,D20")[0]).all()


def test_floodit_draws_as_numpy_does():
    env = agon.FloodItEnv(size=14, seed=3)
    assert (env.observe() == np.random.default_rng(3).integers(0, 6, (14, 14))).all()
    given = agon.FloodItEnv(board="0012", colors=3)
    assert (given.region(), given.lower_bound(), given.moves()) == (2, 2, [1, 2])


def test_blackjack_draws_the_hidden_cards_again():
    env = agon.BlackjackEnv(seed=2)
    others = [env.resampled(seed) for seed in range(40)]
    assert {str(other) for other in others} == {str(env)}
    assert str(pickle.loads(pickle.dumps(others[0])).step(1)) == str(others[0].copy().step(1))
    assert len({other.step(env.STICK)[1] for other in others}) > 1


@each_game
def test_a_batch_plays_as_single_games_do(game):
    count, rng = 5, np.random.default_rng(1)
    batch = agon.Batch(game, count, seed=10, **GAMES[game])
    seeds = list(range(10, 10 + count))
    envs = [agon.make(game, seed=seed, **GAMES[game]) for seed in seeds]
    assert (batch.observe() == [env.observe() for env in envs]).all()
    for _ in range(150):
        actions = rng.integers(batch.action_space.n, size=count, dtype=np.int32)
        boards, rewards, dones = batch.step(actions)
        for i, env in enumerate(envs):
            assert env.step(actions[i])[1:] == (rewards[i], dones[i])
            if dones[i]:
                seeds[i] += count
                env.reset(seeds[i])
            assert (boards[i] == env.observe()).all()
        assert batch.to_move().tolist() == [env.to_move() for env in envs]
    assert min(seeds) >= 10 + count


def test_a_batch_refuses_bad_actions_whole():
    batch = agon.Batch("floodit", 3, seed=1)
    before = batch.observe()
    for actions, error in [([1, 2, 6], ValueError), ([1, 2], ValueError), ([1.5] * 3, TypeError)]:
        with pytest.raises(error):
            batch.step(actions)
    assert (batch.observe() == before).all()


def test_python_runs_while_a_batch_steps():
    """Threads are never switched by force here, so the other can run only if the GIL is let go."""
    batch, actions, stepping = agon.Batch("tetris", 20_000), np.zeros(20_000, np.int64), [False]
    overlapped, go = threading.Event(), threading.Event()

    def watch():
        go.wait()
        if stepping[0]:
            overlapped.set()

    usual = sys.getswitchinterval()
    watcher = threading.Thread(target=watch)
    watcher.start()
    sys.setswitchinterval(1000)
    try:
        stepping[0] = True
        go.set()
        arrays = [np.empty((20_000, 200), np.uint8), np.empty(20_000, "f"), np.empty(20_000, bool)]
        for _ in range(500):
            if not overlapped.is_set():
                batch._core.step(actions, *arrays)
        stepping[0] = False
    finally:
        sys.setswitchinterval(usual)
    watcher.join()
    assert overlapped.is_set()


def test_the_package_knows_its_name_and_version():
    assert agon.__version__ == metadata.version("agon-sdk")
    assert all(getattr(agon, name).__name__ == name for name in agon.__all__)
