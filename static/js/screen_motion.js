// <screen-motion>: slides things to their new places, and gives a new moment the whole screen.
import { Behaviour } from "./behaviour.js";
import { all } from "./page.js";

const SLIDE_MS = 700;
const SPOTLIGHT_MS = 4200;
const SPOTLIGHT_SHARE = 0.8;

export class ScreenMotion extends Behaviour {
  #before = new Map();

  start() {
    this.on("changing", () => {
      const parts = all("[data-moves], [data-spotlight]");
      this.#before = new Map(parts.map((part) => [part, part.getBoundingClientRect()]));
    });
    this.on("shown", () => {
      if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
      for (const part of all("[data-moves]")) slide(part, this.#before.get(part));
      for (const part of all("[data-spotlight]")) if (!this.#before.has(part)) spotlight(part);
    });
  }
}

function slide(part, from) {
  if (!from) return;
  for (const earlier of part.getAnimations()) earlier.cancel();
  const to = part.getBoundingClientRect();
  if (from.left === to.left && from.top === to.top) return;
  const transform = [`translate(${from.left - to.left}px, ${from.top - to.top}px)`, "none"];
  part.animate({ transform }, { duration: SLIDE_MS, easing: "ease-in-out" });
}

function spotlight(part) {
  const { left, top, width, height } = part.getBoundingClientRect();
  const scale = SPOTLIGHT_SHARE * Math.min(innerWidth / width, innerHeight / height);
  const [x, y] = [(innerWidth - width) / 2 - left, (innerHeight - height) / 2 - top];
  const dimmed = (colour) => ({ background: colour, boxShadow: `0 0 0 150vmax ${colour}` });
  const centred = {
    transform: `translate(${x}px, ${y}px) scale(${scale})`,
    ...dimmed("#1b0f33ee"),
  };
  part.animate(
    [
      { ...centred, zIndex: 3 },
      { ...centred, offset: 0.82, easing: "ease-in-out" },
      { transform: "none", ...dimmed("#1b0f3300"), zIndex: 3 },
    ],
    SPOTLIGHT_MS,
  );
}
