// A form's id makes a double tap count once. Safari keeps a page for Back even when told not to,
// so a form that comes back gets a new id here.
customElements.define(
  "form-id",
  class extends HTMLElement {
    connectedCallback() {
      addEventListener("pageshow", this);
    }

    disconnectedCallback() {
      removeEventListener("pageshow", this);
    }

    handleEvent({ persisted }) {
      if (!persisted) return;
      this.querySelector("input").value = crypto.getRandomValues(new Uint32Array(4)).join("-");
    }
  },
);
