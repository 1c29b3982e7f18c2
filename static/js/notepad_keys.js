// What the open notepad's keys are aimed at, and what they do. All it knows comes from `book`.
import { words } from "./behaviour.js";
import { EMPTY, total, withCard, withKey, withoutCard, withoutDigit } from "./models/entry.js";
import { barredIn, decidedIn, firstFreePlace, nextAsked, sumIn } from "./models/notepad.js";
import { drawNotepad, inNotepad, padWords } from "./notepad_panel.js";
import { labelOf } from "./notepad_sheet.js";
import { all, FINGER_PX, SLIP_MS } from "./page.js";
import { withLocalMark } from "./score_cells.js";
import { seats } from "./seats.js";

// Several players in a row may well have the same number.
const SAME_NUMBER_MS = 250;

// People enter a whole round, as on paper, so the keys stay this long with each filled-in number.
const CHECK_MS = 3000;

const faceWorth = (card) => +inNotepad(`[data-face="${card}"]`).value;

export class NotepadKeys {
  // A cell, { move, round, player }, once the user has tapped one or begun to type.
  #chosen = null;
  #typed = EMPTY;
  #isEdited = false;
  #byCard = false;
  #game;
  // Why the last tap did nothing.
  #slip = "";
  // The wild number that was last asked about.
  #doubted;
  // Where and when a tap last changed what the keys mean.
  #lastEntry;
  // The filled-in cells that come after the chosen one, and the timer that gives up on them.
  #toCheck = [];
  #checkTimer;

  // `book` has kit, sheet(), draw(), enter(entry, { label }) and undo().
  constructor(book) {
    this.book = book;
  }

  get draft() {
    return this.#isEdited ? { ...this.#chosen, ...this.#typed, game: this.#game } : null;
  }

