// htmx swaps one page's body for the next. This does the rest of what a browser would have done.
import { $, all, isEdited } from "./page.js";
import { isOurPage, readPage } from "./request_trouble.js";

const STYLES = "head link[rel=stylesheet]";
const FIELDS = "main :is(textarea, select, input:not([type], #points), #setup [type])";

// For Back: each page's scroll position and typed text, by its address.
const left = new Map();
let shown = location.href;

const headOf = (page) =>
  page.documentElement.lang + all("head script[type=module]", page).map(({ src }) => src);

const stylesOnlyIn = (page, other) =>
  all(STYLES, page).filter(({ href }) => !all(STYLES, other).some((each) => each.href === href));

const isChoice = (field) => /radio|checkbox/.test(field.type);
const stateOf = (field) => (isChoice(field) ? "checked" : "value");
const keyOf = (field) =>
  `${field.form?.id} ${field.id || field.name} ${isChoice(field) && field.value}`;
const isGoingBack = (ctx) => !!ctx.request.headers["HX-History-Restore-Request"];

const addStyle = ({ href }) =>
  new Promise((done, failed) => {
    const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
    link.onload = done;
    link.onerror = () => failed(link.remove());
    document.head.append(link);
  });

function typeAgain(typed) {
  for (const field of all(FIELDS).filter((each) => typed.has(keyOf(each)))) {
    field[stateOf(field)] = typed.get(keyOf(field));
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

async function fetchPage(ctx, address, options) {
  const response = await fetch(address, options);
  const isHtml = response.headers.get("Content-Type")?.startsWith("text/html");
  const page = readPage(isHtml ? await response.clone().text() : "");
  // The later steps, and <request-trouble>, need not read it again.
  ctx.page = page;
  // A file, or a page in another language or of another release, is for the browser to load.
  const isForBrowser = isHtml ? isOurPage(page) && headOf(page) !== headOf(document) : response.ok;
  if (isForBrowser && (options.method === "GET" || response.redirected)) {
    location.assign(response.url);
    throw new DOMException("", "AbortError");
  }
  await Promise.all(stylesOnlyIn(page, document).map(addStyle));
  options.signal.throwIfAborted();
  return response;
}

function prepare(ctx) {
  ctx.fetch = (address, options) => fetchPage(ctx, address, options);
  if (!isGoingBack(ctx)) return;
  // Without this, neither a later tap nor the time limit could stop it.
  const stopper = new AbortController();
  Object.assign(ctx.request, { signal: stopper.signal, abort: (why) => stopper.abort(why) });
}

// The address has gone back already, but the page could not follow.
function stay(ctx) {
  if (isGoingBack(ctx)) history.pushState({ htmx: true }, "", shown);
}

function leave(ctx) {
  const edited = all(FIELDS).filter((field) => isChoice(field) || isEdited(field));
  const typed = new Map(edited.map((field) => [keyOf(field), field[stateOf(field)]]));
  left.set(shown, { top: scrollY, typed });
  // A refused form has no address to come back to, and the same page needs no second entry.
  const { redirected, url } = ctx.response.raw;
  if (url === location.href || (ctx.request.method !== "GET" && !redirected)) ctx.push = "false";
}

function arrive(ctx) {
  const { redirected } = ctx.response.raw;
  const isSamePage = redirected && shown === location.href;
  shown = location.href;
  for (const link of stylesOnlyIn(document, ctx.page)) link.remove();
  const was = (isGoingBack(ctx) || isSamePage) && left.get(shown);
  if (was && isGoingBack(ctx)) typeAgain(was.typed);
  if ($("[autofocus]")) return;
  $("h1")?.setAttribute("tabindex", -1);
  $("h1")?.focus({ preventScroll: true });
  scrollTo(0, was ? was.top : 0);
  // A redirect's #fragment, which would have led there, is hidden from scripts.
  if (redirected && !was) $(".now")?.scrollIntoView();
}

export function assistNavigation() {
  const steps = {
    "config:request": prepare,
    error: stay,
    "before:swap": leave,
    "after:swap": arrive,
  };
  for (const [name, step] of Object.entries(steps)) {
    document.addEventListener(`htmx:${name}`, ({ detail: { ctx } }) => {
      if (ctx?.target === document.body) step(ctx);
    });
  }
}
