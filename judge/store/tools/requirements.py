"""Installs what requirements.txt asks for, and this Python lacks, into .agon/packages.

The wheels come from the organiser's folder, which is in PIP_FIND_LINKS, or from the agent's own.
"""

import codecs
import json
import os
import re
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

# The judge provides the SDK, and students often list modules of the standard library.
PROVIDED = {"agon", "agon-sdk", "agon_sdk", *getattr(sys, "stdlib_module_names", [])}


def wanted_lines() -> list[str]:
    data = Path("requirements.txt").read_bytes()
    # PowerShell writes the output of `pip freeze` as UTF-16.
    text = data.decode("utf-16" if data.startswith(codecs.BOM_UTF16) else "utf-8-sig", "replace")
    lines = [line.strip() for line in text.splitlines()]
    return [
        line
        for line in lines
        if line[:1] not in ("", "#") and re.split(r"[^\w.-]", line)[0].lower() not in PROVIDED
    ]


def pip(*arguments: str) -> None:
    # A Python without pip usually has its wheel, for making virtual environments.
    folders = [
        Path(sysconfig.get_path("stdlib"), "ensurepip/_bundled"),
        Path("/usr/share/python-wheels"),
    ]
    wheels = [str(wheel) for folder in folders for wheel in folder.glob("pip-*.whl")]
    start = f"import runpy, sys; sys.path += {wheels}; runpy.run_module('pip', run_name='__main__')"
    quiet = ["--quiet", "--disable-pip-version-check", "--no-cache-dir"]
    command = [sys.executable, "-c", start, "install", *quiet, *arguments]
    if subprocess.run(command, env=os.environ | {"PIP_BREAK_SYSTEM_PACKAGES": "1"}).returncode:
        sys.exit(
            "Builds have no network. Remove that package from requirements.txt, put its wheel in "
            "the agent's folder, or ask the organiser to offer it with --packages."
        )


def main() -> None:
    if not (lines := wanted_lines()):
        return
    own = sorted({f"--find-links={wheel.parent}" for wheel in Path().rglob("*.whl")})
    with tempfile.NamedTemporaryFile("w", dir=".") as wanted, tempfile.NamedTemporaryFile() as plan:
        print(*lines, sep="\n", file=wanted, flush=True)
        pip("--dry-run", "--report", plan.name, "--requirement", wanted.name, *own)
        lacking = [each["download_info"]["url"] for each in json.load(plan)["install"]]
    if lacking:
        pip("--no-deps", "--target", ".agon/packages", *lacking)


if __name__ == "__main__":
    main()
