"""Plays the action to which model.onnx gives the highest logit. Needs: pip install onnxruntime

The model takes a batch of boards as floats, and gives one logit for each numbered action.
"""

from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime

from agon import Controller, Env

options = onnxruntime.SessionOptions()
options.intra_op_num_threads = 1  # The judge charges the CPU time of all threads.
session = onnxruntime.InferenceSession(Path(__file__).with_name("model.onnx"), options)


def ai(env: Env[Any]) -> int:
    boards = env.observe()[None].astype(np.float32)
    logits = session.run(None, {session.get_inputs()[0].name: boards})[0][0]
    return int(np.argmax(logits))


Controller().run(ai)
