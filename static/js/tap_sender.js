// <tap-sender>: keeps each tap on the phone until the server judges it, and sends them in order.
import { Behaviour, note, tell } from "./behaviour.js";
import { isIntroduction, newKey, Outbox } from "./models/outbox.js";
import { $, all, recall, remember, visit } from "./page.js";
import { isEarly } from "./score_cells.js";
import { fetchWithin } from "./stream.js";

const ANSWER_MS = 8000;
const RETRY_MS = 400;
const OBSTACLE_RETRY_MS = 2000;
const LONGEST_LABEL = 40;
// Too large, and a fault of the server's: sending these again would hold up all later taps.
const HOPELESS = [413, 500];

const isRefusal = (answer) => answer?.notice || (answer?.error && HOPELESS.includes(answer.status));

// What is around a button may say what its name stands for, as in "{} went out".
function labelOf(button) {
  const pattern = button.closest("[data-label]")?.dataset.label ?? "{}";
  return pattern.replace("{}", () => button.textContent.trim());
}

export class TapSender extends Behaviour {
  // Why the server takes no taps just now, in its own words.
  obstacle = "";
  #sending = false;
  #retry;
  #stopper;

  start() {
    const key = `outbox ${$("#board").dataset.table}`;
    this.outbox = new Outbox({ read: () => recall(key), write: (taps) => remember(key, taps) });
    this.on("submit", (event) => this.#keep(event));
    this.on("taps shown", () => this.#markWaiting());
    // A new board may let a waiting tap go, once the other elements have read it.
    this.on("shown", () => {
      if (!this.outbox.taps.length || this.#sending || this.obstacle) return;
      queueMicrotask(() => this.send());
    });
    this.on("link", () => $("#board").online && this.#sendAfresh());
    // Another window has changed the outbox, and may be closed before it has sent it.
    this.on("storage", () => this.send(), window);
    // By then the other elements have started.
    queueMicrotask(() => this.send());
  }

  // Whether the tap that is on its way is what led to this board, so many versions further on.
  caused(board, steps) {
    const tap = this.outbox.sent;
    if (!tap || steps > 1 || steps < 0) return false;
    if (steps === 0) return isIntroduction(tap) || "claim" in tap.fields;
    const latest = board.querySelector("#undo")?.dataset;
    if (!latest) return true;
    return tap.undoes ? +latest.of < +$("#undo")?.dataset.of : latest.tap === tap.key;
  }

  #keep(event) {
    const { target: form, submitter: button } = event;
    if (button?.name !== "do") return;
    event.preventDefault();
    if (button.matches(".waiting")) return note("onItsWay");
    const { csrf_token, ...fields } = Object.fromEntries(new FormData(form));
    const key = newKey();
    const tap = {
      key,
      fields: { ...fields, do: button.value, tap: key },
      label: fields.name?.slice(0, LONGEST_LABEL) ?? labelOf(button),
      place: form.id === "act" ? button.value : form.id,
      at: Date.now(),
    };
    if (!tell("tapped", { tap, form, button })) return;
    $("#notices").overtake(tap, button);
    this.outbox.add(tap);
    this.send();
  }

  // Keys, and buttons that send what was typed, may be tapped again while they wait.
  #markWaiting() {
    const waiting = new Set(this.outbox.standing.map(({ fields }) => fields.do));
    for (const button of all("#board [name=do]:not([data-repeats], [data-repeats] *)")) {
      button.classList.toggle("waiting", waiting.has(button.value));
    }
  }

  // A request that went into a dead network would otherwise outlast the network's return.
  #sendAfresh() {
    this.#stopper?.abort();
    this.send();
  }

  // The server's answer with its status, or null if none came.
  async post(fields, stopper) {
    const form = $("#act");
    const body = new URLSearchParams({ ...fields, csrf_token: form.csrf_token.value });
    const options = { method: "POST", body, headers: { "X-Tap": 1 } };
    const response = await fetchWithin(ANSWER_MS, form.action, options, stopper);
    try {
      return { status: response.status, ...JSON.parse(response.text) };
    } catch {
      return null;
    }
  }

  // The request leaves first, and is on its way while the page is redrawn.
  send() {
    if (!this.#sending) this.#sendAll();
    tell("taps");
  }

  async #sendAll() {
    this.#sending = true;
    clearTimeout(this.#retry);
    try {
      while (this.isConnected) {
        const tap = this.outbox.next(isEarly);
        if (!tap) return;
        this.#stopper = new AbortController();
        const answer = await this.#sendOne(tap);
        // The next live page sends it again, and shows the answer.
        if (!this.isConnected) return;
        if (!(answer?.board || answer?.go || isRefusal(answer))) return this.#tryLater(answer);
        await this.#settle(tap, answer);
      }
    } finally {
      this.#sending = false;
    }
  }

  // On a first visit weight counts, so the first board comes once: packed, in the answer.
  async #sendOne(tap) {
    const board = $("#board");
    const isFirst = board.online && $("#who");
    if (isFirst) board.stream.close();
    const answer = await this.post(tap.fields, this.#stopper);
    if (isFirst && this.isConnected) board.follow(answer?.digest);
    return answer;
  }

  async #settle(tap, answer) {
    const board = $("#board");
    if (answer.board) await board.receive(answer.board, answer.version, answer);
    if (!this.isConnected) return;
    // What was refused needs neither its undo nor an explanation.
    const undo = isRefusal(answer) && this.outbox.undoOf(tap.key);
    // Undo, for one, now stands for something else, unless this tap is the table's last.
    tell("changing", { only: "#undo *, .dock *" });
    if (isRefusal(answer) && !undo) $("#notices").add(tap, answer);
    this.outbox.remove(tap, undo || tap);
    if (this.obstacle) board.stream.open();
    this.obstacle = "";
    tell("taps", { expected: true });
    if (answer.go) visit(answer.go);
  }

  #tryLater(answer) {
    this.obstacle = answer?.error ?? "";
    if (!this.obstacle) $("#board").stream.lost();
    const wait = this.obstacle ? OBSTACLE_RETRY_MS : RETRY_MS;
    // Asking again for a code that is gone would count as guessing it.
    if (answer?.status !== 404) this.#retry = this.after(wait, () => this.send());
    tell("taps");
  }
}
