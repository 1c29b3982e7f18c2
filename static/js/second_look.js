// <second-look>: the screens keep each thing in its place, but some changes can't, such as someone
// else's undo or the end of a game. A tap that may have been aimed at what was there before is not
// guessed at. It is refused in words.
import { Behaviour, note } from "./behaviour.js";
import { covers, Sightings } from "./models/sightings.js";
import { all } from "./page.js";

const CONTROLS = "main :is(button, a, label.pick)";
const DOUBLE_TAP_MS = 250;
const AT_ONCE_MS = 100;
const FINGER_PX = 30;

// Keys mean different things as they are aimed, and the element around them knows how.
function meaningOf(control) {
  const own =
    control.dataset.means ??
    (control.getAttribute("href") || (control.control ?? control).value || control.textContent);
  return control.closest("[data-aims]")?.meaningOf(control, own) ?? own;
}

function sighting(control) {
  const { left, top, right, bottom } = control.getBoundingClientRect();
  // The part that is scrolled out of its frame was not to be seen.
  const frame = control
    .closest("#stage, #notices, inline-question, .strip")
    ?.getBoundingClientRect();
  const shown = frame && { top: Math.max(top, frame.top), bottom: Math.min(bottom, frame.bottom) };
  return { control, meaning: meaningOf(control), box: { left, top, right, bottom, ...shown } };
}

function hasChanged({ control, meaning, box }) {
  const now = sighting(control);
  return now.meaning !== meaning || Object.keys(box).some((side) => now.box[side] !== box[side]);
}

export class SecondLook extends Behaviour {
  #sightings = new Sightings();
  #last;

  start() {
    this.on("changing", ({ detail }) => this.#remember(detail?.expected));
    // Whoever scrolls is looking afresh.
    this.on("wheel pointercancel", () => this.#sightings.forget(), document, { passive: true });
    this.on("click", (event) => this.#check(event), window, { capture: true });
  }

  // People expect what their own tap brings at once, but may tap the same thing again.
  #remember(expected) {
    const isAtOnce = expected && performance.now() - this.#last?.at < AT_ONCE_MS;
    const controls = all(CONTROLS).filter((each) => !isAtOnce || each === this.#last.control);
    const before = controls.map(sighting);
    // By then the change has been made.
    queueMicrotask(() => this.#sightings.add(before.filter(hasChanged), performance.now()));
  }

  #check(event) {
    // A label passes its click on to its field.
    if (event.target.matches("label.pick input")) return;
    const control = event.target.closest(CONTROLS);
    const byKeyboard = !event.detail;
    const tap = {
      control,
      meaning: control && meaningOf(control),
      x: event.clientX,
      y: event.clientY,
      at: performance.now(),
    };
    const wasTapped = (seen) => (byKeyboard ? seen.control === control : covers(seen.box, tap));
    if (!byKeyboard && this.#doublesLast(tap)) this.#refuse(event, "doubleTap");
    else if (this.#sightings.contradict(tap.meaning, wasTapped, tap.at)) {
      this.#refuse(event, "changed");
    } else this.#last = tap;
  }

  // A neighbouring key is no double tap, as long as the first is still where it was.
  #doublesLast({ control, meaning, x, y, at }) {
    const last = this.#last;
    if (!last?.control || at - last.at >= DOUBLE_TAP_MS || meaning === last.meaning) return false;
    const firstIsThere = last.control.contains(document.elementFromPoint(last.x, last.y));
    const isNeighbour = control !== last.control && firstIsThere;
    return !isNeighbour && Math.hypot(x - last.x, y - last.y) < FINGER_PX;
  }

  #refuse(event, why) {
    event.preventDefault();
    event.stopPropagation();
    note(why);
  }
}
