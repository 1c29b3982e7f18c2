// What every page does. Anything that few phones need is fetched only by those.

// The phone's memory, which works on even where the browser refuses to store anything.
const unsaved = {};

export function recall(key) {
  try {
    return unsaved[key] ?? JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

export function remember(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
    delete unsaved[key];
  } catch {
    unsaved[key] = value;
  }
}

export const $ = (selector) => document.querySelector(selector);
export const all = (selector, root = document) => [...root.querySelectorAll(selector)];

addEventListener("load", () =>
  document.head.append(document.importNode($("#polish").content, true)),
);
addEventListener("click", ({ target }) => {
  if (!target.closest(".menu")) $(".menu")?.removeAttribute("open");
});
// Without a listener, iOS never shows :active.
addEventListener("touchstart", () => {}, { passive: true });

if ($("time")) import("./times.js");
if (recall("awake")) import("./extras.js").then((extras) => extras.keepAwake());
