"""Uses the DQN code of the released package. It runs among the samples."""

import json
import random
from pathlib import Path

import torch

from agon import EliminationEnv, FloodItEnv
from agon.dqn.elimination import Elimination, SwapNetwork, best_swaps
from agon.dqn.floodit import Block, FloodIt, ValueNetwork, best_moves
from agon.dqn.folder import RunFolder, load_weights, weights_text
from agon.dqn.replay import ReplayBuffer
from agon.dqn.task import Task
from agon.dqn.trainer import Trainer

torch.set_num_threads(1)
cpu = torch.device("cpu")

# The values are those that search.cpp gets from the same files.
swaps, values = SwapNetwork(5, 2), ValueNetwork(2, 1)
load_weights(swaps, "trained/elimination-dqn.json")
load_weights(values, "trained/floodit-dqn.json")
with torch.no_grad():
    board = torch.tensor(EliminationEnv(size=5, seed=1).observe())
    assert any(abs(each.item() - 0.976351) < 1e-4 for each in best_swaps(swaps, board[None], 5))
    flood = FloodItEnv(board="012120201")
    assert abs(values(torch.tensor(flood.observe())[None]).item() + 0.140164) < 1e-4
    assert best_moves(values, [flood])[0][0] == 1
    assert Block(2)(torch.zeros(1, 2, 3, 3)).shape == (1, 2, 3, 3)
stored = json.loads(Path("trained/floodit-dqn.json").read_text())
assert json.loads(weights_text("floodit", values, "untrained"))["tensors"] == stored["tensors"]

buffer = ReplayBuffer(2)
assert buffer.add({"x": torch.tensor([1, 2, 3])}) == 3 and len(buffer) == 2
assert set(buffer.sample(50, torch.Generator())["x"].tolist()) == {2, 3}

task = FloodIt({"size": 3}, cpu)
assert isinstance(task, Task) and task.training_games(1, random.Random(1))[0].options["size"] == 3
assert task.loss(values, values, task.play(values, values, 0.5, random.Random(1))) > 0

first, second = (Trainer(Elimination({"size": 5}, cpu), 1000, seed) for seed in (1, 2))
first.advance()
first.advance()
folder = RunFolder(Path("run"), {"seed": 1}, "a test")
folder.save(first)
assert folder.resume(second) and second.curve == first.curve and not second.finished
print("all checks hold")
