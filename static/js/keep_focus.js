// <keep-focus>: someone on a keyboard goes on with the next action, not from the top of the page.
import { Behaviour } from "./behaviour.js";
import { all } from "./page.js";

export class KeepFocus extends Behaviour {
  #focused;

  start() {
    this.on("focusin", ({ target }) => {
      this.#focused = target.matches("main :focus-visible") && target;
    });
    this.on("shown", () => {
      if (!this.#focused || this.#focused.offsetParent) return;
      const next = ["#points", "#opener", ".dock .main", ".dock button"].flatMap((each) =>
        all(each),
      );
      next.find((control) => control.offsetParent)?.focus({ preventScroll: true });
    });
  }
}
