// <score-keypad>: only this phone's own taps aim it. It lives outside the board, so no update
// touches what is being entered.
import { announce, Behaviour, note, tell, words } from "./behaviour.js";
import {
  cardsToSend,
  EMPTY,
  isSum,
  total,
  withCard,
  withKey,
  withoutCard,
  withoutDigit,
} from "./models/entry.js";
import { CONFLICT } from "./notices.js";
import { drawNumberKeys } from "./number_keys.js";
import { $, recall, remember, write } from "./page.js";
import {
  cellLinks,
  dueAfter,
  hasBegunAfter,
  hasNumberKeys,
  heldIn,
  isAimScrolledAway,
  isAskingFirst,
  isMineMissing,
  isRoundOnItsWay,
  isSameCell,
  linkTo,
  nameOf,
  nextDue,
  opened,
  seen,
  showAimedCell,
  thisGame,
  waitingFor,
  withLocalMark,
} from "./score_cells.js";
import { fieldsOf, seats } from "./seats.js";

const CELLS = "[data-keypad] [href^='?']";
// An untouched keypad whose place someone else has filled gives way to the standings after this.
const LINGER_MS = 6000;

const worth = (card) => +$(`#pad [data-card="${card}"]`).value;

export class ScoreKeypad extends Behaviour {
  // A cell, or null while it is closed.
  #aim = null;
  #byCard = false;
  #gameShown;
  // Whether the user may not know what OK would save.
  #mustCheck = false;
  // The number that they were last asked to check.
  #asked;
  #closer;
  #before = {};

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
    this.on("changing", () => (this.#before = this.#situation));
    this.on("shown", ({ detail }) => this.#shown(detail.byOthers));
    this.on("refused", ({ detail }) => this.#refused(detail));
    this.on("missed", ({ detail }) => (this.#mustCheck ||= this.pad.contains(detail)));
    this.on("undone", () => this.#aim && this.#moveOn());
    this.on("taps", () => this.#draw());
    // A notice may take some of the stage, and so may turning the phone.
    new ResizeObserver(showAimedCell).observe($("#stage"));
  }

  meaningOf(control, own) {
    return control.id === "opener" ? own : `${own} ${this.#place}`;
  }

  get #place() {
    return `${this.#aim?.round} ${this.#aim?.player} ${this.#aim?.type}`;
  }

  // A count, a sum or a misplaced comma is worth mending. A wrong number is quicker to type afresh.
  enterAgain(cell) {
    if (!isSameCell(this.#aim, cell)) this.#tellOfLoss();
    this.#open(cell.cards.length || /\d\D/.test(cell.points) ? cell : { ...cell, ...EMPTY });
  }

  get #isEdited() {
    return !!this.#aim && this.#aim.points !== (this.#aim.atFirst ?? this.#aim.was);
  }

  // A correction that was only emptied has nothing to lose.
  get #hasDraft() {
    return this.#isEdited && this.#aim.points !== "";
  }

  #moveOn() {
    if (!this.#hasDraft) this.#open(isAskingFirst() ? null : nextDue());
  }

  #open(cell) {
    // Keys come up under the finger, or leave something else there.
    if (!cell !== !this.#aim) tell("changing", { expected: true });
    // Someone who counts by card goes on doing so.
    if (cell?.points) this.#byCard = cell.cards.length > 0;
    this.#aim = cell;
    this.#mustCheck = false;
    this.#asked = null;
    clearTimeout(this.#closer);
    this.#closer = null;
    this.#edit({});
    this.#linger();
    showAimedCell();
  }

  #edit(changes) {
    if (!changes) return note("tooLong");
    this.#aim &&= { ...this.#aim, ...changes };
    this.#draw();
    remember(this.draftKey, this.#hasDraft ? this.#aim : null);
  }

  #shown(byOthers) {
    const game = $("[data-keypad]") && thisGame();
    const isNewGame = game !== this.#gameShown;
    this.#gameShown = game;
    if (this.#isNeedless && $("[data-game-over]")) this.#open(null);
    this.#draw();
    if (!this.#before.isScrolledAway) showAimedCell();
    if (isNewGame && !byOthers) this.#moveOn();
    else if (byOthers && this.#isOutOfDate) this.#open(null);
    else if (!byOthers && this.#isOvertaken && !this.#aim.toCome) this.#open(nextDue());
    else this.#linger();
  }

  #linger() {
    if (this.#isOvertaken) this.#closer ??= this.after(LINGER_MS, () => this.#giveWay());
  }

  get #situation() {
    const hasCell = !!this.#aim && !!linkTo(this.#aim);
    return { isMineMissing: isMineMissing(), hasCell, isScrolledAway: isAimScrolledAway() };
  }

  // An untouched keypad closes rather than contradict the prompt. It is never aimed anew.
  get #isOutOfDate() {
    if (!this.#aim || this.#isEdited) return false;
    const [before, now] = [this.#before, this.#situation];
    const isMyTurn = now.isMineMissing && !before.isMineMissing && this.#aim.player !== seats().me;
    if (this.#isOvertaken) return hasBegunAfter(this.#aim.round);
    return isMyTurn || (before.hasCell && !now.hasCell);
  }

  // Once the game is over: a blank cell, or one in which someone else has entered what is typed.
  get #isNeedless() {
    const aim = this.#aim;
    return aim?.was === "" && !aim.toCome && ["", heldIn(aim)].includes(total(aim));
  }

  get #isOvertaken() {
    return this.#aim?.was === "" && !this.#isEdited && heldIn(this.#aim) !== "";
  }

  #giveWay() {
    this.#closer = null;
    if (!this.#isOvertaken) return;
    tell("changing");
    this.#open(null);
  }

  // The keys go back to a slip, and make room for a choice, unless the next score has been begun.
  // Number keys are refused only over a wrong sum, which is a choice too.
  #refused({ tap: { cell }, status }) {
    if (!cell?.round || this.#isEdited) return;
    tell("changing", { only: "#pad *" });
    if (status === CONFLICT || !linkTo(cell) || hasNumberKeys(cell)) return this.#open(null);
    const isNoSurprise = !this.#aim && !cell.was && cell.player === seats().me;
    this.enterAgain(cell);
    this.#mustCheck = !isNoSurprise;
  }

  // The user has let a refused correction go, so the old score stands.
  giveUp(cell) {
    if (cell.was && ["", cell.points].includes(this.#aim?.points)) this.#leave(cell);
  }

  #tapped(event) {
    const { tap, form, button } = event.detail;
    if (button.matches("#pad .out")) {
      event.preventDefault();
      note("barred", nameOf(this.#aim.player));
    } else if (button.matches("[data-after-keypad]") && this.#isEdited) {
      event.preventDefault();
      note("okFirst");
    } else if (form === this.pad) {
      const { number } = button.dataset;
      if (number) this.#aim.points = this.#asked = tap.fields.points = number;
      const { player, was, points } = this.#aim;
      const isBlank = !was && !/\d/.test(points);
      if (isBlank || (this.#mustCheck && this.#asked !== points)) {
        this.#asked = points;
        event.preventDefault();
        return note(isBlank ? "typeFirst" : "check", nameOf(player));
      }
      const label = `${nameOf(player)} ${points}`.trim();
      Object.assign(tap, { label, cell: this.#aim, place: this.#place });
      // Once the tap is in the outbox.
      queueMicrotask(() => this.#open(isAskingFirst() && was ? null : dueAfter(tap.cell)));
    } else if (button.closest(".spent")) {
      event.preventDefault();
      note("roundOnItsWay");
    } else if (button.closest("[data-before-keypad]")) {
      queueMicrotask(() => {
        // Keys that wait on a blank cell stay with it.
        if (this.#aim?.was !== "" || this.#isOvertaken) this.#moveOn();
        // A crowd's names have made way for the keys.
        button.scrollIntoView({ block: "nearest" });
      });
    } else if (button.closest("#notices")) queueMicrotask(() => this.#leave(tap.cell));
  }

  // A way out of a refusal has settled this cell.
  #leave(cell) {
    if (cell && isSameCell(this.#aim, cell)) this.#open(isAskingFirst() ? null : nextDue());
  }

  #click(event) {
    const link = event.target.closest(CELLS);
    const button = event.target.closest("score-keypad button");
    if (link) {
      event.preventDefault();
      const cell = opened(fieldsOf(link.search));
      if (this.#isEdited && isSameCell(this.#aim, cell)) return;
      this.#tellOfLoss();
      this.#open(cell);
    } else if (button?.id === "opener") this.#open(nextDue());
    else if (button?.dataset.card) this.#edit(withCard(this.#aim, button.dataset.card, worth));
    else if (button?.dataset.key) this.#press(button.dataset.key);
    // So that Enter means OK, not the key that was last clicked.
    if (link || button?.id === "opener") this.pad.points.focus({ preventScroll: true });
    else if (event.detail) button?.blur();
  }

  #press(key) {
    const aim = this.#aim;
    showAimedCell();
    if (key === "Escape") this.#open(null);
    else if (key === "Cards") {
      this.#byCard = !this.#byCard;
      this.#draw();
    } else if (key === "Clear") this.#edit(EMPTY);
    else if (key !== "Backspace") this.#edit(withKey(aim, key));
    else this.#edit(this.#byCard ? withoutCard(aim, worth) : withoutDigit(aim));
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

  #tellOfLoss() {
    if (!this.#hasDraft) return;
    announce("notSaved", `${nameOf(this.#aim.player) ?? ""} ${this.#aim.points}`.trim());
  }

  #draw() {
    if (this.#aim && (this.#aim.game !== thisGame() || !nameOf(this.#aim.player))) {
      this.#tellOfLoss();
      this.#aim = null;
      remember(this.draftKey, null);
    }
    const [aim, due, opener] = [this.#aim, nextDue(), $("#opener")];
    this.pad.hidden = !aim;
    document.body.classList.toggle("keyed", !!aim);
    // Its buttons are about to stand for the next round.
    $("[data-before-keypad=answered]")?.classList.toggle("spent", isRoundOnItsWay());
    // It keeps its place while the game runs, so that it never comes up under a finger.
    opener.hidden = !!aim || !$("#turns");
    opener.disabled = !due;
    opener.classList.toggle("main", !!due && !isAskingFirst());
    const whose = due?.player === seats().me ? "enterMine" : "enterFor";
    const what = due?.type === "score" ? whose : `${due?.type}For`;
    write(opener, words(due ? what : "tapAName", nameOf(due?.player)));
    const { standing } = $("tap-sender").outbox;
    for (const link of cellLinks()) {
      const cell = fieldsOf(link.search);
      const waiting = waitingFor(cell, standing);
      if (isSameCell(aim, cell)) link.setAttribute("aria-current", "true");
      else link.removeAttribute("aria-current");
      link.classList.toggle("waiting", !!waiting);
      if (waiting) link.dataset.unsent = withLocalMark(total(waiting));
    }
    if (aim) this.#drawKeys(aim);
  }

  #drawKeys(aim) {
    const { pad } = this;
    const takes = $("[data-keypad]").dataset.keypad;
    this.#byCard &&= takes === "cards";
    pad.classList.toggle("by-card", this.#byCard);
    pad.dataset.takes = takes;
    $("[data-key=Cards]").setAttribute("aria-pressed", this.#byCard);
    const link = linkTo(aim);
    if (link) drawNumberKeys(fieldsOf(link.search), heldIn(aim));
    write($("#pad label b"), nameOf(aim.player));
    write($("#pad label span"), aim.round);
    const { type = "score" } = aim;
    const details = [...aim.cards, ...(type === "score" ? [] : [words(type)])];
    if (isSum(aim)) details.push(`= ${withLocalMark(total(aim))}`);
    write($("#pad label i"), details.map((each) => ` · ${each}`).join(""));
    const [held, how] = [heldIn(aim), aim.toCome ? "noted" : "filled"];
    write(
      $("#meanwhile"),
      held === aim.was ? "" : words(held ? how : "emptied", withLocalMark(held)),
    );
    pad.seen.value = seen();
    pad.turn.value = `type=${type};round=${aim.round};player=${aim.player};was=${aim.was}`;
    pad.cards.value = cardsToSend(aim, worth);
    if (pad.points.value === aim.points) return;
    pad.points.value = aim.points;
    // The end of a long sum is what matters.
    if (isSum(aim)) pad.points.scrollLeft = pad.points.scrollWidth;
  }
}
