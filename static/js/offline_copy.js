// <offline-copy>: on https pages only. Starts the service worker, and tells it when the table that
// it keeps may have changed. A live page names its own table, in `data-list`.
import { Behaviour } from "./behaviour.js";
import { $, all, visit } from "./page.js";

// Long enough for a tap to be over, and for a burst of them to cost one copy.
const PAUSE_MS = 1000;

// A private window may have none.
const workers = navigator.serviceWorker;

class OfflineCopy extends Behaviour {
  #timer = null;
  #keptLinks = new Set();

  start() {
    this.on("shown link", () => this.#soon());
    this.on("visibilitychange", () => this.#timer && this.#ask());
    this.on("controllerchange", () => this.#ask(), workers);
    this.on("link", () => this.#findKeptLinks());
    this.on("click", (event) => this.#followIfKept(event));
    this.#findKeptLinks();
    this.#ask();
  }

  async #findKeptLinks() {
    if ($("#board")?.online !== false) return;
    const links = new Set(all("a[href]:not([href^='?'], [href^='#'])").map(({ href }) => href));
    const check = async (href) => (await caches.match(href)) || links.delete(href);
    await Promise.all([...links].map(check));
    this.#keptLinks = links;
  }

  // <ways-out> would refuse any link while the server is lost, but these pages open without it.
  #followIfKept(event) {
    const href = event.target.closest("a")?.href;
    if (event.defaultPrevented || !this.#keptLinks.has(href) || $("#board").online) return;
    event.preventDefault();
    visit(href);
  }

  #soon() {
    this.#timer ??= this.after(PAUSE_MS, () => this.#ask());
  }

  async #ask() {
    clearTimeout(this.#timer);
    this.#timer = null;
    (await workers.ready).active.postMessage({ list: this.dataset.list });
  }
}

if (workers) {
  customElements.define("offline-copy", OfflineCopy);
  // With no signal or no room it fails, and the next page tries again.
  workers.register("/service-worker.js").catch(() => {});
}
