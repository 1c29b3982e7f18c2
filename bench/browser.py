"""What a player feels, in real Chromium: `python -m bench.browser`."""

import random
import statistics
import time

from playwright.sync_api import sync_playwright

from bench.running import FloorServer, against, running
from tests.support.browser import BrowserPhone, launch
from tests.support.relay import Relay

WARM_UP, TAPS, VISITS, OUTAGES = 10, 100, 7, 5
# Long enough for the last tap's animations to end, as they would between people's taps.
PAUSE_SECONDS = 0.6
SLOW_NETWORK = {"latency": 400, "downloadThroughput": 50_000, "uploadThroughput": 50_000}

CLOCK = "performance.timeOrigin + Performance.prototype.now.call(performance)"
NOTE_TAPS = f"() => addEventListener('click', () => window.tappedAt = {CLOCK}, true)"
# A task that is queued from a frame's callback runs once that frame is painted.
NOTE_PAINTS = f"""() => document.addEventListener('shown', () =>
    requestAnimationFrame(() => setTimeout(() => window.paintedAt = {CLOCK})))"""
FIRST_PAINT = "() => performance.getEntriesByName('first-contentful-paint')[0]?.startTime"
FRAMES_TO_FEEDBACK = """async (selector) => {
    const look = () => document.body.innerHTML + document.querySelector('#points').value;
    await new Promise(requestAnimationFrame);
    const before = look();
    document.querySelector(selector).click();
    let frames = 0;
    do { await new Promise(requestAnimationFrame); frames++; } while (look() === before);
    return frames;
}"""


def milliseconds_to_the_other_phone(one, other):
    ok = one.spot("OK")
    time.sleep(PAUSE_SECONDS + random.random() / 60)
    one.page.mouse.click(*ok)
    # Asking the browser any sooner would slow it down.
    time.sleep(0.15)
    painted = other.page.wait_for_function("() => window.paintedAt").json_value()
    other.page.evaluate("() => { window.paintedAt = 0 }")
    return painted - one.page.evaluate("() => window.tappedAt")


def compare_with_the_floor(browser, floor, phones):
    pairs = {
        "floor": [BrowserPhone(browser, floor.port).open("/") for _ in range(2)],
        "a score": phones,
    }
    times = {name: [] for name in pairs}
    for one, other in pairs.values():
        one.page.evaluate(NOTE_TAPS)
        other.page.evaluate(NOTE_PAINTS)
    for _ in range(WARM_UP + TAPS):
        phones[0].type(7)
        for name, pair in pairs.items():
            times[name].append(milliseconds_to_the_other_phone(*pair))
    floor_ms = statistics.median(times["floor"][WARM_UP:])
    for name, each in times.items():
        median, p95 = (
            statistics.median(each[WARM_UP:]),
            statistics.quantiles(each[WARM_UP:], n=20)[-1],
        )
        ratio = "" if name == "floor" else f", times the floor: {against(median / floor_ms, 1.5)}"
        print(
            f"{name}, to the other phone's screen: median {median:.1f} ms, p95 {p95:.1f} ms{ratio}"
        )
    for phone in pairs["floor"]:
        phone.close()


def slow_down(phone):
    network = phone.context.new_cdp_session(phone.page)
    network.send("Network.enable")
    network.send("Network.emulateNetworkConditions", {"offline": False, **SLOW_NETWORK})


def seconds_to_first_paint(browser, port, path):
    times = []
    for _ in range(VISITS):
        phone = BrowserPhone(browser, port)
        slow_down(phone)
        times.append(phone.open(path).page.wait_for_function(FIRST_PAINT).json_value() / 1000)
        phone.close()
    return statistics.median(times)


def frames_to_feedback(phone, table):
    slow_down(phone)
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
    with running() as server, running(FloorServer) as floor, sync_playwright() as playwright:
        browser, table = launch(playwright), server.table(*names).start("scorepad")
        one, other = (
            BrowserPhone(browser, server.port).open(table.page).keep_score() for _ in range(2)
        )
        compare_with_the_floor(browser, floor, [one, other])
        for name, port, path in (
            ("the floor's page", floor.port, "/"),
            ("the home page", server.port, "/"),
            ("a table", server.port, table.page),
        ):
            seconds = against(seconds_to_first_paint(browser, port, path), 0.95)
            print(f"first paint of {name}, at 400 ms and 400 kbit/s, in s: {seconds}")
        for name, frames in frames_to_feedback(one, table):
            print(f"feedback on {name}, at 400 ms and 400 kbit/s: in frame {frames} (target: 1)")
        for phone in (one, other):
            phone.close()
        for name, seconds in seconds_to_recover(browser, server, table):
            print(f"current again after {name}, worst of {OUTAGES}: {seconds:.2f} s")


if __name__ == "__main__":
    main()
