"""Positions as RGB pictures, for Gymnasium's `rgb_array`."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

_CELL = 16
_BACKGROUND = (32, 36, 44)
_FELT = (16, 92, 56)
_COLORS = np.array(
    [
        list(bytes.fromhex(each))
        for each in (
            *("d55e00", "0072b2", "f0e442", "009e73", "cc79a7", "56b4e9", "e69f00", "f5f5f5"),
            *("7f3c8d", "8c564b", "b2df8a", "1b3a6b", "fb9a99", "17becf", "808000", "777777"),
        )
    ],
    np.uint8,
)
_TETRIS_COLORS = np.array([(52, 58, 70), (160, 166, 178), *_COLORS[:7]], np.uint8)
# Five rows of three pixels, each row an octal digit.
_GLYPHS = dict(
    zip(
        "0123456789A?S ",
        (
            *("75557", "26227", "71747", "71717", "55711", "74717", "74757"),
            *("71111", "75757", "75717", "25755", "71202", "34216", "00000"),
        ),
        strict=True,
    )
)


def picture(game: str, board: NDArray[Any]) -> NDArray[np.uint8]:
    """An array of height, width and colour, whose size follows from the game's options."""
    if game == "blackjack":
        return _table(*map(int, board[:3]))
    cells = (_TETRIS_COLORS if game == "tetris" else _COLORS)[board]
    pixels: NDArray[np.uint8] = cells.repeat(_CELL, 0).repeat(_CELL, 1)
    if game != "floodit":
        pixels[::_CELL] = pixels[:, ::_CELL] = _BACKGROUND
    return pixels


def _table(total: int, soft: int, dealer: int) -> NDArray[np.uint8]:
    """The dealer's two cards, and below them the player's total, after an S if it is soft."""
    pixels = np.full((24, 24, 3), _FELT, np.uint8)
    if dealer:
        _card(pixels, 2, 2, f"{'A' if dealer == 1 else dealer:>2}")
        _card(pixels, 2, 13, " ?")
        _card(pixels, 13, 5, f"{'S' if soft else ' '}{total:>2}")
    return pixels.repeat(8, 0).repeat(8, 1)


def _card(pixels: NDArray[np.uint8], top: int, left: int, text: str) -> None:
    card = pixels[top : top + 9, left : left + 4 * len(text) + 1]
    card[:] = 245
    for index, letter in enumerate(text):
        ink = np.array(
            [[int(row) >> bit & 1 for bit in (2, 1, 0)] for row in _GLYPHS[letter]], bool
        )
        card[2:7, 4 * index + 1 : 4 * index + 4][ink] = _BACKGROUND
