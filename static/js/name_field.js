// <name-field>: is free for the next name at once, and gets a refused one back.
import { Behaviour } from "./behaviour.js";

export class NameField extends Behaviour {
  start() {
    const form = this.firstElementChild;
    const field = form.elements.name;
    this.on("tapped", ({ detail }) => detail.form === form && form.reset());
    this.on("refused", ({ detail: { tap } }) => {
      if (tap.place === form.id && !field.value) field.value = tap.fields.name ?? "";
    });
  }
}
