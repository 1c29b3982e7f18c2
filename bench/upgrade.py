"""Phones open a table of 8,700 games after an upgrade: `python -m bench.upgrade`."""

import time
from concurrent.futures import ThreadPoolExecutor

import httpx
from sqlalchemy import NullPool, create_engine

from bench.history import imported, years_of_games
from bench.running import against, megabytes, running
from companion import options
from companion.store.database import database_url

GAMES = 8700


def open_page(url):
    httpx.get(url, trust_env=False, timeout=300).raise_for_status()


def spoil_checkpoints(server):
    _, settings = options.parse([f"--data={server.data}", *server.options])
    with create_engine(database_url(settings), poolclass=NullPool).begin() as connection:
        connection.exec_driver_sql("UPDATE checkpoints SET shape = '0.0.0'")


def after_a_restart(server, table, other, phones, *, stale):
    """The seconds until all phones have the page, the peak memory, and another table's taps."""
    server.kill()
    if stale:
        spoil_checkpoints(server)
    server.start()
    open_page(server.url + other.page)
    peak, taps, began = 0, [], time.perf_counter()
    with ThreadPoolExecutor(phones) as pool:
        opening = [pool.submit(open_page, server.url + table.page) for _ in range(phones)]
        while not all(each.done() for each in opening):
            sent = time.perf_counter()
            status, _ = other.send("rename", player=1, name=str(sent))
            taps.append((time.perf_counter() - sent, status))
            peak = max(peak, megabytes(server))
            time.sleep(0.05)
        for each in opening:
            each.result()
    seconds, refused = time.perf_counter() - began, sum(status != 200 for _, status in taps)
    print(f"{phones} at once, {'stale' if stale else 'current'} checkpoints:", end=" ")
    print(f"{seconds:.1f} s, {peak:.0f} MB; another table's slowest tap", end=" ")
    print(f"{max(taps)[0]:.2f} s, and {refused} of {len(taps)} refused")
    assert not refused
    return seconds, peak, max(taps)[0]


def main():
    (export,) = years_of_games([GAMES])
    with running(options=["--import-megabytes=64"]) as server:
        server.http.timeout = 300
        table, other = imported(server, export), server.table("A")
        after_a_restart(server, table, other, 8, stale=False)
        one = after_a_restart(server, table, other, 1, stale=True)
        crowds = {n: after_a_restart(server, table, other, n, stale=True) for n in (8, 20)}
    for phones, (seconds, peak, slowest_tap) in crowds.items():
        print(f"{phones} phones' time, times one phone's: {against(seconds / one[0], 1.5)}")
        print(f"  memory: {against(peak / one[1], 1.5)}")
        print(
            f"  another table's slowest tap, times the wait: {against(slowest_tap / seconds, 0.2)}"
        )


if __name__ == "__main__":
    main()
