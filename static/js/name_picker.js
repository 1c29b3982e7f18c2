// Names tapped into an order, which is sent as soon as it is whole.
import { Behaviour } from "./behaviour.js";
import { nextFree, wholeOrder, withAdded, withTakenBack } from "./models/slots.js";

class NamePicker extends Behaviour {
  #slots = [];

  start() {
    const scripted = this.querySelector("template");
    if (scripted) {
      this.querySelector(".plain-picks").replaceWith(scripted.content);
      scripted.remove();
    }
    this.on("click", (event) => this.#tapped(event), this);
    // Back, after sending, returns to the moment before the last tap.
    this.on("pageshow", () => this.#show(this.#slots), window);
    this.#change(this.dataset.picked.split(",").filter(Boolean));
  }

  get #names() {
    return [...this.querySelectorAll("[data-pick]")];
  }

  #tapped({ target }) {
    const button = target.closest("button");
    if (button?.matches("[data-pick]")) this.#pick(button.value);
    else if (button?.matches("[data-take-back]")) this.#takeBack(button.previousElementSibling);
    else if (button?.matches("[data-start-over]")) this.#change([]);
  }

  #pick(player) {
    const slots = withAdded(this.#slots, player);
    const everyone = this.#names.map((name) => name.value);
    const order = wholeOrder(slots, everyone);
    if (order) {
      this.#send(order);
      return;
    }
    this.#change(slots);
    this.#names.find((name) => !name.disabled).focus({ preventScroll: true });
  }

  #takeBack(name) {
    this.#change(withTakenBack(this.#slots, this.#slots.indexOf(name.value)));
    name.focus({ preventScroll: true });
  }

  #send(order) {
    this.#show(order);
    const form = this.querySelector("form");
    form.elements.players.value = order.join(",");
    form.submit();
  }

  #change(slots) {
    this.#slots = slots;
    this.#show(slots);
  }

  #show(slots) {
    const sending = this.#names.every((name) => slots.includes(name.value));
    for (const name of this.#names) {
      const place = slots.indexOf(name.value) + 1;
      name.disabled = place > 0;
      name.querySelector(".place").textContent = place || "";
      name.nextElementSibling.hidden = !place || sending;
    }
    this.querySelector("[role=status]").textContent = sending
      ? this.dataset.sending
      : this.dataset.asking.replace("{place}", nextFree(slots) + 1);
  }
}

customElements.define("name-picker", NamePicker);
