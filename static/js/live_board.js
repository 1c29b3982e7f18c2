// <live-board>: the part of the page that the server keeps current.
import { Behaviour, tell } from "./behaviour.js";
import { morph, parse } from "./morph.js";
import { $ } from "./page.js";
import { fetchWithin, Stream } from "./stream.js";

const LONGEST_PRESS_MS = 1500;
// A lifted finger's click comes a moment later.
const CLICK_DELAY_MS = 100;

export class LiveBoard extends Behaviour {
  online = true;
  stream = new Stream(this);
  #fingerDown = null;
  #html;
  #versionAtOpening;
  #lift;
  #liftTimer;

  start() {
    this.version = +this.dataset.version || 0;
    this.on("pointerdown", () => this.#holdFor(LONGEST_PRESS_MS));
    this.on("pointerup pointercancel", () => this.#holdFor(CLICK_DELAY_MS));
    this.on("click", () => this.#holdFor(0), window, { capture: true });
    this.on("visibilitychange", () => this.stream.open());
    this.on("online", () => this.stream.open(), window);
    this.on("offline", () => this.stream.lost(), window);
    this.on("pageshow", ({ persisted }) => persisted && this.stream.open(), window);
    this.on("pagehide", () => this.stream.stop(), window);
    this.stream.open();
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    this.stream.stop();
  }

  address() {
    this.#versionAtOpening = this.version;
    return `${this.dataset.events}&have=${this.dataset.have}`;
  }

  // The stream leaves out its first board if that is the one with this digest.
  follow(digest = "") {
    this.dataset.have = digest;
    this.stream.open();
  }

  setOnline(online) {
    if (online === this.online) return;
    this.online = online;
    tell("link");
  }

  // Resolves once the board is on the screen. After a restore from a backup, a new stream's first
  // version may be lower than the one that is shown.
  async receive(html, version, { isFirst, digest = "" }) {
    if (this.#fingerDown) await this.#fingerDown;
    const mayBeRestored = isFirst && this.version === this.#versionAtOpening;
    if (!this.isConnected || (version < this.version && !mayBeRestored)) return;
    // A tap's board comes twice, in the stream and in the answer.
    if (html !== this.#html) this.#show(parse(html), version - this.version);
    this.#html = html;
    this.version = version;
    this.dataset.have = digest;
  }

  #show(board, steps) {
    const byOthers = !$("tap-sender")?.caused(board, steps);
    const hasEnded = !$("[data-game-over]") && board.querySelector("[data-game-over]");
    tell("changing", { expected: !byOthers && !hasEnded });
    morph(this, board);
    tell("shown", { byOthers });
  }

  // A reload brings new scripts, or the page that says why this phone is shut out. With taps
  // waiting, a shut-out page stays, so that they are in view.
  async turnedAway({ gone }) {
    if (gone) this.stream.stop();
    const answer = await fetchWithin(8000, location.pathname, { method: "HEAD" });
    if (!this.isConnected) return;
    const shutOut = [403, 404].includes(answer?.status);
    if (shutOut && $("tap-sender")?.outbox.taps.length) {
      this.stream.stop();
      $("tap-sender").send();
    } else if (shutOut || (gone && answer)) location.reload();
    else if (gone) this.stream.open();
  }

  // Nothing changes under a finger.
  #holdFor(milliseconds) {
    this.#fingerDown ??= new Promise((resolve) => (this.#lift = resolve));
    clearTimeout(this.#liftTimer);
    this.#liftTimer = setTimeout(() => {
      this.#fingerDown = null;
      this.#lift();
    }, milliseconds);
  }
}
