// <in-order>: names that are tapped one after another. Each takes the next place, even before the
// server has answered for those before it. A name that has its place is a link to correct it.
import { Behaviour, note } from "./behaviour.js";
import { $, all } from "./page.js";
import { fieldsOf } from "./seats.js";

// People who see someone go out reach for their phones at about the same time.
const AGREEING_MS = 3000;

export class InOrder extends Behaviour {
  // When each name got its place, by what its link means.
  #placedAt = new Map();
  // When the list last grew, unless an undo has shortened it since.
  #grewAt = -Infinity;
  #isInDoubt = false;

  start() {
    this.#notePlaces(-Infinity);
    this.on("shown", () => this.#notePlaces(performance.now()));
    this.on("taps shown", () => this.#draw());
    this.on("click", (event) => this.#click(event), this);
    this.on("missed", (event) => this.#doubt(event));
    this.on("tapped", (event) => this.contains(event.detail.button) && this.#tapped(event));
  }

  // A link goes on meaning what put its name there.
  meaningOf(control, own) {
    return control.matches("a") ? own : `${own};place=${this.#placeOf(control) ?? this.#next}`;
  }

  #placeOf(button) {
    const tap = $("tap-sender").outbox.standing.find(({ fields }) => fields.do === button.value);
    return tap && fieldsOf(tap.fields.turn).place;
  }

  get #next() {
    return +this.dataset.next + all("button", this).filter((each) => this.#placeOf(each)).length;
  }

  #notePlaces(now) {
    const means = all("a", this).map(({ dataset }) => dataset.means);
    const growth = means.length - this.#placedAt.size;
    if (growth) this.#grewAt = growth > 0 ? now : -Infinity;
    this.#placedAt = new Map(means.map((each) => [each, this.#placedAt.get(each) ?? now]));
  }

  // Whoever taps a name just as it gets its place agrees with that, and needs no question.
  #click(event) {
    const placedAt = this.#placedAt.get(event.target.closest("a")?.dataset.means);
    if (!(performance.now() - placedAt < AGREEING_MS)) return;
    event.preventDefault();
    note("done");
  }

  // Someone has only just got a place, and this name may be meant for that one or the next. Sent
  // for that one, it gets a question that stays, so that nobody is forgotten.
  #doubt(event) {
    if (!event.detail?.matches("in-order button:not(.waiting)")) return;
    this.#isInDoubt = performance.now() - this.#grewAt < AGREEING_MS;
    if (this.#isInDoubt) event.preventDefault();
  }

  #tapped(event) {
    const isInDoubt = this.#isInDoubt;
    this.#isInDoubt = false;
    // This could be meant as the next place, or as the answer.
    if ($("inline-question").isFresh) {
      event.preventDefault();
      return note("answerFirst");
    }
    const { tap, button } = event.detail;
    tap.fields.turn = `place=${isInDoubt ? this.dataset.next - 1 : this.#next}`;
    // Each name that is in doubt keeps a question of its own.
    tap.place = isInDoubt ? button.value : `${fieldsOf(button.value).hand};${tap.fields.turn}`;
  }

  #draw() {
    for (const button of all("button", this)) button.dataset.place = this.#placeOf(button) ?? "";
  }
}
