// <screen-motion>: slides things to their new places, and gives a new moment the whole screen.
import { Behaviour } from "./behaviour.js";
import { mustGiveWay } from "./models/crossings.js";
import { all } from "./page.js";
import { slide } from "./slide.js";

const FOLD_MS = 200;
const SLIDE = { delay: FOLD_MS, duration: 700, easing: "ease-in-out", fill: "backwards" };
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
      for (const list of new Set(all("[data-moves]").map((part) => part.parentNode))) {
        this.#rearrange(all(":scope > [data-moves]", list));
      }
      for (const part of all("[data-spotlight]")) if (!this.#before.has(part)) spotlight(part);
    });
  }

  #rearrange(parts) {
    const moves = parts
      .filter((part) => this.#before.has(part))
      .map((part) => {
        for (const earlier of part.getAnimations()) earlier.cancel();
        return { part, from: this.#before.get(part), to: part.getBoundingClientRect() };
      });
    const givingWay = mustGiveWay(moves);
    for (const move of moves) {
      const [x, y] = [move.from.left - move.to.left, move.from.top - move.to.top];
      if (givingWay.includes(move)) foldAway(move.part, x, y);
      else if (x || y) slide(move.part, x, y, SLIDE);
    }
  }
}

// It folds flat in its old place, and opens in its new one once the others have slid by.
function foldAway(part, x, y) {
  const [there, duration] = [`translate(${x}px, ${y}px)`, SLIDE.duration + 2 * FOLD_MS];
  const transform = [there, `${there} scaleY(0)`, "scaleY(0)", "none"];
  const folded = FOLD_MS / duration;
  part.animate({ transform, offset: [0, folded, 1 - folded, 1] }, duration);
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
