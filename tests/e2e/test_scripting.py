"""Agon driven by scripts and CI: failures as JSON, gates, git revisions and stored parameters."""

import json
import subprocess
import zipfile

import pytest
import tomllib
from harness import SHORT, needs_sdk
from test_external import game

# It plays the number that it is given, or else the one in its source.
SAYS = "action = int(dict(word.split('=') for word in sys.argv[1:]).get('x', {}))"


def git(agon, *words):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    command = ["git", *identity, *words]
    return subprocess.check_output(command, cwd=agon.folder / "repo", env=agon.env, text=True)


@pytest.fixture
def history(agon):
    """repo/bot plays 1 at the tag v1, 2 at HEAD and 3 as it lies there."""
    for number in (1, 2, 3):
        agon.bot(SAYS.format(number), name="repo/bot/main.py")
        agon.write("repo/bot/agent.toml", 'name = "bot"')
        if number < 3:
            git(agon, "init", "-q", "-b", "main")
            git(agon, "add", ".")
            git(agon, "commit", "-qm", "A version")
            git(agon, "tag", f"v{number}")
    return game(agon, toml="seats = 1")


def first_action(agon, folder, *agent):
    return agon.match(*agent, game=folder).actions[0]


@pytest.mark.parametrize(
    ("arguments", "kind", "status", "said"),
    [
        (["match", "elimination", "greedy", "missing/"], "input", 2, "no agent at"),
        (["match", "--no-such-flag"], "input", 2, "unknown flag"),
        (["standings", "nowhere"], "input", 2, "nowhere"),
        (["match", "elimination", "greedy", "bad.c"], "build", 2, "undeclared_name"),
        (["compare", "elimination", "bad.c", "greedy"], "build", 2, "undeclared_name"),
        (["build", "bad.c"], "build", 2, "undeclared_name"),
        (["match", "broken", "bot.py"], "game", 3, "referee"),
        (["match", *SHORT, "greedy", "greedy", "--log", "/dev/full"], "host", 3, "space"),
    ],
)
def test_a_failure_is_json_too(agon, arguments, kind, status, said):
    agon.write("bad.c", "int main() { return undeclared_name; }")
    agon.write("broken/game.toml", 'seats = 1\nrun = "exit 1"')
    agon.bot()
    done = agon.run(*arguments, "--json", status=status)
    assert json.loads(done.stdout).keys() == {"error"}
    error = json.loads(done.stdout)["error"]
    assert error["kind"] == kind and said in error["message"] and said in done.stderr


def test_compare_is_a_gate(agon):
    def decision(*arguments, status):
        return agon.json("compare", *SHORT, *arguments, "--require", "better", status=status)

    assert decision("greedy", "random", status=0)["decision"] == "better"
    assert decision("random", "greedy", status=1)["decision"] == "not_better"
    assert decision("greedy", "random", "--games", 2, status=1)["decision"] == "undecided"
    assert "better" in agon.refuses("compare", *SHORT, "greedy", "random", "--require", "best")


def test_an_agent_at_a_revision(agon, history):
    played = {
        word: first_action(agon, history, word)
        for word in ["repo/bot", "repo/bot@HEAD", "repo/bot/@v1", "old=repo/bot/main.py@HEAD~1"]
    }
    assert list(played.values()) == [3, 2, 1, 1]
    assert first_action(agon, history, "repo/bot@main:x=7") == 7
    agents = ["repo/bot", "repo/bot@v1", "repo/bot@HEAD"]
    done = agon.run("tournament", history, *agents, "--games", 1, "--out", "cup", "--json")
    commit = git(agon, "rev-parse", "--short=7", "HEAD").strip()
    rows = json.loads(done.stdout)["standings"]
    assert [row["agent"] for row in rows] == ["bot", f"bot@{commit}", "bot@v1"]
    assert "warning" not in done.stderr
    assert git(agon, "status", "--short") == " M bot/main.py\n"
    agon.run("check", history, "repo/bot@v1")
    assert agon.match(".@v1", game=history, cwd=agon.folder / "repo/bot").actions[0] == 1
    git(agon, "rm", "-rfq", "bot")
    assert first_action(agon, history, "repo/bot@v2") == 2


