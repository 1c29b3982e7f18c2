// Keeps the print page true to its choices and to its table, with htmx or without.
import { Behaviour } from "./behaviour.js";
import { keepDoing } from "./keep_doing.js";
import { morph } from "./morph.js";
import { $, all, isEdited } from "./page.js";
import { PATIENCE_MS, readPage, sayTrouble, whyRefused, whyUnanswered } from "./request_trouble.js";

const ASK_EVERY_MS = 4000;

const addressOf = (form) => `${form.action}?${new URLSearchParams(new FormData(form))}`;
const editedFields = () => all("#shop :is(select, #name)").filter(isEdited);

async function fetchPage(address, signal) {
  const response = await fetch(address, { signal });
  return { status: response.status, page: readPage(await response.text()) };
}

function show(page) {
  Object.assign($("print-shop").dataset, page.querySelector("print-shop").dataset);
  for (const part of ["#shop", "#wifi-warnings"]) morph($(part), page.querySelector(part));
}

// The Wi-Fi tent has a form of its own, which takes on each choice as it is made.
function passOn(field) {
  const twin = $("#wifi").elements.namedItem(field.name);
  if (twin) twin.value = field.value;
}

class PrintShop extends Behaviour {
  #asking;
  #following;

  start() {
    this.on("change", ({ target }) => this.#chosen(target), $("#shop"));
    // The browser, or navigation.js, puts the choices back after Back, and no change is fired.
    const soon = () => this.after(0, () => this.#catchUp());
    this.on("pageshow", soon, window);
    this.on("visibilitychange", () => this.#followTable());
    keepDoing(this, ASK_EVERY_MS, () => this.#followTable());
    soon();
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    this.#asking?.abort();
  }

  #chosen(field) {
    passOn(field);
    this.#asking?.abort();
    if (!window.htmx) this.#update();
  }

  #catchUp() {
    const edited = editedFields();
    edited.forEach(passOn);
    if (edited.length) this.#update();
    else this.#followTable();
  }

  async #update() {
    const signal = this.#begin();
    try {
      const { status, page } = await fetchPage(addressOf($("#shop")), signal);
      const isShop = status === 200 && page.querySelector("#shop");
      if (isShop) show(page);
      sayTrouble(isShop ? "" : whyRefused(page, status));
    } catch {
      if (!signal.aborted || signal.reason === "timeout") sayTrouble(whyUnanswered(signal));
    }
  }

  // Nobody asked for this, so it fails in silence, and never while a choice is being made.
  async #followTable() {
    const { revision } = this.dataset;
    if (!revision || document.hidden || this.#following || editedFields().length) return;
    this.#following = true;
    const address = `${addressOf($("#shop"))}&since=${revision}`;
    const { status, page } = await fetchPage(address, this.#begin()).catch(() => ({}));
    this.#following = false;
    if (page?.querySelector("#shop")) show(page);
    // Asking on for a table that is gone would count as guessing codes.
    if (status === 404) delete this.dataset.revision;
  }

  // Each request replaces the one before.
  #begin() {
    this.#asking?.abort();
    const asking = new AbortController();
    this.#asking = asking;
    setTimeout(() => asking.abort("timeout"), PATIENCE_MS);
    return asking.signal;
  }
}

customElements.define("print-shop", PrintShop);
