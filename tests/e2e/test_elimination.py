"""Elimination's searching agents."""

import re
import subprocess

import pytest
from harness import ROOT, SANITIZED, compile_cpp

AGENTS = ["search", "mcts"]
NOTE = re.compile(r"depth (\d+), (\d+) nodes(, expects greedy replies)?: (.+)")


def line_of(move, size):
    """The note's moves, each as its action and its reward."""
    line = re.findall(r"(\d+),(\d+)-(\d+),(\d+) \+(\d+)", NOTE.fullmatch(move["note"])[4])
    numbers = [[int(number) for number in each] for each in line]
    return [(((a * size + b) * size + c) * size + d, gain) for a, b, c, d, gain in numbers]


@pytest.mark.parametrize("agent", AGENTS)
def test_it_beats_greedy_and_foresees_its_replies(agon, agent):
    def play():
        flags = ["-o", "size=10", "--seed", 1, "--move-ms", 20_000]
        return agon.match(f"{agent}:nodes=300", "greedy", *flags, rounds=25)

    match = play()
    assert match.seats[0]["score"] > 1.2 * match.seats[1]["score"]
    played = [(move["action"], move["reward"]) for move in match.moves]
    for turn in range(0, 48, 2):
        depth, nodes, expects, _ = NOTE.fullmatch(match.moves[turn]["note"]).groups()
        assert int(depth) >= 2
        assert 0 < int(nodes) <= 300
        assert bool(expects) == (turn >= 8)
        known = 2 if expects else 1
        assert line_of(match.moves[turn], 10)[:known] == played[turn : turn + known]
    assert [move["action"] for move in play().moves] == [action for action, _ in played]


def test_a_depth_is_kept(agon):
    match = agon.match("search:depth=2", "search:depth=3", "-o", "size=8", "--move-ms", 20_000)
    assert [len(line_of(move, 8)) for move in match.moves] == [2, 3, 2, 3, 2, 1]


@pytest.mark.skipif(SANITIZED, reason="one node then takes much of the limit")
@pytest.mark.parametrize(
    "flags",
    [
        "-o colors=4",
        "-o size=5 -o colors=7 -o ending=saiblo",
        "-o size=13 --cores 2 --memory-mb 16",
    ],
)
def test_short_limits_are_kept_under_any_options(agon, flags):
    match = agon.match(*AGENTS, "--move-ms", 20, *flags.split(), rounds=15)
    assert match.verdicts == ["ok", "ok"]


@pytest.mark.long
@pytest.mark.parametrize("options", ["colors=4", "size=5"])
def test_long_limits_are_kept(agon, options):
    agon.bot("if turn > 0: sys.exit()", name="quitter.py")
    for agent in AGENTS:
        match = agon.match("quitter.py", agent, "--move-ms", 10_000, "-o", options, rounds=100)
        assert match.verdicts == ["crash", "ok"]
        assert NOTE.fullmatch(match.moves[1]["note"])


@pytest.mark.skipif(SANITIZED, reason="a sanitized SDK links only into sanitized programs")
def test_the_manuals_searches(agon):
    page = (ROOT / "docs/search.md").read_text()
    part = page[page.index("## Two-player games") : page.index("## Looking ahead")]
    problem, *uses = re.findall(r"```cpp\n(.*?)```", part, re.DOTALL)
    body = "".join(f"{{\n{use}}}\n" for use in uses)
    source = agon.write("nim.cpp", f"#include <iostream>\n{problem}int main() {{\n{body}}}\n")
    program = compile_cpp(source, agon.folder / "nim")
    printed = subprocess.run([program], check=True, capture_output=True, text=True).stdout
    assert printed.splitlines() == re.findall(r"// Prints: (.*)", part) == ["take 3: 1", "take 2"]
