"""Learns Blackjack with PPO from Stable-Baselines3: pip install ".[gym]" stable-baselines3"""

import gymnasium
from stable_baselines3 import PPO
from stable_baselines3.common.evaluation import evaluate_policy
from stable_baselines3.common.monitor import Monitor

import agon.gym  # noqa: F401 (it registers the environments)

env: gymnasium.Env[object, object] = Monitor(gymnasium.make("agon/Blackjack-v0", hands=1))
model = PPO("MlpPolicy", env, n_steps=1024, batch_size=256, seed=1, device="cpu")
for stage, steps in [("before", 0), ("after", 15_000)]:
    model.learn(steps)
    mean, _ = evaluate_policy(model, env, n_eval_episodes=2000, deterministic=steps > 0)
    print(f"{stage}: {mean:+.3f} a hand")
