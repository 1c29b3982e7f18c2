// What was on the screen until a moment ago. People tap what they saw up to a second earlier, and
// their finger takes a little longer still.
const REACTION_MS = 1200;

export const covers = ({ left, top, right, bottom }, { x, y }) =>
  left <= x && x < right && top <= y && y < bottom;

export class Sightings {
  #seen = [];

  // Each target has a `meaning`, and was to be seen until `now`.
  add(targets, now, rememberedMs = REACTION_MS) {
    const fresh = this.#seen.filter(({ until }) => now < until);
    this.#seen = [...fresh, ...targets.map((target) => ({ ...target, until: now + rememberedMs }))];
  }

  forget() {
    this.#seen = [];
  }

  // Whether a tap that now means `meaning` may have been aimed at something else.
  contradict(meaning, wasTapped, now) {
    return this.#seen.some(
      (seen) => now < seen.until && seen.meaning !== meaning && wasTapped(seen),
    );
  }
}
