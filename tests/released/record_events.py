"""Writes a release's samples of stored events. See tests/data/released/README.md.

build/venv/bin/python3 tests/released/record_events.py tests/data/released/NUMBER
"""

import gzip
import json
import shlex
import shutil
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))

from contests import Client, Contest
from harness import ROOT, Agon, wait_for
from released import HOME, printed_by

DICE, QUITTER, POT = "inputs/agents/dice.sh", "inputs/agents/quitter.sh", "inputs/games/pot"
ELIMINATION = "elimination -o size=5 -o colors=4 -o rounds=3 --move-ms 5000"
SECRET = "--seed a-seed-that-no-agent-would-guess"

# Runs that are killed halfway: the command, and a file pattern with the lines to wait for in it.
HALF_FINISHED = {
    "comparison": (
        f"compare {ELIMINATION} {DICE}:stride=2 {DICE} --games 12 --seed 1 -j 1",
        "*.jsonl",
        30,
    ),
    "tuning": (
        f"tune {POT} {DICE} -p stride=1:90 --games 24 --seeds 2 --check 2 {SECRET} -j 1",
        "tuning.jsonl",
        11,
    ),
    "selfplay": (
        f"selfplay {ELIMINATION} {DICE} --games 9 --shard-games 3 --seed 3 -j 1",
        "matches/g000000003.jsonl",
        1,
    ),
    "stages": ("tournament inputs/stages.toml -j 1", "2-final/matches/*.jsonl", 8),
}

AMENDMENTS = [
    "withdraw ann",
    "disqualify bob",
    f"replace cy {DICE}:stride=7",
    f"replace dee {DICE}:stride=8 --from-now",
    "void r01-p0009-g0000",
    "rejudge --match r01-p0009-g0001",
]

WEIGHTS = {
    "elimination": f"-o size=8 -o rounds=5 dqn:file=events/elimination.json {DICE}",
    "floodit": "dqn:file=events/floodit.json",
    "tetris": "-o pieces=40 dqn:file=events/tetris.json",
}

ROUTES = {
    "visitor": ["api/standings", "api/rules", "finals/api/standings"],
    "ants": ["api/me", "api/submissions/1", "api/matches"],
    "organiser": ["api/organiser", "api/organiser/grades.csv"],
}


