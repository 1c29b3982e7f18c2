// Follows the server's events, and gets them back whenever they stop.

const REOPEN_MS = 400;
// The server beats every 3 s. A stream that is silent for longer has died without saying so.
const SILENCE_MS = 7000;
const PROBE_MS = 700;

export async function fetchWithin(milliseconds, address, options, stopper = new AbortController()) {
  const timer = setTimeout(() => stopper.abort(), milliseconds);
  try {
    const response = await fetch(address, { ...options, signal: stopper.signal });
    return { status: response.status, text: await response.text() };
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

export class Stream {
  #source;
  #timer;
  #prober;
  #patience = 1000;

  // `to` has address(), receive(html, version, { isFirst }), setOnline(online) and turnedAway().
  constructor(to) {
    this.to = to;
  }

  open() {
    this.close();
    // A browser has only six connections to a host, so a hidden page gives its own up.
    if (document.hidden) return;
    const source = new EventSource(this.to.address());
    this.#source = source;
    let isFirst = true;
    const heard = ({ type, data, lastEventId }) => {
      // An empty board asks for a new stream.
      if (type === "board" && !data) return this.open();
      if (type === "board") this.to.receive(data, +lastEventId, { isFirst });
      isFirst = false;
      this.#patience = 1000;
      this.#stopProbing();
      this.#reopenIn(SILENCE_MS);
      this.to.setOnline(true);
    };
    source.addEventListener("board", heard);
    source.addEventListener("beat", heard);
    source.addEventListener("gone", () => this.to.turnedAway({ gone: true }));
    source.onerror = () => {
      // Closed by the browser means that the server answered, perhaps with a no.
      if (source.readyState === source.CLOSED) this.to.turnedAway({ gone: false });
      source.close();
      this.lost();
      this.#reopenIn(REOPEN_MS);
    };
    // An attempt that hangs is dropped, a little later each time in case the network is just slow.
    this.#patience = Math.min(this.#patience + 1000, 5000);
    this.#reopenIn(this.#patience);
  }

  close() {
    this.#source?.close();
    clearTimeout(this.#timer);
  }

  stop() {
    this.close();
    this.#stopProbing();
  }

  // An attempt into a dead network may hang for seconds after it is back. A short probe finds out.
  lost() {
    this.to.setOnline(false);
    let wasReachable = true;
    this.#prober ??= setInterval(async () => {
      const reachable = !document.hidden && !!(await fetchWithin(PROBE_MS, "/healthz"));
      if (reachable && !wasReachable && this.#prober) this.open();
      wasReachable = reachable;
    }, PROBE_MS);
  }

  #stopProbing() {
    clearInterval(this.#prober);
    this.#prober = null;
  }

  #reopenIn(milliseconds) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.lost();
      this.open();
    }, milliseconds);
  }
}
