// Keeps the board current: follows the stream, and changes no more of the page than it must.
import { $, all, recall } from "./page.js";

const RETRY_MS = 400;
// The server beats every 3 s. A stream that is silent for longer has died without saying so.
const SILENCE_MS = 7000;
const PROBE_MS = 700;
const SETTLE_MS = 450;

export const board = $("#board");
export const link = { online: true, waiting: [] };
let version = +board.dataset.version || 0;
let source, timer, held, pressed, aim, settling;
let patience = 1000;

const tell = (name) => board.dispatchEvent(new Event(name));

export function showStatus(online = link.online) {
  const status = $("#status");
  link.online = online;
  const parts = online ? [] : [status.dataset.offline];
  if (link.waiting.length) parts.push(status.dataset.waiting, link.waiting.join(", "));
  if (status.textContent !== parts.join(" ")) status.textContent = parts.join(" ");
}

// When the keys suddenly stand for another player, taps that were meant for the one before are
// ignored, until the finger pauses.
export function aimAt(next, byOthers) {
  if (next && next !== aim && (byOthers || !aim)) settle();
  aim = next;
}

function settle() {
  document.body.classList.add("settling");
  clearTimeout(settling);
  settling = setTimeout(() => document.body.classList.remove("settling"), SETTLE_MS);
}

// Elements that stay keep their focus, typed text, scroll position and open folds.
function morph(parent, wanted) {
  const ids = new Set([...wanted.children].map((child) => child.id));
  for (const child of [...parent.children]) if (child.id && !ids.has(child.id)) child.remove();
  let at = parent.firstChild;
  for (const next of [...wanted.childNodes]) {
    const old = next.id
      ? [...parent.children].find((child) => child.id === next.id)
      : !at?.id && at;
    if (old?.nodeName !== next.nodeName) {
      parent.insertBefore(next, at);
      continue;
    }
    while (at !== old && !at.id) at = drop(at);
    if (at === old) at = at.nextSibling;
    else parent.insertBefore(old, at);
    if (!next.attributes) {
      if (old.data !== next.data) old.data = next.data;
      continue;
    }
    for (const name of new Set([...old.getAttributeNames(), ...next.getAttributeNames()])) {
      const value = next.getAttribute(name);
      if (name === "open" || value === old.getAttribute(name)) continue;
      if (value === null) old.removeAttribute(name);
      else old.setAttribute(name, value);
    }
    morph(old, next);
  }
  while (at) at = drop(at);
}

function drop(node) {
  const next = node.nextSibling;
  node.remove();
  return next;
}

const words = () => all("[data-say]").map((part) => part.textContent);

export function show(html, newVersion) {
  if (newVersion < version) return;
  version = newVersion;
  board.dataset.have = "";
  // Nothing changes under a finger.
  held = pressed && html;
  if (held) return;
  const [before, moment] = [words(), $("[data-moment]")];
  const template = document.createElement("template");
  template.innerHTML = html;
  morph(board, template.content);
  const news = words().filter((said) => !before.includes(said));
  if (news.length) $("#said").textContent = news.reverse().join(". ");
  const fresh = $("[data-moment]");
  if (fresh && fresh !== moment) {
    $("#stage")?.scrollTo(0, 0);
    if (recall("sound") || recall("vibration")) {
      import("./extras.js").then((extras) => extras.celebrate(fresh.dataset.moment));
    }
  }
  tell("shown");
}

function release() {
  clearTimeout(pressed);
  pressed = 0;
  if (held) show(held, version);
}

function holdFor(milliseconds) {
  clearTimeout(pressed);
  pressed = setTimeout(release, milliseconds);
}

addEventListener("pointerdown", ({ target }) => {
  holdFor(1500);
  if (target.closest(".settling .dock :is(.keys, .deck, .names)")) settle();
});
for (const name of ["pointerup", "pointercancel"]) addEventListener(name, () => holdFor(100));
addEventListener("click", () => holdFor(0));

function reconnectIn(milliseconds) {
  clearTimeout(timer);
  timer = setTimeout(() => {
    showStatus(false);
    connect();
  }, milliseconds);
}

function disconnect() {
  source?.close();
  clearTimeout(timer);
}

function connect() {
  disconnect();
  // A browser has only six connections to a host, so a hidden page gives its own up.
  if (document.hidden) return;
  const stream = new EventSource(`${board.dataset.events}&have=${board.dataset.have}`);
  source = stream;
  let first = true;
  const heard = ({ type, data, lastEventId }) => {
    if (type === "board") {
      // After a restore from a backup, the table's version may have gone down.
      if (first) version = 0;
      show(data, +lastEventId);
    }
    patience = 1000;
    reconnectIn(SILENCE_MS);
    showStatus(true);
    if (first) tell("connected");
    first = false;
  };
  stream.addEventListener("board", heard);
  stream.addEventListener("beat", heard);
  stream.addEventListener("gone", () => location.reload());
  stream.onerror = () => {
    // Closed by the browser means that the server answered, perhaps with a no.
    if (stream.readyState === stream.CLOSED) {
      const refused = ({ status }) => [403, 404].includes(status) && location.reload();
      fetch(location.pathname, { method: "HEAD" }).then(refused, () => {});
    }
    stream.close();
    showStatus(false);
    reconnectIn(RETRY_MS);
  };
  // An attempt that hangs is dropped, a little later each time in case the network is just slow.
  patience = Math.min(patience + 1000, 5000);
  reconnectIn(patience);
}

// An attempt into a dead network may hang for seconds after it is back. A short probe finds out.
let unreachable;
setInterval(() => {
  if (link.online || document.hidden) return;
  fetch("/healthz", { signal: AbortSignal.timeout(PROBE_MS) }).then(
    () => {
      if (unreachable && !link.online) connect();
      unreachable = false;
    },
    () => (unreachable = true),
  );
}, PROBE_MS);

document.addEventListener("visibilitychange", connect);
addEventListener("online", connect);
addEventListener("offline", () => showStatus(false));
addEventListener("pageshow", ({ persisted }) => persisted && connect());
addEventListener("pagehide", disconnect);
connect();
