// A help tool's form. Taps show at once, and the server is asked about what is shown.
import { PATIENCE_MS, readPage, whyRefused, whyUnanswered } from "./request_trouble.js";

class HelpTool extends HTMLElement {
  #asking;

  connectedCallback() {
    if (!this.answersInPlace) return;
    this.addEventListener("change", this.#ask);
    this.addEventListener("click", this.#tapped);
  }

  disconnectedCallback() {
    this.#asking?.abort();
  }

  // A tool that doesn't use the `answer` macro stays a plain form.
  get answersInPlace() {
    return Boolean(this.querySelector("#advice"));
  }

  #tapped(event) {
    const button = event.target.closest("[name=clear], [data-sets], [data-retry]");
    if (!button) return;
    event.preventDefault();
    if (button.name === "clear") this.#clear(button.value);
    else if (button.dataset.sets) this.#choose(button);
    else this.querySelector("#advice").focus({ preventScroll: true });
    this.#ask();
  }

  #clear(name) {
    for (const pile of this.querySelectorAll("card-pile")) {
      if (name === "all" || name === pile.dataset.name) pile.clear();
    }
  }

  #choose(button) {
    const { sets } = button.dataset;
    button.form.elements[sets].value = button.value;
    for (const each of this.querySelectorAll(`[data-sets="${sets}"]`)) {
      each.setAttribute("aria-pressed", each === button);
    }
  }

  async #ask() {
    this.#asking?.abort();
    const asking = new AbortController();
    this.#asking = asking;
    this.#show("thinking", this.dataset.thinking);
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
    // The refusal of a stale token brings a fresh one, with which trying again works.
    const [token, fresh] = [this, page].map((root) => root.querySelector("[name=csrf_token]"));
    if (token && fresh) token.value = fresh.value;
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
