"""The reference agents' strength in judged matches, for docs/agents.md.

Usage: agents.py BUILD [GAME...]
"""

import json
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

BUILD = Path(sys.argv[1]).resolve()
DATA = Path(__file__).resolve().parents[1] / "data"


def agon(*arguments):
    command = [BUILD / "bin/agon", *map(str, arguments), "--json"]
    return json.loads(subprocess.run(command, check=True, capture_output=True).stdout)


def play(game, agent, *arguments):
    """The first seat's result."""
    with tempfile.TemporaryDirectory() as folder:
        result = agon("match", game, agent, *arguments, "--log", Path(folder, "match.jsonl"))
    seat = result["seats"][0]
    assert seat["verdict"] == "ok", seat
    return seat | {"moves": result["turns"] / len(result["seats"])}


def report(game, agent, seats, decimals=0, per=1, remark=""):
    """The mean score with a 95% interval (Student's t, by its first correction), and the time."""
    scores = [seat["score"] / per for seat in seats]
    quantile = 1.96 + 2.37 / (len(scores) - 1) + 2.82 / (len(scores) - 1) ** 2
    error = quantile * statistics.stdev(scores) / len(scores) ** 0.5
    think = sum(seat["think_ms"] for seat in seats)
    print(
        f"{game}, {agent}: {statistics.mean(scores):,.{decimals}f} ± {error:,.{decimals}f} in",
        f"{len(seats)} matches; {think / sum(seat['moves'] for seat in seats):.3f} ms a move,",
        f"{think / len(seats):,.1f} ms a match{remark}",
        flush=True,
    )


def elimination():
    for agent in ["random", "dqn", "dqn:simulate=1000", "sampled", "greedy"]:
        seats = [play("elimination", agent, "greedy", "--seed", seed) for seed in range(1, 11)]
        report("elimination", agent, seats)


def tetris():
    for agent in ["random", "greedy", "sampled", "dellacherie", "weighted", "dqn", "beam"]:
        cores = ["--cores", 2] if agent == "beam" else []
        contest = play("tetris", agent, "--seed", 1, *cores)
        seeds = range(1000, 32000, 6200 if agent == "beam" else 310)
        quick = "beam:width=2000" if agent == "beam" else agent
        seats = [play("tetris", quick, "-o", "sequence=seeded", "--seed", seed) for seed in seeds]
        remark = f"; {statistics.mean(seat['moves'] for seat in seats):,.0f} pieces; contest: "
        remark += (
            f"{contest['score']:,} from {contest['moves']:,.0f} in {contest['think_ms']:,.0f} ms"
        )
        report("tetris", agent, seats, remark=remark)


def floodit():
    from_zero = str.maketrans("123456", "012345")
    boards = (DATA / "floodit/12x12-boards.txt").read_text().translate(from_zero).split()
    agents = ["random", "random:useful=true", "sampled", "greedy"]
    agents += [f"greedy:depth={n},replan={again}" for again in ["false", "true"] for n in (2, 3, 4)]
    agents += [f"dqn:depth={n}" for n in (1, 2, 3)]
    for agent in [*agents, "optimal"]:
        seats = [
            play("floodit", agent, "-o", f"board={board}", "--seed", seed)
            for seed, board in enumerate(boards)
        ]
        report("floodit", agent, seats, decimals=3)


def blackjack():
    hands = 5000
    for agent in ["random", "threshold", "threshold:stick=16", "sampled", "greedy", "optimal"]:
        seats = [play("blackjack", agent, "-o", f"hands={hands}", "--seed", n) for n in range(30)]
        report("blackjack", agent, seats, decimals=4, per=hands)


def shoe():
    """The two agents meet the same cards until their choices differ."""
    hands = 20_000
    words = ["-o", "decks=1", "-o", f"hands={hands}", "--seed"]
    counting, optimal = (
        [play("blackjack", agent, *words, seed) for seed in range(30)]
        for agent in ["counting", "optimal"]
    )
    report("one deck", "counting", counting, decimals=4, per=hands)
    report("one deck", "optimal", optimal, decimals=4, per=hands)
    leads = [a | {"score": a["score"] - b["score"]} for a, b in zip(counting, optimal, strict=True)]
    report("one deck", "the lead of counting", leads, decimals=4, per=hands)


for measure in [elimination, tetris, floodit, blackjack, shoe]:
    if measure.__name__ in sys.argv[2:] or not sys.argv[2:]:
        measure()