class Recorder:
    def __init__(self, agon):
        self.agon = agon
        self.outputs = {}

    def run(self, command):
        return printed_by(self.agon, command)

    def output(self, name, command, **options):
        printed = json.loads(printed_by(self.agon, f"{command} --json", **options))
        self.outputs[name] = {"command": command, "printed": printed}

    def half_finished(self):
        for name, (command, pattern, lines) in HALF_FINISHED.items():
            out = self.agon.folder / "events" / name
            self.output(f"resume-{name}", f"{command} --out events/{name}")
            self.outputs[f"resume-{name}"]["command"] = f"resume events/{name}"
            if name == "selfplay":
                shutil.copytree(out, self.agon.folder / "events/whole-selfplay")
            shutil.rmtree(out)
            run = self.agon.start(*shlex.split(command), "--out", f"events/{name}")
            while sum(path.read_bytes().count(b"\n") for path in out.glob(pattern)) < lines:
                assert run.poll() is None, f"{name} ended before it could be killed"
                time.sleep(0.0002)
            run.kill()
            run.wait()
        del self.outputs["resume-selfplay"]["printed"]["new_moves"]

    def amended(self):
        shutil.copytree(self.agon.folder / POT, self.agon.folder / "mended")
        field = " ".join(f"{name}={DICE}" for name in ["ann", "bob", "cy", "dee", "eve"])
        self.run(f"tournament mended {field} --seats 2 --games 2 {SECRET} --out events/amended")
        for amendment in AMENDMENTS:
            self.run(f"amend events/amended {amendment} --why 'a reason'")
        with (self.agon.folder / "mended/referee.py").open("a") as referee:
            referee.write("# Mended.\n")
        self.run("resume events/amended --accept-changed-game")
        self.run("publish events/amended --out events/published")
        shutil.rmtree(self.agon.folder / "mended")
        for name in ("amended", "published"):
            self.output(f"standings-{name}", f"standings events/{name}")
            self.output(f"verify-{name}", f"verify events/{name}")

    def league(self):
        self.run(f"league init events/league --game {POT} --reference {DICE} {SECRET}")
        self.run(f"league add events/league two={DICE}:stride=2 {QUITTER}")
        self.run("league run events/league --games 8")
        self.run("league retire events/league quitter")
        self.run("league run events/league --games 4")
        self.output("standings-league", "standings events/league")
        self.output("verify-league", "verify events/league")

    def contest(self):
        flags = shlex.split(f"--game {ELIMINATION} --reference {DICE} --title Sample")
        cup = Contest(self.agon, *flags, name="events/contest").serve("-j", 1)
        cup.set(paused=True)
        boss, home = cup.organiser, self.agon.folder
        roster = boss.post("organiser/roster", (home / "inputs/roster.csv").read_bytes())["csv"]
        invitation = roster.splitlines()[1].split(",")[-1].strip('"')
        ann = Client(cup)
        ann.post("sign-up", invitation=invitation, password="the password of 007")
        ann = Client(cup, ann.post("token")["token"])
        teams = [ann, *map(cup.team, ["bees", "crows", "doves"])]
        dice = (home / DICE).read_bytes()
        for number, team in enumerate([*teams, ann]):
            source = dice.replace(b"stride=1 ", b"stride=%d " % (number + 2))
            assert team.submit(source)["status"] == "accepted"
        assert ann.submit((home / QUITTER).read_bytes())["status"] == "rejected"
        newer, older = (version["id"] for version in ann.get("api/me")["team"]["versions"])
        ann.post("challenges", opponent="bees", status=202)
        cup.set(paused=False)
        wait_for(lambda: cup.sql("SELECT count(*) FROM sets WHERE state = 'done'")[0][0] >= 12)
        cup.pause()
        ann.post("comparisons", newer=newer, older=older, status=202)
        ann.post(f"versions/{older}/activate")
        boss.post("organiser/rejudge", match="s0000001-g0", why="a reason")
        boss.post("organiser/rejudge", match="s0000002-g0", why="a reason", void=True)
        boss.post("organiser/disqualify", team="doves", why="a reason")
        boss.post("organiser/announcements", text="Good luck")
        boss.post("organiser/rules", text="# Rules\nPlay fair.")
        boss.post("organiser/promote", login=cup.user("helper").get("api/me")["login"])
        cup.set(deadline=int(time.time()) - 1, finals_revealed=True)
        boss.post("organiser/finals", format="knockout", games=2)
        # The finals go before the ladder, so few sets are played before it is paused again.
        cup.set(paused=False)
        wait_for(lambda: boss.get("api/organiser")["finals"]["is_finished"])
        cup.pause()
        cup.kill()
        cup.serve("-j", 1)
        clients = {"visitor": cup.visitor, "ants": ann, "organiser": boss}
        answers = {
            role: {
                path: answer.decode() if isinstance(answer := client.get(path), bytes) else answer
                for path in ROUTES[role]
            }
            for role, client in clients.items()
        }
        cup.kill()
        tokens = {role: client.token for role, client in clients.items()}
        logins = {"007": "the password of 007", "organiser": cup.secrets["password"]}
        record = {"tokens": tokens, "passwords": logins, "answers": answers}
        self.agon.write("contest.json", json.dumps(record, indent=1) + "\n")
        self.output("standings-contest", "standings events/contest")
        self.output("verify-contest", "verify events/contest")
        (home / "messages.txt").unlink()

    def weights(self):
        for game, arguments in WEIGHTS.items():
            text = (ROOT / "agents" / game / "dqn.json").read_bytes()
            path = self.agon.write(f"events/{game}.json", text)
            command = f"match {game} {arguments} --seed 1 --no-clock --log scratch.jsonl --force"
            self.output(f"weights-{game}", command)
            self.agon.write(f"events/{game}.json.gz", gzip.compress(text, mtime=0))
            path.unlink()
        (self.agon.folder / "scratch.jsonl").unlink()


def main(target):
    if [path.name for path in target.iterdir()] != ["inputs"]:
        sys.exit(f"{target} must hold only inputs/. The samples of a release are never made again")
    home = Path(HOME)
    home.mkdir()
    with tempfile.TemporaryDirectory() as cache:
        recorder = Recorder(Agon(home, cache))
        try:
            shutil.copytree(target / "inputs", home / "inputs")
            recorder.half_finished()
            recorder.amended()
            recorder.league()
            recorder.contest()
            recorder.weights()
            lines = [f"{json.dumps(k)}: {json.dumps(v)}" for k, v in recorder.outputs.items()]
            recorder.agon.write("events.json", "{\n" + ",\n".join(lines) + "\n}\n")
            shutil.copytree(home, target, dirs_exist_ok=True)
        finally:
            for process in recorder.agon.started:
                process.kill()
                process.wait()
            shutil.rmtree(home)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
