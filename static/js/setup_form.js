// <setup-form>: a `fill` button sets several fields at once. Without scripts, the server does it.

const pairsOf = (button) =>
  button.value.split(";").map((pair) => pair.split("=").map(decodeURIComponent));

class SetupForm extends HTMLElement {
  constructor() {
    super();
    this.addEventListener("click", this.#fill);
    this.addEventListener("input", this.#show);
  }

  // A page that htmx swaps in is whole by then.
  connectedCallback() {
    queueMicrotask(() => this.#show());
  }

  #show() {
    const fields = new FormData(this.querySelector("form"));
    this.#showPressed(fields);
    this.#showSides(fields);
  }

  // Only for those who play, and no more sides than they can make.
  #showSides(fields) {
    const rows = [...this.querySelectorAll("#sides [data-player]")];
    for (const row of rows) row.hidden = !fields.has(`player.${row.dataset.player}`);
    const pairs = rows.filter((row) => !row.hidden).length / 2;
    const most = Math.max(pairs, this.querySelector("#sides")?.dataset.least);
    for (const side of this.querySelectorAll("#sides input")) {
      side.parentElement.hidden = side.value > most && !side.checked;
    }
  }

  #fill(event) {
    const button = event.target.closest("[name=fill]");
    if (!button) return;
    event.preventDefault();
    for (const [name, value] of pairsOf(button)) {
      const field = button.form.elements[name];
      if (field.type === "checkbox") field.checked = !!value;
      else field.value = value;
    }
    this.#show();
  }

  #showPressed(fields) {
    for (const button of this.querySelectorAll("[name=fill]")) {
      const holds = pairsOf(button).every(([name, value]) => (fields.get(name) ?? "") === value);
      button.setAttribute("aria-pressed", holds);
    }
  }
}

customElements.define("setup-form", SetupForm);
