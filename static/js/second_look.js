// <second-look>: the screens keep each thing in its place, but some changes can't, such as someone
// else's undo or the end of a game. A tap that may have been aimed at what was there before is not
// guessed at. It is refused in words.
import { announce, Behaviour, tell } from "./behaviour.js";
import { covers, Sightings } from "./models/sightings.js";
import { $, all, FINGER_PX, SLIP_MS } from "./page.js";

const CONTROLS = "main :is(button, a, label.pick):not(#masthead)";
const FRAMES = "#stage, #notices, inline-question, .strip";
const DOUBLE_TAP_MS = 250;
const AT_ONCE_MS = 150;

// Keys mean different things as they are aimed, and the element around them knows how.
// Null for a control that plainly stands for nothing just now.
function meaningOf(control) {
  if (control.closest(".spent")) return null;
  const own =
    control.dataset.means ??
    (control.getAttribute("href") || (control.control ?? control).value || control.textContent);
  const aimer = control.closest("[data-aims]");
  return aimer ? aimer.meaningOf(control, own) : own;
}

// Its box leaves out what is scrolled out of its frame, or lies under a notice.
function sighting(control) {
  const { left, top, right, bottom } = control.getBoundingClientRect();
  const box = { left, top, right, bottom };
  const frame = control.closest(FRAMES)?.getBoundingClientRect() ?? box;
  const notices = $("#notices").getBoundingClientRect();
  const mayBeCovered = notices.height && left < notices.right && !control.closest("#notices");
  box.top = Math.max(top, frame.top, mayBeCovered && bottom > notices.top ? notices.bottom : top);
  box.bottom = Math.min(bottom, frame.bottom);
  return { control, meaning: meaningOf(control), box };
}

// The edge of a button that peeps out above the keys is more likely hit by a finger meant for them.
function isMostlyHidden(control) {
  if (!control?.matches("#stage [name=do]")) return false;
  const { top, height } = control.getBoundingClientRect();
  return $("#stage").getBoundingClientRect().bottom - top < height * 0.75;
}

function hasChanged({ control, meaning, box }) {
  const now = sighting(control);
  return now.meaning !== meaning || Object.keys(box).some((side) => now.box[side] !== box[side]);
}

export class SecondLook extends Behaviour {
  #sightings = new Sightings();
  #last;

  start() {
    this.on("changing", ({ detail }) => this.#remember(detail ?? {}));
    // Whoever scrolls is looking afresh.
    this.on("wheel pointercancel", () => this.#sightings.forget(), document, { passive: true });
    this.on("click", (event) => this.#check(event), window, { capture: true });
  }

  // People expect what their own tap brings at once, but may tap the same thing again.
  #remember({ expected, only = "*" }) {
    const isAtOnce = expected && performance.now() - this.#last?.at < AT_ONCE_MS;
    const controls = all(CONTROLS).filter((each) =>
      isAtOnce ? each === this.#last.control : each.matches(only),
    );
    const before = controls.map(sighting).filter(({ meaning }) => meaning !== null);
    // By then the change has been made.
    queueMicrotask(() =>
      this.#sightings.add(
        before.filter(hasChanged),
        performance.now(),
        isAtOnce ? SLIP_MS : undefined,
      ),
    );
  }

  #check(event) {
    // A label passes its click on to its field, and a dialog covers whatever has changed.
    if (event.target.closest("label.pick input, dialog")) return;
    const control = event.target.closest(CONTROLS);
    const byKeyboard = !event.detail;
    const tap = {
      control,
      meaning: control && meaningOf(control),
      x: event.clientX,
      y: event.clientY,
      at: performance.now(),
    };
    if (!byKeyboard && this.#doublesLast(tap)) return this.#refuse(event, "doubleTap");
    if (!byKeyboard && isMostlyHidden(control)) {
      tell("changing");
      control.scrollIntoView({ block: "nearest" });
      return this.#refuse(event, "halfHidden");
    }
    // Only its own user opens the keypad, so only the names that make way for it matter.
    const isKey = control?.closest("#pad");
    const wasTapped = (seen) =>
      (!isKey || seen.control.closest("score-keypad, .strip")) &&
      (byKeyboard ? seen.control === control : covers(seen.box, tap));
    const isInDoubt = this.#sightings.contradict(tap.meaning, wasTapped, tap.at);
    // A listener may take the doubt upon itself.
    const mayRefuse = isInDoubt && tell("missed", control);
    // Dropping one digit would make another number of it, so the keypad asks at OK instead.
    if (mayRefuse && (!isKey || control.dataset.number)) return this.#refuse(event, "changed");
    this.#last = tap;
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
    announce(why);
  }
}
