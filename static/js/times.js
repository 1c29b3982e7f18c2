// Dates and times, in the viewer's own zone.
import { all } from "./page.js";

const STYLES = {
  day: { dateStyle: "full" },
  time: { timeStyle: "short" },
  both: { dateStyle: "medium", timeStyle: "short" },
};
const { lang } = document.documentElement;
const locale = navigator.languages.find((tag) => tag.startsWith(lang)) ?? lang;

function localise() {
  for (const time of all("time[data-style]")) {
    time.textContent = new Date(time.dateTime).toLocaleString(locale, STYLES[time.dataset.style]);
    delete time.dataset.style;
  }
}

localise();
new MutationObserver(localise).observe(document.body, { childList: true, subtree: true });
