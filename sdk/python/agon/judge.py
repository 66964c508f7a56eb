"""Finds and runs the program `agon`, for what only the judge can do."""

import os
import shutil
import subprocess
import sys
from pathlib import Path


def judge_path() -> str:
    """The judge that came with this package, or else the one on the PATH."""
    package = Path(__file__).resolve().parent
    # A wheel holds an installed Agon, and an installed Agon holds this package in lib/agon/python.
    for folder in (package / "_prefix/bin", os.path.normpath(package / "../../../../bin"), None):
        if found := shutil.which("agon", path=folder):
            return found
    raise ValueError("only the judge can do this; put the program `agon` on the PATH")


def judge_variables() -> dict[str, str]:
    """The environment for the judge, in which agents get the Python that runs this code."""
    own = Path(sys.executable).parent
    if Path(shutil.which("python3") or "").parent == own:
        return dict(os.environ)
    return {**os.environ, "PATH": os.pathsep.join([str(own), *os.get_exec_path()])}


def run_judge(*arguments: str) -> bytes:
    """What `agon` prints for these arguments. Raises ValueError with its message if it fails."""
    command = [judge_path(), *arguments]
    done = subprocess.run(command, env=judge_variables(), capture_output=True, check=False)
    if done.returncode != 0:
        raise ValueError(done.stderr.decode(errors="replace").strip())
    return done.stdout
