"""What a computer on the test's Wi-Fi can do. Each errand prints its result as JSON."""

import json
import sys

import httpx
from zeroconf import AddressResolverIPv4, Zeroconf


def look_up(name):
    with Zeroconf() as zeroconf:
        resolver = AddressResolverIPv4(f"{name}.")
        resolver.request(zeroconf, 2000)
        return resolver.parsed_addresses()


def read(*urls):
    """The last page's text, in one browser."""
    headers = {"User-Agent": "iPhone"}
    with httpx.Client(trust_env=False, follow_redirects=True, headers=headers) as browser:
        return [browser.get(url).text for url in urls][-1]


def new_table(url):
    answer = httpx.post(f"{url}/api/tables", json={"players": ["A", "B"]}, trust_env=False)
    return answer.json()["code"]


def sit_at_a_table(url):
    """For as long as the server runs."""
    page = f"{url}/t/{new_table(url)}"
    httpx.get(page, trust_env=False, timeout=None)
    with httpx.stream("GET", f"{page}/events", trust_env=False, timeout=None) as stream:
        return len(stream.read())


def watch_the_code(url):
    """What the QR code on the invitation says at first, and once that has changed."""
    # These take longer to import than the other errands take to run.
    from playwright.sync_api import sync_playwright

    from tests.support.browser import BrowserPhone, launch

    with sync_playwright() as playwright:
        screen = BrowserPhone(launch(playwright), port=0)
        screen.page.goto(f"{url}/t/{new_table(url)}/invite")
        with screen.page.expect_event("load", timeout=60_000):
            print(json.dumps(screen.reads_code()), flush=True)
        return screen.reads_code()


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]](*sys.argv[2:])))