def test_a_path_with_an_at_sign_is_a_path(agon, history):
    agon.bot(SAYS.format(9), name="repo/bot@v1/main.py")
    assert first_action(agon, history, "repo/bot@v1") == 9
    assert first_action(agon, history, "repo/bot@v1:x=8") == 8


@pytest.mark.parametrize(
    ("word", "said"),
    [
        ("repo/bot@nothing", "REV is a branch"),
        ("repo/bot@--output=x", "REV is a branch"),
        ("repo/other@v1", "in which the agent is committed"),
        ("/@v1", "inside a git repository"),
    ],
)
def test_a_revision_that_git_cannot_give(agon, history, word, said):
    assert said in agon.refuses("match", history, word)


def test_a_repository_runs_no_command_and_hides_no_file(agon, history):
    agon.write("repo/.gitattributes", "* filter=own export-ignore")
    git(agon, "add", ".")
    git(agon, "commit", "-qm", "Attributes")
    for key in ["filter.own.smudge", "core.fsmonitor", "uploadpack.packObjectsHook"]:
        git(agon, "config", key, f"touch {agon.folder}/ran; cat")
    assert first_action(agon, history, "repo/bot@HEAD") == 3
    assert not (agon.folder / "ran").exists()


@needs_sdk
def test_an_archive_has_the_revision_and_its_parameters(agon, history):
    agon.write("repo/bot/main.py", "import sys; print(sys.argv[1:])")
    agon.write("repo/bot/agent.toml", "[parameters]\nx = 4")
    git(agon, "commit", "-qam", "Parameters")
    agon.write("repo/bot/main.py", "not committed")
    with zipfile.ZipFile(agon.folder / agon.json("pack", "repo/bot@HEAD")["archive"]) as archive:
        archive.extractall(agon.folder / "unpacked")
    command = ["python3", agon.folder / "unpacked/main.py"]
    assert subprocess.check_output(command, text=True, env=agon.env) == "['x=4']\n"


def test_parameters_in_the_manifest_are_defaults(agon):
    folder = game(agon, toml="seats = 1")
    agon.bot(SAYS.format(1) + "; note = json.dumps(sys.argv[1:])", name="bot/main.py")
    manifest = '[parameters]\nx = 5\nrate = 0.25\nfast = true\nfile = "/etc/hostname"'
    agon.write("bot/agent.toml", manifest)
    match = agon.match("bot", game=folder)
    assert match.notes()[0] == ["fast=true", "file=/etc/hostname", "rate=0.25", "x=5"]
    assert (match.actions[0], match.seats[0]["agent"]) == (5, "bot")
    assert first_action(agon, folder, "bot:x=6") == 6
    for bad in ["parameters = 3", "[parameters]\nx = [1]", "[parameters]\n--x = 1"]:
        agon.write("bot/agent.toml", bad)
        assert "parameter" in agon.refuses("match", folder, "bot")


@pytest.mark.parametrize(
    "before",
    [None, "# Mine\r\nname = 'ann'\r\n", "[parameters]\nx = 2  # Mine\nother = 'a'\n"],
)
def test_tune_writes_its_values(agon, before):
    folder = game(agon, toml="seats = 1")
    manifest = agon.bot(SAYS.format(1), name="bot/main.py").with_name("agent.toml")
    if before:
        manifest.write_bytes(before.encode())
    tune = ["tune", folder, "-p", "x=0:9", "--games", 40, "--seeds", 1, "--check", 2, "--write"]
    (tuned,) = agon.json(*tune, "bot")["parameters"]
    assert tuned["start"] == (2 if before and "x = 2" in before else 4) < tuned["value"]
    expected = tomllib.loads(before or "")
    expected.setdefault("parameters", {})["x"] = tuned["value"]
    assert tomllib.loads(manifest.read_text()) == expected
    assert ("# Mine" in manifest.read_text()) == bool(before)
    assert first_action(agon, folder, "bot") == tuned["value"]
    assert "folder" in agon.refuses(*tune, "bot/main.py")
