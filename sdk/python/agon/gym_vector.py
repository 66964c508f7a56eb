"""A Batch as a Gymnasium vector environment, as `gymnasium.make_vec` makes it."""

from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from agon.batch import Batch
from agon.gym import EliminationGym, Info, SoloGym
from agon.pictures import picture

Array = NDArray[Any]


class SoloVectorEnv(VectorEnv[Array, Array, Array]):
    """A game that ends is replaced in the next step, as Gymnasium's wrappers expect.

    With `autoreset_mode="SameStep"` it is replaced at once, and its last board is in
    `info["final_obs"]`.
    """

    metadata = {  # noqa: RUF012
        "autoreset_mode": AutoresetMode.NEXT_STEP,
        "render_modes": ["rgb_array"],
        "render_fps": 4,
    }

    def __init__(
        self,
        game: str,
        num_envs: int,
        threads: int = 1,
        render_mode: str | None = None,
        autoreset_mode: str | AutoresetMode = AutoresetMode.NEXT_STEP,
        **options: Any,
    ) -> None:
        if render_mode not in (None, "rgb_array"):
            raise ValueError(f"render_mode is None or 'rgb_array', not {render_mode!r}")
        mode = AutoresetMode(autoreset_mode)
        if mode == AutoresetMode.DISABLED:
            raise ValueError("autoreset_mode is 'NextStep' or 'SameStep'")
        self.metadata = self.metadata | {"autoreset_mode": mode}
        self._ended = np.zeros(num_envs, np.bool_)  # The games whose next step is their reset.
        single = SoloGym(game, **options)
        self.num_envs, self.threads, self.render_mode = num_envs, threads, render_mode
        self.single_observation_space = single.observation_space
        self.single_action_space = single.action_space
        self.observation_space = batch_space(single.observation_space, num_envs)
        self.action_space = batch_space(single.action_space, num_envs)
        self._single = single
        self.batch = self._new_batch(None)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Array, Info]:
        """Game i gets the seed `seed + i`."""
        super().reset(seed=seed)
        self.batch = self._new_batch(int(self.np_random.integers(2**63)) if seed is None else seed)
        self._ended[:] = False
        return self._open().astype(np.int64), {}

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, Info]:
        if self._ended.all():
            boards, dones = self.batch.observe(), ~self._ended
            rewards = np.zeros(self.num_envs, np.float32)
        else:
            boards, rewards, dones = self._play(actions)
        truncated = np.zeros_like(dones)
        info: Info = {}
        is_same_step = self.metadata["autoreset_mode"] == AutoresetMode.SAME_STEP
        self._ended = dones & (not is_same_step)
        if dones.any():
            last, capped = self.batch.endings()
            truncated = dones & capped
            if is_same_step:
                final = np.full(self.num_envs, None, object)
                for index in np.flatnonzero(dones):
                    final[index] = last[index].astype(np.int64)
                info = {"final_obs": final, "_final_obs": dones}
                info |= {"final_info": {}, "_final_info": dones}
            else:
                boards[dones] = last[dones]
        return boards.astype(np.int64), rewards, dones & ~truncated, truncated, info

    def action_masks(self) -> Array:
        return self.batch.action_masks()

    def render(self) -> Any:
        if self.render_mode is None:
            return None
        return tuple(picture(self._single.game.game, board) for board in self.batch.observe())

    def _new_batch(self, seed: int | None) -> Batch:
        env = self._single.game
        return Batch(env.game, self.num_envs, seed=seed, threads=self.threads, **env.options)

    def _open(self) -> Array:
        """Plays what comes before the learner's first move, and gives the boards."""
        return self.batch.observe()

    def _play(self, actions: Array) -> tuple[Array, Array, Array]:
        boards, rewards, dones = self.batch.step(actions, skip=self._ended)
        return boards, -rewards if self._single.game.game == "floodit" else rewards, dones


class EliminationVectorEnv(SoloVectorEnv):
    """One seat in each game, as in `EliminationGym`. All games end in the same step."""

    def __init__(self, num_envs: int, opponent: str = "random", seat: int = 0, **more: Any) -> None:
        if callable(opponent):
            raise ValueError("an opponent that is a function needs vectorization_mode='sync'")
        EliminationGym(opponent, seat)  # Only to validate both arguments.
        self.opponent, self.seat = opponent, seat
        super().__init__("elimination", num_envs, **more)

    def _open(self) -> Array:
        return self._reply()[0] if self.seat == 1 else self.batch.observe()

    def _play(self, actions: Array) -> tuple[Array, Array, Array]:
        boards, rewards, dones = self.batch.step(actions)
        if not dones[0]:
            boards, replies, dones = self._reply()
            rewards -= replies
        return self._open() if dones[0] else boards, rewards, dones

    def _reply(self) -> tuple[Array, Array, Array]:
        count = self.batch.action_space.n
        if self.opponent == "random":
            return self.batch.step(self.np_random.integers(count, size=self.num_envs))
        if self.opponent == "greedy":
            return self.batch.step(self.batch.rewards().argmax(1))
        tried = self.np_random.integers(count, size=(self.num_envs, 1000))
        best = np.take_along_axis(self.batch.rewards(), tried, 1).argmax(1)
        return self.batch.step(tried[np.arange(self.num_envs), best])
