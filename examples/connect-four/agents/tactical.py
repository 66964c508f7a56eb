"""Wins if it can, else blocks, else plays near the middle without setting up a loss."""

import json
import sys
from typing import Any


def drop(board: list[str], column: int, disc: str) -> list[str]:
    row = sum(cells[column] == "." for cells in board) - 1
    return [*board[:row], board[row][:column] + disc + board[row][column + 1 :], *board[row + 1 :]]


def wins(board: list[str], column: int, disc: str) -> bool:
    if board[0][column] != ".":
        return False
    # In one string, with a separator after each row, every line is an even stride.
    cells, width = "|".join(drop(board, column, disc)), len(board[0]) + 1
    strides = [1, width - 1, width, width + 1]
    return any(disc * 4 in cells[start::stride] for stride in strides for start in range(stride))


def choose(seen: dict[str, Any]) -> int:
    board, own = seen["board"], seen["disc"]
    other = "O" if own == "X" else "X"

    def merit(column: int) -> tuple[bool, bool, bool, float]:
        is_safe = not wins(drop(board, column, own), column, other)
        off_centre = abs(column - (len(board[0]) - 1) / 2)
        return wins(board, column, own), wins(board, column, other), is_safe, -off_centre

    return int(max(seen["legal"], key=merit))


for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "start":
        print(json.dumps({"ready": True}), flush=True)
    elif message["type"] == "turn":
        action = choose(message["observation"])
        print(json.dumps({"turn": message["turn"], "action": action}), flush=True)
