"""OpenSpiel's board games as frames for the grid renderer (docs/external-games.md)."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

Spot = tuple[int, int]
LETTERS = "abcdefghijklmnopqrstuvwxyz"
GO_LETTERS = LETTERS.replace("i", "")
WOOD, DARK_WOOD = "#e8c98f", "#b5885a"


@dataclass(frozen=True)
class Style:
    rows_of: Callable[[Any], list[str]]  # The board from the top, with a letter for each cell.
    pieces: dict[str, tuple[str, str]]  # By letter: its colour and its label.
    sides: tuple[str, str]  # By seat.
    colors: tuple[str, str] = (WOOD, WOOD)  # Of the cells, as on a chessboard.
    counts_down: bool = False  # Whether row 1 is at the top.
    letters: str = LETTERS


def found_in_text(pattern: str) -> Callable[[Any], list[str]]:
    return lambda state: [row.replace(" ", "") for row in re.findall(pattern, str(state), re.M)]


def chess_rows(state: Any) -> list[str]:
    return re.sub(r"\d", lambda run: "." * int(run[0]), str(state).split()[0]).split("/")


STONES = {"x": ("black", ""), "o": ("white", "")}
CHEQUERED = (WOOD, DARK_WOOD)
STYLES = {
    "chess": Style(
        chess_rows,
        {
            letter: (color, figure + "\ufe0e")  # That asks for a letter, not an emoji.
            for color, letters in [("white", "KQRBNP"), ("black", "kqrbnp")]
            for letter, figure in zip(letters, "♚♛♜♝♞♟", strict=True)
        },
        ("Black", "White"),
        CHEQUERED,
    ),
    "go": Style(
        found_in_text(r"^ ?\d+ ([+XO]+)$"),
        {"X": STONES["x"], "O": STONES["o"]},
        ("Black", "White"),
        letters=GO_LETTERS,
    ),
    "hex": Style(
        found_in_text(r"^ *((?:\S )+)$"),
        # With string_rep=explicit, a stone's letter also says which edges it is joined to.
        dict.fromkeys("xXyz", STONES["x"]) | dict.fromkeys("oOpq", STONES["o"]),
        ("Black, top to bottom", "White, left to right"),
        counts_down=True,
    ),
    "othello": Style(
        found_in_text(r"^\d ([-xo ]+)\d$"),
        STONES,
        ("Black", "White"),
        ("#3f9160", "#3f9160"),
        counts_down=True,
    ),
    "connect_four": Style(
        found_in_text(r"^[.xo]+$"), {"x": ("seat0", ""), "o": ("seat1", "")}, ("", ""), ("", "")
    ),
    "checkers": Style(
        found_in_text(r"^ ?\d{1,2}?([.o+8*]+)$"),
        {"o": ("white", ""), "8": ("white", "♛"), "+": ("black", ""), "*": ("black", "♛")},
        ("White", "Black"),
        CHEQUERED,
    ),
    "breakthrough": Style(
        found_in_text(r"^[^ ]([.bw]+)$"),
        {"b": ("black", ""), "w": ("white", "")},
        ("Black", "White"),
        CHEQUERED,
    ),
}


class Board:
    """Draws one match. It remembers the last picture only so that a moved piece keeps its id."""

    def __init__(self, name: str) -> None:
        self.name, self.style = name, STYLES[name]
        self.ids: dict[tuple[Spot, str], int] = {}
        self.next_id = 0

    def follow(self, pieces: list[tuple[Spot, str]]) -> None:
        gone = {key: self.ids.pop(key) for key in sorted(self.ids.keys() - pieces)}
        for piece in pieces:
            if piece not in self.ids:
                moved = next((key for key in gone if key[1] == piece[1]), None)
                self.next_id += 1
                self.ids[piece] = gone.pop(moved) if moved else self.next_id

    def clicks(self, moves: dict[int, str], rows: list[str]) -> list[dict[str, Any]]:
        """`moves` has each action's name, in which cells are written as in e2e4."""
        at = {spot: number for (spot, _), number in self.ids.items()}
        clicks = []
        # Of the moves between the same cells, the first is played. That must be the queen's.
        for action, name in sorted(moves.items(), key=lambda move: not move[1].endswith("q")):
            if self.name == "connect_four":
                clicks += [{"x": action, "y": y, "action": action} for y in range(len(rows))]
            elif cells := re.findall(r"([a-z])(\d+)", name):
                spots = [
                    (self.style.letters.index(letter), self.row_at(int(number), len(rows)))
                    for letter, number in cells
                ]
                piece = {"piece": at[spots[0]]} if len(spots) > 1 and spots[0] in at else {}
                clicks.append({"x": spots[-1][0], "y": spots[-1][1], "action": action} | piece)
        return clicks

    def row_at(self, number: int, height: int) -> int:
        return number - 1 if self.style.counts_down else height - number

    def frame(self, state: Any, moves: dict[int, str]) -> Any:
        style = self.style
        rows = style.rows_of(state)
        if len({len(row) for row in rows}) != 1 or len(rows[0]) > len(style.letters):
            return None  # A board of an unusual size is shown as text.
        width, height = len(rows[0]), len(rows)
        cells = [((x, y), letter) for y, row in enumerate(rows) for x, letter in enumerate(row)]
        self.follow([cell for cell in cells if cell[1] in style.pieces])
        pieces = [
            {"id": number, "x": x, "y": y, "color": style.pieces[letter][0]}
            | ({"label": label} if (label := style.pieces[letter][1]) else {})
            for ((x, y), letter), number in sorted(self.ids.items(), key=lambda each: each[1])
        ]
        # A further row and column hold the names of the others.
        is_numbered = self.name == "connect_four"
        labels = [
            {"x": x, "y": height, "label": str(x) if is_numbered else style.letters[x]}
            for x in range(width)
        ]
        for number in range(1, 1 if is_numbered else height + 1):
            labels.append({"x": width, "y": self.row_at(number, height), "label": str(number)})
        chequered = [("01" * width)[y % 2 :][:width] + "-" for y in range(height)]
        grid = {
            "width": width + (not is_numbered),
            "height": height + 1,
            "hexagons": self.name == "hex",
            "rows": [*chequered, "-" * (width + 1)],
            "colors": {"0": style.colors[0], "1": style.colors[1], "-": "transparent"},
            "cells": labels,
            "pieces": pieces,
            "clicks": self.clicks(moves, rows),
        }
        return {"grid": grid, "sides": style.sides}
