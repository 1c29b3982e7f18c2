// <tap-notices>: refused taps, with their reasons and ways out. Each stays, through a reload too,
// until it is dealt with or is no longer true.
import { announce, Behaviour, tell } from "./behaviour.js";
import { parse } from "./morph.js";
import { $, all, recall, remember } from "./page.js";
import { linkTo } from "./score_cells.js";

export const CONFLICT = 409;

// For a refusal that came without markup.
function plain(error) {
  const box = $("#words").content.firstElementChild.cloneNode(true);
  box.querySelector("p").append(error);
  return box.outerHTML;
}

export class TapNotices extends Behaviour {
  #key;

  start() {
    this.#key = `refused ${$("#board").dataset.table}`;
    const earlier = `choices ${$("#board").dataset.table}`;
    if (recall(earlier)) import("./earlier_choices.js").then(({ adopt }) => adopt(earlier, this));
    this.on("taps", ({ detail }) => this.#draw(detail?.expected));
    this.on("shown", () => this.#checkAgain());
    this.on("click", (event) => this.#click(event));
  }

  // Each is { tap, status, notice }.
  get refusals() {
    return recall(this.#key) ?? [];
  }

  add(tap, { status, notice, error }) {
    const refusal = { tap, status, notice: notice ?? plain(error) };
    // One reason needs saying only once, unless something was typed.
    const isRepeated = (each) =>
      each.notice === refusal.notice && !each.tap.cell && !each.tap.fields?.name;
    remember(this.#key, [...this.#without(tap).filter((each) => !isRepeated(each)), refusal]);
    tell("refused", refusal);
  }

  // A new tap deals with the notice that it came from, and with any about the same place.
  overtake(tap, button) {
    const source = this.#around(button);
    if (source) Object.assign(tap, { label: source.tap.label, cell: source.tap.cell });
    const isDealtWith = (each) => each.tap.key === source?.tap.key || each.tap.place === tap.place;
    remember(
      this.#key,
      this.refusals.filter((each) => !isDealtWith(each)),
    );
    if (source) this.#boxOf(source).remove();
  }

  // Hands over those that another element will show.
  take(isWanted) {
    const taken = this.refusals.filter(isWanted);
    if (taken.length)
      remember(
        this.#key,
        this.refusals.filter((each) => !isWanted(each)),
      );
    return taken;
  }

  #without(tap) {
    return this.refusals.filter((each) => each.tap.key !== tap.key);
  }

  #around(control) {
    const key = control.closest("#notices > *")?.dataset.key;
    return this.refusals.find(({ tap }) => `${tap.key}` === key);
  }

  #boxOf({ tap }) {
    return all("[data-key]", this).find((box) => box.dataset.key === `${tap.key}`);
  }

  #draw(expected) {
    const wanted = this.refusals.map(({ tap, notice }) => {
      const box = parse(notice).firstElementChild;
      box.dataset.key = tap.key;
      box.querySelector("[data-about]")?.append(`${tap.label}: `);
      if (!(tap.cell && linkTo(tap.cell))) box.querySelector("[data-again]")?.remove();
      return box;
    });
    const shown = all(":scope > [data-key]", this);
    const stale = shown.filter((box) => !wanted.some((each) => each.isEqualNode(box)));
    const fresh = wanted.filter((box) => !shown.some((each) => each.isEqualNode(box)));
    if (stale.length || fresh.length) tell("changing", { expected });
    for (const box of stale) box.remove();
    this.append(...fresh);
  }

  async #checkAgain() {
    for (const { tap, status } of this.refusals.filter((each) => each.tap.fields)) {
      const answer = await $("tap-sender").post({ ...tap.fields, just_asking: 1 });
      if (!this.isConnected) return;
      const isStillOpen = this.#without(tap).length < this.refusals.length;
      if (!isStillOpen || !answer || (answer.error && !answer.notice)) continue;
      // A score that only came too early is still wanted. One that lost a race may not be.
      const staysOnOffer =
        answer.fits && (tap.fields.points || tap.fields.notepad) && status !== CONFLICT;
      // With nothing typed, a refusal for quite another reason is of no interest.
      const isOfInterest = tap.cell || answer.status === status;
      const notice = (isOfInterest && answer.notice) || (staysOnOffer && answer.fits);
      const renewed = this.refusals.map((each) =>
        each.tap.key === tap.key ? { ...each, notice } : each,
      );
      remember(this.#key, notice ? renewed : this.#without(tap));
      if (answer.fits && !notice) announce("notSaved", tap.label);
      tell("taps");
    }
  }

  #click(event) {
    const way = event.target.closest("#notices :is([data-dismiss], [data-again])");
    if (!way) return;
    event.preventDefault();
    const refusal = this.#around(way);
    way.closest("#notices > *").remove();
    if (refusal) remember(this.#key, this.#without(refusal.tap));
    const cell = refusal?.tap.cell;
    if (way.matches("[data-again]") && cell) $("score-keypad").enterAgain(cell);
    else if (cell?.round) $("score-keypad")?.giveUp(cell);
    tell("taps");
  }
}
