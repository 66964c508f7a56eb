"""A header game from Python: environments, batches, matches, Gymnasium and PettingZoo."""

import pickle
import random

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from harness import BUILD, needs_sdk
from header_games import FOUR, HEARTS, PROSPECTORS
from pettingzoo.test import api_test, parallel_api_test

import agon as sdk
from agon import gym, pettingzoo  # noqa: F401

pytestmark = needs_sdk
GAMES = [(FOUR, {}), (PROSPECTORS, {"seats": 3, "rounds": 9, "map": "quarry"})]
each_game = pytest.mark.parametrize(
    ("game", "options"),
    [*GAMES, pytest.param(HEARTS, {}, marks=pytest.mark.thorough)],
    ids=["four", "prospectors", "hearts"],
)


@pytest.fixture(autouse=True)
def judge_on_path(monkeypatch, scratch):
    monkeypatch.setenv("PATH", str(BUILD / "bin"), prepend=":")
    monkeypatch.setenv("AGON_CACHE", str(scratch / "cache"))


def scores(env):
    return [env.score(seat) for seat in range(env.seats)]


@each_game
def test_copies_and_pickles_are_independent_and_go_on_alike(game, options):
    env, rng = sdk.make(game, seed=1, **options), random.Random(1)
    while not env.done():
        before, action = env.observation(), rng.choice(env.moves())
        twins = [env.copy(), pickle.loads(pickle.dumps(env))]
        steps = [twin.step(action) for twin in twins]
        assert env.observation() == before == env.resampled(rng).observation()
        assert steps == [env.step(action)] * 2
    assert env.moves() == []
    with pytest.raises(ValueError, match="end of the game"):
        env.step(action)


@pytest.mark.parametrize("action", [7, -1, 2**70, "3", None, [3], 2.5])
def test_a_bad_action_changes_nothing(action):
    env = sdk.make(FOUR, seed=1)
    before = env.observation()
    with pytest.raises(ValueError, match=r"."):
        env.step(action)
    assert env.observation() == before


def test_an_observation_is_a_numpy_record_of_the_structs_fields():
    env = sdk.make(PROSPECTORS, seed=1, map="quarry")
    seen = env.observe(1)
    assert seen["diggers"]["x"].shape == (4, 6) and seen["seat"] == 1
    assert seen["ore"].tolist() == env.observation(1)["ore"]
    assert sdk.flat(seen).dtype == np.float32


def test_the_environment_plays_as_the_judge_does(agon):
    match = agon.match("mcts:samples=50", "random", "--seed", 5, "--move-ms", 9000, game=FOUR)
    env = sdk.make(FOUR, seed=5)
    for action in match.actions:
        env.step(action)
    assert env.done() and scores(env) == [seat["score"] for seat in match.seats]


@each_game
def test_a_batch_plays_as_single_environments_do(game, options):
    batch = sdk.Batch(game, 5, seed=10, threads=2, **options)
    singles = [sdk.make(game, seed=10 + i, **options) for i in range(5)]
    while singles:
        actions = batch.search("random")
        observations, rewards, dones = batch.step(actions)
        for i, env in enumerate(singles):
            if not env.done():
                observation, reward, done = env.step(actions[i])
                assert (reward, done) == (rewards[i], dones[i])
                assert (
                    batch.final_scores()[i].tolist() == scores(env)
                    if done
                    else observation == observations[i]
                )
        singles *= not all(env.done() for env in singles)


@each_game
def test_play_runs_a_match_in_this_process(game, options):
    seats = options.get("seats", 4 if game == HEARTS else 2)
    agents = [lambda env: env.moves()[0]] * seats
    own = {key: value for key, value in options.items() if key != "seats"}
    first, second = (sdk.play(game, agents, seed=3, **own) for _ in range(2))
    assert first.scores == second.scores and len(first.scores) == seats


@each_game
@pytest.mark.filterwarnings("ignore")
def test_gymnasium_and_pettingzoo_accept_it(game, options):
    check_env(gymnasium.make("agon/Header-v1", game=game, **options).unwrapped)
    api_test(pettingzoo.env(game, **options), num_cycles=50)
    if game == PROSPECTORS:
        parallel_api_test(pettingzoo.parallel_env(game, **options), num_cycles=50)
    vector = gymnasium.make_vec("agon/Header-v1", 4, game=game, **options)
    vector = gymnasium.wrappers.vector.NormalizeObservation(vector)
    vector.reset(seed=1)
    ended = sum(vector.step(vector.action_space.sample())[2].sum() for _ in range(30))
    assert ended >= 4
