"""The tutorial, step by step and in both languages."""

import re
import shlex
import shutil
import subprocess
import sys

import pytest
from harness import DATA, PATH, ROOT, TORCH, needs_sdk
from test_docs import blocks, run_commands
from test_python_agents import OUTSIDE

pytestmark = needs_sdk

INTRODUCTION, *STEPS = (ROOT / "docs/tutorial.md").read_text().split("\n## ")


def code(text, language):
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


@pytest.mark.parametrize(
    ("language", "source"), [("python", "mybot/main.py"), ("cpp", "mybot-cpp/main.cpp")]
)
@pytest.mark.parametrize(
    "step",
    [pytest.param(step, marks=[pytest.mark.torch] * ("PyTorch" in step)) for step in STEPS],
    ids=[step.split()[1] for step in STEPS],
)
@pytest.mark.thorough
def test_a_step(agon, step, language, source):
    run_commands(agon, *code(INTRODUCTION, "sh"))
    agon.write(source, *code(step, language))
    if "PyTorch" in step:
        agon.env["PATH"] = f"{TORCH}/bin:{PATH}"
    compared = 0
    for line in "".join(code(step, "sh")).replace("mybot", source.split("/")[0]).splitlines():
        program, *words = shlex.split(line, comments=True)
        if program == "cp":
            shutil.copy(*(agon.folder / word for word in words))
        elif words[0] == "compare":
            outcome = agon.json(*words, "--seed", 1, "--start-ms", 60_000, timeout=900)
            assert outcome["decision"] == line.split("# ")[1]
            compared += 1
        else:
            agon.run(*words, timeout=900)
    assert compared == 1


def test_the_python_pages_examples(agon):
    agent = blocks("docs/python.md", "python")[0]
    learning = "\n".join(blocks("docs/learning.md", "python")[:2])
    assert agon.match(agon.write("bot.py", agent), "random").seats[0]["rank"] == 1
    shutil.copy(DATA / "golden/elimination.jsonl", agon.folder / "first.jsonl")
    printed = subprocess.check_output(
        [sys.executable, "-c", learning], cwd=agon.folder, env=OUTSIDE
    )
    assert printed.endswith(b"True\n")
