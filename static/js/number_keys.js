// Where only a few numbers are possible, each has a key of its own, and one tap enters it.
import { $ } from "./page.js";

function numberKey(_, number) {
  const key = $("#pad .main").cloneNode();
  key.className = "";
  key.value += `;points=${number}`;
  key.textContent = key.dataset.number = number;
  return key;
}

// `most` and `barred` are from the cell's link. Without `most` there are no such keys.
export function drawNumberKeys({ most = -1, barred }, held) {
  const keys = $("#numbers");
  // So that the styles can tell when it is empty.
  $("#points").placeholder = " ";
  const length = +most + 1;
  if (keys.children.length !== length) keys.replaceChildren(...Array.from({ length }, numberKey));
  for (const key of keys.children) {
    key.classList.toggle("out", key.dataset.number === barred);
    key.setAttribute("aria-pressed", key.dataset.number === held);
  }
}
