"""The searches from Python, against plain recursion on the environments; and a Batch's tables."""

import numpy as np
import pytest
from harness import DATA

import agon
from agon import search


def corner(boards):
    """An arbitrary evaluation."""
    return boards[:, -1, :3].sum(1) * 2.5


def negamax(env, depth, width):
    if env.done():
        return 0
    if depth == 0:
        return corner(env.observe()[None])[0]
    values = []
    for action, _ in env.top_swaps(width, ties=5) or [(0, 0)]:
        child = env.copy()
        values.append(child.step(action)[1] - negamax(child, depth - 1, width))
    return max(values)


@pytest.mark.parametrize("seed", range(4))
def test_the_best_swaps_are_those_with_the_highest_rewards(seed):
    env = agon.make("elimination", seed=seed, size=5 + 5 * seed)
    rewards = env.rewards()
    assert env.best_swap() == (rewards.argmax(), rewards.max())
    top = env.top_swaps(10)
    assert [reward for _, reward in top] == sorted(rewards)[:-21:-2]
    assert all(rewards[action] == reward for action, reward in top)


@pytest.mark.parametrize("seed", range(3))
def test_the_tree_searches_find_the_minimax_value(seed):
    env = agon.make("elimination", seed=seed, size=7, rounds=2)
    before = env.observation()
    assert search.alpha_beta(env, corner, depth=3, width=4).value == negamax(env, 3, 4)
    whole = search.mcts(env, corner, width=3, nodes=100_000, exploration=1e4)
    assert (whole.solved, whole.value) == (True, negamax(env, 4, 3))
    assert env.observation() == before
    assert (
        sum((-1) ** i * env.step(action)[1] for i, action in enumerate(whole.line)) == whole.value
    )


def test_floodit_is_solved_in_the_known_number_of_moves():
    boards = (DATA / "floodit/12x12-boards.txt").read_text().split()[:5]
    lengths = map(int, (DATA / "floodit/12x12-optimal.txt").read_text().split())
    for board, length in zip(boards, lengths, strict=False):
        env = agon.make("floodit", board=board)
        assert search.astar(env)[1:2] == (-length,) and search.astar(env).solved
        line = search.beam(env, width=200).line
        assert length <= len(line) <= length + 1
        assert [env.step(color)[2] for color in line][-1]


def test_astar_and_beam_ask_about_many_boards_at_once():
    sizes = []

    def colours_left(boards):
        sizes.append(len(boards))
        return [1 - len(np.unique(board)) for board in boards]

    env = agon.make("floodit", seed=1, size=6)
    assert len(search.astar(env, colours_left).line) == len(search.astar(env).line)
    assert max(sizes) > 32
    assert len(search.astar(env, colours_left, nodes=1).line) >= len(search.astar(env).line)
    sizes.clear()
    assert search.beam(env, colours_left, width=50, depth=6).depth == len(sizes) == 6


@pytest.mark.parametrize("method", [search.beam, search.alpha_beta, search.mcts])
def test_tetris_is_played_without_topping_out(method):
    env = agon.make("tetris", pieces=60)
    while not env.done():
        env.step(method(env, width=5, nodes=20).action)
    assert env.truncated() and env.score() > 0


def test_mistakes_are_named_and_exceptions_pass_through():
    env = agon.make("floodit", seed=1)
    for method in (search.alpha_beta, search.mcts, search.beam, search.astar):
        with pytest.raises(ValueError, match="one for each board"):
            method(env, lambda boards: [])
        with pytest.raises(ZeroDivisionError):
            method(env, lambda boards: 1 / 0)
        with pytest.raises(ValueError, match="not for blackjack"):
            method(agon.make("blackjack"))
        with pytest.raises(ValueError, match="not over"):
            method(agon.make("floodit", board="0000"))
        assert method(env, time_ms=0).action in env.moves()


@pytest.mark.parametrize(
    ("game", "options"),
    [("elimination", {"size": 5}), ("tetris", {"sequence": "seeded"}), ("floodit", {})],
)
def test_a_batchs_rewards_and_masks_are_those_of_single_games(game, options):
    batch = agon.Batch(game, 5, seed=3, threads=3, **options)
    envs = [agon.make(game, seed=3 + i, **options) for i in range(5)]
    for _ in range(12):
        masks = batch.action_masks()
        for env, rewards, mask in zip(envs, batch.rewards(), masks, strict=True):
            assert rewards.tolist() == [env.copy().step(each)[1] for each in range(len(mask))]
            assert (mask == env.action_mask()).all() and mask.any()
            if game == "elimination":
                assert (mask[1:] == (rewards[1:] > 0)).all()
            else:
                boards = {env.copy().step(each)[0].tobytes() for each in np.flatnonzero(mask)}
                assert len(boards) == mask.sum()
        actions = [lowest_action(mask, env) for mask, env in zip(masks, envs, strict=True)]
        boards = batch.step(actions)[0]
        assert (
            boards == [env.step(each)[0] for env, each in zip(envs, actions, strict=True)]
        ).all()


def lowest_action(mask, env):
    """A marked action that keeps Tetris's stack low."""
    marked = np.flatnonzero(mask)
    return min(marked, key=lambda each: (env.copy().step(each)[0][:14] == 1).sum())
