// <score-keypad>: only this phone's own taps aim it. It lives outside the board, so no update
// touches what is being entered.
import { Behaviour, note, words } from "./behaviour.js";
import * as entry from "./models/entry.js";
import { nextScore } from "./models/turns.js";
import { $, all, recall, remember } from "./page.js";
import { fieldsOf, ids, seats } from "./seats.js";

const CELLS = "[data-keypad] [href^='?']";

const seen = () => $("[form=act][name=seen]").value;
const thisGame = () => seen().slice(seen().indexOf("."));
const worth = (card) => +$(`#pad [data-card="${card}"]`).value;
const nameOf = (player) => $(`#name-${player}`)?.textContent;
// `kept` may be from an earlier game. The other cell is on this board.
const isSameCell = (kept, { round, player }) =>
  +kept?.round === +round && kept.player === player && kept.game === thisGame();

function waitingFor(cell) {
  return $("tap-sender").outbox.standing.findLast((tap) => isSameCell(tap.cell, cell))?.cell;
}

// A cell as it is once the waiting taps have been sent, ready to be added to.
function opened({ round, player, was = "", cards = "" }) {
  const held = waitingFor({ round, player }) ?? { points: was, cards: cards.match(/\w+/g) ?? [] };
  const { points } = held;
  return { round, player, was: points, points, cards: held.cards, game: thisGame() };
}

function nextDue() {
  const turns = $("#turns")?.dataset;
  if (!turns) return null;
  const ledger = {
    round: +turns.round,
    missing: ids(turns.missing),
    asked: ids(turns.asked),
    rollsOn: !$("[data-before-keypad]"),
  };
  const isTaken = (round, player) =>
    waitingFor({ round, player }) ||
    $("#notices").refusals.some(({ tap }) => isSameCell(tap.cell, { round, player }));
  const due = nextScore(ledger, seats(), isTaken);
  return due && opened(due);
}

const isAskingFirst = () => $("[data-before-keypad=open]") && !$("[data-before-keypad] .waiting");

export class ScoreKeypad extends Behaviour {
  // { round, player, was, points, cards, game }, or null while it is closed.
  #aim = null;
  #byCard = false;
  #gameShown;

