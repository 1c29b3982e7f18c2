// <import-form>: shows that a large file is being read, and renews the preview after a choice.
import { $, all } from "./page.js";

// Sending and reading a large file takes longer than any other request may.
const PATIENCE_MS = 300_000;
const QUICK_MS = 400;
// Where the reader was when the preview began to renew itself.
let place;

// Going back fetches the first page anew, so this tab keeps what was pasted until it is imported.
function pastedHere(cells) {
  const key = `pasted:${location.pathname}`;
  try {
    if (cells !== undefined) sessionStorage.setItem(key, cells);
    return sessionStorage.getItem(key) ?? "";
  } catch {
    return "";
  }
}

class ImportForm extends HTMLElement {
  #timers = [];

  constructor() {
    super();
    this.addEventListener("submit", this.#begin);
    this.addEventListener("change", this.#renew);
    this.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
      ctx.request.timeout = PATIENCE_MS;
    });
  }

  connectedCallback() {
    const box = this.querySelector("#pasted");
    if (box) box.value ||= pastedHere();
    for (const name of ["pageshow", "htmx:error", "htmx:after:request"]) {
      addEventListener(name, this);
    }
  }

  disconnectedCallback() {
    for (const name of ["pageshow", "htmx:error", "htmx:after:request"]) {
      removeEventListener(name, this);
    }
    this.#end();
  }

  // The answer has come, or the request has failed. One that was only replaced goes on.
  handleEvent({ detail }) {
    const signal = detail?.ctx?.request.signal;
    if (!signal?.aborted || signal.reason === "timeout") this.#end();
  }

  #begin({ submitter }) {
    this.#end();
    pastedHere(submitter?.value === "import" ? "" : this.querySelector("#pasted")?.value);
    // The preview has the first page's address, so htmx would put it in that page's place.
    if (window.htmx && this.querySelector("[type=file]")) {
      history.replaceState({ htmx: true }, "");
      history.pushState({ htmx: true }, "");
    }
    if (submitter?.id !== "refresh") place = null;
    const [working, began] = [this.querySelector(".working"), Date.now()];
    const count = () => {
      working.hidden = false;
      const seconds = Math.floor((Date.now() - began) / 1000);
      working.querySelector("small").textContent = seconds ? `${seconds} s` : "";
    };
    this.#timers = [setTimeout(count, QUICK_MS), setInterval(count, 1000)];
  }

  #end() {
    this.#timers.forEach(clearTimeout);
    this.querySelector(".working").hidden = true;
  }

  // Without htmx a new page would lose the reader's place, so there the button does it.
  #renew({ target }) {
    if (!(window.htmx && $("#refresh") && target.matches("[type=radio], select"))) return;
    const open = all("details[open][id]", this).map(({ id }) => id);
    const top = target.getBoundingClientRect().top;
    // An answered question moves down among the guesses, and its effect is shown at the top.
    place = target.required ? null : { id: target.id, top, open };
    $("#refresh").click();
  }
}

function returnToPlace() {
  const was = place;
  place = null;
  const field = was && document.getElementById(was.id);
  if (!field || $("main > .problem")) return;
  for (const id of was.open) document.getElementById(id)?.setAttribute("open", "");
  field.focus({ preventScroll: true });
  scrollBy(0, field.getBoundingClientRect().top - was.top);
}

customElements.define("import-form", ImportForm);
addEventListener("htmx:after:swap", returnToPlace);
