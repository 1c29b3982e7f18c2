// <table-notepad>: lets one phone go on with the running game while the server is away.
// It is fetched once a game runs, with the kit that describes that game.

import { Behaviour, words } from "./behaviour.js";
import { LeftOver } from "./left_over.js";
import { asText, orderIn, workOut } from "./models/notepad.js";
import {
  entriesIn,
  entryOf,
  latestOf,
  replaces,
  withEntry,
  withPlaceGiven,
} from "./models/notepad_taps.js";
import { newKey } from "./models/outbox.js";
import { parse } from "./morph.js";
import { giveBackDraft, takeDraft } from "./notepad_draft.js";
import { NotepadKeys } from "./notepad_keys.js";
import { labelOf } from "./notepad_sheet.js";
import { $, recall, remember, write } from "./page.js";
import { seen, thisGame } from "./score_cells.js";
import { fetchWithin } from "./stream.js";

// For "Copy it as text". Over plain http, it can't be fetched later.
import("./copy_field.js").catch(() => {});

const KIT_MS = 8000;
const KIT = "notepad kit";
const KEYS = "#notepad :is(.sheet, .entry, .undo) button";
const onBoard = () => $("#notepad-start")?.dataset;
const outbox = () => $("tap-sender").outbox;
const refused = () => $("#notices").refusals.map(({ tap }) => tap);

// A kit counts only once its styles are in the cache too, since the network may go at any moment.
async function fetchKit(source) {
  const answer = await fetchWithin(KIT_MS, source);
  if (answer?.status !== 200) return null;
  const kit = JSON.parse(answer.text);
  const styles = parse(kit.html).querySelector("link").getAttribute("href");
  return (await fetchWithin(KIT_MS, styles))?.status === 200 ? kit : null;
}

class TableNotepad extends Behaviour {
  kit;
  #keys;
  #leftOver;
  #isFetching = false;
  // The game that the notepad was last opened for.
  #game;