  start() {
    this.pad = $("#pad");
    this.draftKey = `draft ${$("#board").dataset.table}`;
    this.pad.classList.add("ready");
    // The phone's own keyboard would cover the board.
    this.pad.points.inputMode = "none";
    this.#gameShown = $("[data-keypad]") && thisGame();
    const [draft, linked] = [recall(this.draftKey), fieldsOf(location.search)];
    if (draft) this.#open(draft);
    else if (linked.player) this.#open(opened(linked));
    else this.#moveOn();
    this.on("click", (event) => this.#click(event));
    this.on("keydown", (event) => this.#keydown(event));
    this.on("input", () => this.#edit({ points: this.pad.points.value, cards: [] }), this);
    this.on("tapped", (event) => this.#tapped(event));
    this.on("shown", ({ detail }) => this.#shown(detail.byOthers));
    this.on("undone", () => this.#moveOn());
    this.on("taps", () => this.#draw());
  }

  meaningOf(_control, own) {
    const cell = this.#aim ?? nextDue();
    return `${own} ${cell?.round} ${cell?.player}`;
  }

  // A long count of cards is worth keeping. A wrong number is quicker to type afresh.
  enterAgain(cell) {
    this.#open(cell.cards.length ? cell : { ...cell, ...entry.EMPTY });
  }

  get #isEdited() {
    return !!this.#aim && this.#aim.points !== this.#aim.was;
  }

  #moveOn() {
    if (!this.#isEdited) this.#open(isAskingFirst() ? null : nextDue());
  }

  #open(cell) {
    // Someone who counts by card goes on doing so.
    if (cell?.points) this.#byCard = cell.cards.length > 0;
    this.#aim = cell;
    this.#edit({});
    $("[data-keypad] [aria-current]")?.scrollIntoView({ block: "nearest" });
  }

  #edit(changes) {
    if (!changes) return note("tooLong");
    this.#aim &&= { ...this.#aim, ...changes };
    this.#draw();
    remember(this.draftKey, this.#isEdited ? this.#aim : null);
  }

  #shown(byOthers) {
    const game = $("[data-keypad]") && thisGame();
    const isNewGame = game !== this.#gameShown;
    this.#gameShown = game;
    // A blank cell is no longer wanted once the game is over.
    if (!this.#isEdited && this.#aim?.was === "" && $("[data-game-over]")) this.#aim = null;
    this.#draw();
    if (isNewGame && !byOthers) this.#moveOn();
  }

  #tapped(event) {
    const { tap, form, button } = event.detail;
    if (form === this.pad) {
      const { round, player, was, points } = this.#aim;
      if (!was && !/\d/.test(points)) {
        event.preventDefault();
        return note("typeFirst");
      }
      const label = `${nameOf(player)} ${points}`;
      Object.assign(tap, { label, cell: this.#aim, place: `${round} ${player}` });
      // Once the tap is in the outbox.
      queueMicrotask(() => this.#open(isAskingFirst() && was ? null : nextDue()));
    } else if (button.closest("[data-before-keypad]")) queueMicrotask(() => this.#moveOn());
  }

  #click(event) {
    const link = event.target.closest(CELLS);
    const button = event.target.closest("score-keypad button");
    if (link) {
      event.preventDefault();
      const cell = opened(fieldsOf(link.search));
      if (!(this.#isEdited && isSameCell(this.#aim, cell))) this.#open(cell);
    } else if (button?.id === "opener") this.#open(nextDue());
    else if (button?.dataset.card)
      this.#edit(entry.withCard(this.#aim, button.dataset.card, worth));
    else if (button?.dataset.key) this.#press(button.dataset.key);
    // So that Enter means OK, not the key that was last clicked.
    if (link || button?.id === "opener") this.pad.points.focus({ preventScroll: true });
    else if (event.detail) button?.blur();
  }

  #press(key) {
    const aim = this.#aim;
    if (key === "Escape") this.#open(null);
    else if (key === "Cards") {
      this.#byCard = !this.#byCard;
      this.#draw();
    } else if (key === "Clear") this.#edit(entry.EMPTY);
    else if (key === "-") this.#edit(entry.negated(aim));
    else if (key !== "Backspace") this.#edit(entry.withDigit(aim, key));
    else this.#edit(this.#byCard ? entry.withoutCard(aim, worth) : entry.withoutDigit(aim));
  }

  #keydown({ key, target, ctrlKey, metaKey, altKey }) {
    if (ctrlKey || metaKey || altKey) return;
    if (key === "Escape") return this.#press(key);
    if (target.matches("input, select")) return;
    if (/^\d$/.test(key) && !this.#aim) this.#open(nextDue());
    if (/^(\d|-|Backspace)$/.test(key) || (key === "Enter" && target === document.body)) {
      this.pad.points.focus();
    }
  }

  #draw() {
    if (this.#aim && (this.#aim.game !== thisGame() || !nameOf(this.#aim.player))) {
      if (this.#isEdited) note("notSaved", this.#aim.points);
      this.#aim = null;
      remember(this.draftKey, null);
    }
    const [aim, due, opener] = [this.#aim, nextDue(), $("#opener")];
    this.pad.hidden = !aim;
    document.body.classList.toggle("keyed", !!aim);
    opener.hidden = !!aim || !due || !!isAskingFirst();
    opener.textContent = words(
      due?.player === seats().me ? "enterMine" : "enterFor",
      nameOf(due?.player),
    );
    for (const link of all(`td > a[href^='?']`)) {
      const cell = fieldsOf(link.search);
      const waiting = waitingFor(cell);
      if (isSameCell(aim, cell)) link.setAttribute("aria-current", "true");
      else link.removeAttribute("aria-current");
      link.classList.toggle("waiting", !!waiting);
      link.dataset.unsent = waiting?.points ?? "";
    }
    if (aim) this.#drawKeys(aim);
  }

  #drawKeys(aim) {
    const { pad } = this;
    const takes = $("[data-keypad]").dataset.keypad;
    this.#byCard &&= takes === "cards";
    pad.classList.toggle("by-card", this.#byCard);
    $("[data-key=Cards]").hidden = takes !== "cards";
    $("[data-key=Cards]").setAttribute("aria-pressed", this.#byCard);
    $("[data-key='-']").hidden = takes !== "minus";
    $("#pad label b").textContent = nameOf(aim.player);
    $("#pad label span").textContent = aim.round;
    $("#pad label i").textContent = aim.cards.map((card) => ` · ${card}`).join("");
    const link = $("[data-keypad] [aria-current]");
    const held = link ? opened(fieldsOf(link.search)).was : aim.was;
    $("#meanwhile").textContent = held === aim.was ? "" : words(held ? "filled" : "emptied", held);
    pad.seen.value = seen();
    pad.turn.value = `round=${aim.round};player=${aim.player};was=${aim.was}`;
    pad.cards.value = entry.cardsToSend(aim, worth);
    if (pad.points.value !== aim.points) pad.points.value = aim.points;
  }
}
