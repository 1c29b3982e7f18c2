// What a notepad held for a game that is over or gone. It stays until it is thrown away.
import { tell } from "./behaviour.js";
import { $, recall, remember } from "./page.js";

const reasonIn = (notice) =>
  new DOMParser().parseFromString(notice, "text/html").querySelector("p").textContent;

// A batch is { text, reason, taps }, and `text` the whole game as the notepad last had it.
export class LeftOver {
  #key = `left over ${$("#board").dataset.table}`;
  #textKey = `notepad text ${$("#board").dataset.table}`;

  get #batches() {
    return recall(this.#key) ?? [];
  }

  // Whether there may be anything to show.
  get isAwaited() {
    return !!recall(this.#textKey) || this.#batches.length > 0;
  }

  keepText(game, text) {
    remember(this.#textKey, { ...recall(this.#textKey), [game]: text });
  }

  // One box instead of a notice for each tap. While the game runs, the notices have ways out.
  collect(runningGame) {
    const isLeft = ({ tap }) => tap.fields?.notepad && tap.cell.game !== runningGame;
    const left = $("#notices").take(isLeft);
    if (!left.length) return this.#forgetTexts(runningGame);
    const batches = this.#batches;
    for (const { tap, notice } of left) {
      const text = recall(this.#textKey)?.[tap.cell.game] ?? "";
      if (batches.at(-1)?.text !== text) batches.push({ text, reason: reasonIn(notice), taps: [] });
      batches.at(-1).taps.push(tap);
    }
    remember(this.#key, batches);
    tell("taps");
  }

  #forgetTexts(runningGame) {
    const isNeeded = runningGame || this.#batches.length || $("tap-sender").outbox.taps.length;
    if (!isNeeded && recall(this.#textKey)) remember(this.#textKey, null);
  }

  textOf(control) {
    return this.#batches[control.closest("[data-batch]")?.dataset.batch]?.text;
  }

  click(button) {
    const index = button.closest("[data-batch]")?.dataset.batch;
    if (!index || !button.matches("[data-retry], [data-discard]")) return;
    const batches = this.#batches;
    const [{ taps }] = batches.splice(index, 1);
    if (button.matches("[data-retry]")) for (const tap of taps) $("tap-sender").outbox.add(tap);
    remember(this.#key, batches);
    $("tap-sender").send();
  }

  // One line on the board, which opens the rest.
  draw() {
    const place = $("#left-over-list");
    const batches = this.#batches;
    const shown = batches.map(({ taps }) => taps.length).join();
    if (shown === (place.dataset.shown ?? "")) return;
    place.dataset.shown = shown;
    tell("changing");
    $("#left-over").hidden = !batches.length;
    if (!batches.length) $("#not-saved").close();
    const boxes = batches.map(({ reason, taps }, index) => {
      const box = $("#left-over-box").content.firstElementChild.cloneNode(true);
      box.dataset.batch = index;
      box.querySelector("[data-reason]").append(reason);
      box.querySelector("[data-labels]").append(taps.map(({ label }) => label).join(", "));
      return box;
    });
    place.replaceChildren(...boxes);
  }
}
