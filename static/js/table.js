// Taps. Each is kept on the phone until the server has answered it, and they go in order.
import { aimAt, board, link, show, showStatus } from "./board.js";
import * as keypad from "./keypad.js";
import { $, all, recall, remember } from "./page.js";

const DOUBLE_TAP_MS = 300;
const outboxKey = `outbox ${board.dataset.table}`;
const outbox = () => recall(outboxKey) ?? [];
const isLate = (tap) => tap.offline || !link.online || Date.now() - tap.at > 700;
const notices = $("#notices");
let sending, retry, chosenTurn, lastTap, lastFocused;

// Marks what is waiting, and moves on to the next turn that is still open.
function refresh(byOthers) {
  const taps = outbox();
  const waiting = (name, value) => taps.some((tap) => tap.fields[name] === value);
  const turns = all("[type=radio][name=turn]");
  for (const turn of turns) turn.disabled = waiting("turn", turn.value);
  const open = turns.filter((turn) => !turn.disabled);
  const mine = open.find(({ value }) => value.startsWith(`player=${$("#you")?.dataset.me};`));
  const turn = open.find(({ value }) => value === chosenTurn) ?? mine ?? open[0];
  if (turn) turn.checked = true;
  for (const button of all("[name=do]", board)) {
    const spent = button.matches(".deck *, [data-once]") && !turn;
    button.classList.toggle(
      "waiting",
      spent || (waiting("do", button.value) && !button.matches(".deck *")),
    );
  }
  aimAt(keypad.refresh(taps) ?? turn?.value, byOthers);
  // Offline, Undo takes back the last tap that is waiting.
  const undone = $(".undo span");
  if (undone) undone.dataset.unsent = (!link.online && taps.at(-1)?.label) || "";
  link.waiting = taps.filter(isLate).map((tap) => tap.label);
  showStatus();
}

function explain(tap, { status, error, notice }) {
  const box = document.createElement("div");
  if (notice) box.innerHTML = notice;
  else Object.assign(box, { className: "problem", textContent: error });
  if (status === 409 && box.querySelector("button")) box.className = "choice";
  // After a wait, say which tap this is about.
  if (isLate(tap)) box.querySelector("p")?.prepend(`(${tap.label}) `);
  if (!all(":scope > *", notices).some((other) => other.isEqualNode(box))) notices.append(box);
}

async function post(tap) {
  const abort = new AbortController();
  // A request that went into a dead network would otherwise outlast the network's return.
  const cancel = () => abort.abort();
  const timer = setTimeout(cancel, 8000);
  if (!link.online) board.addEventListener("connected", cancel, { signal: abort.signal });
  try {
    const body = new URLSearchParams({ ...tap.fields, csrf_token: $("#act").csrf_token.value });
    const options = { method: "POST", body, headers: { "X-Tap": 1 }, signal: abort.signal };
    const response = await fetch($("#act").action, options);
    return { status: response.status, ...(await response.json()) };
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

async function send() {
  if (sending) return;
  sending = true;
  clearTimeout(retry);
  for (let tap = outbox()[0]; tap; tap = outbox()[0]) {
    const answer = await post(tap);
    if (answer?.error) explain(tap, answer);
    if (!answer || [408, 429, 503].includes(answer.status)) {
      if (!answer) showStatus(false);
      retry = setTimeout(send, answer ? 2000 : 400);
      break;
    }
    remember(
      outboxKey,
      outbox().filter(({ key }) => key !== tap.key),
    );
    if (answer.error) {
      if (tap.cell && answer.status !== 409) keypad.putBack(tap.cell);
    } else {
      for (const passing of all("#notices > .problem")) passing.remove();
      if (tap.form) document.getElementById(tap.form)?.reset();
      if (answer.go) location.assign(answer.go);
      else show(answer.board, answer.version);
    }
    refresh();
  }
  sending = false;
  refresh();
}

addEventListener("submit", (event) => {
  const { target: form, submitter: button } = event;
  if (button?.name !== "do") return;
  event.preventDefault();
  if (button.matches(".waiting")) return;
  if (button.querySelector("[data-unsent]")?.dataset.unsent) {
    remember(outboxKey, outbox().slice(0, -1));
    return refresh();
  }
  const { csrf_token, ...fields } = { ...Object.fromEntries(new FormData(form)), do: button.value };
  const tap = {
    fields,
    at: Date.now(),
    offline: !link.online,
    key: Math.random(),
    label: button.textContent.trim(),
  };
  if (form.id === "pad") {
    tap.cell = keypad.take();
    tap.label = `${$("#pad label b").textContent} ${fields.points}`;
  } else if (button.matches(".deck *")) {
    tap.label = `${$(".turns :checked").parentNode.textContent} ${tap.label}`;
  } else {
    if (!button.matches("[data-once]")) delete fields.turn;
    if (form.id === "add") [tap.form, tap.label] = [form.id, fields.name];
  }
  if (notices.contains(button)) {
    keypad.dropRefused();
    button.closest("#notices > *").remove();
  } else {
    for (const box of all("#notices > :not(.choice)")) box.remove();
  }
  remember(outboxKey, [...outbox(), tap]);
  refresh();
  setTimeout(() => refresh(), 750);
  send();
});

addEventListener("click", (event) => {
  const { target, timeStamp, clientX: x, clientY: y } = event;
  if (target.closest("[name=do]") && event.detail) {
    // iOS doesn't count clicks, so a double tap is known by its time and place.
    const quick = lastTap?.touch && timeStamp - lastTap.timeStamp < DOUBLE_TAP_MS;
    if (event.detail > 1 && !lastTap?.touch) event.preventDefault();
    else if (quick && Math.hypot(x - lastTap.x, y - lastTap.y) < 24) event.preventDefault();
    else
      lastTap = {
        timeStamp,
        x,
        y,
        touch: event.pointerType === "touch" || "ongesturestart" in window,
      };
  } else {
    lastTap = null;
  }
  if (target.closest("[data-dismiss], #notices > .problem") && !target.closest("button")) {
    event.preventDefault();
    target.closest("#notices > *").remove();
  } else if (!link.online && target.closest("a")) {
    // Another page could not load, and this one would be lost.
    event.preventDefault();
    $("#status").animate({ opacity: [0.2, 1] }, 400);
  }
});

addEventListener(
  "focusin",
  ({ target }) => (lastFocused = target.matches(":focus-visible") && target),
);
board.addEventListener("change", ({ target }) => {
  if (target.name === "turn") chosenTurn = target.value;
});
board.addEventListener("connected", send);
// A choice between two values stays until it is made, through a reload too.
const choicesKey = `choices ${board.dataset.table}`;
notices.insertAdjacentHTML("beforeend", recall(choicesKey) ?? "");
new MutationObserver(() => {
  remember(
    choicesKey,
    all(".choice")
      .map((box) => box.outerHTML)
      .join(""),
  );
}).observe(notices, { childList: true });
board.addEventListener("shown", () => {
  refresh(true);
  // Someone on a keyboard goes on with the next action, not from the top of the page.
  if (
    lastFocused &&
    (!lastFocused.offsetParent || lastFocused.disabled) &&
    !lastFocused.closest("header")
  ) {
    all(".dock :is(#points, button:enabled)")
      .find((control) => control.offsetParent)
      ?.focus();
  }
});
send();
