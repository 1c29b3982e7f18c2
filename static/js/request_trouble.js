// Says why a request failed. Left alone, htmx swaps an error in for the form, or shows nothing.

export const PATIENCE_MS = 15_000;

const trouble = (page = document) => page.querySelector("request-trouble");
const words = () => trouble().dataset;

export const readPage = (html) => new DOMParser().parseFromString(html, "text/html");

export const isOurPage = (page) => !!trouble(page);

// Our own error pages give their reason. A proxy's has only its status.
export function whyRefused(page, status) {
  if (status < 400) return words().unexpected;
  const reason = page.querySelector("main > .problem")?.textContent;
  return reason ?? words().status.replace("{status}", status);
}

export const whyUnanswered = (signal) =>
  signal.reason === "timeout" ? words().slow : words().unreachable;

// With no cause, it takes the last one away.
export function sayTrouble(cause = "") {
  const [line, dismiss] = trouble().firstElementChild.children;
  line.parentNode.hidden = !cause;
  line.textContent = cause;
  dismiss.onclick = () => sayTrouble();
}

function judge(event) {
  const { response, select, text, page = readPage(text) } = event.detail.ctx;
  // A whole page of ours explains itself. A part that the answer lacks would erase the target.
  const failed = select ? response.status >= 400 || !page.querySelector(select) : !isOurPage(page);
  if (failed) event.preventDefault();
  sayTrouble(failed ? whyRefused(page, response.status) : "");
}

export function explainTrouble() {
  document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
    ctx.request.timeout ??= PATIENCE_MS;
  });
  document.addEventListener("htmx:after:request", judge);
  document.addEventListener("htmx:error", ({ detail: { ctx } }) => {
    if (ctx) sayTrouble(whyUnanswered(ctx.request.signal));
  });
  addEventListener("online", () => sayTrouble());
}
