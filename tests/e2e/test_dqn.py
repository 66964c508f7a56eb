"""The agents `dqn`, which need no PyTorch, and their training, which does."""

import json
import signal
import statistics
import subprocess
import textwrap

import pytest
from harness import DATA, PATH, PYTHON, ROOT, TORCH, needs_sdk, wait_for

WITH_TORCH = {"PATH": f"{TORCH}/bin:{PATH}"}
with_torch = pytest.mark.torch


@pytest.mark.parametrize("options", [[], ["-o", "size=7", "-o", "colors=7"]])
def test_the_elimination_network_scores_and_does_better_with_simulation(agon, options):
    flags = ["--seed", 1, "--move-ms", 9000, *options]
    for better, worse in [("dqn", "random"), ("dqn:simulate=100", "dqn")]:
        seats = agon.match(better, worse, *flags, rounds=20).seats
        assert seats[0]["score"] > 1.3 * seats[1]["score"]


def test_the_floodit_network_beats_greedy(agon):
    boards = (DATA / "floodit/12x12-boards.txt").read_text().split()[:20]
    agents = ["greedy", "dqn", "dqn:depth=2"]
    flags = ["--boards", agon.write("boards.txt", "\n".join(boards)), "--out", "results"]
    rows = agon.json("tournament", "floodit", *agents, *flags)["standings"]
    means = {row["agent"]: row["mean_score"] for row in rows}
    assert means["dqn:depth=2"] <= means["dqn"] < means["greedy"] - 2
    other = agon.match("dqn", "-o", "size=24", "-o", "colors=16", "--seed", 1, game="floodit")
    assert other.verdicts == ["ok"]


def test_the_tetris_network_outscores_weighted_and_ignores_later_pieces(agon):
    flags = ["-o", "pieces=1000", "-o", "sequence=seeded", "--games", 3, "--seed", 1]
    rows = agon.json("tournament", "tetris", "dqn", "weighted", *flags, "--out", "results")[
        "standings"
    ]
    assert [row["agent"] for row in rows] == ["dqn", "weighted"]
    # These numbers all choose an S, and go on to other pieces.
    start = agon.json("replay", next(agon.folder.glob("results/matches/*")), "--turn", 200)
    actions = set()
    for v in (17, 46, 75, 104):
        position = agon.write("p.json", json.dumps({"board": start["board"], "piece": "S", "v": v}))
        match = agon.match("dqn", "--position", position, "-o", "pieces=1", game="tetris")
        actions.add(match.moves[0]["action"])
    assert len(actions) == 1


@pytest.mark.parametrize("game", ["elimination", "floodit"])
def test_weights_of_format_1_still_play(agon, game):
    agents = [f"dqn:file={DATA}/released/1/trained/{game}-dqn.json"] + ["random"] * (
        game != "floodit"
    )
    assert agon.match(*agents, game=game).verdicts[0] == "ok"


@pytest.mark.parametrize("game", ["elimination", "floodit", "tetris"])
@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda file: file.update(kind="tetris-weights"), "its kind must be"),
        (lambda file: file.update(format=3), "upgrade"),
        (lambda file: file["tensors"].pop("head.bias"), "head.bias"),
        (lambda file: file["tensors"]["head.weight"]["values"].pop(), "as many numbers"),
        (lambda file: file["tensors"]["head.weight"]["shape"].reverse(), "must have the shape"),
        (lambda file: file["tensors"]["head.bias"].update(values=[1e300]), "head.bias"),
    ],
)
def test_bad_weights_are_named(agon, game, change, message):
    file = json.loads((ROOT / f"agents/{game}/dqn.json").read_text())
    change(file)
    agon.write("weights.json", json.dumps(file))
    assert message in agon.refuses("check", game, "dqn:file=weights.json")


@needs_sdk
def test_training_without_pytorch_says_how_to_get_it(agon, public_build):
    if subprocess.run([PYTHON, "-c", "import torch"], capture_output=True).returncode == 0:
        pytest.skip("the system's Python has PyTorch")
    agon.prefix = public_build
    assert "-m pip install torch" in agon.refuses("train", "floodit", "dqn")


@with_torch
def test_elimination_learns(agon):
    flags = ["-o", "size=8", "--seed", 1]
    outcome = agon.json(
        "train", "elimination", "dqn", *flags, "--steps", 8000, "-j", 1, env=WITH_TORCH, timeout=600
    )
    assert outcome["score"] > 2 * outcome["curve"][0]["score"]
    seats = agon.match(f"dqn:file={outcome['weights']}", "random", *flags, rounds=50).seats
    assert seats[0]["score"] > 2 * seats[1]["score"]


