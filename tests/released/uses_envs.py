"""Uses the environments of the released package. It runs among the samples."""

import copy
import json
import pickle
from pathlib import Path

import gymnasium
import numpy as np

import agon
from agon import Batch, BlackjackEnv, EliminationEnv, Env, FloodItEnv, TetrisEnv, Transition
from agon.env import ActionSpace
from agon.gym import EliminationGym, SoloGym
from agon.pettingzoo import EliminationAEC
from agon.pettingzoo import env as zoo_env


def elimination():
    env = EliminationEnv(None, 8, 5, 2, 0, True, seed=1)
    assert (env.size, env.categories, env.max_round, env.player) == (8, 5, 2, 0)
    assert env.action_space == ActionSpace(4096) and env.action_space.sample() in env.action_space
    assert (env.rewards().argmax(), env.rewards().max(), len(env.moves())) == (2806, 16, 346)
    assert env.coord_to_num([0, 1, 2, 3]) == 83 and env.num_to_coord(83) == [0, 1, 2, 3]
    first = env.observe()
    twins = [env.copy(), copy.deepcopy(env), pickle.loads(pickle.dumps(env))]
    board, reward, done = env.step(2806)
    assert (board.dtype, board.shape, reward, done) == (np.int64, (8, 8), 16, False)
    assert (env.score(0), env.to_move(), env.done(), env._score) == (16, 1, False, [16, 0])
    assert all((twin.step(env.num_to_coord(2806), 0)[0] == env._board).all() for twin in twins)
    assert env.render().splitlines()[:8] == env.observation()["board"]
    assert (env.reset(1) == first).all() and (env.reset(2, first) == first).all()


def solo_games():
    tetris = TetrisEnv(pieces=2)
    seen = tetris.observation()
    assert tetris.upcoming(3)[0] == seen["piece"] and tetris.options["sequence"] == "contest"
    assert (tetris.copy().step(3)[0] == tetris.step(tetris.steps_of(3))[0]).all()

    flood = agon.make("floodit", board="012122222", colors=3)
    assert isinstance(flood, FloodItEnv) and isinstance(flood, Env) and flood.game == "floodit"
    assert (flood.lower_bound(), flood.moves(), flood.step(1)[1:]) == (2, [1], (1, False))
    assert flood.region() == 3

    cards = BlackjackEnv(hands=9, naturals=False, seed=1)
    assert cards.observe().tolist() == cards.resampled(5).observe().tolist() == [18, 1, 7]
    assert (cards.STICK, cards.HIT) == (0, 1)


def batches():
    batch = Batch("elimination", 3, seed=1, size=8)
    assert (batch.observe()[1] == EliminationEnv(size=8, seed=2).observe()).all()
    boards, rewards, dones = batch.step([2806, 0, 0])
    assert (len(batch), boards.dtype, batch.action_space.n) == (3, np.uint8, 4096)
    assert (rewards.tolist(), dones.any(), batch.to_move().tolist()) == ([16, 0, 0], False, [1] * 3)


def learning_libraries():
    duel = gymnasium.make("agon/Elimination-v1", opponent=lambda env: 0, seat=0, size=8)
    duel.reset(seed=1)
    assert isinstance(duel.unwrapped, EliminationGym)
    assert duel.step(2806)[1:] == (16, False, False, {"score": 16, "opponent_score": 0})
    for name, actions in [("Tetris", 40), ("FloodIt", 6), ("Blackjack", 2)]:
        solo = gymnasium.make(f"agon/{name}-v1")
        assert isinstance(solo.unwrapped, SoloGym) and solo.action_space.n == actions
        assert solo.reset(seed=1)[0] in solo.observation_space

    both = zoo_env(size=8)
    both.reset(seed=1)
    both.step(2806)
    assert isinstance(both.unwrapped, EliminationAEC) and both.agent_selection == "player_1"
    assert both.rewards == {"player_0": 16, "player_1": -16}


def released_logs():
    for name in ["elimination", "tetris", "floodit", "blackjack", "imported-tetris"]:
        log = Path(f"logs/{name}.jsonl")
        moves = [it for it in map(json.loads, log.read_bytes().splitlines()) if "action" in it]
        steps = agon.transitions(log)
        assert (
            isinstance(steps[0], Transition) and steps[0].board.shape == steps[0].next_board.shape
        )
        logged = [(move["turn"], move["seat"], move["action"], move["reward"]) for move in moves]
        assert [(step.turn, step.seat, step.action, step.reward) for step in steps] == logged
    assert sum(step.done for step in agon.transitions("tournaments/swiss")) == 12


elimination()
solo_games()
batches()
learning_libraries()
released_logs()
assert agon.__version__[0].isdigit()
print("all checks hold")
