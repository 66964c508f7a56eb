"""Writes the samples of a release, with the judge in build/. See tests/data/released/README.md.

build/venv/bin/python3 tests/released/record.py tests/data/released/NUMBER
"""

import gzip
import json
import re
import shlex
import shutil
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))

import released
from harness import BUILD, TORCH, Agon, wait_for
from released import HOME, PROGRAMS, VARYING, ask, printed_by, run_python

AGENTS, GAMES = "inputs/agents", "inputs/games"
DICE, LOUD, QUITTER = f"{AGENTS}/dice.sh", f"{AGENTS}/loud", f"{AGENTS}/quitter.sh"
CHEAT, FRAMED, BUILT = f"{AGENTS}/cheat.sh", f"{AGENTS}/framed.sh", f"{AGENTS}/built"
POT, TALLY = f"{GAMES}/pot", f"{GAMES}/tally"

# Time limits are wide, so that a busy machine plays the same games.
ELIMINATION = "elimination -o size=5 -o colors=4 -o rounds=3 --move-ms 5000"
TETRIS = "tetris -o pieces=4 -o sequence=seeded --move-ms 5000"
FLOODIT = "floodit -o size=3 -o colors=3 --move-ms 5000"
BLACKJACK = "blackjack -o hands=4 --move-ms 5000"
SECRET = "--seed a-seed-that-no-agent-would-guess"


def field(count):
    return " ".join(f"{name}={DICE}" for name in ["ann", "bob", "cy", "dee", "eve"][:count])


LOGS = {
    "elimination": f"match {ELIMINATION} {LOUD} {BUILT} --seed 18446744073709551615",
    "elimination-saiblo": f"match {ELIMINATION} {field(2)} -o ending=saiblo --seed 2",
    "elimination-illegal": f"match {ELIMINATION} {DICE} {CHEAT} --seed 3 --no-sandbox --no-clock",
    "floodit-timeout": f"match {FLOODIT} {AGENTS}/sleeper.sh --start-ms 200 --seed 4",
    "elimination-start-up": f"match {ELIMINATION} {DICE} {AGENTS}/absent.sh --seed 5",
    "tetris": "match tetris dellacherie -o pieces=10 --move-ms 5000 --seed 6",
    "tetris-crash": f"match {TETRIS} {QUITTER} --seed 7",
    "floodit": f"match {FLOODIT} {DICE} --seed 8",
    "floodit-crash": f"match {FLOODIT} {QUITTER} --seed 9",
    "blackjack": f"match {BLACKJACK} {DICE} {SECRET}",
    "blackjack-illegal": f"match {BLACKJACK} {CHEAT} {SECRET}",
    "external": f"match {POT} {LOUD} {QUITTER} {DICE} {CHEAT} {SECRET}",
    "relayed": f"match {TALLY} {FRAMED} {FRAMED} --seed 10",
    "relayed-crash": f"match {TALLY} {FRAMED} {AGENTS}/mute.sh --seed 11",
    "imported-tetris": "import tetris inputs/record.txt",
    "imported-elimination": "import elimination printed/elimination-saiblo-export.txt"
    " -o colors=4 --seed 2",
}

TOURNAMENTS = {
    "round-robin": "inputs/event.toml",
    "gauntlet": f"{ELIMINATION} {field(2)} {QUITTER} --format gauntlet --games 2 --seed 21",
    "swiss": f"{ELIMINATION} {field(5)} --format swiss --games 2 --rounds 3 --seed 22",
    "knockout": f"{ELIMINATION} {field(3)} --format knockout --games 2 --seed 23",
    "solo": f"{BLACKJACK} {field(1)} {CHEAT} --games 3 {SECRET}",
    "boards": "inputs/boards.toml",
    "tables": f"{POT} {field(2)} {QUITTER} --games 3 {SECRET}",
    "swiss-tables": f"{POT} {field(4)} --format swiss --seats 3 --games 3 --rounds 2 {SECRET}",
    "relayed": f"{TALLY} {FRAMED} {AGENTS}/mute.sh --games 2 --seed 24",
    "late": f"{ELIMINATION} {field(3)} --games 2 --seed 25",
}

