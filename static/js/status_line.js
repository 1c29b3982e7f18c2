// <status-line>: says when the server is lost, and which taps are waiting for it.
import { Behaviour, note } from "./behaviour.js";
import { $ } from "./page.js";

// A tap that is answered sooner than this isn't worth a line.
const LATE_MS = 700;

export class StatusLine extends Behaviour {
  start() {
    this.on("link", () => this.#draw());
    this.on("click submit", (event) => this.#stayWhileOffline(event), window);
    this.on("taps", () => {
      this.#draw();
      setTimeout(() => this.#draw(), LATE_MS + 50);
    });
  }

  // Another page could not load, and this one would be lost. A server that says no is there.
  #stayWhileOffline(event) {
    const sender = $("tap-sender");
    const leaves = !event.defaultPrevented && (event.submitter || event.target.closest("a"));
    if (!leaves || !sender || sender.obstacle || $("#board").online) return;
    event.preventDefault();
    note("needsServer");
  }

  #draw() {
    const { online } = $("#board");
    const sender = $("tap-sender");
    const late = sender?.outbox.taps.filter(({ at }) => !online || Date.now() - at > LATE_MS) ?? [];
    const parts = [
      sender?.obstacle || (!online && this.dataset.offline),
      late.length && `${this.dataset.waiting} ${late.map(({ label }) => label).join(", ")}`,
    ];
    const text = parts.filter(Boolean).join(" ");
    if (this.textContent !== text) this.textContent = text;
  }
}
