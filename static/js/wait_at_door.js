// <wait-at-door>: follows its link by itself once the host lets this phone in.
import { Behaviour } from "./behaviour.js";
import { $ } from "./page.js";
import { fetchWithin } from "./stream.js";

const KNOCK_MS = 2000;
const PATIENCE_MS = 5000;

class WaitAtDoor extends Behaviour {
  start() {
    $("p", this).hidden = false;
    this.#knockLater();
  }

  #knockLater() {
    this.after(KNOCK_MS, () => this.#knock());
  }

  async #knock() {
    const { href } = $("a", this);
    const answer = document.hidden
      ? null
      : await fetchWithin(PATIENCE_MS, href, { method: "HEAD" });
    // Asking again after a 404 would count as guessing codes. Its page says what happened.
    if (![200, 404].includes(answer?.status)) this.#knockLater();
    else if (this.isConnected) location.replace(href);
  }
}

customElements.define("wait-at-door", WaitAtDoor);
