"""Long comparisons: extending and interrupting them, the margin test, and their reports."""

import json
import signal

from harness import SHORT, Match, wait_for
from test_external import game

# The first seat starts 100 ahead, so it wins every game.
HEAD_START = "if kind == 'start': scores[0] = 100"


def says(agon, number, turn=""):
    return agon.bot(f"action = {number}\n{turn}", name=f"says{number}.py")


def test_the_margin_finds_a_lead_that_never_changes_the_winner(agon):
    command = ["compare", game(agon, HEAD_START), says(agon, 2), says(agon, 1), "--games", 40]
    report = agon.json(*command, "--by", "score", "--effect", 2)
    assert (report["decision"], report["by"], report["advantage"]) == ("better", "score", 2)
    half = report["games"] // 2
    assert [(seat["wins"], seat["losses"], seat["margin"]) for seat in report["by_seat"]] == [
        (half, 0, 102),
        (0, half, -98),
    ]
    assert "--effect" in agon.refuses(*command, "--by", "score", "--elo1", 5)
    assert "games of two" in agon.refuses("compare", "floodit", "greedy", "random", "--by", "score")


def test_a_margin_does_not_make_up_for_forfeits(agon):
    quitter = says(agon, 9, "if turn > 1: sys.exit(1)")
    command = ["compare", game(agon), quitter, says(agon, 1), "--by", "score", "--effect", 2]
    text = agon.run(*command).stdout
    assert "says9 is not better than says1: it scores more, but forfeits more often" in text


def test_an_undecided_comparison_is_extended_and_names_its_worst_losses(agon):
    command = ["compare", *SHORT, "sampled:samples=20", "sampled:samples=21", "--seed", 1]
    text = agon.run(*command, "--games", 6, "--out", "run").stdout
    assert "agon resume run --games 12" in text
    report = agon.json("resume", "run", "--games", 16)
    assert report == agon.json(*command, "--games", 16) == agon.json("resume", "run")
    margins = {}
    for number, log in enumerate(sorted(agon.folder.glob("run/g0*.jsonl"))):
        seats = Match(log).seats
        margins[log.stem] = seats[number % 2]["score"] - seats[1 - number % 2]["score"]
    worst = sorted((each for each in margins.items() if each[1] < 0), key=lambda each: each[1])
    assert [(loss["match"], loss["margin"]) for loss in report["worst_losses"]] == worst[:5] != []
    assert f"run/{worst[0][0]}.jsonl" in agon.run("resume", "run").stdout


def test_ctrl_c_reports_what_a_comparison_has(agon):
    slow = agon.bot("time.sleep(0.02)")
    judge = agon.start(
        "compare", *SHORT, slow, slow, "--elo1", 1, "--out", "run", "--json", "-j", 1
    )
    wait_for((agon.folder / "run/g0003.jsonl").exists)
    judge.send_signal(signal.SIGINT)
    report = json.loads(judge.communicate(timeout=60)[0])
    assert (judge.returncode, report["decision"]) == (-signal.SIGINT, "undecided")
    assert report["games"] >= 2
