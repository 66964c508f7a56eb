"""The files of a run: its checkpoint, the weights that agents play, and the learning curve."""

from __future__ import annotations

import fcntl
import io
import json
import os
from pathlib import Path
from typing import Any

import torch
from torch import nn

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
            _chart(trainer.curve, trainer.task.measure),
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


def _chart(curve: list[dict[str, Any]], measure: str) -> str:
    scores = [point["score"] for point in curve]
    low, steps = min(scores), max(1, curve[-1]["steps"])
    span = max(scores) - low or 1
    line = " ".join(
        f"{60 + 540 * point['steps'] / steps:.1f},{300 - 250 * (point['score'] - low) / span:.1f}"
        for point in curve
    )
    marks = "\n".join(
        f'<path d="M60 {300 - 250 * share}h540" stroke="#ddd"/>'
        f'<text x="52" y="{304 - 250 * share}" text-anchor="end">{low + span * share:.1f}</text>'
        f'<text x="{60 + 540 * share}" y="322" text-anchor="middle">{steps * share:,.0f}</text>'
        for share in (0, 0.25, 0.5, 0.75, 1)
    )
    return f"""<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 356"
 font-family="sans-serif" font-size="12"><rect width="640" height="356" fill="white"/>
<text x="60" y="28" font-size="16">{measure.capitalize()} in test games</text>
{marks}
<text x="330" y="344" text-anchor="middle">Steps played</text>
<polyline points="{line}" fill="none" stroke="#0072b2" stroke-width="2"/></svg>
"""
