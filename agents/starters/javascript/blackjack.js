// Plays as the dealer does. A better agent looks at "dealer" and "soft" too.
"use strict";

/**
 * @param {{total: number, soft: boolean, dealer: number}} observation
 * @returns {number}
 */
function choose({ total }) {
  return total < 17 ? 1 : 0;
}

module.exports = { choose };
