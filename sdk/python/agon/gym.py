"""Gymnasium environments. Importing this registers agon/Elimination-v1, agon/Tetris-v1,
agon/FloodIt-v1 and agon/Blackjack-v1, which take the game's options as keywords. It also
registers agon/Header-v1, which takes the folder of a header game as `game`.
"""

from collections.abc import Callable
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces

from agon.elimination import EliminationEnv
from agon.env import Board, Env
from agon.games import environment_of
from agon.pictures import picture

Info = dict[str, Any]


def board_space(env: Env[Any]) -> spaces.Space[Any]:
    if env.game == "blackjack":
        decks = env.options.get("decks", 0)
        seen = [4 * decks + 1] * 9 + [16 * decks + 1] if decks else []
        return spaces.MultiDiscrete([22, 2, 11, *seen])
    values = {"tetris": 9, "floodit": env.action_space.n}.get(env.game) or env.options["colors"]
    return spaces.Box(0, values - 1, env.observe().shape, np.int64)


def checked_render_mode(mode: str | None) -> str | None:
    if mode not in (None, "ansi", "human", "rgb_array"):
        raise ValueError(f"render_mode is None, 'ansi', 'human' or 'rgb_array', not {mode!r}")
    return mode


def rendered(env: object, mode: str | None) -> Any:
    if mode == "rgb_array" and isinstance(env, Env):
        return picture(env.game, env.observe())
    if mode == "human":
        print(env)
    return str(env) if mode == "ansi" else None


class SoloGym(gymnasium.Env[Board, Any]):
    """A solo game. Higher rewards are better, so a Flood-It move gives -1."""

    metadata = {"render_modes": ["ansi", "human", "rgb_array"], "render_fps": 4}  # noqa: RUF012

    def __init__(self, game: str, render_mode: str | None = None, **options: Any) -> None:
        self.game = environment_of(game)(**options)
        self.render_mode = checked_render_mode(render_mode)
        self.action_space = spaces.Discrete(self.game.action_space.n)
        self.observation_space = board_space(self.game)
        if game == "floodit" and self.game.options["board"] and self.game.done():
            raise ValueError("the board has one colour, so there is no move to make")

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Board, Info]:
        """`seed` is the game's own seed. A game that ends before its first move is skipped."""
        super().reset(seed=seed)
        self.game.reset(int(self.np_random.integers(2**63)) if seed is None else seed)
        while self.game.done():
            self.game.reset()
        self._open()
        return self._look(), self._info()

    def step(self, action: Any) -> tuple[Board, float, bool, bool, Info]:
        reward = self._play(action)
        truncated = self.game.truncated()
        terminated = self.game.done() and not truncated
        return self._look(), float(reward), terminated, truncated, self._info()

    def action_masks(self) -> Any:
        """The action mask, under the name that sb3-contrib's MaskablePPO looks for."""
        return self.game.action_mask()

    def render(self) -> Any:
        return rendered(self.game, self.render_mode)

    def _open(self) -> None:
        """Plays what comes before the learner's first move."""

    def _play(self, action: Any) -> int:
        return self.game.step(action)[1] * (-1 if self.game.game == "floodit" else 1)

    def _look(self) -> Board:
        if self.render_mode == "human":
            self.render()
        return self.game.observe()

    def _info(self) -> Info:
        return {"score": self.game.score()}


class EliminationGym(SoloGym):
    """One seat of Elimination. A reward is the points of a move minus those of the reply."""

    game: EliminationEnv

    def __init__(
        self,
        opponent: str | Callable[[EliminationEnv], Any] = "random",
        seat: int = 0,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        if not callable(opponent) and opponent not in ("random", "sampled", "greedy"):
            raise ValueError(
                f"an opponent is random, sampled, greedy or a function, not {opponent!r}"
            )
        if seat not in (0, 1):
            raise ValueError(f"a seat is 0 or 1, not {seat!r}")
        self.opponent, self.seat = opponent, seat
        super().__init__("elimination", render_mode, **options)

    def _open(self) -> None:
        if self.seat == 1:
            self._reply()

    def _play(self, action: Any) -> int:
        _, points, done = self.game.step(action)
        return points - (0 if done else self._reply())

    def _reply(self) -> int:
        count = self.game.action_space.n
        if callable(self.opponent):
            action = self.opponent(self.game.copy())
        elif self.opponent == "random":
            action = self.np_random.integers(count)
        elif self.opponent == "sampled":
            tried = self.np_random.integers(count, size=1000)
            action = tried[self.game.rewards()[tried].argmax()]
        else:
            action = self.game.rewards().argmax()
        return self.game.step(action)[1]

    def _info(self) -> Info:
        return {
            "score": self.game.score(self.seat),
            "opponent_score": self.game.score(1 - self.seat),
        }


for _name in ("Elimination", "Tetris", "FloodIt", "Blackjack"):
    _given: dict[str, Any] = {} if _name == "Elimination" else {"game": _name.lower()}
    _class = "agon.gym:SoloGym" if _given else "agon.gym:EliminationGym"
    gymnasium.register(
        f"agon/{_name}-v1",
        _class,
        vector_entry_point=f"agon.gym_vector:{'Solo' if _given else 'Elimination'}VectorEnv",
        kwargs=_given,
    )
gymnasium.register("agon/Header-v1", "agon.header_gym:HeaderGym")