  start() {
    this.#leftOver = new LeftOver();
    this.#keys = new NotepadKeys(this);
    this.on("shown link", () => this.#update());
    this.on("link", () => $("#board").online || this.#closeWithoutKit());
    this.on("taps", () => this.draw());
    this.on("refused", ({ detail }) => detail.tap.fields?.notepad && this.#hold(true));
    this.on("tapped", ({ detail }) => this.#followOffer(detail));
    this.on("click", (event) => this.#click(event), this);
    this.on("keydown", (event) => this.#keydown(event), this);
    this.on("close", ({ target }) => this.#closed(target), this, { capture: true });
    // By then the other elements have started.
    queueMicrotask(() => this.isConnected && this.#update());
  }

  // The address holds all that a kit depends on, but for the game.
  get #source() {
    return `${this.dataset.from}&language=${document.documentElement.lang}`;
  }

  get #isReady() {
    return !!onBoard() && `${this.kit?.mark}` === onBoard().kit;
  }

  get #canGoOn() {
    return this.#isReady && !!onBoard().start;
  }

  async #update() {
    const kept = this.kit ? null : recall(KIT);
    if (kept?.source === this.#source) this.#install(kept);
    this.draw();
    const isWanted = onBoard() ? !this.#isReady : !this.kit && this.#leftOver.isAwaited;
    if (!isWanted || this.#isFetching || !$("#board").online) return;
    this.#isFetching = true;
    const wanted = onBoard()?.kit;
    const kit = await fetchKit(this.#source).catch(() => null);
    this.#isFetching = false;
    if (!this.isConnected) return;
    if (!kit) return this.#closeWithoutKit();
    remember(KIT, { ...kit, source: this.#source });
    this.#install(kit);
    if (onBoard()?.kit === wanted) this.draw();
    else this.#update();
  }

  // While a new kit is on its way, the notepad stays as it was.
  #closeWithoutKit() {
    if (!this.#isReady) $("#notepad")?.close();
  }

  #install(kit) {
    const wasOpen = $("#notepad")?.open;
    this.kit = kit;
    this.innerHTML = kit.html;
    if (wasOpen) $("#notepad").showModal();
  }

  sheet() {
    const start = JSON.parse(onBoard().start);
    const { entries, lacksSome } = entriesIn(outbox(), this.kit.rules, start, seen(), refused());
    return {
      ...workOut(this.kit.rules, start, entries),
      lacksSome,
      last: latestOf(outbox().standing),
    };
  }

  get #about() {
    return { rules: this.kit.rules, start: JSON.parse(onBoard().start), seen: seen() };
  }

  enter({ move, round, player, value, was }, details) {
    const entry = { move, round, player, value, was };
    $("#notices").take(({ tap }) => replaces(entry, tap, this.#about));
    const about = { ...this.#about, key: newKey(), at: Date.now(), refused: refused() };
    outbox().store.write(withEntry(outbox().taps, entry, { ...about, ...details }));
    this.#changed();
  }

  undo() {
    const { key: undoes, label, formerly: former } = latestOf(outbox().standing);
    if (former) {
      return this.enter(former, { label: former.label, at: former.at, formerly: former.formerly });
    }
    const key = newKey();
    const fields = { seen: seen(), do: "type=undo;of=0", of_tap: undoes, tap: key };
    outbox().add({ key, fields, undoes, label, place: "undo", at: Date.now() });
    this.#changed();
  }

  // One answer to "two went out together" does for all the later places of that round.
  #followOffer({ tap, button }) {
    const key = button.closest("#notices > *")?.dataset.key;
    const source = refused().find((each) => each.key === key && each.fields?.notepad);
    if (!source || !this.#canGoOn) return;
    const [given, entered] = [tap, source].map((each) => entryOf(each, this.kit.rules));
    const [round] = this.sheet().rounds;
    const order = orderIn(round);
    if (!order.length || given?.round !== round.number || given.value === entered?.value) return;
    const detailsOf = (entry) => ({ key: newKey(), label: labelOf(entry, this.kit) });
    outbox().store.write(withPlaceGiven(outbox().taps, given, order, detailsOf, this.#about));
  }

  // After a refusal the rest waits, since it may fit once that has been settled.
  #hold(isHeld) {
    const held = (tap) => (tap.fields.notepad && tap.neverSent ? { ...tap, isHeld } : tap);
    outbox().store.write(outbox().taps.map(held));
  }

  #releaseIfSettled() {
    const { taps } = outbox();
    const isOpen = $("#notices").refusals.some(({ tap }) => tap.fields?.notepad);
    const isBeingSettled = taps.some(({ fields }) => !fields.notepad);
    if (isOpen || isBeingSettled || !taps.some(({ isHeld }) => isHeld)) return;
    this.#hold(false);
    $("tap-sender").send();
  }

  #changed() {
    this.#leftOver.keepText(thisGame(), this.#text);
    $("tap-sender").send();
  }

  get #text() {
    // Swedish writes a date as ISO does.
    return asText(this.sheet(), this.kit, new Date().toLocaleDateString("sv"));
  }

  #keydown(event) {
    if (!event.target.closest("dialog")) return;
    // The table's own keypad must not hear what is typed here.
    event.stopPropagation();
    if (event.target.closest("#notepad") && this.#canGoOn) this.#keys.keydown(event);
  }

  #click(event) {
    const key = event.target.closest(KEYS);
    if (key) {
      if (!this.#canGoOn) return write($("#notepad-note"), words("changed"));
      this.#keys.click(key, event);
      return this.draw();
    }
    const button = event.target.closest("button");
    if (!button) return;
    const { open, close } = button.dataset;
    if (open === "as-text")
      $("#as-text textarea").value = this.#leftOver.textOf(button) ?? this.#text;
    if (open) $(`#${open}`).showModal();
    else if (close !== undefined) button.closest("dialog").close();
    else this.#leftOver.click(button);
    if (open === "notepad") {
      this.#game = thisGame();
      this.#keys.resume(takeDraft(this.sheet()), this.#game);
    }
    this.draw();
  }

  #closed({ id }) {
    if (id === "notepad" && giveBackDraft(this.#keys.draft)) this.#keys.aimAt(null);
  }

  draw() {
    this.#leftOver.collect($("[data-game-over]") ? null : thisGame());
    this.#releaseIfSettled();
    if (!this.kit) return;
    this.#leftOver.draw();
    const isAway = !$("#board").online || !!$("tap-sender").obstacle;
    const isWaiting = outbox().taps.length > 0;
    const isHeldUp = outbox().taps.some(({ fields }) => fields.notepad);
    $("#way-on").hidden = !this.#isReady || !(isAway || (isHeldUp && $("#status").textContent));
    $("#way-on [data-open=notepad]").hidden = !this.#canGoOn;
    $("#way-on [data-open=not-yet]").hidden = this.#canGoOn;
    if (!isAway) $("#not-yet").close();
    const dialog = $("#notepad");
    if (!onBoard()?.start || thisGame() !== this.#game) dialog.close();
    if (!dialog.open || !this.#isReady) return;
    const whenBack = $("#notices").refusals.length ? "heldUp" : isWaiting ? "saving" : "saved";
    const whenAway = isWaiting ? "alone" : "nothingNew";
    write($("#notepad-state"), dialog.dataset[isAway ? whenAway : whenBack]);
    dialog.classList.toggle("saved", !isAway && whenBack === "saved");
    this.#keys.draw();
  }
}

customElements.define("table-notepad", TableNotepad);
