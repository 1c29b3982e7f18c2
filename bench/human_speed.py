"""1,000 taps by three people who all tap at once: `python -m bench.human_speed [SEED]`."""

import sys

from playwright.sync_api import sync_playwright

from bench.running import against, running
from tests.support.browser import launch
from tests.support.people import play_at_human_speed


def main(seed):
    with running() as server, sync_playwright() as playwright:
        tally = play_at_human_speed(launch(playwright), server, seed, taps=1000, taps_a_game=100)
    print(f"{tally.taps} taps logged {tally.logged.total()} actions: {dict(tally.logged)}")
    print(f"meant, and refused in words: {tally.refused}")
    for name, faults in (("unmeant", tally.unmeant), ("lost", tally.lost)):
        print(f"{name}: {against(len(faults), 0)}", *faults, sep="\n  ")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1)
