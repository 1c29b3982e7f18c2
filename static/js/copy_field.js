// <copy-field>: a field, and a button that copies its text.
import { Behaviour } from "./behaviour.js";
import { write } from "./page.js";

class CopyField extends Behaviour {
  start() {
    const [field, button] = this.children;
    button.hidden = false;
    const copy = () => {
      field.select();
      // The newer way needs https.
      if (document.execCommand("copy")) write(button, button.dataset.done);
    };
    this.on("click", copy, button);
  }
}

customElements.define("copy-field", CopyField);
