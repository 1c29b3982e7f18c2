// A finger that bounces, or comes down again just as the next page comes, has tapped once.
import { $, FINGER_PX, recall, remember, SLIP_MS } from "./page.js";

// With large keys, a second touch this soon is a shaking hand.
const TREMOR_MS = 200;
const NOTE_MS = 3000;
let lastTap = recall("last tap");
let slipsUntil = performance.now() + SLIP_MS;
let isFromFinger = false;
let noteTimer;

function countOnce(event) {
  // A keyboard clicks too, and a label passes its click on.
  if (!isFromFinger) return;
  isFromFinger = false;
  const [x, y, now] = [event.clientX, event.clientY, performance.now()];
  const isSlip = now < slipsUntil && Math.hypot(x - lastTap?.x, y - lastTap?.y) < FINGER_PX;
  const tremorEnds = recall("large") ? now + TREMOR_MS : 0;
  slipsUntil = isSlip ? Math.max(slipsUntil, tremorEnds) : tremorEnds;
  lastTap = { x, y };
  if (!isSlip) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  const note = $("#once");
  note.textContent = note.dataset.words;
  clearTimeout(noteTimer);
  noteTimer = setTimeout(() => note.replaceChildren(), NOTE_MS);
}

export function countSlipsOnce() {
  addEventListener("pointerdown", () => (isFromFinger = true), true);
  addEventListener("click", countOnce, true);
  addEventListener("htmx:before:swap", ({ detail }) => {
    if (detail.ctx.target === document.body) slipsUntil = performance.now() + SLIP_MS;
  });
  addEventListener("pagehide", () => remember("last tap", lastTap));
}
