// <table-notepad>: lets one phone go on with the running game while the server is away.
// It is fetched once a game runs, with the kit that describes that game.
import { Behaviour } from "./behaviour.js";
import { LeftOver } from "./left_over.js";
import { asText, workOut } from "./models/notepad.js";
import { entriesIn, withEntry } from "./models/notepad_taps.js";
import { newKey } from "./models/outbox.js";
import { NotepadKeys } from "./notepad_keys.js";
import { $, recall, remember, write } from "./page.js";
import { seen, thisGame } from "./score_cells.js";

const KIT = "notepad kit";
const onBoard = () => $("#notepad-start")?.dataset;
const outbox = () => $("tap-sender").outbox;

class TableNotepad extends Behaviour {
  kit;
  #keys;
  #leftOver;
  #isFetching = false;

  start() {
    this.#leftOver = new LeftOver();
    this.on("shown link", () => this.#update());
    this.on("taps", () => this.#draw());
    this.on("click", ({ target }) => this.#click(target.closest("button")), this);
    // The table's own keypad must not hear what is typed here.
    this.on("keydown", (event) => event.stopPropagation(), this);
    this.#update();
  }

  // The address holds all that a kit depends on, but for the game.
  get #source() {
    return `${this.dataset.from}&language=${document.documentElement.lang}`;
  }

  get #isReady() {
    return !!onBoard() && `${this.kit?.mark}` === onBoard().kit;
  }

  async #update() {
    const kept = this.kit ? null : recall(KIT);
    if (kept?.source === this.#source) this.#install(kept);
    this.#draw();
    const isWanted = onBoard() ? !this.#isReady : !this.kit && this.#leftOver.isAwaited;
    if (!isWanted || this.#isFetching || !$("#board").online) return;
    this.#isFetching = true;
    const kit = await fetch(this.#source)
      .then((answer) => (answer.ok ? answer.json() : null))
      .catch(() => null);
    this.#isFetching = false;
    if (!kit || !this.isConnected) return;
    remember(KIT, { ...kit, source: this.#source });
    this.#install(kit);
    this.#draw();
  }

  #install(kit) {
    this.kit = kit;
    this.innerHTML = kit.html;
    this.#keys = new NotepadKeys($("#notepad"), this);
  }

  sheet() {
    const start = JSON.parse(onBoard().start);
    const { entries, lacksSome } = entriesIn(outbox(), this.kit.rules, start, seen());
    return {
      ...workOut(this.kit.rules, start, entries),
      lacksSome,
      last: outbox().standing.at(-1),
    };
  }

  enter(entry, label) {
    const start = JSON.parse(onBoard().start);
    const about = { rules: this.kit.rules, start, seen: seen(), key: newKey(), label };
    outbox().store.write(withEntry(outbox().taps, entry, about));
    this.#changed();
  }

  undo() {
    const { key: undoes, label } = outbox().standing.at(-1);
    const key = newKey();
    const fields = { seen: seen(), do: "type=undo;of=0", of_tap: undoes, tap: key };
    outbox().add({ key, fields, undoes, label, place: "undo", at: Date.now() });
    this.#changed();
  }

  #changed() {
    this.#leftOver.keepText(thisGame(), this.#text);
    $("tap-sender").send();
  }

  get #text() {
    // Swedish writes a date as ISO does.
    return asText(this.sheet(), this.kit, new Date().toLocaleDateString("sv"));
  }

  #click(button) {
    if (!button) return;
    const { open, close, copy } = button.dataset;
    const field = $("#as-text textarea");
    if (open === "as-text") field.value = this.#leftOver.textOf(button) ?? this.#text;
    if (open) $(`#${open}`).showModal();
    else if (close !== undefined) button.closest("dialog").close();
    else if (copy) {
      field.select();
      // The newer way needs https.
      if (document.execCommand("copy")) write(button, copy);
    } else this.#leftOver.click(button);
    this.#draw();
  }

  #draw() {
    if (!this.kit) return;
    this.#leftOver.collect(onBoard() || !$("[data-game-over]") ? thisGame() : null);
    this.#leftOver.draw($("#left-over"));
    const isAway = !$("#board").online || !!$("tap-sender").obstacle;
    const isWaiting = outbox().taps.length > 0;
    const isHeldUp = outbox().taps.some(({ fields }) => fields.notepad);
    $("#way-on").hidden = !this.#isReady || !(isAway || (isHeldUp && $("#status").textContent));
    const dialog = $("#notepad");
    if (!this.#isReady) dialog.close();
    if (!dialog.open) return;
    const whenBack = $("#notices").refusals.length ? "heldUp" : isWaiting ? "saving" : "saved";
    const whenAway = isWaiting ? "alone" : "nothingNew";
    write($("#notepad-state"), dialog.dataset[isAway ? whenAway : whenBack]);
    dialog.classList.toggle("saved", !isAway && whenBack === "saved");
    this.#keys.draw();
  }
}

customElements.define("table-notepad", TableNotepad);
