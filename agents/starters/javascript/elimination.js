// Looks for two equal cells side by side, and brings a third of that colour next to them.
"use strict";

/**
 * @param {{board: string[], scores: number[], moves_left: number}} observation
 * @returns {number[]}
 */
function choose({ board }) {
  for (let row = 0; row < board.length; row++) {
    const other = (row + 1) % board.length;
    for (let column = 0; column + 2 < board.length; column++) {
      const third = board[other].indexOf(board[row][column]);
      if (board[row][column + 1] === board[row][column] && third >= 0) {
        return [row, column + 2, other, third];
      }
    }
  }
  return [0, 0, 0, 0];
}

module.exports = { choose };
