// <status-line>: says when the server is lost, and which taps are waiting for it.
import { Behaviour, tell } from "./behaviour.js";
import { $ } from "./page.js";

// A tap that is answered sooner than this isn't worth a line.
const LATE_MS = 700;

export class StatusLine extends Behaviour {
  start() {
    this.on("link", () => this.#draw());
    this.on("taps", () => {
      this.#draw();
      this.after(LATE_MS + 50, () => this.#draw());
    });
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
    if (this.textContent === text) return;
    // A long line makes room for itself.
    tell("changing", { only: "#stage *" });
    this.textContent = text;
  }
}
