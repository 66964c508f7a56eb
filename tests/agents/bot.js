const lines = require("node:readline").createInterface({ input: process.stdin });

lines.on("line", (line) => {
  const { type, turn } = JSON.parse(line);
  if (type !== "end") {
    console.log(JSON.stringify(type === "start" ? { ready: true } : { turn, action: 399 }));
  }
});
