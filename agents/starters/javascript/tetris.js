// Drops each piece, as it comes, where the well is lowest.
"use strict";

/**
 * @param {{board: string[], piece: string, rotation: number}} observation
 * @returns {string}
 */
function choose({ board }) {
  const depths = [...board[0]].map((_, x) => {
    const top = board.findIndex((row) => row[x] !== ".");
    return top < 0 ? board.length : top;
  });
  const shift = depths.indexOf(Math.max(...depths)) - 4;
  return shift === 0 ? "D20" : `${shift < 0 ? "L" : "R"}${Math.abs(shift)},D20`;
}

module.exports = { choose };
