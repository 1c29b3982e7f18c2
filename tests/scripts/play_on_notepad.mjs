// Plays on with a notepad as a person would, slips included. It reads { kit, start, seen, seed },
// and prints the taps that wait, with what the notepad shows by then.
import { readFileSync } from "node:fs";
import { asText, sumIn, workOut } from "../../static/js/models/notepad.js";
import { entriesIn, withEntry } from "../../static/js/models/notepad_taps.js";
import { Outbox } from "../../static/js/models/outbox.js";

const { kit, start, seen, seed } = JSON.parse(readFileSync(0, "utf8"));
const { rules } = kit;
const ROUNDS = 8;
let [taps, keys, state] = [[], 0, seed + 1];
const outbox = new Outbox({ read: () => taps });
const sheet = () => workOut(rules, start, entriesIn(outbox, rules, start, seen).entries);

function below(limit) {
  state = (state * 48271) % 2147483647;
  return Math.floor(state / 7) % limit;
}

function enter({ ask, number }, player, value) {
  const entry = { move: ask.move, round: number, player, value };
  const at = keys++;
  taps = withEntry(taps, entry, { rules, start, seen, key: `notepad-${at}`, label: "", at });
  // A phone goes on trying to send the first.
  taps[0].neverSent = false;
}

function numberFor({ ask, number, values, missing }) {
  const sum = sumIn(number, rules);
  if (!ask.sum) return sum ? below(Math.min(sum, 4) + 1) : below(12) - (rules.takesSums ? 2.5 : 0);
  const left = sum - [...values.values()].reduce((one, other) => one + other, 0);
  if (ask.sum === "differ") return missing.length === 1 && left === 0 ? 1 : 0;
  return missing.length === 1 || below(4) === 0 ? left : below(Math.max(left, 0) + 1);
}

for (let now = sheet(); now.due && now.rounds.length <= ROUNDS; now = sheet()) {
  const { due } = now;
  const hasBegun = due.parts.some(({ values }) => values.size);
  if (now.mayBeOver && !hasBegun) break;
  if (due.ask.how) enter(due, due.missing[below(due.missing.length)], due.values.size + 1);
  else {
    if (below(5) === 0 || !taps.length) enter(due, due.missing[0], 1);
    enter(due, due.missing[0], numberFor(due));
  }
}

const last = sheet();
const rows = last.rows.flatMap(({ side, total, place = null }) =>
  side.map((player) => ({ player, total, place })),
);
const text = asText(last, kit, "2026-03-06");
console.log(JSON.stringify({ taps, rows, text, asked: last.due?.asked ?? null }));
