// Follows its link by itself once the host lets this phone in.
const KNOCK_MS = 2000;
const PATIENCE_MS = 5000;

customElements.define(
  "wait-at-door",
  class extends HTMLElement {
    connectedCallback() {
      this.querySelector("p").hidden = false;
      this.knockLater();
    }

    disconnectedCallback() {
      clearTimeout(this.timer);
    }

    knockLater() {
      if (this.isConnected) this.timer = setTimeout(() => this.knock(), KNOCK_MS);
    }

    async knock() {
      const { href } = this.querySelector("a");
      const status = document.hidden ? null : await statusOf(href);
      // Asking again after a 404 would count as guessing codes. Its page says what happened.
      if (status !== 200 && status !== 404) this.knockLater();
      else if (this.isConnected) location.replace(href);
    }
  },
);

async function statusOf(address) {
  const waiting = new AbortController();
  setTimeout(() => waiting.abort(), PATIENCE_MS);
  try {
    return (await fetch(address, { method: "HEAD", signal: waiting.signal })).status;
  } catch {
    return null;
  }
}
