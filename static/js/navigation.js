// htmx swaps one page's body for the next. This does the rest of what a browser would have done.
import { $, all } from "./page.js";
import { isOurPage, readPage } from "./request_trouble.js";

const STYLES = "head link[rel=stylesheet]";
const FIELDS = ".page :is(textarea, input:not([type]))";

// For Back: each page's scroll position and typed text, by its address.
const left = new Map();
let shown = location.href;
let wantedStyles;

const addressesOf = (page, selector) => all(selector, page).map((each) => each.href ?? each.src);
const headOf = (page) =>
  `${page.documentElement.lang} ${addressesOf(page, "head script[type=module]")}`;

const addStyle = (href) =>
  new Promise((done) => {
    const link = { rel: "stylesheet", href, onload: done, onerror: done };
    document.head.append(Object.assign(document.createElement("link"), link));
  });

async function fetchPage(address, options) {
  const response = await fetch(address, options);
  const isHtml = response.headers.get("Content-Type")?.startsWith("text/html");
  const page = readPage(isHtml ? await response.clone().text() : "");
  // A file, or a page in another language or of another release, is for the browser to load.
  const isForBrowser = isHtml ? isOurPage(page) && headOf(page) !== headOf(document) : response.ok;
  if (isForBrowser && (options.method === "GET" || response.redirected)) {
    location.assign(response.url);
    throw new DOMException("", "AbortError");
  }
  wantedStyles = addressesOf(page, STYLES);
  const present = addressesOf(document, STYLES);
  await Promise.all(wantedStyles.filter((href) => !present.includes(href)).map(addStyle));
  options.signal.throwIfAborted();
  return response;
}

function onPage(type, listener) {
  document.addEventListener(type, ({ detail: { ctx } }) => {
    if (ctx.target === document.body) listener(ctx);
  });
}

onPage("htmx:config:request", (ctx) => {
  ctx.fetch = fetchPage;
});

onPage("htmx:before:swap", (ctx) => {
  left.set(shown, { top: scrollY, typed: all(FIELDS).map((field) => field.value) });
  // A refused form has no address to come back to, and the same page needs no second entry.
  const { redirected, url } = ctx.response.raw;
  if (url === location.href || (ctx.request.method !== "GET" && !redirected)) ctx.push = "false";
});

onPage("htmx:after:swap", (ctx) => {
  shown = location.href;
  for (const link of all(STYLES)) if (!wantedStyles.includes(link.href)) link.remove();
  const was = ctx.request.headers["HX-History-Restore-Request"] && left.get(shown);
  for (const [index, field] of all(FIELDS).entries())
    field.value = was?.typed[index] ?? field.value;
  if ($("[autofocus]")) return;
  $("h1")?.setAttribute("tabindex", -1);
  $("h1")?.focus({ preventScroll: true });
  scrollTo(0, was?.top ?? 0);
});
