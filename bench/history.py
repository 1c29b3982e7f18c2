"""A table with 1,000 games behind it, against a new one: `python -m bench.history`."""

import random
import statistics
import time

from bench.running import against, median_ms, running
from bench.wire import NAMES, script
from companion.transfer.archive import write_archive
from tests.support.chance import onward
from tests.support.tables import ApiTable, Evening

JSON = {"Content-Type": "application/json"}


def years_of_games(counts):
    """An export after each of these numbers of finished games."""
    rng, evening = random.Random(1), Evening(NAMES)
    for count in counts:
        while evening.table.game_number < count or evening.table.running:
            evening.attempt(onward(evening.state, rng))
        yield write_archive(evening.log)


def timed(call, *arguments, **options):
    began = time.perf_counter()
    call(*arguments, **options).raise_for_status()
    return time.perf_counter() - began


def imported(server, export):
    created = server.http.post("/api/imports", content=export, headers=JSON).raise_for_status()
    return ApiTable(server, code=created.json()["code"])


def compare_everyday(server, old, new):
    actions, pages = {old: [], new: []}, {old: [], new: []}
    for number, action in enumerate(script(2, 400)):
        for table in (old, new) if number % 2 else (new, old):
            sent = {"id": f"bench {number}", **action}
            actions[table].append(timed(server.http.post, f"{table.api}/actions", json=sent))
            pages[table].append(timed(server.http.get, table.page))
    for name, times in (("a new action", actions), ("the table page", pages)):
        at_old, at_new = median_ms(times[old]), median_ms(times[new])
        print(
            f"{name}: {at_old:.2f} against {at_new:.2f} ms, ratio {against(at_old / at_new, 1.2)}"
        )


def compare_growth(server, small, large):
    tables = {export: imported(server, export) for export in (small, large)}
    print("at 100 games and at 1,000:")
    tasks = {
        "import": lambda e: timed(server.http.post, "/api/imports", content=e, headers=JSON),
        **{
            path: lambda e, path=path: timed(server.http.get, f"{tables[e].page}/{path}")
            for path in ("export.json", "export.csv", "chronicle?until=90", "fame", "fame/1")
        },
        "the league as JSON": lambda e: timed(server.http.get, f"{tables[e].api}/league"),
    }
    for name, task in tasks.items():
        is_league = "fame" in name or "league" in name
        runs = [(task(small), task(large)) for _ in range(15 if is_league else 3)]
        at_100, at_1000 = map(statistics.median, zip(*runs, strict=True))
        ratio = against(at_1000 / at_100, 12) if is_league else f"{at_1000 / at_100:.1f}"
        print(f"{name}: {at_100:.3f} s, then {at_1000:.3f} s, ratio {ratio}")
    print(f"size of the export: {len(large) / 1e6:.1f} MB, ratio {len(large) / len(small):.1f}")


def main():
    small, large = years_of_games([100, 1000])
    with running() as server:
        compare_everyday(server, imported(server, large), server.table(NAMES))
        compare_growth(server, small, large)


if __name__ == "__main__":
    main()
