// What a live page's custom elements have in common. They speak through events on the document:
//
//   changing  things are about to move or change their meaning; `expected` if this phone caused
//             it, and `only` those that match a selector
//   shown     a new board is on the screen; `byOthers` unless this phone caused it
//   link      the server was lost or found
//   tapped    a tap is about to be kept; listeners may complete it, or cancel it
//   taps      the waiting or the refused taps have changed
//   refused   the server has refused this tap
//   undone    this phone has undone something, or taken a tap back
//   missed    a tap on this control may have been meant for something else; cancel to let it pass
//   note      a sentence to show in passing
import { $ } from "./page.js";

export class Behaviour extends HTMLElement {
  #stopper;

  connectedCallback() {
    this.#stopper = new AbortController();
    this.start();
  }

  disconnectedCallback() {
    this.#stopper.abort();
  }

  // Listens for as long as the element is on the page.
  on(names, listener, target = document, options = {}) {
    for (const name of names.split(" ")) {
      target.addEventListener(name, listener, { ...options, signal: this.#stopper.signal });
    }
  }

  // A timer that does nothing once the element has left the page.
  after(milliseconds, work) {
    return setTimeout(() => this.isConnected && work(), milliseconds);
  }
}

// False if a listener cancelled it.
export const tell = (name, detail) =>
  document.dispatchEvent(new CustomEvent(name, { detail, cancelable: true }));

// A translated sentence from parts/words.html.
export const words = (name, value) => $("#words").dataset[name].replace("{}", () => value);

// An answer to a tap, which the next tap takes away.
export const note = (name, value) => tell("note", { text: words(name, value), about: "tap" });

export const announce = (name, value) => tell("note", { text: words(name, value), about: "phone" });
