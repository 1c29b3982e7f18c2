// Plays on with a notepad as a person would, slips included. It reads { kit, start, seen, seed,
// rounds, withHalves }, and prints the taps that wait, with what the notepad shows by then.
import { readFileSync } from "node:fs";
import { asText, nextAsked, sumIn, workOut } from "../../static/js/models/notepad.js";
import { entriesIn, withEntry } from "../../static/js/models/notepad_taps.js";
import { Outbox } from "../../static/js/models/outbox.js";

const { kit, start, seen, seed, rounds, withHalves } = JSON.parse(readFileSync(0, "utf8"));
const { rules } = kit;
let [taps, keys, state] = [[], 0, seed + 1];
const outbox = new Outbox({ read: () => taps });
const sheet = () => workOut(rules, start, entriesIn(outbox, rules, start, seen).entries);

function below(limit) {
  state = (state * 48271) % 2147483647;
  return Math.floor(state / 7) % limit;
}

function enter({ ask, number }, player, value, was) {
  const entry = { move: ask.move, round: number, player, value, was };
  const at = keys++;
  taps = withEntry(taps, entry, { rules, start, seen, key: `notepad-${at}`, label: "", at });
  // A phone goes on trying to send the first.
  taps[0].neverSent = false;
}

function numberFor({ ask, number, values, missing }) {
  const sum = sumIn(number, rules);
  if (!ask.sum) return sum ? below(Math.min(sum, 4) + 1) : below(12) - (withHalves ? 2.5 : 0);
  const left = sum - [...values.values()].reduce((one, other) => one + other, 0);
  if (ask.sum === "differ") return missing.length === 1 && left === 0 ? 1 : 0;
  return missing.length === 1 || below(4) === 0 ? left : below(Math.max(left, 0) + 1);
}

const anyOf = (some) => some[below(some.length)];

// A pick or a place, in any round, goes to someone else. So does a 0 that came with the rest.
function correctSomething({ rounds }) {
  const round = anyOf(rounds);
  const [{ ask, values }] = round.parts;
  if (!values.size) return;
  const [was, value] = anyOf([...values]);
  const where = { ask, number: round.number };
  if (ask.how) enter(where, anyOf(round.asked.filter((each) => each !== was)), value, was);
  else if (rules.restMove && !ask.sum && !value) enter(where, was, 3);
}

for (let now = sheet(); now.due && now.rounds.length <= rounds; now = sheet()) {
  const { due } = now;
  const hasBegun = due.parts.some(({ values }) => values.size);
  if (now.mayBeOver && !hasBegun) break;
  if (below(5) === 0) correctSomething(now);
  else if (due.ask.how) enter(due, anyOf(due.missing), due.values.size + 1);
  else if (rules.restMove && !due.ask.sum && hasBegun && below(4) === 0) {
    enter({ ...due, ask: { move: rules.restMove } });
  } else {
    const player = nextAsked(due, kit);
    if (below(5) === 0 || !taps.length) enter(due, player, 1);
    enter(due, player, numberFor(due));
  }
}

// In the order in which the keys would come to them.
function turnsIn({ ask, missing }) {
  if (!missing.length) return [];
  const next = nextAsked({ ask, missing }, kit);
  return [next, ...turnsIn({ ask, missing: missing.filter((each) => each !== next) })];
}

const last = sheet();
const rows = last.rows.flatMap(({ side, total, isOut, place = null }) =>
  side.map((player) => ({ player, total, place, isOut })),
);
const text = asText(last, kit, "2026-03-06");
const [asked, turns] = last.due ? [last.due.asked, turnsIn(last.due)] : [null, null];
console.log(JSON.stringify({ taps, rows, text, asked, turns }));
