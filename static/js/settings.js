// <phone-settings>: this phone's own switches. Those that its browser can't honour are left out.
import { celebrate, keepAwake } from "./extras.js";
import { $, all, recall, remember, sizeKeys } from "./page.js";

const SWITCHES = {
  large: { isAvailable: true, changed: sizeKeys },
  sound: { isAvailable: window.AudioContext, changed: (on) => on && celebrate("rise") },
  vibration: { isAvailable: navigator.vibrate, changed: (on) => on && celebrate("rise") },
  awake: { isAvailable: navigator.wakeLock, changed: keepAwake },
};

customElements.define(
  "phone-settings",
  class extends HTMLElement {
    connectedCallback() {
      for (const box of all("input", this)) {
        const { isAvailable, changed } = SWITCHES[box.name];
        box.parentNode.hidden = !isAvailable;
        box.checked = recall(box.name);
        box.addEventListener("change", () => {
          remember(box.name, box.checked);
          changed(box.checked);
        });
      }
      $("#instead-of-awake").hidden = Boolean(SWITCHES.awake.isAvailable);
      this.hidden = false;
    }
  },
);
