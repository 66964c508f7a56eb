"""Programs that were written for a released Python package still run, with the same results."""

import inspect
import re
import shutil
import sys

import pytest
from harness import TORCH, needs_sdk
from released import PROGRAMS, RELEASES, each_release, run_python, unpack

pytestmark = needs_sdk

TORCH_PYTHON = TORCH / "bin/python3"


def signature_of(line):
    """The signature in a line of python_api.py, or None if the name cannot be called."""
    if "(" not in line:
        return None
    source = f"lambda {line[line.index('(') + 1 : -1]}: None"
    return inspect.signature(eval(source))


def accepts_old_calls(old, new):
    """Whether old parameters keep their places, names and defaults, and new ones are optional."""
    olds, news = old.parameters, new.parameters
    in_place = [name for name, each in olds.items() if each.kind < each.KEYWORD_ONLY]
    return (
        list(news)[: len(in_place)] == in_place
        and all(
            name in news
            and news[name].kind in (each.kind, each.POSITIONAL_OR_KEYWORD)
            and each.default in (each.empty, news[name].default)
            for name, each in olds.items()
        )
        and all(
            each.default is not each.empty or each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
            for name, each in news.items()
            if name not in olds
        )
    )


def is_kept(old_line, new_line):
    old, new = signature_of(old_line), signature_of(new_line)
    if old is None or new is None:
        return old_line == new_line
    return accepts_old_calls(old, new)


@each_release
@pytest.mark.parametrize(
    ("file", "python"),
    [
        pytest.param("python.txt", sys.executable, id="agon"),
        pytest.param("python-dqn.txt", TORCH_PYTHON, id="agon.dqn", marks=pytest.mark.torch),
    ],
)
def test_each_public_name_takes_its_old_arguments(release, file, python):
    old = (release / file).read_text().splitlines()
    names = "\n".join(line.partition("(")[0] for line in old)
    new = run_python(python, PROGRAMS / "python_api.py", input=names).splitlines()
    assert old
    assert [pair for pair in zip(old, new, strict=True) if not is_kept(*pair)] == []


@pytest.mark.parametrize(
    ("new", "kept"),
    [
        ("f(a, b=1, more=2, *, c=3, **rest)", True),
        ("f(a=0, b=1, c=3)", True),
        ("f(a, more=2, b=1, *, c=3)", False),
        ("f(a, b=2, *, c=3)", False),
        ("f(a, b=1)", False),
        ("f(a, b=1, *, c=3, required)", False),
        ("f(a, *, b=1, c=3)", False),
        ("f is gone", False),
    ],
)
def test_the_comparison_of_parameters(new, kept):
    assert is_kept("f(a, b=1, *, c=3)", new) == kept


@each_release
def test_each_class_is_used_by_a_program(release):
    listed = (release / "python.txt").read_text() + (release / "python-dqn.txt").read_text()
    classes = set(re.findall(r"\.([A-Z]\w*[a-z]\w*)(?:\(|$)", listed, re.MULTILINE))
    used = set(re.findall(r"\w+", "".join(path.read_text() for path in PROGRAMS.glob("uses_*.py"))))
    assert classes
    assert classes - used == set()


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
