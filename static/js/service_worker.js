// Opens the last table and its game's help when the server can't be reached.
//
// Pages always come from the server if it answers. Files are kept under their release's stamp, with
// pages of that release only, and those pages go as soon as any answer names another release.
// Streams, taps and the API pass by untouched. assets.py puts `self.release` in front of this.
const { stamp, files } = self.release;

const FILES = `files ${stamp}`;
const PAGES = `pages ${stamp}`;
// Which table is kept. This holds no code, so it outlasts a release.
const NOTES = "notes";
const LAST_TABLE = "/last-table";

// One bar of signal is often worse than none: the request hangs.
const PATIENCE_MS = 4000;
const COPYING_MS = 15_000;
const SHUT_OUT = [403, 404];
const SERVER_DOWN = [502, 503, 504];

const kept = (cacheName, address) => caches.match(address, { cacheName, ignoreVary: true });
const lastTable = async () => (await kept(NOTES, LAST_TABLE))?.json();
const releaseOf = (response) => response.headers.get("X-Release");

async function keepFiles() {
  const cache = await caches.open(FILES);
  const keep = async (address) => {
    const response = await fetch(address);
    // Under a stamp that is not its own, a server sends its own file, but not as immutable.
    if (!response.headers.get("Cache-Control")?.includes("immutable")) throw new Error(address);
    await cache.put(address, response);
  };
  await Promise.all(files.map(keep));
}

async function dropOtherReleases() {
  const others = (await caches.keys()).filter((name) => ![FILES, PAGES, NOTES].includes(name));
  await Promise.all(others.map((name) => caches.delete(name)));
}

const forgetTable = () => Promise.all([caches.delete(PAGES), caches.delete(NOTES)]);

async function giveWayIfOutdated(response) {
  if (!releaseOf(response) || releaseOf(response) === stamp) return;
  await caches.delete(PAGES);
  self.registration.update().catch(() => {});
}

// Only the app can say so. A proxy's 404 names no release.
const shutsOut = (response) => releaseOf(response) && SHUT_OUT.includes(response.status);

async function fetchCopy(address) {
  const stopper = new AbortController();
  setTimeout(() => stopper.abort(), COPYING_MS);
  const headers = { "X-Offline-Copy": 1 };
  const response = await fetch(address, { headers, signal: stopper.signal });
  await giveWayIfOutdated(response);
  return response;
}

const isFitToKeep = (response) => response.ok && releaseOf(response) === stamp;

async function keepPage(cache, { address, edition }) {
  if ((await cache.match(address))?.headers.get("X-Edition") === edition) return;
  const response = await fetchCopy(address);
  if (!isFitToKeep(response)) throw new Error("No copy came.");
  const headers = new Headers(response.headers);
  for (const name of ["Content-Encoding", "Content-Length", "Vary"]) headers.delete(name);
  headers.set("X-Edition", edition);
  if (response.redirected) headers.set("X-Leads-To", response.url);
  await cache.put(address, new Response(await response.blob(), { headers }));
}

// `asked` is the address of a table's list of pages. Without it, the last table is looked at again.
async function keepTable(asked) {
  const last = (await lastTable())?.list;
  const list = asked ?? last;
  if (!list) return;
  const response = await fetchCopy(list);
  if (shutsOut(response) && list === last) await forgetTable();
  if (!isFitToKeep(response)) return;
  const { table, notice, pages } = await response.json();
  const cache = await caches.open(PAGES);
  // The table comes first, and counts even if the signal is lost before its help has come.
  await keepPage(cache, pages[0]);
  const note = new Response(JSON.stringify({ list, table, notice }));
  await (await caches.open(NOTES)).put(LAST_TABLE, note);
  const wanted = pages.map(({ address }) => new URL(address, location).href);
  for (const { url } of await cache.keys()) {
    if (!wanted.includes(url)) await cache.delete(url);
  }
  await Promise.all(pages.slice(1).map((page) => keepPage(cache, page)));
}

// One at a time, so that an older copy never lands on a newer one. Requests that pile up are one.
let copying = Promise.resolve();
let next = null;

function keepInTurn(list) {
  if (!next) {
    copying = copying.then(() => {
      const due = next;
      next = null;
      // What is kept stays as it is, and the next change tries again.
      return keepTable(due.list).catch(() => {});
    });
  }
  next = { list: list ?? next?.list };
  return copying;
}

async function learnFrom(response, url) {
  await giveWayIfOutdated(response);
  if (shutsOut(response) && url.pathname === (await lastTable())?.table) await forgetTable();
}

async function copyOf(request, url) {
  const copy = await kept(PAGES, url.href);
  const target = copy?.headers.get("X-Leads-To");
  if (copy) return target ? Response.redirect(target) : copy;
  // The home screen's icon opens the home page.
  const table = url.pathname === "/" && request.mode === "navigate" && (await lastTable())?.table;
  return table && (await kept(PAGES, table)) ? Response.redirect(table) : undefined;
}

// When htmx gets no page, the one that is open says so itself.
async function noticeFor(request) {
  const notice = request.mode === "navigate" && (await lastTable())?.notice;
  return notice ? kept(PAGES, notice) : undefined;
}

async function fromServer(request, url) {
  const response = await fetch(request);
  // Storage that fails must not cost a page.
  await learnFrom(response, url).catch(() => {});
  return response;
}

async function page(request, url, coming) {
  const copy = () => copyOf(request, url).catch(() => {});
  const tooLate = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const answer = await Promise.race([coming, tooLate]);
  if (answer && !SERVER_DOWN.includes(answer.status)) return answer;
  const best = (await copy()) ?? (await coming);
  const isProxys = best && SERVER_DOWN.includes(best.status) && !releaseOf(best);
  if (best && !isProxys) return best;
  return (await noticeFor(request)) ?? best ?? Response.error();
}

async function file(request) {
  return (await kept(FILES, request.url).catch(() => {})) ?? fetch(request);
}

const isPage = (request, { pathname }) =>
  (request.mode === "navigate" || request.headers.has("HX-Request")) &&
  !/^\/api\/|\/events$|\.\w+$/.test(pathname);

self.addEventListener("install", (event) => {
  event.waitUntil(
    keepFiles()
      .then(() => keepInTurn())
      .then(() => self.skipWaiting()),
  );
});

self.addEventListener("activate", (event) => {
  event.waitUntil(dropOtherReleases().then(() => self.clients.claim()));
});

self.addEventListener("message", (event) => event.waitUntil(keepInTurn(event.data.list)));

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const url = new URL(request.url);
  if (url.origin !== location.origin) return;
  // A live page asks this way why its stream has ended.
  if (request.method === "HEAD") return event.respondWith(fromServer(request, url));
  if (request.method !== "GET") return;
  if (files.includes(url.pathname)) return event.respondWith(file(request));
  if (!isPage(request, url)) return;
  const coming = fromServer(request, url).catch(() => {});
  // An answer that is too late to be shown may still tell of an upgrade.
  event.waitUntil(coming);
  event.respondWith(page(request, url, coming));
});
