// <ways-out>: the links and forms of a live page that no other element has taken.
import { Behaviour, note } from "./behaviour.js";
import { $, visit } from "./page.js";

export class WaysOut extends Behaviour {
  start() {
    this.on("click submit", (event) => event.defaultPrevented || this.#leave(event), window);
  }

  #leave(event) {
    const link = event.target.closest("a");
    if (!link && !event.submitter) return;
    // Another page could not load, and this one would be lost. A server that says no is there.
    if (!$("#board").online && !$("tap-sender").obstacle) {
      event.preventDefault();
      note("needsServer");
    } else if (link && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
      event.preventDefault();
      visit(link.href);
    }
  }
}
