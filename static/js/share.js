// <share-link> and <share-picture>: buttons that open the phone's own share sheet.
import { Behaviour } from "./behaviour.js";
import { fetchFile } from "./fetch_file.js";
import { sayTrouble } from "./request_trouble.js";

// The sheet was closed, or a second tap came while it was open.
const HARMLESS = ["AbortError", "InvalidStateError"];

const asPicture = (parts) => ({
  files: [new File(parts, "paper-crown.png", { type: "image/png" })],
});

class ShareButton extends Behaviour {
  offer(example, share) {
    this.hidden = !navigator.canShare?.(example);
    this.on("click", share, this.firstElementChild);
  }

  failed({ name }) {
    if (!HARMLESS.includes(name)) sayTrouble(this.dataset.failed);
  }
}

class ShareLink extends ShareButton {
  start() {
    const link = { title: "Paper Crown", url: this.dataset.address };
    this.offer(link, () => navigator.share(link).catch((error) => this.failed(error)));
  }
}

class SharePicture extends ShareButton {
  #picture;
  #isFetching = false;

  start() {
    this.offer(asPicture([]), () => this.#share());
  }

  async #share() {
    if (this.#isFetching) return;
    const wasReady = !!this.#picture;
    this.#picture ??= await this.#fetch();
    if (!this.#picture || !this.isConnected) return;
    const button = this.firstElementChild;
    await navigator.share(this.#picture).catch((error) => {
      // A browser shares only just after a tap, and drawing the picture may have taken longer.
      if (error.name === "NotAllowedError" && !wasReady) button.textContent = button.dataset.ready;
      else this.failed(error);
    });
  }

  async #fetch() {
    this.#isFetching = true;
    const content = await fetchFile(document.getElementById(this.dataset.link).href);
    this.#isFetching = false;
    return content && asPicture([content]);
  }
}

customElements.define("share-link", ShareLink);
customElements.define("share-picture", SharePicture);
