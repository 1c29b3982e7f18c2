"""Bytes on a first and a repeat visit, counted on the wire: `python -m bench.weight`."""

import tempfile

from playwright.sync_api import sync_playwright

from bench.running import against
from tests.support.browser import launch
from tests.support.server import Server
from tests.support.visits import SCENES, visit_twice
from tools.browser_files import HTMX


def main():
    with tempfile.TemporaryDirectory() as data, sync_playwright() as playwright:
        server, browser = Server(data, f"--htmx-file={HTMX}").start(), launch(playwright)
        try:
            for scene in SCENES:
                first, later, repeat = visit_twice(browser, server, scene)
                print(f"{scene}: first visit, in KB: {against(first.size / 1000, 48)}")
                print(f"  fetched later, for going on offline: {later.size / 1000:.1f} KB")
                print(f"  repeat visit: {repeat.size / 1000:.1f} KB, {len(repeat.paths)} requests")
        finally:
            server.kill()


if __name__ == "__main__":
    main()
