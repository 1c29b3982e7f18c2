// Checks a folder's scripts and styles against the oldest phone that we support:
// `node tools/oldest_phone/check.mjs static`.
import { readdirSync, readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { checkScript } from "./scripts.mjs";
import { checkStyle } from "./styles.mjs";

const CHECKS = { ".js": checkScript, ".css": checkStyle };
// Features that the oldest phone does well without, each by a part of its message, and why.
const HARMLESS = {
  "cursor: pointer": "A finger has no cursor.",
  "navigator.userActivation": "Without it, sound waits until its context is running.",
  "navigator.vibrate": "The setting is offered only where it exists.",
  "navigator.wakeLock": "The setting is offered only where it exists.",
  "scrollbar-width": "An iPhone's scrollbars take no room.",
  "text-wrap": "Lines are less evenly long.",
};

const isHarmless = ({ message }) => Object.keys(HARMLESS).some((name) => message.includes(name));

const [folder] = process.argv.slice(2);
const names = readdirSync(folder, { recursive: true }).filter((name) => extname(name) in CHECKS);
if (!names.length) throw new Error(`${folder} has no scripts or styles.`);
for (const path of names.sort().map((name) => join(folder, name))) {
  const faults = CHECKS[extname(path)](readFileSync(path, "utf8"));
  for (const { line, message } of faults.filter((fault) => !isHarmless(fault))) {
    console.log(`${path}:${line}: ${message}`);
    process.exitCode = 1;
  }
}
