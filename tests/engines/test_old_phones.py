"""iOS 15.4 is the oldest that we support. On anything older the plain forms still work."""

import subprocess

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browser import BrowserPhone, launch, need_chromium
from tests.support.machine import ROOT, need_from_npm, program
from tools.browser_files import LINTERS

MIX = "color-mix(in srgb, red, blue)"
MIX_OF_VARIABLE = "color-mix(in srgb, var(--role), blue)"
# Each sample has a part of the complaint about it.
TOO_NEW = {
    "timeout.js": ("fetch('/', { signal: AbortSignal.timeout(5) });", "AbortSignal.timeout"),
    "lookbehind.js": ("/(?<=a)b/.test('ab');", "lookbehind"),
    "sorted.js": ("export const sorted = (list) => list.toSorted();", "toSorted"),
    "static_block.js": ("class Deck { static {} }", "static block"),
    "submit.js": ("export const send = (form) => form.requestSubmit();", "requestSubmit"),
    "mix.css": (f"a {{ color: {MIX} }}", "color-mix"),
    "mix_in_variable.css": (f"a {{ --tint: red; --tint: {MIX} }}", "color-mix"),
    "mix_of_variable.css": (f"a {{ color: red; color: {MIX_OF_VARIABLE} }}", "color-mix"),
    "late_fallback.css": (f"a {{ color: {MIX}; color: red }}", "color-mix"),
    "other_guard.css": (f"@supports (display: grid) {{ a {{ color: {MIX} }} }}", "color-mix"),
    "negated_guard.css": (f"@supports not (color: {MIX}) {{ a {{ color: {MIX} }} }}", "color-mix"),
    "light_dark.css": ("a { color: light-dark(red, blue) }", "light-dark"),
    "alternative.css": ("a::after { content: '›' / '' }", "alternative text"),
    "dotted.css": ("a { text-decoration: underline dotted }", "text-decoration"),
    "blend.css": ("a { background: conic-gradient(in srgb, red, blue) }", "conic-gradient(in"),
    "relative.css": ("a { color: rgb(from red r g b) }", "rgb(from"),
    "nesting.css": ("a { & b { color: red } }", "nesting"),
    "range.css": ("@media (width > 30em) { a { color: red } }", "range"),
    "container.css": ("@container (min-width: 30em) { a { color: red } }", "@container"),
    "selector.css": ("a:user-invalid { color: red }", "user-invalid"),
    "unit.css": ("a { height: 2lh }", "lh"),
}
OLD_ENOUGH = {
    "last.js": "export const last = (list) => list.map(Number).findLast(Boolean) ?? list.at(-1);",
    "fallback.css": f"a:has(b) {{ height: 100dvh; color: red; color: {MIX} }}",
    "guard.css": f"@supports (color: {MIX}) {{ a {{ color: {MIX_OF_VARIABLE} }} }}",
}


def check(folder, samples):
    """.ci/run runs this check on static/."""
    need_from_npm(LINTERS / "installed.json")
    for name, source in samples.items():
        (folder / name).write_text(source, encoding="utf-8")
    command = [program("node"), ROOT / "tools/oldest_phone/check.mjs", "."]
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")


def test_the_check_names_what_ios_15_4_lacks(tmp_path):
    result = check(tmp_path, {name: source for name, (source, _) in TOO_NEW.items()})
    assert (result.returncode, result.stderr) == (1, "")
    complaints = [line.split(":1: ") for line in result.stdout.splitlines()]
    noticed = {name for name, complaint in complaints if TOO_NEW[name][1] in complaint}
    assert noticed == set(TOO_NEW)


def test_the_check_accepts_fallbacks_and_guards(tmp_path):
    result = check(tmp_path, OLD_ENOUGH)
    assert (result.returncode, result.stdout, result.stderr) == (0, "", "")


@pytest.fixture
def ios_15_3(server):
    need_chromium()
    with sync_playwright() as playwright:
        phone = BrowserPhone(launch(playwright), server.port, size=(390, 664), has_touch=True)
        phone.context.add_init_script("delete Array.prototype.findLast")
        yield phone


def test_an_older_phone_enters_a_score_with_its_own_keyboard(server, ios_15_3):
    table = server.table("Ada Ben Cleo").start("scorepad")
    phone = ios_15_3.open(table.page).be("Ben")
    phone.tap(phone.cell(table.id("Ben"), 1))
    # The scripts have run, and have stood back.
    expect(phone["#refresh"]).to_be_visible()
    phone.tap(phone["#points"])
    assert phone["#points"].get_attribute("inputmode") != "none"
    phone.page.keyboard.type("37")
    phone.tap("OK", "#pad")
    phone.sees("37", "#sheet")
    assert table.column("total")["Ben"] == 37
    assert phone.errors == []
