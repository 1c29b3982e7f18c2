// A pile of tapped cards with its keys. It keeps its form's field, and tells of each change.
import { countOf, filled, nextFree, withAdded, withTakenBack } from "./models/slots.js";

class CardPile extends HTMLElement {
  #slots = [];

  connectedCallback() {
    this.#slots = [...this.#held.children].map((button) => button.value || null);
    this.addEventListener("click", this.#tapped);
  }

  clear() {
    this.#show([]);
  }

  // Picks out one held card for each of these, and no others.
  mark(cards) {
    const left = [...cards];
    for (const button of this.#held.children) {
      const index = left.indexOf(button.value);
      button.classList.toggle("marked", index >= 0);
      if (index >= 0) left.splice(index, 1);
    }
  }

  get #held() {
    return this.querySelector(".held");
  }

  #tapped(event) {
    const button = event.target.closest("button");
    if (!button || !this.closest("help-tool")?.answersInPlace) return;
    event.preventDefault();
    if (button.closest(".deck")) this.#add(button);
    else if (button.value) this.#takeBack(button);
  }

  #add(key) {
    if (countOf(this.#slots, key.value) >= Number(key.dataset.copies)) {
      this.#refuse(key.dataset.refusal);
      return;
    }
    const index = nextFree(this.#slots);
    if (index >= Number(this.dataset.room ?? Infinity)) {
      this.#refuse(this.dataset.full);
      return;
    }
    this.#change(withAdded(this.#slots, key.value));
    // Not scrollIntoView, which may move the page and with it the keys.
    const { offsetLeft, offsetWidth } = this.#held.children[index];
    this.#held.scrollLeft = offsetLeft + 2 * offsetWidth - this.#held.clientWidth;
  }

  #takeBack(button) {
    this.#change(withTakenBack(this.#slots, [...this.#held.children].indexOf(button)));
    if (!button.isConnected) this.#held.focus({ preventScroll: true });
  }

  #refuse(words) {
    this.querySelector(".refusal").textContent = words;
  }

  #change(slots) {
    this.#show(slots);
    this.dispatchEvent(new Event("change", { bubbles: true }));
  }

  #show(slots) {
    this.#slots = slots;
    this.#refuse("");
    this.querySelector("input").value = filled(slots).join(",");
    this.querySelector(".pile").classList.toggle("empty", !slots.length);
    // Buttons are kept, so that neither the focus nor the scroll position is lost.
    const blank = this.querySelector("template").content.firstElementChild;
    while (this.#held.children.length > slots.length) this.#held.lastElementChild.remove();
    while (this.#held.children.length < slots.length) this.#held.append(blank.cloneNode(true));
    slots.forEach((card, index) => {
      this.#draw(this.#held.children[index], card ?? "");
    });
  }

  #draw(button, card) {
    if (button.value === card) return;
    button.value = card;
    button.setAttribute("aria-disabled", !card);
    const key = this.querySelector(`.deck [value="${card}"]`);
    button.querySelector(".face").replaceChildren(...(key?.cloneNode(true).childNodes ?? []));
  }
}

customElements.define("card-pile", CardPile);
