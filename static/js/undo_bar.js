// <undo-bar>: Undo takes back this phone's last waiting tap, or else the table's last action.
import { announce, Behaviour, tell } from "./behaviour.js";
import { isIntroduction } from "./models/outbox.js";
import { $, write } from "./page.js";

export class UndoBar extends Behaviour {
  // The table's last action, as the board has it: { of, tap, told }.
  #last;

  start() {
    this.#read();
    this.on("shown", ({ detail }) => this.#explain(detail.byOthers));
    this.on("taps shown", () => this.#draw());
    this.on("tapped", ({ detail }) => this.contains(detail.button) && this.#complete(detail.tap));
  }

  #read() {
    this.#last = { ...this.dataset, told: this.querySelector("span").textContent };
  }

  get #waiting() {
    return $("tap-sender").outbox.standing.findLast((tap) => !isIntroduction(tap));
  }

  meaningOf() {
    return `undo ${this.#waiting?.key ?? this.dataset.tap}`;
  }

  #draw() {
    const [button, waiting] = [this.firstElementChild, this.#waiting];
    const isSpent = !waiting && $("tap-sender").outbox.undoOf(this.dataset.tap);
    button.hidden = !waiting && !+this.dataset.of;
    button.classList.toggle("waiting", !!isSpent);
    write(button.lastElementChild, waiting?.label ?? this.#last.told);
  }

  #complete(tap) {
    const waiting = this.#waiting;
    tap.undoes = waiting?.key ?? this.dataset.tap;
    if (!waiting) return;
    // Its version isn't known yet, so it goes by its id.
    Object.assign(tap.fields, { do: "type=undo;of=0", of_tap: waiting.key });
    announce("undone", waiting.label);
    queueMicrotask(() => tell("undone"));
  }

  #explain(byOthers) {
    const before = this.#last;
    this.#read();
    if (+this.dataset.of >= +before.of) return;
    const isTold = !byOthers && $("tap-sender").outbox.sent?.fields.of_tap;
    if (isTold) return;
    announce("undone", before.told);
    if (!byOthers) tell("undone");
  }
}
