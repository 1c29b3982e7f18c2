"""From the command to the first page: `python -m bench.start`."""

import statistics
import time

import psutil

from bench.running import against, ready_to_start

STARTS = 9
TARGET_SECONDS = 1


def start(server):
    """Seconds until the address is printed, of processor time by then, and until the first page."""
    began = time.perf_counter()
    try:
        server.start()
        ready = time.perf_counter() - began
        busy = sum(psutil.Process(server.process.pid).cpu_times()[:2])
        server.http.get("/").raise_for_status()
        return ready, busy, time.perf_counter() - began
    finally:
        server.kill()


def main():
    with ready_to_start() as server:
        first, _, _ = start(server)
        starts = [start(server) for _ in range(STARTS)]
    ready, busy, page = map(statistics.median, zip(*starts, strict=True))
    print(f"The first start, which makes the database: {first:.2f} s")
    print(f"Later starts, median of {STARTS}, in seconds: {against(ready, TARGET_SECONDS)}")
    print(f"  processor time: {busy:.2f} s; with the first page: {page:.2f} s")


if __name__ == "__main__":
    main()
