// <in-order>: names that are tapped one after another. Each takes the next place, even before the
// server has answered for those before it.
import { Behaviour } from "./behaviour.js";
import { $, all } from "./page.js";
import { fieldsOf } from "./seats.js";

export class InOrder extends Behaviour {
  start() {
    this.on("taps shown", () => this.#draw());
    this.on("tapped", ({ detail: { tap, button } }) => {
      if (!this.contains(button)) return;
      tap.fields.turn = `place=${this.#next}`;
      tap.place = `${fieldsOf(button.value).hand};${tap.fields.turn}`;
    });
  }

  #placeOf(button) {
    const tap = $("tap-sender").outbox.standing.find(({ fields }) => fields.do === button.value);
    return tap && fieldsOf(tap.fields.turn).place;
  }

  get #next() {
    return +this.dataset.next + all("button", this).filter((each) => this.#placeOf(each)).length;
  }

  // A name that has its place is a link, and goes on meaning what put it there.
  meaningOf(control, own) {
    return control.matches("a") ? own : `${own};place=${this.#placeOf(control) ?? this.#next}`;
  }

  #draw() {
    for (const button of all("button", this)) button.dataset.place = this.#placeOf(button) ?? "";
  }
}
