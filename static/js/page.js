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

export const $ = (selector, root = document) => root.querySelector(selector);
export const all = (selector, root = document) => [...root.querySelectorAll(selector)];

// Setting the same text again would still cost a layout.
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

export const isEdited = (field) =>
  field.options
    ? field.selectedIndex !==
      Math.max(
        0,
        [...field.options].findIndex((each) => each.defaultSelected),
      )
    : field.value !== field.defaultValue;

// Goes to another page, through htmx if that has come.
export function visit(address) {
  if (!window.htmx) return location.assign(address);
  window.htmx.ajax("GET", address, { target: document.body, swap: "outerSync", push: "true" });
}

export const sizeKeys = () => document.documentElement.classList.toggle("large", !!recall("large"));

// The same place tapped again sooner than this is a slip. Later, it is meant.
export const SLIP_MS = 450;
export const FINGER_PX = 30;

const closeMenu = () => $(".menu")?.removeAttribute("open");
const localiseTimes = () => $("time,[data-dated]") && import("./times.js").catch(() => {});

// Before iOS 15.4, or if the network drops just now, pages stay plain.
addEventListener("load", () => window.SubmitEvent && import("./loaded.js").catch(() => {}));
addEventListener("click", ({ target }) => target.closest(".menu > summary") || closeMenu());
addEventListener("keydown", ({ key }) => key === "Escape" && closeMenu());
addEventListener("pageshow", sizeKeys);
addEventListener("htmx:after:swap", localiseTimes);
// Without a listener, iOS never shows :active.
addEventListener("touchstart", () => {});

sizeKeys();
localiseTimes();
if (navigator.standalone) import("./saved_files.js");
if (recall("awake")) import("./extras.js").then((extras) => extras.keepAwake());
