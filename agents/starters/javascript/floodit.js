// Plays the colour of the first cell, row by row, that differs from the top left one.
"use strict";

/**
 * @param {{board: string[], moves: number, region: number}} observation
 * @returns {number}
 */
function choose({ board }) {
  const cells = [...board.join("")];
  return parseInt(cells.find((cell) => cell !== cells[0]) ?? "0", 16);
}

module.exports = { choose };
