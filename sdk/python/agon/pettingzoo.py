"""PettingZoo environments: `agon.pettingzoo.env(size=10)` for Elimination, and
`agon.pettingzoo.env("path/to/game")` for a header game."""

from __future__ import annotations

import os
import random
from typing import Any

from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils.conversions import aec_to_parallel
from pettingzoo.utils.wrappers.order_enforcing import OrderEnforcingWrapper

from agon import header_gym
from agon.elimination import EliminationEnv
from agon.env import Board
from agon.gym import board_space, checked_render_mode, rendered
from agon.header import HeaderEnv, flat


class EliminationAEC(AECEnv[str, Board, Any]):
    """The mover's reward is the points of the move, and the other seat's is their negative."""

    metadata = {  # noqa: RUF012
        "name": "elimination_v0",
        "render_modes": ["ansi", "human", "rgb_array"],
        "is_parallelizable": False,
    }

    def __init__(self, render_mode: str | None = None, **options: Any) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self.game = EliminationEnv(**options)
        self.render_mode = checked_render_mode(render_mode)
        self.possible_agents = agents = ["player_0", "player_1"]
        self.action_spaces = {each: spaces.Discrete(self.game.action_space.n) for each in agents}
        self.observation_spaces = {each: board_space(self.game) for each in agents}

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self.game.reset(seed)
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {each: {"score": 0} for each in self.agents}

    def observe(self, agent: str) -> Board:
        return self.game.observe()

    def step(self, action: Any) -> None:
        mover = self.agent_selection
        if self.terminations[mover]:
            self._was_dead_step(action)
            return
        _, points, done = self.game.step(action)
        self._cumulative_rewards[mover] = 0.0
        self.rewards = {each: float(points if each == mover else -points) for each in self.agents}
        self._accumulate_rewards()
        self.terminations = dict.fromkeys(self.agents, done)
        self.infos = {each: {"score": self.game.score(i)} for i, each in enumerate(self.agents)}
        self.agent_selection = self.agents[self.game.to_move()]
        if self.render_mode == "human":
            self.render()

    def render(self) -> Any:
        return rendered(self.game, self.render_mode)

    def close(self) -> None:
        """There is nothing to close."""


class HeaderAEC(AECEnv[str, header_gym.Vector, Any]):
    """Each seat's reward is the change in its lead. A random action replaces an illegal one."""

    def __init__(
        self, game: str | os.PathLike[str], render_mode: str | None = None, **options: Any
    ) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self.game, self.render_mode = HeaderEnv(game, **options), render_mode
        self.metadata = {
            "name": self.game._shared.described["name"],
            "render_modes": header_gym.RENDER_MODES,
            "is_parallelizable": self.game._core.moves_at_once(),
        }
        self.possible_agents = [f"player_{seat}" for seat in range(self.game.seats)]
        self._spaces = {each: header_gym.HeaderSpaces(self.game) for each in self.possible_agents}
        self._rng = random.Random()

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self._spaces[agent].action

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self._spaces[agent].observation

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self.game.reset(seed)
        self._rng.seed(self.game._seed)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.truncations = dict.fromkeys(self.agents, False)
        self._follow_game()

    def observe(self, agent: str) -> header_gym.Vector:
        return flat(self.game.observe(self.possible_agents.index(agent)))

    def step(self, action: Any) -> None:
        mover = self.agent_selection
        if self.terminations[mover]:
            self._was_dead_step(action)
            return
        own = self._spaces[mover]
        before = own.leads(self.game)
        own.step(self.game, action, self._rng)
        self._cumulative_rewards[mover] = 0.0
        self.rewards = dict(zip(self.agents, (own.leads(self.game) - before).tolist(), strict=True))
        self._accumulate_rewards()
        self._follow_game()
        if self.render_mode == "human":
            self.render()

    def _follow_game(self) -> None:
        self.terminations = dict.fromkeys(self.agents, self.game.done())
        self.infos = {each: {"score": self.game.score(i)} for i, each in enumerate(self.agents)}
        self.agent_selection = mover = self.agents[max(0, self.game.to_move())]
        if self._spaces[mover].is_discrete:
            self.infos[mover]["action_mask"] = self._spaces[mover].mask(self.game).astype("int8")

    def render(self) -> Any:
        return header_gym.rendered(self.game, self.render_mode)

    def close(self) -> None:
        """There is nothing to close."""


raw_env = EliminationAEC


def env(game: str | os.PathLike[str] = "elimination", **options: Any) -> AECEnv[str, Any, Any]:
    is_built_in = game == "elimination"
    return OrderEnforcingWrapper(
        EliminationAEC(**options) if is_built_in else HeaderAEC(game, **options)
    )


def parallel_env(game: str | os.PathLike[str], **options: Any) -> Any:
    """For a header game in which all seats move at once in every round."""
    return aec_to_parallel(env(game, **options))
