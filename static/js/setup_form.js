// <setup-form>: a `fill` button sets several fields at once. Without scripts, the server does it.

const pairsOf = (button) =>
  button.value.split(";").map((pair) => pair.split("=").map(decodeURIComponent));

class SetupForm extends HTMLElement {
  constructor() {
    super();
    this.addEventListener("click", this.#fill);
    this.addEventListener("input", this.#showPressed);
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
    this.#showPressed();
  }

  #showPressed() {
    const fields = new FormData(this.querySelector("form"));
    for (const button of this.querySelectorAll("[name=fill]")) {
      const holds = pairsOf(button).every(([name, value]) => (fields.get(name) ?? "") === value);
      button.setAttribute("aria-pressed", holds);
    }
  }
}

customElements.define("setup-form", SetupForm);
