"""Runs the program `agon`, for what only the judge can do."""

from __future__ import annotations

import os
import shutil
import subprocess
from pathlib import Path


def run_judge(*arguments: str) -> bytes:
    """What `agon` prints for these arguments. Raises ValueError with its message if it fails."""
    # Agon's own copy of this package lies in PREFIX/lib/agon/python.
    beside = Path(os.path.normpath(Path(__file__).resolve().parent / "../../../../bin/agon"))
    judge = str(beside) if beside.is_file() else shutil.which("agon")
    if judge is None:
        raise ValueError("only the judge can do this; put the program `agon` on the PATH")
    done = subprocess.run([judge, *arguments], capture_output=True, check=False)
    if done.returncode != 0:
        raise ValueError(done.stderr.decode(errors="replace").strip())
    return done.stdout
