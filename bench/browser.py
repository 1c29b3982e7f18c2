"""What a player feels, in real Chromium: `python -m bench.browser`."""

import random
import statistics
import time

from playwright.sync_api import sync_playwright

from bench.running import running
from tests.support.browser import BrowserPhone, launch
from tests.support.relay import Relay

TAPS, OUTAGES = 60, 5
SLOW_NETWORK = {"latency": 400, "downloadThroughput": 50_000, "uploadThroughput": 50_000}

NOTE_TAPS = "() => addEventListener('click', () => window.tappedAt = Date.now(), true)"
# A task that is queued from a frame's callback runs once that frame is painted.
NOTE_PAINTS = """() => document.addEventListener('shown', () =>
    requestAnimationFrame(() => setTimeout(() => window.paintedAt = Date.now())))"""
FRAMES_TO_FEEDBACK = """async (selector) => {
    const look = () => document.body.innerHTML + document.querySelector('#points').value;
    await new Promise(requestAnimationFrame);
    const before = look();
    document.querySelector(selector).click();
    let frames = 0;
    do { await new Promise(requestAnimationFrame); frames++; } while (look() === before);
    return frames;
}"""


def to_the_other_phone(one, other, names):
    one.page.evaluate(NOTE_TAPS)
    other.page.evaluate(NOTE_PAINTS)
    for turn in range(TAPS):
        one.score(names[turn % len(names)], 7)
        painted = other.page.wait_for_function("() => window.paintedAt").json_value()
        other.page.evaluate("() => { window.paintedAt = 0 }")
        yield painted - one.page.evaluate("() => window.tappedAt")


def frames_to_feedback(phone, table):
    network = phone.context.new_cdp_session(phone.page)
    network.send("Network.enable")
    network.send("Network.emulateNetworkConditions", {"offline": False, **SLOW_NETWORK})
    for name, selector in (("a keypad digit", "[data-key='7']"), ("OK", "#pad .main")):
        yield name, phone.page.evaluate(FRAMES_TO_FEEDBACK, selector)
    phone.settled()
    table.do("end")
    table.court()
    phone.sees("Cards dealt")
    yield "a step", phone.page.evaluate(FRAMES_TO_FEEDBACK, ".dock .main")


def seconds_to_recover(browser, server, table):
    relay = Relay(server.port)
    phone = BrowserPhone(browser, relay.port).open(table.page).keep_score()

    def lose_every_packet():
        relay.go_silent(new_connections_too=True)
        phone.sees("Offline", "#status")
        table.do("rename", player=1, name=str(time.time()))
        time.sleep(3 + random.random())
        relay.recover()

    def restart():
        server.kill()
        direct.sees("Offline", "#status")
        server.start()

    direct = BrowserPhone(browser, server.port).open(table.page).keep_score()
    for name, page, outage in (
        ("a silent network", phone.page, lose_every_packet),
        ("a restart", direct.page, restart),
    ):
        waits = []
        for _ in range(OUTAGES):
            outage()
            began = time.perf_counter()
            page.wait_for_function("() => !document.querySelector('#status').textContent")
            waits.append(time.perf_counter() - began)
        yield name, max(waits)
        page.close()
    relay.close()


def main():
    names = ["Ada", "Ben", "Cleo", "Dev", "Esme"]
    with running() as server, sync_playwright() as playwright:
        browser, table = launch(playwright), server.table(*names).start("scorepad")
        one, other = (
            BrowserPhone(browser, server.port).open(table.page).keep_score() for _ in range(2)
        )
        times = list(to_the_other_phone(one, other, names))
        median, p95 = statistics.median(times), statistics.quantiles(times, n=20)[-1]
        print(f"tap to the other phone's painted screen: median {median:.0f} ms, p95 {p95:.0f} ms")
        for name, frames in frames_to_feedback(one, table):
            print(f"feedback on {name}, at 400 ms and 400 kbit/s: in frame {frames} (target: 1)")
        for phone in (one, other):
            phone.close()
        for name, seconds in seconds_to_recover(browser, server, table):
            print(f"current again after {name}, worst of {OUTAGES}: {seconds:.2f} s")


if __name__ == "__main__":
    main()