GENETIC = "train tetris genetic -o pieces=200 --population 6 --games 2 -j 1"
SEGMENTED = "train tetris segmented -o pieces=400 --population 12 --generations 8 --stretch 50 -j 1"

# Runs that are killed halfway: the command, and a file pattern with the lines to wait for in it.
KILLED = {
    "swiss": (f"tournament {TOURNAMENTS['swiss']} -j 1", "matches/r02*.jsonl", 1),
    "spsa": (
        f"tune {ELIMINATION} {DICE} -p stride=1.0:90 -p stick=12:21 --games 24 --seeds 2"
        " --check 2 --seed 31 -j 1",
        "tuning.jsonl",
        11,
    ),
    "cma-es": (
        f"tune {BLACKJACK} {DICE} -p stick=12:21 -p soft=0.0:4 --games 32 --seeds 2"
        " --population 4 --check 2 --seed 32 -j 1",
        "tuning.jsonl",
        14,
    ),
    "genetic": (f"{GENETIC} --generations 8", "checkpoint.json", 19),
    "segmented": (SEGMENTED, "checkpoint.json", 15),
}

WIRE = {
    "elimination": (f"match {ELIMINATION} {DICE} {LOUD} --seed 1", 1),
    "tetris": (f"match {TETRIS} {LOUD} --seed 1", 0),
    "floodit": (f"match {FLOODIT} {LOUD} --seed 1", 0),
    "blackjack": (f"match {BLACKJACK} {LOUD} {SECRET}", 0),
    "external-agent": (f"match {POT} {DICE} {LOUD} {CHEAT} {SECRET}", 1),
    "external-referee": (
        f"match {POT} {DICE} {DICE} {CHEAT} {AGENTS}/absent.sh {SECRET} -o transcript=TRANSCRIPT",
        "transcript",
    ),
    "saiblo-logic": (LOGS["relayed"], "replay"),
    "saiblo-logic-after-a-crash": (LOGS["relayed-crash"], "replay"),
    "saiblo-ai": (LOGS["relayed"], 0),
    "saiblo-elimination-ai": (
        f"match elimination -o rounds=3 --move-ms 5000 {DICE} {AGENTS}/contest --seed 1",
        1,
    ),
    **{
        f"uniform-{who}": (
            f"match {GAMES}/lines {AGENTS}/uniform.sh {AGENTS}/uniform.sh --seed 1"
            " -o transcript=TRANSCRIPT",
            listener,
        )
        for who, listener in [("logic", "transcript"), ("ai", 0)]
    },
}

FIRST = "r01-p0000-g0000"
API = ["/api/standings", "/api/tournament", "/api/matches", "/api/agents/1"]
PAGES = ["/", "/index.html", "/matches.html", "/agents/0.html", f"/matches/{FIRST}.html"]
STORY = f"/api/matches/{FIRST}"
SERVED = {
    "swiss": ("", [*PAGES, "/agon.js", "/agon.css", *API, STORY, f"{STORY}?from=2", "/nothing"]),
    "knockout": ("--review", ["/api/tournament", "/api/matches/r02-p0000-g0000"]),
    "solo": ("", [*API, STORY]),
    "boards": ("", [STORY]),
    "tables": (f"--game {POT} --with-output", ["/game.js", *API, STORY]),
    "relayed": (f"--game {TALLY}", [STORY]),
}

MOVE = '{"turn":0,"action":%s}'
HUMANS = {
    "elimination": (f"{ELIMINATION} human {DICE} --seed 1", "[0,1,2,3]"),
    "tetris": (f"{TETRIS} human --seed 1", '"L1,D19"'),
    "blackjack": (f"{BLACKJACK} human {SECRET}", "0"),
    "external": (f"{POT} human {DICE} {SECRET}", "2"),
}

MODULES = "batch controller elimination env games gym logs pettingzoo referee solo"
TORCH_MODULES = "elimination floodit folder replay task trainer"

