"""A judge in Botzone's form. Two seats each claim four cells, whose values come from the seed.

A request is the other seat's last cell, or {"x": -1, "y": -1} at first. A response is a free cell.
"""

import json
import random
import sys
from typing import Any

CELLS = [{"x": x, "y": y} for x in range(3) for y in range(3)]


def rule(log: list[Any], seed: int) -> dict[str, Any]:
    values = random.Random(seed).sample(range(1, 10), len(CELLS))
    claimed, sums = [{"x": -1, "y": -1}], [0, 0]
    for turn, answers in enumerate(log[1::2]):
        seat = turn % 2
        answer = answers[str(seat)]
        cell = answer.get("response")
        if cell not in CELLS or cell in claimed:
            error = "INVALID_MOVE" if answer["verdict"] == "OK" else answer["verdict"]
            scores = {seat: 0, 1 - seat: 2}
            return {"command": "finish", "content": scores, "display": {"err": error}}
        claimed.append(cell)
        sums[seat] += values[CELLS.index(cell)]
    if len(claimed) == len(CELLS):
        return {"command": "finish", "content": dict(enumerate(sums)), "display": {"sums": sums}}
    request = {len(log) // 2 % 2: claimed[-1]}
    return {"command": "request", "content": request, "display": {"sums": sums}}


given = json.load(sys.stdin)
print(json.dumps(rule(given["log"], given["initdata"]["seed"]), indent=1))
