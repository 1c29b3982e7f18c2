// <kept-fresh>: a part of a plain page that is fetched again every few seconds.
import { Behaviour } from "./behaviour.js";
import { keepDoing } from "./keep_doing.js";

const PAUSE_MS = 2000;

class KeptFresh extends Behaviour {
  #shown;

  start() {
    keepDoing(this, PAUSE_MS, () => this.#refresh());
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
