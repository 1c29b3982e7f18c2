// <card-keys>: a deck of keys, aimed at one of the board's card slots. A slot is a radio button
// whose value names a player, an attempt, and the card that is there already.
import { Behaviour, note, tell, words } from "./behaviour.js";
import { nextPlayer } from "./models/turns.js";
import { $, all } from "./page.js";
import { thisGame } from "./score_cells.js";
import { fieldsOf, seats } from "./seats.js";

// Once all have drawn, the keys wait this long for a correction, and then make room for the seats.
const CARD_LINGER_MS = 6000;

const isSameSlot = (one, other) => one?.player === other.player && one.attempt === other.attempt;

// As they are once the waiting taps have been sent.
function slots() {
  const waiting = $("tap-sender").outbox.standing;
  return all("[data-slot]").map((input) => {
    const name = input.nextElementSibling.textContent;
    const slot = { was: "", ...fieldsOf(input.value), name, input };
    const unsent = waiting.findLast(({ cell }) => isSameSlot(cell, slot))?.cell.was;
    return { ...slot, unsent, was: unsent ?? slot.was };
  });
}

function nextSlot() {
  const open = slots().filter(({ was }) => !was);
  const players = open.map(({ player }) => player);
  return open[players.indexOf(nextPlayer(players, seats()))];
}

const areAllDrawn = () => slots().every(({ was, unsent }) => was && !unsent);

export class CardKeys extends Behaviour {
  #aim;
  // Whether the slot was tapped, to be filled or corrected.
  #isChosen = false;
  // After a card that didn't count, the next might go to the wrong player. So a name comes first.
  #needsName = false;
  #closer;

  start() {
    this.on("click", ({ target }) => target.matches("[data-slot]") && this.#choose(target));
    this.on("tapped", (event) => this.contains(event.detail.button) && this.#tapped(event));
    this.on("shown", ({ detail }) => this.#shown(detail.byOthers));
    this.on("missed", ({ detail }) => this.contains(detail) && this.#missed());
    this.on("undone", () => this.#aimAt(nextSlot()));
    this.on("taps", () => this.#aimAt(this.#aim, this.#isChosen));
    // By then the rest of the board is there.
    queueMicrotask(() => this.#aimAt(this.#aim ?? nextSlot()));
  }

  meaningOf(_control, own) {
    return this.#aim ? `${own} ${this.#aim.player} ${this.#aim.attempt} ${thisGame()}` : null;
  }

  #aimAt(slot, isChosen = false) {
    const isNew = slot && !isSameSlot(this.#aim, slot);
    this.#aim = slot;
    this.#isChosen = isChosen;
    this.#draw();
    if (isNew) $("[data-slot]:checked")?.scrollIntoView({ block: "nearest" });
    clearTimeout(this.#closer);
    if (!slot || isChosen || !areAllDrawn()) return;
    this.#closer = this.after(CARD_LINGER_MS, () => {
      tell("changing");
      this.#aimAt(undefined);
    });
  }

  #missed() {
    if (this.#staysPut) return;
    this.#needsName = true;
    this.#aimAt(undefined);
  }

  #choose(input) {
    this.#needsName = false;
    this.#aimAt(
      slots().find((slot) => slot.input === input),
      true,
    );
  }

  // On a player's own phone, a second tap corrects their card. It is never a neighbour's.
  get #staysPut() {
    const { me, isOnlyPhone } = seats();
    return !!me && this.#aim?.player === me && !isOnlyPhone;
  }

  #tapped(event) {
    const { tap, button } = event.detail;
    if (!this.#aim) {
      event.preventDefault();
      this.#missed();
      return note("whoseCard");
    }
    const { player, attempt, was, name } = this.#aim;
    const { card } = fieldsOf(button.value);
    tap.fields.turn = `player=${player};attempt=${attempt};was=${was}`;
    const cell = { player, attempt, name, was: card };
    Object.assign(tap, { label: `${name} ${tap.label}`, cell, place: `${player} ${attempt}` });
    this.#aimAt(cell);
    // Once the tap is in the outbox.
    const own = player === seats().me ? cell : undefined;
    queueMicrotask(() => this.#aimAt(this.#staysPut ? own : (nextSlot() ?? own)));
  }

  // A tie asks for another card. A slot that this phone has filled another way needs no keys.
  #shown(byOthers) {
    const [slot, due] = [slots().find((each) => isSameSlot(this.#aim, each)), nextSlot()];
    const isDone = !slot || (slot.was && !this.#isChosen);
    const mayMove =
      due?.player === seats().me || (!byOthers && !this.#staysPut && !this.#needsName);
    if (isDone && due && mayMove) {
      if (slot) tell("changing");
      this.#aimAt(due);
    } else if (!byOthers && slot?.was && slot.was !== this.#aim.was) this.#aimAt(undefined);
    else this.#aimAt(slot && this.#aim, this.#isChosen);
  }

  #draw() {
    let held = this.#aim?.was;
    for (const slot of slots()) {
      slot.input.checked = isSameSlot(this.#aim, slot);
      slot.input.parentNode.dataset.unsent = slot.unsent?.replace("JOKER", "★") ?? "";
      if (slot.input.checked) held = slot.was;
    }
    // Without scripts the browser asks whose card it is. With them, we do.
    $("#deck").noValidate = true;
    const aim = this.#aim;
    const [heading, meanwhile] = this.firstElementChild.children;
    const isIdle = !aim && areAllDrawn();
    this.classList.toggle("idle", isIdle);
    const [aimed, unaimed] = [held ? "changeCard" : "cardOf", isIdle ? "allDrawn" : "whoseCard"];
    heading.textContent = words(aim ? aimed : unaimed, aim?.name);
    meanwhile.textContent = held && held !== aim.was ? words("filled", held) : "";
  }
}
