// <address-watch>: loads the page again when the address in its QR code has changed.
import { Behaviour } from "./behaviour.js";
import { keepDoing } from "./keep_doing.js";
import { $ } from "./page.js";

const PAUSE_MS = 3000;

class AddressWatch extends Behaviour {
  start() {
    keepDoing(this, PAUSE_MS, () => this.#check());
  }

  async #check() {
    if (!$("img[src*='/qr.svg']") || $(":is(input, textarea):focus")?.value) return;
    const answer = await fetch(this.dataset.ask);
    if (answer.ok && (await answer.text()) !== this.dataset.shown) location.reload();
  }
}

customElements.define("address-watch", AddressWatch);
