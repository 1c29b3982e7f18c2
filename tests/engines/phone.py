"""A phone that selenium drives. It taps as a patient person does, once the screen is at rest."""

import io
import time

from PIL import Image

from tests.support.browser import NAME, UNHURRIED

PATIENCE_SECONDS = 30
AT_REST = """document.readyState === "complete" && window.htmx && Object.keys(localStorage).every(
    (key) => !key.startsWith("outbox") || localStorage[key] === "[]")"""
FIND_CONTROL = f"""
    const [selector, label] = arguments;
    if (!({AT_REST})) return null;
    const labelOf = (control) => control.getAttribute("aria-label") ?? control.textContent.trim();
    const control = [...document.querySelectorAll(selector)].find(
        (each) => each.getClientRects().length && (label === null || labelOf(each) === label));
    // Until its script has come, a control sends a plain form, and the page is replaced.
    if (control?.closest(":not(:defined)")) return null;
    control?.scrollIntoView({{ block: "center", inline: "center" }});
    if (!window.takeTime) {UNHURRIED}
    return control;
"""


def wait_for(find, complaint):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := find()):
        assert time.monotonic() < deadline, complaint()
        time.sleep(0.05)
    return found


class Phone:
    def __init__(self, driver, port):
        self.driver, self.url = driver, f"http://{NAME}:{port}"

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def until(self, script, *arguments):
        return wait_for(
            lambda: self.run(script, *arguments),
            lambda: f"Waited for {arguments or script}, faults {self.faults}, on:\n{self.text}",
        )

    @property
    def text(self):
        return self.run("return document.body.innerText")

    @property
    def faults(self):
        return self.run("return JSON.parse(localStorage.getItem('faults'))") or []

    def open(self, path):
        self.driver.get(self.url + path)
        return self

    def find(self, selector, label=None):
        return self.until(FIND_CONTROL, selector, label)

    def tap(self, label, within="body"):
        self.find(f"{within} :is(button, a, summary)", label).click()

    def sees(self, text, within="main"):
        self.until(
            f"const area = document.querySelector(arguments[1]); return {AT_REST}"
            "&& area?.innerText.replace(/\\s+/g, ' ').includes(arguments[0])",
            text,
            within,
        )

    def type(self, keys):
        for key in keys:
            self.tap("Minus" if key == "-" else key, "#pad")

    def score(self, name, keys):
        self.sees(name, "#pad:not([hidden]) label")
        self.type(keys)
        self.tap("OK", "#pad")

    def tap_cell(self, player, round_number):
        self.find(f"#sheet td a[href^='?round={round_number}&player={player}']").click()

    def picture(self):
        return Image.open(io.BytesIO(self.driver.get_screenshot_as_png())).convert("RGB")
