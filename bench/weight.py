"""Bytes on a first and a repeat visit, counted on the wire: `python -m bench.weight`."""

from playwright.sync_api import sync_playwright

from bench.running import against, running
from tests.support.browser import launch
from tests.support.visits import SCENES, visit_twice
from tools.browser_files import HTMX


def main():
    with running(options=[f"--htmx-file={HTMX}"]) as server, sync_playwright() as playwright:
        browser = launch(playwright)
        for scene in SCENES:
            first, later, repeat = visit_twice(browser, server, scene)
            print(f"{scene}: first visit, in KB: {against(first.size / 1000, 48)}")
            print(f"  fetched later, for going on offline: {later.size / 1000:.1f} KB")
            print(f"  repeat visit: {repeat.size / 1000:.1f} KB, {len(repeat.paths)} requests")


if __name__ == "__main__":
    main()
