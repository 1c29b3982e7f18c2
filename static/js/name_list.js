// <name-list>: lets the field under Players take a whole list. Only that page loads it.
import { Behaviour } from "./behaviour.js";
import { $ } from "./page.js";

// What the notice about a typed name or list may offer.
const ANSWER = /(^|;)type=(add_players|return);/;

class NameList extends Behaviour {
  // The text that was last given back.
  #asked;

  start() {
    this.on("keydown", (event) => event.target === $("#name") && this.#addOnEnter(event));
    this.on("input taps shown", () => this.#fit());
    this.on("tapped", ({ detail }) => this.#takeAlong(detail));
    this.on("refused", ({ detail: { tap } }) => tap.place === "add" && this.#giveBack(tap));
    this.on("click", ({ target }) => this.#dismissed(target.closest(".name-question a")));
    // A notice outlasts a reload, so what it is about must too.
    for (const { tap } of $("#notices").refusals) {
      if (tap.place === "add" && !tap.fields.claim) this.#giveBack(tap);
    }
    this.#fit();
  }

  #dismissed(link) {
    if (!link) return;
    const field = $("#name");
    if (link.dataset.dismiss !== "settled") field.focus();
    else if (field.value === this.#asked) field.value = "";
    this.#fit();
  }

  // In a list of several lines, Enter makes another.
  #addOnEnter(event) {
    const { key, shiftKey, isComposing, target: field } = event;
    if (key !== "Enter" || shiftKey || isComposing || field.value.trim().includes("\n")) return;
    event.preventDefault();
    field.form.querySelector("button").click();
  }

  #fit() {
    const field = $("#name");
    field.rows = Math.min(field.value.split("\n").length, 5);
  }

  // An answer frees the field, unless something else was typed. If refused, it fills it again.
  #takeAlong({ tap, button }) {
    const key = button.closest("#notices > *")?.dataset.key;
    const asked = $("#notices").refusals.find((each) => `${each.tap.key}` === key)?.tap;
    if (asked?.place !== "add" || !ANSWER.test(button.value)) return;
    if ($("#name").value === asked.fields.name) $("#name").value = "";
    Object.assign(tap, { place: "add", typed: asked.fields.name });
  }

  // A notice shows only the start of a list, so it comes back even above a name that was begun.
  #giveBack(tap) {
    const [field, typed] = [$("#name"), tap.typed ?? tap.fields.name];
    this.#asked = typed;
    if (!field.value) field.value = typed;
    else if (typed !== tap.label && !field.value.includes(typed)) {
      field.value = `${typed}\n${field.value}`;
    }
  }
}

if (customElements.get("tap-sender")) customElements.define("name-list", NameList);
