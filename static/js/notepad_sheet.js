// The notepad's sheet: a row for each side, and a column for each round since the server went.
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

// Numbers can be tapped, to be entered or corrected.
function entriesOf(player, round, { names, rules }, aim) {
  if (!round.asked.includes(player)) return [];
  const reached = round.parts.findIndex((part) => !part.ask.how && part.missing.length);
  return round.parts.flatMap(({ ask, values }, index) => {
    const value = values.get(player);
    if (ask.how === "pick")
      return value
        ? [element("mark", { role: "img", "aria-label": ask.label }, armsOf("pick"))]
        : [];
    if (ask.how) return value ? [element("i", { class: "place" }, value)] : [];
    if (reached >= 0 && index > reached && value === undefined) return [];
    const where = `${ask.move} ${round.number} ${player}`;
    const text = value === undefined ? "?" : figure(value);
    const attributes = {
      "data-cell": where,
      "aria-current": where === `${aim?.move} ${aim?.round} ${aim?.player}` && "true",
      "aria-label": `${names[player]}, ${rules.roundLabel} ${round.number}, ${ask.label}: ${text}`,
    };
    return [element("button", attributes, text)];
  });
}

function heading({ side, total, place, longestRun }, { names, rules }, due) {
  const seat = due?.asked.indexOf(side[0]) ?? -1;
  const rank = rules.placeNames?.[due?.asked.length]?.[seat];
  const under = [rank, rules.runLabel && `${rules.runLabel} ${longestRun}`].filter(Boolean);
  const badge = place ? element("i", { class: place === 1 ? "place first" : "place" }, place) : "";
  const people = side.map((player) => element("bdi", { class: "name" }, names[player]));
  const name = element(
    "span",
    {},
    ...people,
    element("small", { class: "under" }, under.join(" · ")),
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
  const lines = rows.map((row) => {
    const cells = rounds.map((round) =>
      element(
        "td",
        {},
        ...row.side.map((p) => element("div", {}, ...entriesOf(p, round, kit, aim))),
      ),
    );
    return element("tr", {}, heading(row, kit, due), ...cells);
  });
  return element("table", {}, element("thead", {}, head), element("tbody", {}, ...lines));
}
