"""The SDK, built for ARM and run under QEMU."""

import subprocess

import pytest
from harness import BUILD, Match

pytestmark = pytest.mark.arm


def test_one_seed_gives_the_same_games_as_on_this_machine(agon):
    qemu = ["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu"]
    programs = {
        "here": [BUILD / "tests/sdk/write_logs"],
        "arm": [*qemu, BUILD / "arm/tests/sdk/write_logs"],
    }
    for name, command in programs.items():
        (agon.folder / name).mkdir()
        subprocess.run(command, cwd=agon.folder / name, check=True)
    logs = list(agon.folder.glob("arm/*.jsonl"))
    assert len(logs) == 4
    for log in logs:
        assert agon.run("replay", log, "--verify").stdout.startswith("Verified")
        assert Match(log).plays == Match(agon.folder / "here" / log.name).plays != []
