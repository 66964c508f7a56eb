"""Stable-Baselines3 and ONNX Runtime, called as their own manuals say."""

import re
import shutil
import subprocess

import pytest
from harness import BUILD, ROOT, TORCH, needs_sdk

pytestmark = [pytest.mark.torch, needs_sdk]

CALLS = """
import agon.gym, torch
from stable_baselines3 import PPO
from stable_baselines3.common.env_util import make_vec_env
torch.set_num_threads(1)
for name in ["Elimination", "Tetris", "FloodIt", "Blackjack"]:
    PPO("MlpPolicy", f"agon/{name}-v1", n_steps=8, batch_size=8, n_epochs=1).learn(8)
    envs = make_vec_env(f"agon/{name}-v1", n_envs=2)
    envs.reset()
    print(envs.render().ndim)
"""


def torch_python(agon, *arguments):
    agon.env["PATH"] = f"{TORCH}/bin:{BUILD}/bin:{agon.env['PATH']}"
    variables = agon.env | {"PYTHONPATH": str(BUILD / "lib/agon/python")}
    return subprocess.check_output(
        ["python3", *arguments], env=variables, cwd=agon.folder, text=True
    )


def test_ppo_takes_each_game_by_its_id(agon):
    assert torch_python(agon, "-c", CALLS).split() == ["3"] * 4


def test_the_ppo_example_ends_as_an_agent_whose_model_also_plays_from_cpp(agon):
    printed = torch_python(agon, ROOT / "examples/ppo.py")
    means = [float(each) for each in re.findall(r"(\S+) a hand", printed)]
    assert means[-1] > means[0] + 0.15
    assert "ppo-bot is better than random" in printed

    bot = agon.folder / "cpp-bot"
    shutil.copytree(ROOT / "examples/onnx/cpp", bot)
    shutil.copy(agon.folder / "ppo-bot/model.onnx", bot)
    shutil.copytree(
        ROOT / "build/onnx/include/onnxruntime/core/session", bot / "onnxruntime/include"
    )
    (library,) = TORCH.glob("lib/python3.??/site-packages/onnxruntime/capi/libonnxruntime.so.*")
    (bot / "onnxruntime/lib").mkdir()
    shutil.copy(library, bot / "onnxruntime/lib/libonnxruntime.so.1")
    (bot / "onnxruntime/lib/libonnxruntime.so").symlink_to("libonnxruntime.so.1")
    flags = ["--seed", 1, "-o", "hands=300", "--move-ms", 9000]
    python, cpp = (agon.match(each, *flags, game="blackjack") for each in ("ppo-bot", bot))
    assert python.verdicts == cpp.verdicts == ["ok"]
    actions = [move["action"] for move in cpp.moves]
    assert actions == [move["action"] for move in python.moves] and set(actions) == {0, 1}
