"""What the tests of other platforms' games share."""

import json
import subprocess

from harness import BUILD, PATH, ROOT, Match, logs_of

PACKAGES = ROOT / "build/platforms"
LARGE_PACKAGES = ROOT / "build/kaggle"
CODINGAME = ROOT / "examples/codingame-nim"
BOTZONE = ROOT / "examples/botzone-grid"


def run_python(code, *arguments, packages=PACKAGES):
    """Runs code beside those packages and the adapters, and reads the JSON of its last line."""
    done = subprocess.run(
        [packages / "bin/python3", "-c", code, *map(str, arguments)],
        env={"PYTHONPATH": BUILD / "lib/agon/python", "PYTHONHASHSEED": "0", "PATH": PATH},
        capture_output=True,
        text=True,
        timeout=600,
        check=False,
    )
    assert done.returncode == 0, done.stderr[-3000:]
    return json.loads(done.stdout.splitlines()[-1])


def play(agon, game, *arguments):
    """A match whose log is not verified, which saves a start of the referee."""
    log = agon.folder / f"{len(agon.started)}.jsonl"
    agon.run("match", game, *arguments, "--log", log)
    return Match(log)


def check_an_event_elsewhere(agon, game, *arguments):
    """A tournament must verify and publish from its folder alone, with an empty cache."""
    agon.run("tournament", game, *arguments, "--games", 2, "--out", "event")
    matches = logs_of(agon.folder / "event")
    assert [match.verdicts for match in matches] == [["ok", "ok"]] * 2
    elsewhere = {"AGON_CACHE": str(agon.folder / "other-cache")}
    agon.run("verify", "event", env=elsewhere)
    agon.run("site", "event", "--out", "site", env=elsewhere)
    assert len(list(agon.folder.glob("site/matches/*.html"))) == 2
