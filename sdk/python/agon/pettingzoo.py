"""Elimination as a PettingZoo AEC environment: `agon.pettingzoo.env(size=10)`."""

from __future__ import annotations

from typing import Any

from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers.order_enforcing import OrderEnforcingWrapper

from agon.elimination import EliminationEnv
from agon.env import Board
from agon.gym import board_space, checked_render_mode, rendered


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


raw_env = EliminationAEC


def env(**options: Any) -> AECEnv[str, Board, Any]:
    return OrderEnforcingWrapper(EliminationAEC(**options))
