// Says why a request failed. Left alone, htmx swaps an error in for the form, or shows nothing.

export const PATIENCE_MS = 15_000;

const words = () => document.querySelector("request-trouble").dataset;

export const readPage = (html) => new DOMParser().parseFromString(html, "text/html");

export const isOurPage = (page) => !!page.querySelector("request-trouble");

// Our own error pages give their reason. A proxy's has only its status.
export function whyRefused(page, status) {
  if (status < 400) return words().unexpected;
  const reason = page.querySelector("main > .problem")?.textContent;
  return reason ?? words().status.replace("{status}", status);
}

export const whyUnanswered = (signal) =>
  signal.reason === "timeout" ? words().slow : words().unreachable;

export class RequestTrouble extends HTMLElement {
  #listening;

  connectedCallback() {
    this.#listening = new AbortController();
    const { signal } = this.#listening;
    const on = (type, listener) => document.addEventListener(type, listener, { signal });
    on("htmx:config:request", ({ detail }) => {
      detail.ctx.request.timeout ??= PATIENCE_MS;
    });
    on("htmx:after:request", (event) => this.#answered(event));
    on("htmx:error", ({ detail: { ctx } }) => {
      if (ctx) this.say(whyUnanswered(ctx.request.signal));
    });
    addEventListener("online", () => this.say(""), { signal });
    this.querySelector("button").addEventListener("click", () => this.say(""), { signal });
  }

  disconnectedCallback() {
    this.#listening.abort();
  }

  #answered(event) {
    const { response, select, text } = event.detail.ctx;
    const page = readPage(text);
    // A whole page of ours explains itself. A part that the answer lacks would erase the target.
    const failed = select
      ? response.status >= 400 || !page.querySelector(select)
      : !isOurPage(page);
    if (failed) event.preventDefault();
    this.say(failed ? whyRefused(page, response.status) : "");
  }

  say(cause) {
    this.firstElementChild.hidden = !cause;
    this.querySelector("p").textContent = cause;
  }
}
