"""Five players at tables of 5, 150 and 2,000 names: `python -m bench.many_names`."""

import tempfile
import time
from itertools import count
from pathlib import Path

from bench.running import database_url, median_ms
from bench.wire import NAMES, script, written
from companion.app import close, create_app
from companion.settings import Settings
from tests.support.crowds import crowded_table
from tests.support.phone import Phone

SIZES = (5, 150, 2000)
PAGES = ("", "/who", "/players", "/names", "/start/scorepad", "/seating", "/host", "/print")
_ids = count()


def tap(phone, table, action):
    """As the page's script sends it, so the answer holds the new board."""
    began = time.perf_counter()
    answer = phone.post(table.page, {"X-Tap": "1"}, do=written(action), tap=f"bench {next(_ids)}")
    seconds = time.perf_counter() - began
    assert answer.status_code == 200, answer.text
    return seconds


def compare(label, phone, tables, actions):
    times = {size: [] for size in tables}
    for number, action in enumerate(actions):
        for size in SIZES if number % 2 else SIZES[::-1]:
            times[size].append(tap(phone, tables[size], action))
    few, *more = (median_ms(times[size]) for size in SIZES)
    print(f"{label}: {few:.2f} ms, then ratios", " and ".join(f"{ms / few:.2f}" for ms in more))


def main():
    with tempfile.TemporaryDirectory() as data, database_url() as url:
        app = create_app(Settings(host="127.0.0.1", data=Path(data), database_url=url))
        phone = Phone(app)
        tables = {size: crowded_table(phone, NAMES, away=size - 5) for size in SIZES}
        print("with {}, {} and {} names".format(*SIZES))
        for path in PAGES:
            sizes = (len(phone.get(table.page + path).data) / 1000 for table in tables.values())
            print(f"page {path or '/'}, in KB:", ", ".join(f"{size:.1f}" for size in sizes))
        coming_and_going = [{"type": kind, "player": 5} for kind in ("leave", "return")] * 50
        compare("sitting out and coming back", phone, tables, coming_and_going)
        compare("a tap in a game", phone, tables, script(2, 600))
        close(app)


if __name__ == "__main__":
    main()
