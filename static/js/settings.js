// This phone's own switches. Those that its browser can't honour are left out.
import { celebrate } from "./extras.js";
import { $, all, recall, remember } from "./page.js";

const available = {
  sound: window.AudioContext,
  vibration: navigator.vibrate,
  awake: navigator.wakeLock,
};

for (const box of all("#extras input")) {
  box.parentNode.hidden = !available[box.name];
  box.checked = recall(box.name);
  box.addEventListener("change", () => {
    remember(box.name, box.checked);
    if (box.checked && box.name !== "awake") celebrate("rise");
  });
}
$("#extras").hidden = false;
