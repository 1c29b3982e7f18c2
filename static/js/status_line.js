// <status-line>: says when the server is lost, and which taps are waiting for it.
import { Behaviour, tell } from "./behaviour.js";
import { $, recall } from "./page.js";

// A tap that is answered sooner than this isn't worth a line.
const LATE_MS = 700;

const MOST_NAMED = 4;

// The notepad must be here before the server goes, but first the page needs the network.
const NOTEPAD_MS = 2500;

function fetchNotepad() {
  const wait = recall("notepad kit") ? 0 : $("#notepad-start") && NOTEPAD_MS;
  if (wait !== null) setTimeout(() => import("./notepad.js").catch(() => {}), wait);
}

export class StatusLine extends Behaviour {
  start() {
    this.on("link", () => this.#draw());
    this.on("shown", fetchNotepad);
    fetchNotepad();
    this.on("taps", () => {
      this.#draw();
      this.after(LATE_MS + 50, () => this.#draw());
    });
  }

  #draw() {
    const { online } = $("#board");
    const sender = $("tap-sender");
    const late = sender?.outbox.taps.filter(({ at }) => !online || Date.now() - at > LATE_MS) ?? [];
    const labels = late.slice(-MOST_NAMED).map(({ label }) => label);
    const more = late.length > MOST_NAMED ? "… " : "";
    const parts = [
      sender?.obstacle || (!online && this.dataset.offline),
      late.length && `${this.dataset.waiting} ${more}${labels.join(", ")}`,
    ];
    const text = parts.filter(Boolean).join(" ");
    if (this.textContent === text) return;
    // A long line makes room for itself.
    tell("changing", { only: "#stage *" });
    this.textContent = text;
  }
}
