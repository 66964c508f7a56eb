// Talks to the judge. Your agent is in bot.js.
"use strict";
const readline = require("node:readline");
const { choose } = require("./bot.js");

readline.createInterface({ input: process.stdin }).on("line", (/** @type {string} */ line) => {
  const message = JSON.parse(line);
  if (message.type === "start") {
    console.log(JSON.stringify({ ready: true }));
  } else if (message.type === "turn") {
    console.log(JSON.stringify({ turn: message.turn, action: choose(message.observation) }));
  }
});
