// A help tool's form. Taps show at once, and the server is asked about what is shown.
import { recall, remember } from "./page.js";
import { PATIENCE_MS, readPage, whyRefused, whyUnanswered } from "./request_trouble.js";

class HelpTool extends HTMLElement {
  #asking;

  connectedCallback() {
    if (!this.answersInPlace) return;
    this.addEventListener("change", this.#changed);
    this.addEventListener("click", this.#tapped);
    this.#restoreSwitches();
  }

  disconnectedCallback() {
    this.#asking?.abort();
  }

  // A tool that doesn't use the `answer` macro stays a plain form.
  get answersInPlace() {
    return Boolean(this.querySelector("#advice"));
  }

  get #finish() {
    return this.querySelector("[name=finish]");
  }

  // A switch with `data-holds-for` stays on, on this phone, for as long as that value is the same.
  #restoreSwitches() {
    for (const box of this.querySelectorAll("[data-holds-for]:not(:checked)")) {
      if (recall(`switch ${box.name}`) !== box.dataset.holdsFor) continue;
      box.checked = true;
      this.#ask();
    }
  }

  #changed({ target }) {
    const { holdsFor } = target.dataset;
    if (holdsFor) remember(`switch ${target.name}`, target.checked && holdsFor);
    this.#reopen(target);
    this.#ask();
  }

  #tapped(event) {
    const button = event.target.closest("[name=clear], [name=finish], [data-retry]");
    if (!button) return;
    event.preventDefault();
    if (button.name === "clear") this.#clear(button.value);
    else if (button.name === "finish") this.#setWhole(true);
    else this.querySelector("#advice").focus({ preventScroll: true });
    this.#ask();
  }

  #clear(name) {
    for (const pile of this.querySelectorAll("card-pile")) {
      if (name !== "all" && name !== pile.dataset.name) continue;
      pile.clear();
      this.#reopen(pile);
    }
  }

  // What was said about a pile doesn't hold for other cards.
  #reopen(pile) {
    if (pile.dataset.name === this.#finish?.value) this.#setWhole(false);
  }

  #setWhole(whole) {
    this.querySelector("[name=whole]").value = whole ? this.#finish.value : "";
    this.#finish.setAttribute("aria-pressed", whole);
  }

  async #ask() {
    this.#asking?.abort();
    const asking = new AbortController();
    this.#asking = asking;
    this.#show("thinking", this.dataset.thinking);
    for (const pile of this.querySelectorAll("card-pile")) pile.mark([]);
    const timer = setTimeout(() => asking.abort("timeout"), PATIENCE_MS);
    const reply = await this.#send(asking.signal).catch(() => null);
    clearTimeout(timer);
    if (this.#asking !== asking) return;
    if (reply) this.#receive(reply);
    else this.#fail(whyUnanswered(asking.signal));
  }

  async #send(signal) {
    const form = this.querySelector("form");
    const fields = new URLSearchParams(new FormData(form));
    const response = await (form.method === "post"
      ? fetch(form.action, { method: "POST", body: fields, signal })
      : fetch(`${form.action}?${fields}`, { signal }));
    return { status: response.status, page: readPage(await response.text()) };
  }

  #receive({ status, page }) {
    // If the game has moved on, more than the advice is out of date.
    const [shown, now] = [this.closest("[data-situation]"), page.querySelector("[data-situation]")];
    if (shown && now && shown.dataset.situation !== now.dataset.situation) {
      shown.replaceWith(now);
      return;
    }
    // The refusal of a stale token brings a fresh one, with which trying again works.
    const [token, fresh] = [this, page].map((root) => root.querySelector("[name=csrf_token]"));
    if (token && fresh) token.value = fresh.value;
    const finish = page.querySelector("[name=finish]");
    if (finish && this.#finish) this.#finish.hidden = finish.hidden;
    for (const pile of this.querySelectorAll("card-pile")) {
      const marked = page.querySelectorAll(`[data-name="${pile.dataset.name}"] .marked`);
      pile.mark([...marked].map((button) => button.value));
    }
    const advice = page.querySelector("#advice");
    if (advice) this.#show(advice.parentElement.classList[1] ?? "", ...advice.childNodes);
    else this.#fail(whyRefused(page, status));
  }

  #fail(cause) {
    this.#show("failed", `${cause} ${this.dataset.kept}`);
  }

  #show(mood, ...words) {
    this.querySelector(".answer").className = `answer ${mood}`;
    this.querySelector("[data-retry]").hidden = mood !== "failed";
    this.querySelector("#advice").replaceChildren(...words);
  }
}

customElements.define("help-tool", HelpTool);
