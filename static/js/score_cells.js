// The score sheet as the keypad needs it: what the board shows, with this phone's waiting taps.
// A cell is { type, round, player, was, points, cards, game }, and `type` the move that fills it.
import { total } from "./models/entry.js";
import { nextPlayer, nextScore } from "./models/turns.js";
import { $, all } from "./page.js";
import { fieldsOf, ids, seats } from "./seats.js";

export const cellLinks = (row = "") => all(`${row} td > a[href^='?']`);

export const seen = () => $("[form=act][name=seen]").value;
export const thisGame = () => seen().slice(seen().indexOf("."));
export const nameOf = (player) => $(`#name-${player}`)?.textContent;
// `kept` may be from an earlier game. The other cell is on this board.
export const isSameCell = (kept, { type = "score", round, player }) =>
  +kept?.round === +round &&
  kept.player === player &&
  (kept.type ?? "score") === type &&
  kept.game === thisGame();

export const waitingFor = (cell, taps = $("tap-sender").outbox.standing) =>
  taps.findLast((tap) => isSameCell(tap.cell, cell))?.cell;

// A cell as it is once the waiting taps have been sent, ready to be added to.
export function opened({ type = "score", round, player, was = "", terms = was, cards = "" }) {
  const place = { type, round, player };
  const held = waitingFor(place) ?? { points: terms, cards: cards.match(/\w+/g) ?? [] };
  const points = withLocalMark(held.points);
  return {
    ...place,
    was: total(held),
    points,
    atFirst: points,
    cards: held.cards,
    game: thisGame(),
  };
}

export const withLocalMark = (number) => number.replaceAll(".", $("[data-mark]").dataset.key);

// Not while a round ends by itself, or a game is being played between one round and the next.
const rollsOn = () => !$("[data-before-keypad], #turns:is([data-fills], [data-in-turn])");

export function nextDue() {
  const turns = $("#turns")?.dataset;
  if (!turns) return null;
  const { type } = turns;
  const ledger = {
    round: +turns.round,
    missing: ids(turns.missing),
    asked: ids(turns.asked),
    rollsOn: rollsOn(),
    inTurn: "inTurn" in turns,
  };
  const isTaken = (round, player) =>
    waitingFor({ type, round, player }) ||
    $("#notices").refusals.some(({ tap }) => isSameCell(tap.cell, { type, round, player }));
  const due = nextScore(ledger, seats(), isTaken);
  if (!due) return null;
  const isToCome = (player) =>
    player !== due.player && !isTaken(due.round, player) && nextPlayer([player], seats());
  const toCome = "fills" in turns ? ledger.missing.filter(isToCome) : undefined;
  return { ...opened({ type, ...due }), isAhead: +due.round > ledger.round, toCome };
}

// People enter a whole round, as on paper, even when its last numbers have filled themselves in.
// So the keys stay with that round to its end, and those taps confirm it and do nothing else.
export function dueAfter({ type, round, toCome }) {
  const due = nextDue();
  if (!toCome || (due?.round === round && due.type === type)) return due;
  const [player, ...rest] = toCome;
  return player ? { ...opened({ type, round, player }), toCome: rest } : null;
}

// A score for a round that can't begin yet, as while a question about the one before is open.
export const isEarly = ({ cell, isHeld }) =>
  isHeld ||
  (cell?.isAhead &&
    cell.game === thisGame() &&
    +$("#turns, #notepad-start")?.dataset.round < +cell.round);

export const isMineMissing = () => ids($("#turns")?.dataset.missing).includes(seats().me);

// Whether the taps that are on their way will end the round.
export function isRoundOnItsWay() {
  const { round, missing } = $("#turns")?.dataset ?? {};
  return !!missing && ids(missing).every((player) => waitingFor({ round, player }));
}

export const linkTo = (cell) =>
  cellLinks(`#row-${cell.player}`).find((link) => isSameCell(cell, fieldsOf(link.search)));

export const hasNumberKeys = (cell) => "most" in fieldsOf(linkTo(cell).search);

export function heldIn(cell) {
  const link = linkTo(cell);
  return link ? opened(fieldsOf(link.search)).was : cell.was;
}

export function hasBegunAfter(round) {
  const turns = $("#turns")?.dataset;
  const hasBegun = turns?.missing !== turns?.asked || $("[data-before-keypad=answered]");
  return +turns?.round > +round && !!hasBegun;
}

export const isAskingFirst = () =>
  $("[data-before-keypad=open]") && !$("[data-before-keypad] .waiting");

const aimedCell = () => $("[data-keypad] [aria-current]");

export const showAimedCell = () => aimedCell()?.parentNode.scrollIntoView({ block: "nearest" });

// Its user is looking at other rows.
export function isAimScrolledAway() {
  const [cell, stage] = [aimedCell(), $("#stage")].map((each) => each?.getBoundingClientRect());
  return cell?.bottom < stage.top || cell?.top > stage.bottom;
}
