// The score keypad. It lives outside the board, so no update touches what is being entered.
import { aimAt, board } from "./board.js";
import { $, all, recall, remember } from "./page.js";

const pad = $("#pad");
const draftKey = `draft ${board.dataset.table}`;
// A draft is a cell that was chosen or typed in. Without one, the next score due is offered.
let draft = recall(draftKey);
let target, closed;
let byCard = false;
let unsent = [];

const seen = () => $("[form=act][name=seen]").value;
const gameOf = (stamp) => stamp.slice(stamp.indexOf("."));
const cellOf = (query) => {
  const { round, player, was = "" } = Object.fromEntries(new URLSearchParams(query));
  return { round, player, was, points: "", cards: [], game: gameOf(seen()) };
};
const turnOf = ({ round, player, was }) => `round=${round};player=${player};was=${was}`;
const unsentFor = ({ round, player }) =>
  unsent.findLast(({ cell }) => cell?.round === round && cell.player === player);
const cells = () => all("[data-keypad] [href^='?']");

// What was typed is kept. A cell that was only chosen is let go once someone else changes it.
function stillApplies(cell) {
  if (cell.game !== gameOf(seen()) || !$(`#name-${cell.player}`)) return false;
  return cell.points || cells().some((link) => turnOf(cellOf(link.search)) === turnOf(cell));
}

function nextDue() {
  const turns = $("#turns");
  if (!turns || closed === seen() || $("[data-before-keypad]:not(:has(.waiting))")) return null;
  const me = $("#you")?.dataset.me;
  const players = (turns.textContent.match(/\d+/g) ?? []).sort((a, b) => (b === me) - (a === me));
  return players
    .map((player) => cellOf({ round: turns.dataset.round, player }))
    .find((cell) => !unsentFor(cell));
}

// Gives the cell that the keypad is open on, if it is.
export function refresh(waiting = unsent) {
  unsent = waiting;
  if (!pad) return;
  const sheet = $("[data-keypad]");
  if (draft && !stillApplies(draft)) keep(null);
  target = sheet && (draft ?? nextDue());
  pad.hidden = !target;
  document.body.classList.toggle("keyed", !!target);
  for (const link of cells()) {
    const cell = cellOf(link.search);
    const tap = unsentFor(cell);
    link.ariaCurrent = target && turnOf(cell) === turnOf(target) ? "true" : null;
    link.classList.toggle("waiting", !!tap);
    link.dataset.unsent = tap?.fields.points ?? "";
  }
  if (!target) return;
  const takes = sheet.dataset.keypad;
  byCard = takes === "cards" && (target.cards.length > 0 || (byCard && !target.points));
  pad.classList.toggle("by-card", byCard);
  Object.assign($("[data-key=mode]"), { hidden: takes !== "cards", ariaPressed: byCard });
  $("[data-key='-']").hidden = takes !== "minus";
  $("#pad [formnovalidate]").hidden = target.was === "";
  $("#pad label b").textContent = $(`#name-${target.player}`).textContent;
  $("#pad label span").textContent = target.round;
  $("#pad label i").textContent = target.cards.map((card) => ` · ${card}`).join("");
  pad.seen.value = seen();
  pad.turn.value = turnOf({ ...target, was: unsentFor(target)?.fields.points ?? target.was });
  pad.cards.value = target.cards;
  pad.points.placeholder = target.was;
  if (pad.points.value !== target.points) pad.points.value = target.points;
  return `${target.round} ${target.player}`;
}

function keep(cell) {
  draft = cell;
  remember(draftKey, cell?.points ? cell : null);
}

function edit(changes) {
  keep({ ...target, ...changes });
  refresh();
}

function setCards(cards) {
  const sum = cards.reduce((total, card) => total + +$(`[data-card="${card}"]`).value, 0);
  edit({ cards, points: cards.length ? `${sum}` : "" });
}

function press(key) {
  const { points, cards } = target;
  if (key === "Escape") {
    closed = seen();
    keep(null);
    aimAt(refresh());
  } else if (key === "mode") {
    byCard = !byCard;
    if (points) edit({ cards: [], points: byCard ? "" : points });
    else refresh();
  } else if (key === "Backspace") {
    if (byCard) setCards(cards.slice(0, -1));
    else edit({ points: points.slice(0, -1) });
  } else if (key === "-") {
    edit({ points: points[0] === "-" ? points.slice(1) : `-${points}` });
  } else if (points.replace("-", "").length < 5) {
    edit({ points: (points + key).replace(/^(-?)0(?=\d)/, "$1"), cards: [] });
  }
}

// Hands over what was entered, so that it can be put back if it is refused.
export function take() {
  const taken = target;
  keep(null);
  return taken;
}

export function putBack(cell) {
  if (!draft?.points) keep({ ...cell, refused: true });
}

export function dropRefused() {
  if (draft?.refused) keep(null);
}

if (pad) {
  pad.classList.add("ready");
  // The phone's own keyboard would cover the board.
  pad.points.inputMode = "none";
  pad.points.addEventListener("input", () => edit({ points: pad.points.value, cards: [] }));
  pad.addEventListener("click", (event) => {
    const { key, card } = event.target.closest("button")?.dataset ?? {};
    if (card) setCards([...target.cards, card]);
    else if (key) press(key);
    // So that Enter means OK, not the key that was last clicked.
    if (event.detail) event.target.closest("button")?.blur();
  });
  board.addEventListener("click", (event) => {
    const link = event.target.closest("[data-keypad] [href^='?']");
    if (!link) return;
    event.preventDefault();
    keep(cellOf(link.search));
    aimAt(refresh());
    pad.points.focus();
    link.scrollIntoView({ block: "nearest" });
  });
  addEventListener("keydown", (event) => {
    const { key, target: focused } = event;
    if (!target || event.ctrlKey || event.metaKey || event.altKey) return;
    if (key === "Escape") press(key);
    else if (focused.matches("input, select")) return;
    else if (/^(\d|-|Backspace)$/.test(key) || (key === "Enter" && focused === document.body)) {
      pad.points.focus();
    }
  });
}
