"""Gymnasium and PettingZoo, by their own checkers and against plain games."""

import gymnasium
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
        ("Elimination", {}),
        ("Elimination", {"opponent": "sampled", "seat": 1, "size": 8}),
    ],
)
def test_gymnasium_accepts(name, options):
    env = gymnasium.make(f"agon/{name}-v0", render_mode="ansi", **options)
    check_env(env.unwrapped)
    env.reset(seed=1)
    env.action_space.seed(1)
    done = False
    while not done:
        board, _, done, _, _ = env.step(env.action_space.sample())
        assert board in env.observation_space


@pytest.mark.parametrize("opponent", ["greedy", lambda env: env.rewards().argmax()])
@pytest.mark.parametrize("seat", [0, 1])
def test_an_opponent_replies_and_its_points_count_against(opponent, seat):
    env = agon.gym.EliminationGym(opponent, seat, rounds=2)
    env.reset(seed=1)
    rewards = [env.step(env.game.rewards().argmax())[1:3] for _ in range(2)]
    # The reference game of seed 1 begins 184, 175, 211, 138.
    assert rewards == [[(9, False), (73, True)], [(-36, False), (138, True)]][seat]


def test_floodit_moves_cost():
    env = gymnasium.make("agon/FloodIt-v0", board="0011")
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
        done or plain.step(action)
    lead = plain.score(0) - plain.score(1)
    assert totals == {"player_0": lead, "player_1": -lead} and lead != 0
