"""The command line that trains a network."""

import argparse
import importlib.util
import json
import os
import shlex
import sys
import time
from pathlib import Path
from typing import Any

_INPUT_ERRORS = (ValueError, FileExistsError, NotADirectoryError, PermissionError)


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "python -m agon.dqn", description="Train a network. The same command again resumes."
    )
    parser.add_argument("game", choices=["elimination", "floodit", "tetris"])
    parser.add_argument("method", nargs="?", choices=["dqn", "search"], default="dqn")
    parser.add_argument("--out", help="where to write the files (default: GAME-METHOD/)")
    parser.add_argument("--force", action="store_true", help="start afresh, and replace the files")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--steps", type=int, help="moves to play and learn from")
    parser.add_argument("--device", help="cpu, cuda, ... (default: a GPU if there is one)")
    parser.add_argument("-j", "--threads", type=int, default=1)
    parser.add_argument("-o", "--option", action="append", default=[], metavar="KEY=VALUE")
    parser.add_argument("--json", action="store_true", help="print the outcome as JSON")
    arguments = parser.parse_args()
    if arguments.threads < 1 or (arguments.steps is not None and arguments.steps < 1):
        parser.error("--steps and --threads are at least 1")
    if (arguments.game, arguments.method) == ("tetris", "search"):
        parser.error("tetris has only the method dqn")
    if not all("=" in option for option in arguments.option):
        parser.error("a game option is KEY=VALUE")
    return arguments


def _train(arguments: argparse.Namespace) -> dict[str, Any]:
    import torch

    from agon.dqn.elimination import Elimination
    from agon.dqn.elimination_search import EliminationSearch
    from agon.dqn.floodit import FloodIt
    from agon.dqn.floodit_search import FloodItSearch
    from agon.dqn.folder import RunFolder
    from agon.dqn.tetris import Tetris
    from agon.dqn.trainer import Trainer
    from agon.env import checked_seed

    torch.set_num_threads(arguments.threads)
    try:
        device = torch.device(arguments.device or ("cuda" if torch.cuda.is_available() else "cpu"))
        torch.zeros(1).to(device).item()
    except (RuntimeError, AssertionError, ImportError) as error:
        raise ValueError(f"cannot use --device {arguments.device}: {error}") from error
    options = dict(option.split("=", 1) for option in arguments.option)
    if "board" in options:
        raise ValueError("training draws its own boards; leave out the option board")
    tasks = (Elimination, EliminationSearch, FloodIt, FloodItSearch, Tetris)
    by_name = {(each.game, each.method): each for each in tasks}
    task = by_name[arguments.game, arguments.method](options, device)
    steps, seed = arguments.steps or task.steps, checked_seed(arguments.seed)
    settings = {"game": task.game, "options": task.options, "steps": steps, "seed": seed}
    settings["method"] = task.method
    command = f"agon train {task.game} {task.method} --steps {steps} --seed {seed}"
    command += f" -j {arguments.threads}"
    command += "".join(f" -o {shlex.quote(option)}" for option in arguments.option)
    folder = RunFolder(Path(arguments.out or f"{task.game}-{task.method}"), settings, command)

    trainer = Trainer(task, steps, seed)
    resumed = not arguments.force and folder.resume(trainer)
    start = f"Resuming at step {trainer.buffer.added:,}" if resumed else "Training"
    print(f"{start} on {device}", file=sys.stderr)
    began = time.monotonic()
    while not trainer.finished:
        trainer.advance()
        folder.save(trainer)
        point = trainer.curve[-1]
        print(
            f"step {point['steps']:,} of {steps:,}: {point['score']:.2f} {task.measure}, "
            f"epsilon {point['epsilon']:.2f}, {time.monotonic() - began:.0f} s",
            file=sys.stderr,
        )
    folder.save(trainer)  # A kill may have come between the last checkpoint and its other files.
    return settings | {
        "measure": task.measure,
        "score": trainer.curve[-1]["score"],
        "curve": trainer.curve,
        "weights": os.fspath(folder.path / "weights.json"),
    }


def main() -> int:
    arguments = _arguments()
    try:
        if importlib.util.find_spec("torch") is None:
            raise ValueError(
                f"training needs PyTorch. Install it with: {sys.executable} -m pip install torch"
            )
        outcome = _train(arguments)
    except (ValueError, OSError) as error:
        print(f"agon: {error}", file=sys.stderr)
        return 2 if isinstance(error, _INPUT_ERRORS) else 3
    except KeyboardInterrupt:
        print("\nStopped. The same command resumes.", file=sys.stderr)
        return 130
    if arguments.json:
        print(json.dumps(outcome))
        return 0
    agent = shlex.quote(f"dqn:file={outcome['weights']}")
    print(f"{outcome['score']:.2f} {outcome['measure']}, from {outcome['curve'][0]['score']:.2f}")
    rival = " sampled" if arguments.game == "elimination" else ""
    print(f"Play it: agon match {arguments.game} {agent}{rival}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
