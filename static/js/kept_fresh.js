// <kept-fresh>: a part of a plain page that is fetched again every few seconds.
import { Behaviour } from "./behaviour.js";

const SECONDS = 2;

class KeptFresh extends Behaviour {
  #shown;

  start() {
    this.after(SECONDS * 1000, async () => {
      await this.#refresh().catch(() => {});
      this.start();
    });
  }

  async #refresh() {
    const html = await (await fetch(location.href)).text();
    const fresh = new DOMParser().parseFromString(html, "text/html").getElementById(this.id);
    if (!fresh || fresh.innerHTML === this.#shown) return;
    this.#shown = fresh.innerHTML;
    this.replaceChildren(...fresh.childNodes);
  }
}

customElements.define("kept-fresh", KeptFresh);
