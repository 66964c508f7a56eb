"""The files of a run: its checkpoint, the weights that agents play, and the learning curve."""

import fcntl
import io
import json
import os
from pathlib import Path
from typing import Any

import torch
from torch import nn

from agon import _core
from agon.dqn.trainer import Trainer

_CHECKPOINT_FORMAT = 1
_NAMES = ("checkpoint.pt", "weights.json", "curve.json", "curve.svg")


class RunFolder:
    """The output folder of a run. Raises ValueError if it is in use or holds a different run."""

    def __init__(self, path: Path, settings: dict[str, Any], command: str) -> None:
        self.path, self.settings, self.command = path, settings, command
        path.mkdir(parents=True, exist_ok=True)
        self._lock = os.open(path, os.O_RDONLY)
        try:
            fcntl.flock(self._lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise ValueError(f"another run is using {path}; give another --out") from None

    def resume(self, trainer: Trainer) -> bool:
        """Loads the checkpoint, if there is one."""
        remedy = "Give another --out, or --force to start afresh"
        checkpoint = self.path / _NAMES[0]
        if not checkpoint.exists():
            if found := [name for name in _NAMES if (self.path / name).exists()]:
                raise ValueError(f"{self.path / found[0]} exists already. {remedy}")
            return False
        try:
            saved = torch.load(checkpoint, map_location="cpu", weights_only=True)
            version, settings = saved["format"], {"method": "dqn", **saved["settings"]}
        except Exception as error:  # PyTorch has no one class for a damaged file.
            raise ValueError(f"{checkpoint} is damaged, or not a checkpoint. {remedy}") from error
        if version != _CHECKPOINT_FORMAT:
            raise ValueError(f"{checkpoint} has format {version}; upgrade Agon to resume it")
        for key, value in self.settings.items():
            if settings.get(key) != value:
                raise ValueError(
                    f"the run in {self.path} has {key} {settings.get(key)}, not {value}. {remedy}"
                )
        trainer.load_state_dict(saved["trainer"])
        return True

    def save(self, trainer: Trainer) -> None:
        buffer = io.BytesIO()
        state = {"format": _CHECKPOINT_FORMAT, "settings": self.settings}
        torch.save(state | {"trainer": trainer.state_dict()}, buffer)
        texts = (
            weights_text(trainer.task.game, trainer.online, self.command),
            json.dumps(trainer.curve, indent=1) + "\n",
            _core.learning_curve(trainer.task.measure, trainer.curve),
        )
        for name, data in zip(_NAMES, [buffer.getvalue(), *map(str.encode, texts)], strict=True):
            partial = self.path / f".{name}.partial"
            partial.write_bytes(data)
            partial.replace(self.path / name)


def weights_text(game: str, network: nn.Module, command: str) -> str:
    """The file that the reference agent `dqn` plays. Four digits keep it small."""
    tensors = ",\n".join(
        f'    "{name}": {{"shape": {list(tensor.shape)}, "values": ['
        + ",".join(f"{value:.4g}" for value in tensor.flatten().tolist())
        + "]}"
        for name, tensor in network.state_dict().items()
    )
    return (
        f'{{\n  "kind": "{game}-dqn",\n  "format": {getattr(network, "format", 1)},\n'
        f'  "command": {json.dumps(command)},\n  "tensors": {{\n{tensors}\n  }}\n}}\n'
    )


def load_weights(network: nn.Module, path: str | Path) -> None:
    """Puts the tensors of a weights file into a network of the same shape."""
    tensors = json.loads(Path(path).read_bytes())["tensors"]
    state = {name: torch.tensor(it["values"]).view(it["shape"]) for name, it in tensors.items()}
    network.load_state_dict(state)
