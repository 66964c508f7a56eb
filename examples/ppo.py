"""Learns Blackjack with PPO, makes an agent of it in ppo-bot/, and has the judge try it.

It needs `agon` on the PATH, and: pip install ".[gym]" stable-baselines3 onnx onnxruntime
"""

import shutil
import subprocess
from pathlib import Path

import torch
from stable_baselines3 import PPO
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.evaluation import evaluate_policy

import agon.gym  # noqa: F401 (it registers the environments)

GOAL = -0.12  # A hand. Random play gets about -0.4, and the best play -0.05.

bot = Path("ppo-bot")
shutil.copytree(Path(__file__).parent / "onnx/python", bot)  # It refuses to overwrite.
torch.set_num_threads(1)
env = make_vec_env("agon/Blackjack-v1", n_envs=8, seed=1, env_kwargs={"hands": 1})
model = PPO("MlpPolicy", env, n_steps=256, batch_size=256, seed=1, device="cpu")
for stage in range(20):
    mean, _ = evaluate_policy(model, env, n_eval_episodes=4000, deterministic=stage > 0)
    print(f"after {model.num_timesteps} steps: {mean:+.3f} a hand", flush=True)
    if isinstance(mean, float) and mean > GOAL:
        break
    model.learn(10_000, reset_num_timesteps=False)


class Logits(torch.nn.Module):
    """The policy, from boards to a logit for each action."""

    def __init__(self) -> None:
        super().__init__()
        self.policy = model.policy

    def forward(self, boards: torch.Tensor) -> torch.Tensor:
        features = self.policy.extract_features(boards)
        assert isinstance(features, torch.Tensor)
        logits: torch.Tensor = self.policy.action_net(
            self.policy.mlp_extractor.forward_actor(features)
        )
        return logits


torch.onnx.export(Logits(), (torch.zeros(1, 3),), bot / "model.onnx", dynamo=False)
subprocess.run(["agon", "compare", "blackjack", bot, "random", "--move-ms", "1000"], check=True)
