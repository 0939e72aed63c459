// Prints harper.js's time in milliseconds to check each text of a JSON list again.
// It runs in a folder where harper.js is installed.
import { readFileSync } from "node:fs";
import { LocalLinter } from "harper.js";
import { binary } from "harper.js/binary";

const [first, ...edited] = JSON.parse(readFileSync(0, "utf8"));
const linter = new LocalLinter({ binary });
await linter.lint(first);
const times = [];
for (const text of edited) {
  const started = performance.now();
  await linter.lint(text);
  times.push(performance.now() - started);
}
console.log(JSON.stringify(times));
