// <inline-question>: a link with `data-ask` leads to a page that holds one question. It is asked
// here instead, so that a stray tap leads nowhere.
import { Behaviour, note, tell } from "./behaviour.js";
import { parse } from "./morph.js";
import { fetchWithin } from "./stream.js";

// After this long, a tap elsewhere is no longer an attempt to answer.
const FRESH_MS = 5000;

export class InlineQuestion extends Behaviour {
  #askedAt;

  get isFresh() {
    return this.hasChildNodes() && performance.now() - this.#askedAt < FRESH_MS;
  }

  start() {
    this.on("click", (event) => this.#click(event));
    this.on("tapped", (event) =>
      queueMicrotask(() => event.defaultPrevented || this.replaceChildren()),
    );
  }

  #click(event) {
    const link = event.target.closest("a[data-ask], #question [data-dismiss]");
    if (!link || event.defaultPrevented) return;
    event.preventDefault();
    if (this.contains(link)) this.replaceChildren();
    else this.#ask(link.href);
  }

  async #ask(address) {
    const answer = await fetchWithin(8000, address);
    if (!this.isConnected) return;
    const question = parse(answer?.text ?? "").querySelector("#question");
    if (!question) return note(answer ? "changed" : "needsServer");
    tell("changing", { expected: true });
    this.replaceChildren(question);
    this.#askedAt = performance.now();
  }
}
