"""Gymnasium and PettingZoo, by their own checkers and against plain games."""

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, render_test, seed_test

import agon.gym
import agon.pettingzoo
from agon import EliminationEnv


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("Tetris", {}),
        ("FloodIt", {}),
        ("FloodIt", {"board": "0a12"}),
        ("Blackjack", {}),
        ("Blackjack", {"hands": 1}),
        ("Blackjack", {"decks": 1}),
        ("Elimination", {}),
        ("Elimination", {"opponent": "sampled", "seat": 1, "size": 8}),
    ],
)
def test_gymnasium_accepts(name, options):
    env = gymnasium.make(f"agon/{name}-v1", render_mode="ansi", **options)
    check_env(env.unwrapped)
    env.reset(seed=1)
    env.action_space.seed(1)
    done = truncated = False
    while not (done or truncated):
        board, _, done, truncated, _ = env.step(env.action_space.sample())
        assert board in env.observation_space


@pytest.mark.parametrize("opponent", ["greedy", lambda env: env.rewards().argmax()])
@pytest.mark.parametrize("seat", [0, 1])
def test_an_opponent_replies_and_its_points_count_against(opponent, seat):
    env = agon.gym.EliminationGym(opponent, seat, rounds=2)
    env.reset(seed=1)
    rewards = [env.step(env.game.rewards().argmax())[1:3] for _ in range(2)]
    # The reference game of seed 1 begins 184, 175, 211, 138.
    assert rewards == [[(9, False), (73, True)], [(-36, False), (138, True)]][seat]


@pytest.mark.filterwarnings("ignore:.*out of date")
def test_floodit_moves_cost():
    env = gymnasium.make("agon/FloodIt-v1", board="0011")
    env.reset()
    assert env.step(1)[1:] == (-1, True, False, {"score": 1})


@pytest.mark.filterwarnings("ignore:Observation", "ignore:Action mask")
def test_pettingzoo_accepts():
    api_test(agon.pettingzoo.env(rounds=20), num_cycles=100)
    seed_test(lambda: agon.pettingzoo.env(rounds=5))
    render_test(agon.pettingzoo.env)


def test_pettingzoo_rewards_add_up_to_the_lead():
    env, plain = agon.pettingzoo.env(rounds=3), EliminationEnv(max_round=3, seed=1)
    env.reset(seed=1)
    totals = dict.fromkeys(env.possible_agents, 0)
    for agent in env.agent_iter():
        board, reward, done, _, _ = env.last()
        assert (board == plain.observe()).all()
        totals[agent] += reward
        action = None if done else plain.rewards().argmax()
        env.step(action)
        if not done:
            plain.step(action)
    lead = plain.score(0) - plain.score(1)
    assert totals == {"player_0": lead, "player_1": -lead} and lead != 0


@pytest.mark.parametrize(
    ("name", "options", "steps"),
    [("Tetris", {"pieces": 2}, 2), ("FloodIt", {"board": "0111", "colors": 2}, 16)],
)
def test_a_step_cap_truncates(name, options, steps):
    env = gymnasium.make(f"agon/{name}-v1", **options)
    env.reset()
    endings = [env.step(0)[2:4] for _ in range(steps)]
    assert endings == [(False, False)] * (steps - 1) + [(False, True)]


def test_a_step_cap_truncates_without_an_id_too():
    env = agon.gym.SoloGym("tetris", pieces=1)
    env.reset()
    assert env.step(0)[2:4] == (False, True)


@pytest.mark.parametrize("name", ["Elimination", "Tetris", "FloodIt", "Blackjack"])
def test_a_picture_follows_the_position(name):
    env = gymnasium.make(f"agon/{name}-v1", render_mode="rgb_array")
    pictures = []
    for seed in (1, 1, 2):
        env.reset(seed=seed)
        env.step(int(np.flatnonzero(env.unwrapped.action_masks())[-seed]))
        pictures.append(env.render())
    assert (pictures[0].dtype, pictures[0].shape[2]) == (np.uint8, 3)
    assert (pictures[0] == pictures[1]).all() and (pictures[0] != pictures[2]).any()


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("Tetris", {"pieces": 14, "sequence": "seeded"}),
        ("FloodIt", {"size": 4}),
        ("Blackjack", {"hands": 5, "naturals": False}),
        ("Elimination", {"size": 6, "rounds": 3, "opponent": "greedy"}),
        (
            "Elimination",
            {"size": 6, "rounds": 3, "opponent": "greedy", "seat": 1, "ending": "saiblo"},
        ),
    ],
)
def test_a_vector_environment_plays_as_single_ones_do(name, options):
    vector = gymnasium.make_vec(
        f"agon/{name}-v1", 3, threads=2, autoreset_mode="SameStep", **options
    )
    singles = [gymnasium.make(f"agon/{name}-v1", **options) for _ in range(3)]
    seeds = [7, 8, 9]
    boards, _ = vector.reset(seed=7)
    expected = [env.reset(seed=seed)[0] for env, seed in zip(singles, seeds, strict=True)]
    vector.action_space.seed(1)
    for _ in range(60):
        assert boards in vector.observation_space and (boards == expected).all()
        actions = vector.action_space.sample()
        boards, *outcomes, info = vector.step(actions)
        for i, env in enumerate(singles):
            expected[i], *outcome, _ = env.step(actions[i])
            assert outcome == [each[i] for each in outcomes]
            if any(outcome[1:]):
                assert (info["final_obs"][i] == expected[i]).all()
                seeds[i] += 3
                expected[i] = env.reset(seed=seeds[i])[0]
    assert min(seeds) > 9


@pytest.mark.parametrize(
    ("name", "options"),
    [("FloodIt", {"size": 4}), ("Elimination", {"size": 6, "rounds": 3, "opponent": "greedy"})],
)
def test_by_default_a_game_that_ends_is_reset_in_the_next_step(name, options):
    vector = gymnasium.make_vec(f"agon/{name}-v1", 3, **options)
    singles = [gymnasium.make(f"agon/{name}-v1", **options) for _ in range(3)]
    seeds, ended = [7, 8, 9], [False] * 3
    vector.reset(seed=7)
    for env, seed in zip(singles, seeds, strict=True):
        env.reset(seed=seed)
    vector.action_space.seed(1)
    for _ in range(60):
        actions = vector.action_space.sample()
        boards, *outcomes, _ = vector.step(actions)
        for i, env in enumerate(singles):
            if ended[i]:
                seeds[i] += 3
                board, outcome = env.reset(seed=seeds[i])[0], [0, False, False]
            else:
                board, *outcome, _ = env.step(actions[i])
            assert (boards[i] == board).all() and outcome == [each[i] for each in outcomes]
            ended[i] = any(outcome[1:])
    assert min(seeds) > 9


def test_gymnasiums_vector_wrappers_take_the_vector_environment():
    wrappers = gymnasium.wrappers.vector
    vector = wrappers.NormalizeObservation(gymnasium.make_vec("agon/FloodIt-v1", 64, size=4))
    vector = wrappers.RecordEpisodeStatistics(wrappers.NormalizeReward(vector))
    vector.reset(seed=1)
    for _ in range(100):
        boards, *_ = vector.step(vector.action_space.sample())
    assert abs(boards.mean()) < 0.5 and len(vector.return_queue) > 0
