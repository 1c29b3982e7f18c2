// <address-watch>: loads the page again when the address in its QR code has changed.
import { Behaviour } from "./behaviour.js";
import { $ } from "./page.js";

const SECONDS = 3;

class AddressWatch extends Behaviour {
  start() {
    this.after(SECONDS * 1000, async () => {
      await this.#check().catch(() => {});
      this.start();
    });
  }

  async #check() {
    if (!$("img[src*='/qr.svg']") || document.activeElement.value) return;
    const answer = await fetch(this.dataset.ask);
    if (answer.ok && (await answer.text()) !== this.dataset.shown) location.reload();
  }
}

customElements.define("address-watch", AddressWatch);
