// The notepad's sheet: a row for each side, and a column for each round since the server went.
import { asSeated } from "./models/notepad.js";
import { $ } from "./page.js";

export function element(name, attributes, ...children) {
  const made = document.createElement(name);
  for (const [key, value] of Object.entries(attributes)) {
    if (value) made.setAttribute(key, value);
  }
  made.append(...children);
  return made;
}

export const armsOf = (player) =>
  $("#notepad-arms").content.querySelector(`[data-of="${player}"] > *`).cloneNode(true);

export const figure = (number) =>
  number
    .toLocaleString(document.documentElement.lang, { useGrouping: false })
    .replace(/^-(?=0$)/, "")
    .replace("-", "−");

export const filledIn = (sentence, values) =>
  sentence.replace(/\{(\w+)\}/g, (_, key) => {
    const value = values[key];
    return typeof value === "number" ? figure(value) : value;
  });

// What Undo and the yellow bar call an entry. `otherwise` is for a move that is not asked for.
export function labelOf({ move, round, player, value }, { rules, names }, otherwise) {
  const ask = rules.asks.find((each) => each.move === move);
  const sentence = ask ? ask.told || "{name} {place}" : otherwise;
  const told = filledIn(sentence, { name: names[player], place: value });
  return `${told} (${rules.roundLabel} ${round})`;
}

export const cellName = ({ move, round, player }) => `${move} ${round} ${player}`;

// Whatever is shown can be tapped, to be entered or corrected.
function cellButton(ask, round, player, content, label, { kit, aim }) {
  const where = cellName({ move: ask.move, round: round.number, player });
  const attributes = {
    "data-cell": where,
    "aria-current": aim && where === cellName(aim) && "true",
    "aria-label": label(`${kit.rules.roundLabel} ${round.number}`),
  };
  return element("button", attributes, content);
}

function namedButton({ ask, values }, round, player, content, view) {
  const told = filledIn(ask.told, { name: view.kit.names[player], place: values.get(player) });
  return cellButton(ask, round, player, content, (when) => `${when}: ${told}`, view);
}

function entriesOf(player, round, view) {
  if (!round.asked.includes(player)) return [];
  const reached = round.parts.findIndex((part) => !part.ask.how && part.missing.length);
  return round.parts.flatMap((part, index) => {
    const { ask } = part;
    const value = part.values.get(player);
    if (ask.how === "order" && value) {
      return namedButton(part, round, player, element("i", { class: "place" }, value), view);
    }
    if (ask.how || (reached >= 0 && index > reached && value === undefined)) return [];
    const text = value === undefined ? "?" : figure(value);
    const label = (when) => `${view.kit.names[player]}, ${when}, ${ask.label}: ${text}`;
    return cellButton(ask, round, player, text, label, view);
  });
}

const pickOf = (round) => round.parts.find(({ ask }) => ask.how === "pick");

function sideCell(side, round, view) {
  const lines = side.map((player) => element("div", {}, ...entriesOf(player, round, view)));
  return element("td", { class: pickOf(round)?.values.has(side[0]) && "picked" }, ...lines);
}

// As on the board, the last line names who was picked in each round.
function pickLine(rounds, view) {
  const cells = rounds.map((round) => {
    const part = pickOf(round);
    const named = (player) => namedButton(part, round, player, view.kit.shortNames[player], view);
    return element("td", {}, ...[...part.values.keys()].map(named));
  });
  const title = element("th", { scope: "row" }, element("div", {}, pickOf(rounds[0]).ask.label));
  return element("tr", { class: "picks-made" }, title, ...cells);
}

function heading({ side, total, place, longestRun, isOut }, { names, rules }, due) {
  const seat = due?.asked.indexOf(side[0]) ?? -1;
  const rank = rules.placeNames?.[due?.asked.length]?.[seat];
  const run = rules.runLabel && `${rules.runLabel} ${longestRun}`;
  const under = [rank, run, isOut && $("#notepad").dataset.out].filter(Boolean);
  const badge = place ? element("i", { class: place === 1 ? "place first" : "place" }, place) : "";
  const people = side.map((player) => element("bdi", { class: "name" }, names[player]));
  const name = element(
    "span",
    {},
    ...people,
    element("small", { class: "under" }, isOut ? armsOf("pick") : "", under.join(" · ")),
  );
  const sum = element("b", {}, total === null ? "–" : figure(total));
  const content = element("div", {}, ...side.map(armsOf), badge, name, sum);
  return element("th", { scope: "row" }, content);
}

export function sheetOf({ rows, rounds, due }, kit, aim) {
  const numbers = kit.rules.asks.filter(({ how }) => !how).map(({ label }) => label);
  const under = numbers.length > 1 ? numbers.join(" · ") : "";
  const title = (text, detail = "") =>
    element("th", { scope: "col" }, text, element("small", { class: "under" }, detail));
  const titles = rounds.map(({ number }) => title(number, under));
  const head = element("tr", {}, title($("#notepad").dataset.total), ...titles);
  const view = { kit, aim };
  // Where the order is what counts, the rows are in that of the start.
  const seated = asSeated(
    rows.map(({ side }) => side[0]),
    kit,
  );
  const listed = kit.rules.placeNames
    ? rows
    : seated.map((p) => rows.find(({ side }) => side[0] === p));
  const lines = listed.map((row) => {
    const cells = rounds.map((round) => sideCell(row.side, round, view));
    return element("tr", {}, heading(row, kit, due), ...cells);
  });
  if (pickOf(rounds[0])) lines.push(pickLine(rounds, view));
  return element("table", {}, element("thead", {}, head), element("tbody", {}, ...lines));
}
