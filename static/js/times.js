// Dates and times, in the viewer's own zone.
import { all } from "./page.js";

const STYLES = {
  day: { dateStyle: "full" },
  date: { dateStyle: "medium" },
  time: { timeStyle: "short" },
  both: { dateStyle: "medium", timeStyle: "short" },
};
const { lang } = document.documentElement;
const locale = navigator.languages.find((tag) => tag.startsWith(lang)) ?? lang;

// A print that bears a date is told how far this clock was ahead of UTC at that moment.
function passOffset(element) {
  const offset = String(-new Date(element.dataset.dated).getTimezoneOffset());
  const attribute = ["href", "src"].find((name) => element.hasAttribute(name));
  if (!attribute) {
    element.value = offset;
    return;
  }
  const address = new URL(element[attribute]);
  if (address.searchParams.get("offset") === offset) return;
  address.searchParams.set("offset", offset);
  element[attribute] = address;
}

function localise() {
  all("[data-dated]").forEach(passOffset);
  for (const time of all("time[data-style]")) {
    time.textContent = new Date(time.dateTime).toLocaleString(locale, STYLES[time.dataset.style]);
    delete time.dataset.style;
  }
}

localise();
new MutationObserver(localise).observe(document.body, { childList: true, subtree: true });