@with_torch
def test_floodit_learns_and_resumes_as_if_unbroken(agon):
    command = ["train", "floodit", "dqn", "-o", "size=6", "--steps", 8000, "-j", 1]
    whole = agon.start(*command, "--out", "whole", "--json", env=WITH_TORCH)
    broken = agon.start(*command, env=WITH_TORCH)
    curve = agon.folder / "floodit-dqn/curve.json"
    wait_for(lambda: curve.exists() and len(json.loads(curve.read_text())) > 3, 300)
    broken.send_signal(signal.SIGSTOP)
    assert "another run" in agon.refuses(*command, env=WITH_TORCH)
    broken.kill()
    broken.wait()
    assert "has seed 1, not 2" in agon.refuses(*command, "--seed", 2, env=WITH_TORCH)
    assert "Resuming at step" in agon.run(*command, env=WITH_TORCH, timeout=600).stderr

    scores = [point["score"] for point in json.loads(whole.communicate(timeout=600)[0])["curve"]]
    assert scores[-1] < scores[0] - 3
    for name in ["weights.json", "curve.svg"]:
        assert (curve.parent / name).read_text() == (agon.folder / "whole" / name).read_text()

    (curve.parent / "checkpoint.pt").write_text("damaged")
    assert "damaged" in agon.refuses(*command, env=WITH_TORCH)


@with_torch
def test_a_stored_checkpoint_resumes(agon):
    agon.write("run/checkpoint.pt", (DATA / "python/checkpoint-1.pt").read_bytes())
    flags = ["-o", "size=5", "--steps", 300, "--out", "run"]
    done = agon.run("train", "elimination", "dqn", *flags, env=WITH_TORCH)
    assert "Resuming at step 128" in done.stderr


@with_torch
@pytest.mark.parametrize(
    ("game", "method", "flags", "gain"),
    [
        # The default seed's untrained network happens to play nearly as well as a trained one.
        ("elimination", "search", ["--steps", 3000, "-o", "size=10", "--seed", 3], 1.5),
        ("floodit", "search", ["--steps", 4000, "-o", "size=7"], -0.95),
        ("tetris", "dqn", ["--steps", 130_000, "-o", "pieces=100"], 3),
    ],
)
def test_a_short_training_learns_and_its_agent_plays(agon, game, method, flags, gain):
    outcome = agon.json("train", game, method, *flags, "-j", 1, env=WITH_TORCH, timeout=600)
    assert outcome["score"] * (1 if gain > 0 else -1) > gain * outcome["curve"][0]["score"]
    agents = [f"dqn:file={outcome['weights']}"] + ["random"] * (game == "elimination")
    assert agon.match(*agents, *flags[2:], game=game).verdicts[0] == "ok"


@with_torch
def test_pytorch_plays_in_the_sandbox_and_agrees_with_the_cpp_networks(agon):
    source = """
        import torch
        from agon import Controller
        from agon.dqn import elimination_search, floodit, floodit_search
        from agon.dqn.folder import load_weights

        networks = {
            "elimination": elimination_search.CascadeNetwork(5),
            "floodit": floodit_search.FloodItSearch({}, "cpu").network(),
        }
        for game, network in networks.items():
            load_weights(network, f"{game}.json")

        @torch.no_grad()
        def ai(env, turn):
            network = networks[env.game]
            if env.game == "floodit":
                return floodit.best_moves(network, [env])[0][0]
            board = torch.tensor(env.observe(), dtype=torch.uint8)
            colors = board.flatten().long()
            halves = network(board[None])[0][colors]
            sums = (halves + halves.T).masked_fill(colors[:, None] == colors, -torch.inf)
            turn.note = f"Q {sums.max().item()}"
            first, second = sorted(divmod(sums.argmax().item(), 400))
            return 400 * first + second

        Controller().run(ai)
    """
    agon.write("bot/main.py", textwrap.dedent(source))
    for game in ["elimination", "floodit"]:
        agon.write(f"bot/{game}.json", (ROOT / f"agents/{game}/dqn.json").read_text())
    flags = ["--seed", 1, "--move-ms", 9000, "--start-ms", 60_000]
    for game, rival in [("floodit", []), ("elimination", ["random"])]:
        ours, theirs = (
            [move for move in match.moves if move["seat"] == 0]
            for match in (
                agon.match(agent, *rival, *flags, game=game, rounds=10, env=WITH_TORCH)
                for agent in ["dqn", "bot"]
            )
        )
        assert [move["action"] for move in ours] == [move["action"] for move in theirs]
    values = [[float(move["note"][2:]) for move in moves] for moves in (ours, theirs)]
    assert values[0] == pytest.approx(values[1], abs=1e-3)
    assert statistics.stdev(values[0]) > 0.01
