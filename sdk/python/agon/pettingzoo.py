"""PettingZoo environments: `agon.pettingzoo.env(size=10)` for Elimination, and
`agon.pettingzoo.env("path/to/game")` for a header game."""

import os
import random
from typing import Any

from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils.conversions import aec_to_parallel
from pettingzoo.utils.wrappers.order_enforcing import OrderEnforcingWrapper

from agon.elimination import EliminationEnv
from agon.env import Board
from agon.gym import board_space, checked_render_mode, rendered
from agon.header import HeaderEnv, flat
from agon.header_gym import RENDER_MODES, HeaderSpaces, Vector


class _GameAEC(AECEnv[str, Any, Any]):
    """What the environments share. A subclass sets the spaces, and has `observe` and `_play`."""

    def __init__(
        self, game: EliminationEnv | HeaderEnv, seats: int, render_mode: str | None
    ) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self.game, self.render_mode = game, render_mode
        self.possible_agents = [f"player_{seat}" for seat in range(seats)]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self.game.reset(seed)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.truncations = dict.fromkeys(self.agents, False)
        self._follow_game()

    def step(self, action: Any) -> None:
        mover = self.agent_selection
        if self.terminations[mover]:
            self._was_dead_step(action)
            return
        self.rewards = dict(zip(self.agents, self._play(mover, action), strict=True))
        self._cumulative_rewards[mover] = 0.0
        self._accumulate_rewards()
        self._follow_game()
        if self.render_mode == "human":
            self.render()

    def render(self) -> Any:
        return rendered(self.game, self.render_mode)

    def close(self) -> None:
        """There is nothing to close."""

    def _play(self, mover: str, action: Any) -> list[float]:
        """Plays the action, and returns each seat's reward."""
        raise NotImplementedError

    def _follow_game(self) -> None:
        self.terminations = dict.fromkeys(self.agents, self.game.done())
        self.infos = {each: {"score": self.game.score(i)} for i, each in enumerate(self.agents)}
        self.agent_selection = self.agents[max(0, self.game.to_move())]


class EliminationAEC(_GameAEC):
    """The mover's reward is the points of the move, and the other seat's is their negative."""

    metadata = {  # noqa: RUF012
        "name": "elimination_v0",
        "render_modes": ["ansi", "human", "rgb_array"],
        "is_parallelizable": False,
    }
    game: EliminationEnv

    def __init__(self, render_mode: str | None = None, **options: Any) -> None:
        super().__init__(EliminationEnv(**options), 2, checked_render_mode(render_mode))
        agents = self.possible_agents
        self.action_spaces = {each: spaces.Discrete(self.game.action_space.n) for each in agents}
        self.observation_spaces = {each: board_space(self.game) for each in agents}

    def observe(self, agent: str) -> Board:
        return self.game.observe()

    def _play(self, mover: str, action: Any) -> list[float]:
        _, points, _ = self.game.step(action)
        return [float(points if each == mover else -points) for each in self.agents]


class HeaderAEC(_GameAEC):
    """Each seat's reward is the change in its lead. A random action replaces an illegal one."""

    game: HeaderEnv

    def __init__(
        self, game: str | os.PathLike[str], render_mode: str | None = None, **options: Any
    ) -> None:
        env = HeaderEnv(game, **options)
        super().__init__(env, env.seats, render_mode)
        self.metadata = {
            "name": env._shared.described["name"],
            "render_modes": RENDER_MODES,
            "is_parallelizable": env._core.moves_at_once(),
        }
        self._spaces = {each: HeaderSpaces(env) for each in self.possible_agents}
        self.action_spaces = {each: own.action for each, own in self._spaces.items()}
        self.observation_spaces = {each: own.observation for each, own in self._spaces.items()}
        self._rng = random.Random()

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        super().reset(seed)
        self._rng.seed(self.game._seed)

    def observe(self, agent: str) -> Vector:
        return flat(self.game.observe(self.possible_agents.index(agent)))

    def _play(self, mover: str, action: Any) -> list[float]:
        own = self._spaces[mover]
        before = own.leads(self.game)
        own.step(self.game, action, self._rng)
        return list(map(float, own.leads(self.game) - before))

    def _follow_game(self) -> None:
        super()._follow_game()
        mover = self.agent_selection
        if self._spaces[mover].is_discrete:
            self.infos[mover]["action_mask"] = self._spaces[mover].mask(self.game).astype("int8")


raw_env = EliminationAEC


def env(game: str | os.PathLike[str] = "elimination", **options: Any) -> AECEnv[str, Any, Any]:
    is_built_in = game == "elimination"
    return OrderEnforcingWrapper(
        EliminationAEC(**options) if is_built_in else HeaderAEC(game, **options)
    )


def parallel_env(game: str | os.PathLike[str], **options: Any) -> Any:
    """For a header game in which all seats move at once in every round."""
    return aec_to_parallel(env(game, **options))
