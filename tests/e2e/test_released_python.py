"""Programs that were written for a released Python package still run, with the same results."""

import re
import shutil
import sys

import pytest
from harness import TORCH, needs_sdk
from released import PROGRAMS, RELEASES, run_python, unpack

pytestmark = needs_sdk

TORCH_PYTHON = TORCH / "bin/python3"


@pytest.mark.parametrize(
    ("program", "python"),
    [
        pytest.param("uses_envs.py", sys.executable, id="environments"),
        pytest.param("uses_dqn.py", TORCH_PYTHON, id="dqn", marks=pytest.mark.torch),
    ],
)
def test_a_program_runs_and_its_checks_hold(agon, program, python):
    unpack(agon, RELEASES[0], "logs/ trained/ tournaments/swiss")
    printed = run_python(python, PROGRAMS / program, cwd=agon.folder, env=agon.env)
    assert printed == "all checks hold\n"


def test_an_agent_and_a_referee_play_each_other(agon):
    agon.write("nim/game.toml", 'run = ["python3", "uses_referee.py"]\n[options]\nstones = 6')
    shutil.copy(PROGRAMS / "uses_referee.py", agon.folder / "nim")
    bot = shutil.copy(PROGRAMS / "uses_controller.py", agon.folder)
    flags = ["--seed", 1, "--move-ms", 5000]
    match = agon.match(bot, bot, *flags, game="nim")
    assert [move["action"] for move in match.moves] == [2, 1, 3]
    assert [(seat["score"], seat["rank"]) for seat in match.seats] == [(1, 1), (0, 2)]
    assert match.notes(1) == [["nim", 1, 2, 1, 5000, 0, 6, 1024, 4, 0.5, False, "calm", True]]
    assert "takes 2" in agon.run("replay", match.log).stdout

    cheat = agon.match(agon.bot("action = 9"), bot, *flags, game="nim")
    assert cheat.verdicts == ["illegal", "ok"]
    assert "take 1 to 3" in cheat.detail
    assert "no stones" in agon.refuses("match", "nim", bot, bot, "-o", "stones=0")


def test_training_without_the_judge_has_its_flags():
    usage = run_python(sys.executable, "-m", "agon.dqn", "--help")
    flags = "--out --force --seed --steps --device -j --threads -o --option --json"
    assert set(flags.split()) <= set(re.findall(r"--?\w+", usage))
