// Looks for two equal cells side by side, and brings a third of that colour next to them.
"use strict";

/**
 * @param {{board: string[], scores: number[], moves_left: number}} observation
 * @returns {number[]}
 */
function choose({ board }) {
  for (let row = 0; row < board.length; row++) {
    for (let column = 0; column + 2 < board.length; column++) {
      const color = board[row][column];
      const other = board.findIndex((cells, index) => index !== row && cells.includes(color));
      if (board[row][column + 1] === color && other >= 0) {
        return [row, column + 2, other, board[other].indexOf(color)];
      }
    }
  }
  return [0, 0, 0, 0];
}

module.exports = { choose };
