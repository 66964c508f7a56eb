// javascript.js MAIN: checks that a Node project has its packages, and makes .agon/bot start it.
"use strict";
const fs = require("node:fs");

/** @param {string} message */
function refuse(message) {
  console.error(`error: ${message}`);
  process.exit(1);
}

/** @type {{main?: string, scripts?: {start?: string}, dependencies?: Record<string, string>}} */
const project = fs.existsSync("package.json") ? require(`${process.cwd()}/package.json`) : {};

const missing = Object.keys(project.dependencies ?? {}).filter(
  (name) => !fs.existsSync(`node_modules/${name}`),
);
if (missing.length > 0) {
  refuse(
    `these packages are missing: ${missing.join(", ")}. Builds have no network, so run ` +
      "'npm install --omit=dev' and hand in node_modules too.",
  );
}

const started = /^node +(\S+)$/.exec(project.scripts?.start ?? "")?.[1];
const main = [process.env.AGON_MAIN, started, project.main, process.argv[2]].find(
  (file) => file && fs.existsSync(file),
);
if (main === undefined) {
  refuse('cannot tell which file to start. Name it in package.json, as in "main": "bot.js".');
}

const word = `'./${main?.replaceAll("'", "'\\''")}'`;
fs.mkdirSync(".agon", { recursive: true });
fs.writeFileSync(".agon/started", `${main}`);
fs.writeFileSync(".agon/bot", `#!/bin/sh\nexec node --stack-size=262144 ${word} "$@"\n`, {
  mode: 0o755,
});
