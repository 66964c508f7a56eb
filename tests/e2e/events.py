"""What the tests of whole events share: quick agents, and a count of the logs that owes nothing
to the judge."""

import json
from collections import Counter, defaultdict

import pytest
from harness import logs_of

# Elimination is over after two moves for each seat.
TINY = ["elimination", "-o", "size=6", "-o", "rounds=2", "--move-ms", 10000]

# Plays at random without a seed, so a match that is played again may end otherwise.
COIN = """#!/bin/bash
read -r _
echo '{"ready":true}'
while read -r line && [[ $line =~ \\"turn\\":([0-9]+) ]]; do
  echo "secret of NAME" >&2
  PAUSE
  cell=$((RANDOM % 30))
  echo "{\\"turn\\":${BASH_REMATCH[1]},\\"action\\":$((cell * 37 + 6)),"\\
"\\"note\\":\\"idea of NAME\\"}"
done
"""


def coins(agon, names, pause=0):
    """Shell agents, each in its own file, which print and note their own name."""
    text = COIN.replace("PAUSE", f"sleep {pause}" if pause else ":")
    return [agon.write(f"bots/{name}.sh", text.replace("NAME", name)) for name in names]


def crasher(agon, name):
    return agon.write(f"bots/{name}.sh", f"#!/bin/sh\necho 'secret of {name}' >&2\nexit 1\n")


def seated(match):
    return [seat["agent"] for seat in match.seats]


def rows_of(report):
    return {row["agent"]: row for row in report["standings"]}


def recorded_pairings(folder):
    files = sorted(folder.glob("rounds/*.json"))
    return {file.name: json.loads(file.read_text())["pairings"] for file in files}


def count(matches):
    """Each agent's figures, from the logs alone."""
    totals = defaultdict(Counter)
    for match in matches:
        for seat in match.seats:
            own = totals[seat["agent"]]
            others = [other["rank"] for other in match.seats if other is not seat]
            own.update(games=1, score=seat["score"], think_ms=seat["think_ms"])
            if seat["verdict"] != "ok":
                own.update(forfeits=1, losses=1)
            elif others:
                shares = [(rank > seat["rank"]) + (rank == seat["rank"]) / 2 for rank in others]
                own["points"] += sum(shares) / len(others)
                own[{1: "wins", 0.5: "draws", 0: "losses"}[min(shares)]] += 1
    return totals


def assert_counted(report, matches, bye=0):
    """The report's figures are those of the logs. A bye is worth `bye` points."""
    totals = count(matches)
    assert report["matches"] == len(matches)
    assert set(totals) <= set(rows_of(report))
    for name, row in rows_of(report).items():
        own = totals[name]
        for figure in {"games", "wins", "draws", "losses", "forfeits", "think_ms"} & set(row):
            assert row[figure] == pytest.approx(own[figure]), (name, figure)
        if own["games"]:
            assert row["mean_score"] == pytest.approx(own["score"] / own["games"], abs=1e-5)
        free = bye * row.get("byes", 0) + row.get("walkovers", 0)
        assert row.get("points", 0) == pytest.approx(own["points"] + free, abs=1e-5), name


def logs_without(folder, name):
    return [match for match in logs_of(folder) if name not in seated(match)]