SMALL_NETWORKS = """
import torch
from agon.dqn import elimination, floodit, folder
torch.manual_seed(1)
networks = {"elimination": elimination.SwapNetwork(5, 2), "floodit": floodit.ValueNetwork(2, 1)}
for game, network in networks.items():
    with open(f"trained/{game}-dqn.json", "w") as file:
        file.write(folder.weights_text(game, network, "untrained"))
"""


class Recorder:
    def __init__(self, agon):
        self.agon, self.folder = agon, agon.folder
        self.outputs = {}

    def save(self, name, entries):
        lines = [f"{json.dumps(key)}: {json.dumps(value)}" for key, value in entries.items()]
        self.agon.write(name, "{\n" + ",\n".join(lines) + "\n}\n")

    def output(self, name, command, form="json", **rules):
        """Keeps what a command prints. What it writes, under the name `scratch`, is dropped."""
        entry = {"command": command, "form": form} | rules
        if printed := released.output_of(self.agon, entry):
            self.agon.write(f"printed/{name}.txt", printed)
            self.outputs[name] = entry
        shutil.rmtree(self.folder / "scratch", ignore_errors=True)
        for path in self.folder.glob("scratch.*"):
            path.unlink()

    def play(self, name, command, varying=(), **rules):
        self.output(name, f"{command} --json", varying=sorted({*VARYING, *varying}), **rules)

    def logs(self):
        (self.folder / "logs").mkdir()
        for name, command in LOGS.items():
            printed_by(self.agon, f"{command} --log logs/{name}.jsonl")
            game = next((f" --game {each}" for each in (POT, TALLY) if each in command), "")
            replay = f"replay logs/{name}.jsonl{game}"
            if TALLY in command:
                self.output(f"{name}-result", f"{replay} --json")
                self.output(f"{name}-export", f"{replay} --export saiblo", "exact")
            else:
                self.output(f"{name}-result", f"{replay} --verify --json")
                self.output(f"{name}-observations", f"{replay} --export observations")
            self.output(f"{name}-moves", replay, "text")
            if name in ("elimination", "tetris", "floodit", "blackjack", "external"):
                self.output(f"{name}-turn", f"{replay} --turn 1 --json")
            if export := {"elimination-saiblo": "saiblo", "tetris": "record"}.get(name):
                self.output(f"{name}-export", f"{replay} --export {export}", "exact")
        lines = (self.folder / "logs/elimination-saiblo.jsonl").read_bytes().splitlines(True)
        self.agon.write("logs/cut-off.jsonl", b"".join(lines[:3]) + lines[3][:20])
        self.output("cut-off-result", "replay logs/cut-off.jsonl --json")
        self.save("logs.json", LOGS)

    def tournaments(self):
        first_two = TOURNAMENTS["late"].replace(field(3), field(2))
        printed_by(self.agon, f"tournament {first_two} --out tournaments/late")
        for name, arguments in TOURNAMENTS.items():
            printed_by(self.agon, f"tournament {arguments} --out tournaments/{name} -j 1")
            for form, flag in [("json", " --json"), ("csv", " --csv"), ("text", "")]:
                self.output(f"standings-{name}-{form}", f"standings tournaments/{name}{flag}", form)
        self.save("tournaments.json", TOURNAMENTS)
        compare = f"compare {ELIMINATION} {DICE} {BUILT} --games 4 --seed 41 -j 1"
        printed_by(self.agon, f"{compare} --out compared")
        self.save("compared.json", {"compared": compare})
        self.play("compare", compare)
        self.play("compare-solo", f"compare {FLOODIT} {DICE} {QUITTER} --games 4 --seed 42 -j 1")
        self.play("compare-tables", f"compare {POT} {field(2)} --seats 3 --games 6 {SECRET} -j 1")

    def killed(self):
        for name, (command, pattern, lines) in KILLED.items():
            out = self.folder / "killed" / name
            printed = printed_by(self.agon, f"{command} --out killed/{name} --json")
            self.agon.write(f"printed/unbroken-{name}.txt", printed)
            (self.folder / "unbroken").mkdir(exist_ok=True)
            out.rename(self.folder / "unbroken" / name)
            run = self.agon.start(*shlex.split(command), "--out", f"killed/{name}")
            while sum(path.read_bytes().count(b"\n") for path in out.glob(pattern)) < lines:
                assert run.poll() is None, f"{name} ended before it could be killed"
                time.sleep(0.0002)
            run.kill()
            run.wait()
        # The finished Swiss is in tournaments/ already.
        shutil.rmtree(self.folder / "unbroken/swiss")
        self.output("standings-killed-swiss", "standings killed/swiss --json")
        self.save("killed.json", {name: command for name, (command, *_) in KILLED.items()})

    def training(self):
        methods = {
            "blackjack-predict": "blackjack predict --episodes 2000",
            "blackjack-mc-es": "blackjack mc-es --episodes 2000",
            "blackjack-thresholds": "blackjack thresholds --episodes 2000",
            "tetris-network": "tetris network --pieces 200 --width 10",
        }
        (self.folder / "trained").mkdir()
        for name, method in methods.items():
            self.play(f"train-{name}", f"train {method} --out scratch", ["points_a_piece"])
        for name, file in [("blackjack-mc-es", "policy.json"), ("tetris-network", "network.json")]:
            printed_by(self.agon, f"train {methods[name]} --out scratch")
            (self.folder / "scratch" / file).rename(self.folder / "trained" / file)
            shutil.rmtree(self.folder / "scratch")
        dqn = "train elimination dqn -o size=5 --steps 200 -j 1 --out scratch"
        self.play("train-dqn", dqn, ["score", "loss"], torch=True)
        run_python(TORCH / "bin/python3", "-c", SMALL_NETWORKS, cwd=self.folder)
        players = {
            "weights": "tetris -o pieces=200 weighted:file=unbroken/genetic/weights.json",
            "schedule": "tetris -o pieces=400 weighted:file=unbroken/segmented/schedule.json",
            "network": "tetris -o pieces=60 beam:file=trained/network.json,width=20",
            "policy": "blackjack -o hands=200 policy:file=trained/policy.json",
            "floodit-dqn": "floodit dqn:file=trained/floodit-dqn.json",
            "elimination-dqn": "elimination -o size=8 -o rounds=20"
            f" dqn:file=trained/elimination-dqn.json {BUILT}",
        }
        for name, player in players.items():
            # The beam search may come to play better. Its network's values are checked in C++.
            varying = ["score"] if name == "network" else []
            command = f"match {player} --seed 1 --no-clock --log scratch.jsonl"
            self.play(f"plays-{name}", command, varying)
        network = self.folder / "trained/network.json"
        self.agon.write("trained/network.json.gz", gzip.compress(network.read_bytes(), mtime=0))
        network.unlink()

    def other_commands(self):
        described = {
            "varying": ["summary", "help", "allowed"],
            "growing": ["games", "options", "agents"],
        }
        described["growing"] += ["parameters", "choices"]
        self.output("games", "games --json", **described)
        self.output("games-external", f"games {POT} --json")
        self.output("games-saiblo", f"games {TALLY} --json")
        self.output("games-names", "games --names", "text")
        self.play("new-agent", "new scratch --game tetris --lang cpp", growing=["files"])
        self.play("new-game", "new scratch --referee", growing=["files"])
        self.play("match", f"{LOGS['external']} --log scratch.jsonl")
        self.play("import", "import tetris inputs/record.txt --log scratch.jsonl")
        self.play("tournament", f"tournament {TOURNAMENTS['knockout']} --out scratch")
        self.play("plan-only", "tournament inputs/cluster.toml --plan-only --out scratch")
        self.play("worker", "worker tournaments/swiss --round 1")
        self.play("check", f"check {FLOODIT} {DICE} --seed 1")
        self.play("check-fault", f"check {FLOODIT} {CHEAT} --seed 1", ["advice"], status=1)
        self.play("debug", f"debug logs/floodit.jsonl --turn 1 --earlier {DICE}")
        self.play("debug-input", "debug logs/floodit.jsonl --turn 1 --input scratch.txt")
        self.play("replay-html", "replay logs/tetris.jsonl --html scratch.html")
        self.play("site", "site tournaments/knockout --out scratch", ["files"])
        self.play("pack", "pack inputs/bot.py --out scratch.zip", ["files", "needs"])
        self.play("doctor", "doctor", ["works", "remark"], growing=["protections"])

    def wire(self):
        entries = {name: {"command": it[0], "listener": it[1]} for name, it in WIRE.items()}
        for name, entry in entries.items():
            self.agon.write(f"wire/{name}.txt", released.lines_sent(self.agon, entry))
            for path in self.folder.glob("heard.*"):
                path.unlink()
        self.save("wire.json", entries)

    def web(self):
        served, sites, humans = {}, {}, {}
        for name, (flags, paths) in SERVED.items():
            arguments = f"tournaments/{name} {flags}".strip()
            address = released.serve(self.agon, arguments)
            answers = {f"GET {path}": ask(address, f"GET {path}") for path in paths}
            served[name] = {"arguments": arguments, "answers": answers}
            printed_by(self.agon, f"site {arguments} --out scratch")
            site = self.folder / "scratch"
            files = sorted(str(path.relative_to(site)) for path in site.rglob("*.*"))
            sites[name] = {"arguments": arguments, "files": files}
            shutil.rmtree(site)
        for name, (arguments, action) in HUMANS.items():
            address = released.seat_a_human(self.agon, arguments)
            wait_for(lambda at=address: ask(at, "GET /story")["body"]["asked"] is not None)
            requests = ["GET /", "GET /story", "GET /story?from=1", f"POST /move {MOVE % -7}"]
            requests += [f"POST /{what} {MOVE % action}" for what in ("preview", "move")]
            answers = {request: ask(address, request) for request in requests}
            humans[name] = {"arguments": arguments, "answers": answers}
            self.stop_all()
        (self.folder / "human.jsonl").unlink()
        for name, entries in [("served", served), ("sites", sites), ("humans", humans)]:
            self.save(f"{name}.json", entries)

    def lists(self):
        flags, waiting = {}, ["agon"]
        for command in waiting:
            text = self.agon.run(*command.split()[1:], "--help").stdout
            flags[command] = released.flags_in(text)
            below = text.partition("Subcommands:")[2].partition("Examples:")[0]
            waiting += [f"{command} {name}" for name in re.findall(r"^  (\S+)", below, re.M)]
        self.save("commands.json", dict(sorted(flags.items())))
        headers = sorted(
            path.relative_to(BUILD / "include") for path in BUILD.glob("include/**/*.*")
        )
        self.agon.write("headers.txt", "".join(f"{header}\n" for header in headers))
        for file, python, modules in [
            ("python.txt", sys.executable, ["agon", *(f"agon.{it}" for it in MODULES.split())]),
            (
                "python-dqn.txt",
                TORCH / "bin/python3",
                [f"agon.dqn.{it}" for it in TORCH_MODULES.split()],
            ),
        ]:
            self.agon.write(file, run_python(python, PROGRAMS / "python_api.py", *modules))

    def stop_all(self):
        for process in self.agon.started:
            process.kill()
            process.wait()


def main(target):
    if [path.name for path in target.iterdir()] != ["inputs"]:
        sys.exit(f"{target} must hold only inputs/. The samples of a release are never made again")
    home = Path(HOME)
    home.mkdir()
    with tempfile.TemporaryDirectory() as cache:
        recorder = Recorder(Agon(home, cache))
        try:
            shutil.copytree(target / "inputs", home / "inputs")
            recorder.logs()
            recorder.tournaments()
            recorder.killed()
            recorder.training()
            recorder.other_commands()
            recorder.wire()
            recorder.web()
            recorder.lists()
            recorder.save("printed.json", recorder.outputs)
            shutil.copytree(
                home, target, dirs_exist_ok=True, ignore=shutil.ignore_patterns("*.svg")
            )
        finally:
            recorder.stop_all()
            shutil.rmtree(home)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
