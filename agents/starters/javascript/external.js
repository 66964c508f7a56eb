// Plays the first action that the observation lists as "legal". Without such a list, it plays a fixed one.
"use strict";

/**
 * @param {{legal?: unknown[]}} observation
 * @returns {unknown}
 */
function choose(observation) {
  return observation.legal?.[0] ?? JSON.parse("null");
}

module.exports = { choose };