  // Without a draft from the board, it goes on with its own.
  resume(draft, game) {
    if (draft || !this.#isEdited || game !== this.#game) this.aimAt(null);
    this.#game = game;
    if (draft?.game !== game) return;
    const { move, round, player, points, cards } = draft;
    this.aimAt({ move, round, player });
    [this.#typed, this.#isEdited, this.#byCard] = [{ points, cards }, true, cards.length > 0];
  }

  aimAt(cell) {
    [this.#chosen, this.#typed, this.#isEdited] = [cell, EMPTY, false];
    [this.#slip, this.#doubted, this.#toCheck] = ["", null, []];
    clearTimeout(this.#checkTimer);
  }

  #check([cell = null, ...later]) {
    this.aimAt(cell);
    if (!cell) return;
    this.#toCheck = later;
    this.#checkTimer = setTimeout(() => {
      if (this.#isEdited) return;
      this.aimAt(null);
      this.book.draw();
    }, CHECK_MS);
  }

  // The cell with its round's { ask, asked, values, missing }. A name that is due has no player.
  #aimIn({ rounds, due }) {
    const chosen = this.#chosen;
    if (chosen) {
      const round = rounds.find(({ number }) => number === chosen.round);
      const ask = this.book.kit.rules.asks.find(({ move }) => move === chosen.move);
      const part = round?.parts.find((each) => each.ask === ask);
      // What is being typed stays with its cell, whatever the server says meanwhile.
      if (this.#isEdited || (part && (!ask.how || part.values.has(chosen.player)))) {
        return { ask, asked: round?.asked ?? [], values: new Map(), ...part, ...chosen };
      }
      this.aimAt(null);
    }
    if (!due?.missing.length) return null;
    const player = due.ask.how ? undefined : nextAsked(due, this.book.kit, +seats().me);
    // The kit that knows a newcomer may still be on its way.
    if (!due.ask.how && !player) return null;
    return { ...due, move: due.ask.move, round: due.number, player };
  }

  get #aim() {
    return this.#aimIn(this.book.sheet());
  }

  click(button, event) {
    const { type, face, cell, number, pick, rest } = button.dataset;
    this.#slip = "";
    // OK always counts, unless it would answer a question that nobody has had time to read.
    if (type === "Enter" && this.#isSlip(event, this.#doubted ? SLIP_MS : 0)) {
      this.#slip = padWords("wild");
      return;
    }
    if (type || face) return this.#press(type, face);
    if (this.#isSlip(event, number ? SAME_NUMBER_MS : SLIP_MS)) this.#slip = words("doubleTap");
    else if (cell) this.#open(cell);
    else if (number) this.#enterNumber(this.#aim, number);
    else if (pick) this.#pick(this.#aim, +pick);
    else if (rest !== undefined) this.#zeroTheRest(this.#aim, button.textContent);
    else {
      this.book.undo();
      if (!this.#isEdited) this.aimAt(null);
    }
  }

  // What a tap has brought up under the finger is not what a second one meant.
  #isSlip({ clientX: x, clientY: y }, milliseconds) {
    const [last, at] = [this.#lastEntry, performance.now()];
    const isSlip = at - last?.at < milliseconds && Math.hypot(x - last.x, y - last.y) < FINGER_PX;
    if (!isSlip) this.#lastEntry = { x, y, at };
    return isSlip;
  }

  keydown(event) {
    const { key, ctrlKey, metaKey, altKey } = event;
    const isKey = all("#notepad .digits > *").some(({ dataset }) => dataset.type === key);
    if (!isKey || ctrlKey || metaKey || altKey || (key === "Enter" && !this.#isEdited)) return;
    event.preventDefault();
    this.#slip = "";
    this.#press(key);
    this.draw();
  }

  // A correction opens with what was entered.
  #open(name) {
    const [move, round, player] = name.split(" ").map((each) => +each || each);
    const chosen = this.#chosen;
    clearTimeout(this.#checkTimer);
    this.#toCheck = [];
    if (chosen?.move === move && chosen.round === round && chosen.player === player) return;
    const lost = this.#isEdited && this.#typed.points;
    this.aimAt({ move, round, player });
    if (lost) this.#slip = words("notSaved", `${this.book.kit.names[chosen.player]} ${lost}`);
    const value = this.#aim?.values.get(player);
    if (value === undefined || this.#aim.ask.how) return;
    [this.#typed, this.#byCard] = [{ ...EMPTY, points: withLocalMark(`${value}`) }, false];
  }

  #pick({ move, round, player: was, values }, player) {
    // Its holder again means that it was right.
    if (player === was) return this.aimAt(null);
    const value = values.get(was) ?? firstFreePlace(values);
    this.#record({ move, round, player, value, was });
  }

  #zeroTheRest({ round, values }, told) {
    if (this.#isEdited && this.#typed.points) this.#slip = words("okFirst");
    else if (!values.size) this.#slip = padWords("noScoreYet", { round });
    else this.#record({ move: this.book.kit.rules.restMove, round }, told);
  }

  #record(entry, told) {
    this.aimAt(null);
    this.book.enter(entry, { label: labelOf(entry, this.book.kit, told) });
  }

  #recordNumber({ ask, move, round, player, values }, value) {
    this.#record({ move, round, player, value });
    if (values.has(player)) return;
    const { rounds } = this.book.sheet();
    const part = rounds.find(({ number }) => number === round)?.parts.find((p) => p.ask === ask);
    const decided = part ? decidedIn(part, round, this.book.kit) : [];
    const filled = decided.map(([player, value]) => ({ move, round, player, value }));
    for (const entry of filled) this.#record(entry);
    this.#check(filled);
  }

  #press(key, card) {
    if (key === "Escape") return this.aimAt(null);
    const aim = this.#aim;
    if (!aim || aim.ask.how) return;
    if (key === "Enter") return this.#enterNumber(aim, total(this.#typed));
    if (key === "Cards") this.#byCard = !this.#byCard;
    else this.#type(aim, this.#typedWith(key, card));
  }

  #typedWith(key, card) {
    const typed = this.#typed;
    if (card) return withCard(typed, card, faceWorth);
    if (key === "Clear") return EMPTY;
    if (key !== "Backspace") return withKey(typed, key);
    return this.#byCard ? withoutCard(typed, faceWorth) : withoutDigit(typed);
  }

  #type({ move, round, player }, typed) {
    if (!typed) this.#slip = words("tooLong");
    else [this.#chosen, this.#typed, this.#isEdited] = [{ move, round, player }, typed, true];
  }

  #enterNumber(aim, number) {
    const { rules, names } = this.book.kit;
    const { round, player } = aim;
    const most = rules.sumIsMost ? sumIn(round, rules) : Infinity;
    if (!number)
      this.#slip = /\d/.test(this.#typed.points) ? padWords("decimals") : words("typeFirst");
    else if (+number === aim.values.get(player)) this.#check(this.#toCheck);
    else if (+number > most) [this.#typed, this.#slip] = [EMPTY, padWords("tooMany", { most })];
    else if (+number === barredIn(aim, rules)) this.#slip = words("barred", names[player]);
    else if (+number > rules.wildAbove && this.#doubted !== number && !this.#typed.cards.length) {
      [this.#doubted, this.#slip] = [number, padWords("wild")];
    } else this.#recordNumber(aim, +number);
  }

  draw() {
    const sheet = this.book.sheet();
    const aim = this.#aimIn(sheet);
    const keys = { typed: this.#typed, isEdited: this.#isEdited, byCard: this.#byCard };
    drawNotepad(sheet, this.book.kit, { ...keys, aim, isChosen: !!this.#chosen, slip: this.#slip });
  }
}
