// <passing-news>: tells what a new board has brought, in passing notes, aloud, and with a tune.
import { Behaviour, words } from "./behaviour.js";
import { $, all, recall } from "./page.js";

const NOTE_MS = 6000;
const MOST_NOTES = 2;

const asSentence = (text) => text.trim().replace(/[^.!?…]$/u, "$&.");

export class PassingNews extends Behaviour {
  #before;

  start() {
    this.#before = this.#read();
    // Fetched now, as sound can only be unlocked during a tap.
    if (recall("sound")) import("./extras.js");
    this.on("note", ({ detail }) => this.#show(detail));
    this.on("click", ({ target }) => target.closest("p")?.remove(), this);
    // Once other elements have named the tap.
    this.on("tapped", ({ detail: { tap } }) =>
      queueMicrotask(() => this.#withdraw(words("notSaved", tap.label))),
    );
    this.on("tapped link", () => this.#drop("tap"));
    this.on("shown", ({ detail }) => this.#compare(detail.byOthers));
  }

  #read() {
    return {
      said: all("[data-say]").map((part) => asSentence(part.textContent)),
      news: all("[data-news]"),
      game: $("[form=act][name=seen]")?.value.replace(/^\d+/, ""),
      isAsking: !!$("#who"),
      latest: +$("#undo")?.dataset.of,
      moment: $("[data-moment]"),
    };
  }

  #compare(byOthers) {
    const [before, now] = [this.#before, this.#read()];
    this.#before = now;
    const news = now.news.filter((item) => !before.news.includes(item));
    // After other news or an undo, or in another game, earlier news may no longer be true.
    if (news.length || now.game !== before.game || now.latest < before.latest) this.#drop("table");
    const said = now.said.filter((sentence) => !before.said.includes(sentence));
    if (said.length) $("#said").textContent = said.reverse().join(" ");
    for (const { dataset, textContent: text } of news) {
      if (byOthers || dataset.news === "everyone") this.#show({ text, about: "table" });
    }
    $("#hosting-link")?.toggleAttribute("hidden", !$("#hosting"));
    const moment = now.moment !== before.moment && now.moment?.dataset.moment;
    const isNewScene = now.game !== before.game || now.isAsking !== before.isAsking;
    // A fall is seen on the scores, wherever they are scrolled to.
    if (isNewScene || (moment && moment !== "fall")) {
      for (const frame of all("#stage, #sheet")) frame.scrollTop = 0;
    }
    if (moment) this.#celebrate(moment);
  }

  #celebrate(moment) {
    if (recall("sound") || recall("vibration")) {
      import("./extras.js").then((extras) => extras.celebrate(moment));
    }
  }

  #drop(about) {
    for (const line of all(`[data-about=${about}]`, this)) line.remove();
  }

  #withdraw(text) {
    for (const line of all("p", this)) if (line.textContent === text) line.remove();
  }

  #show({ text, about }) {
    this.#drop("tap");
    this.#withdraw(text);
    const line = Object.assign(document.createElement("p"), { textContent: text });
    line.dataset.about = about;
    this.append(line);
    if (this.children.length > MOST_NOTES) this.firstChild.remove();
    setTimeout(() => line.remove(), NOTE_MS);
  }
}
