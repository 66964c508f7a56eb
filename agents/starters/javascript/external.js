// Plays the first action that the observation lists as "legal". Without such a list, build one here.
"use strict";

/**
 * @param {{legal?: unknown[]}} observation
 * @returns {unknown}
 */
function choose(observation) {
  return observation.legal?.[0] ?? null;
}

module.exports = { choose };
