"""Phones in a real browser, on a name that is not localhost and so not a secure context."""

import io
import os
import re
import shutil

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from companion.resources import HTMX_URL
from tests.support.machine import lacking
from tools.browser_files import HTMX

NAME = "crown.test"
expect.set_options(timeout=15_000)
# A mouse or a keyboard stands for a person who has had two seconds to take in the screen, so that
# tests needn't wait for that. Touches happen in real time.
UNHURRIED = """{
    const now = performance.now.bind(performance);
    let skipped = 0;
    performance.now = () => now() + skipped;
    for (const name of ['pointerdown', 'keydown']) {
        addEventListener(name, (event) => event.pointerType === 'touch' || (skipped += 2000), true);
    }
    window.takeTime = () => skipped += 2000;
}"""


def find_chromium():
    # The shell has no window to draw, and needs less than half the processor time.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
    names += ("msedge", "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome")
    names += (r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",)
    return os.environ.get("TEST_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


def need_chromium():
    if not find_chromium():
        lacking("Chromium is not installed, and TEST_CHROMIUM does not name it")


def launch(playwright, *more):
    # Every other name fails, so nothing leaves the machine.
    rules = f"--host-resolver-rules=MAP {NAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    quiet = ["--disable-background-networking", "--disable-component-update", "--no-proxy-server"]
    return playwright.chromium.launch(executable_path=find_chromium(), args=[rules, *quiet, *more])


class BrowserPhone:
    """`cdn` says what htmx's CDN does: "works", "fails" or "hangs"."""

    def __init__(self, browser, port, cdn="fails", size=(390, 760), scheme="http", **options):
        viewport = {"width": size[0], "height": size[1]}
        self.url = f"{scheme}://{NAME}:{port}"
        self.context = browser.new_context(viewport=viewport, base_url=self.url, **options)
        self.context.set_default_timeout(15_000)
        self.context.add_init_script(UNHURRIED)
        self.taps, self.errors, self._hanging = 0, [], []
        self._has_htmx = cdn == "works"
        if cdn == "works":
            headers = {"Access-Control-Allow-Origin": "*"}
            self.context.route(HTMX_URL, lambda route: route.fulfill(path=HTMX, headers=headers))
        elif cdn == "hangs":
            self.context.route(HTMX_URL, lambda route: self._hanging.append(route))
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.errors.append(error.stack or str(error)))
        self.page.on("console", self._note_blocked_content)

    def _note_blocked_content(self, message):
        if "Content Security Policy" in message.text or "integrity" in message.text:
            self.errors.append(message.text)

    def close(self):
        for route in self._hanging:
            route.abort()
        self.context.close()

    def set_text_size(self, pixels):
        sizes = {"fontSizes": {"standard": pixels}}
        self.context.new_cdp_session(self.page).send("Page.setFontSizes", sizes)

    def open(self, path):
        self.page.goto(path)
        return self

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def control(self, label, within="body"):
        area = self[within]
        button = area.get_by_role("button", name=label, exact=True)
        return button.or_(area.get_by_role("link", name=label, exact=True))

    def look(self):
        """Two seconds pass before the next touch."""
        self.page.evaluate("takeTime()")

    def tap(self, what, within="body"):
        self.taps += 1
        if self._has_htmx:
            # Playwright waits for a page that is loading, but not for one that htmx is fetching.
            expect(self["body.htmx-request"]).to_have_count(0)
        (self.control(what, within) if isinstance(what, str) else what).click()

    def spot(self, what, within="body"):
        """Where a control is now, to be touched later whatever is there by then."""
        control = self.control(what, within) if isinstance(what, str) else what
        control.scroll_into_view_if_needed()
        box = control.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def touch(self, *spots, pause=0.3):
        for spot in spots:
            self.page.touchscreen.tap(*spot)
            self.page.wait_for_timeout(pause * 1000)

    def sees(self, text, within="main"):
        expect(self[within]).to_contain_text(text, use_inner_text=True)

    def settled(self):
        """Wait until all taps are answered."""
        self.page.wait_for_function(
            "() => Object.keys(localStorage).every("
            "key => !key.startsWith('outbox') || localStorage[key] === '[]')"
        )

    def download(self, label, server):
        """Chromium shows a PDF in its own viewer, so the file is read from the same address."""
        with self.page.expect_response(lambda answer: ".pdf" in answer.url) as opened:
            self.tap(label)
        assert opened.value.headers["content-type"] == "application/pdf"
        return server.http.get(opened.value.url.removeprefix(self.url)).content

    def start_table(self, names):
        self.open("/")["#names"].fill(names)
        self.tap("Start a table")
        self.sees("Pick a game.")
        return self.page.url.rpartition("/")[2]

    def scan(self, other):
        """Open whatever the QR code on the other phone's screen says."""
        return self.open(other.reads_code())

    def reads_code(self):
        code = self["img[alt='QR code']"]
        expect(code).to_have_js_property("complete", True)
        picture = Image.open(io.BytesIO(code.screenshot()))
        (found,) = zxingcpp.read_barcodes(picture)
        return found.text

    def be(self, name):
        if self["#claim"].count():
            self.tap(self["#claim"])
        self.tap(name, "#who")
        self.sees(name, "#you")
        return self

    def keep_score(self):
        self.tap("I’m just keeping score")
        self["#prompt"].wait_for()
        return self

    def draw(self, name, card):
        expect(self[".pick:has(:checked) .unseen"]).to_have_text(name)
        self.tap("Joker" if card == "JOKER" else card, ".deck")

    def type(self, digits):
        for digit in str(digits):
            self.tap("Minus" if digit == "-" else digit, "#pad")

    def score(self, name, points):
        expect(self["#pad:not([hidden]) label b"]).to_have_text(name)
        self.type(points)
        self.tap("OK", "#pad")

    def correct(self, player, round_number, points):
        self.tap(self.cell(player, round_number))
        self.tap("Clear", "#pad")
        self.type(points)
        self.tap("OK", "#pad")

    def finisher(self, name):
        return self["#finishers > *"].filter(has_text=re.compile(f"^{name}$"))

    def cell(self, player, round_number):
        return self[f"#row-{player} td a[href^='?round={round_number}&']"]
