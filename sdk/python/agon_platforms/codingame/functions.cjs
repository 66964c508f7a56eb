// The functions that CodinGame gives bots in JavaScript and TypeScript. Node loads this file first.
"use strict";
const fs = require("node:fs");
const { StringDecoder } = require("node:string_decoder");

const decoder = new StringDecoder();
const chunk = Buffer.alloc(65_536);
let unread = "";

/** The next line of input. The program ends when its input does. @returns {string} */
function readline() {
  while (!unread.includes("\n")) {
    const bytes = fs.readSync(0, chunk);
    if (bytes === 0) {
      process.exit(0);
    }
    unread += decoder.write(chunk.subarray(0, bytes));
  }
  const end = unread.indexOf("\n");
  const line = unread.slice(0, end);
  unread = unread.slice(end + 1);
  return line;
}

Object.assign(globalThis, { readline, print: console.log, printErr: console.error });
