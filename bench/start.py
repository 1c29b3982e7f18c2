"""From the command to the first page: `python -m bench.start`."""

import statistics
import tempfile
import time

import psutil

from bench.running import against
from tests.support.server import Server

STARTS = 9
TARGET_SECONDS = 1


def start(data):
    """Seconds until the address is printed, of processor time by then, and until the first page."""
    server, began = Server(data), time.perf_counter()
    try:
        server.start()
        ready = time.perf_counter() - began
        busy = sum(psutil.Process(server.process.pid).cpu_times()[:2])
        server.http.get("/").raise_for_status()
        return ready, busy, time.perf_counter() - began
    finally:
        server.kill()


def main():
    with tempfile.TemporaryDirectory() as data:
        first, _, _ = start(data)
        starts = [start(data) for _ in range(STARTS)]
    ready, busy, page = map(statistics.median, zip(*starts, strict=True))
    print(f"The first start, which makes the database: {first:.2f} s")
    print(f"Later starts, median of {STARTS}, in seconds: {against(ready, TARGET_SECONDS)}")
    print(f"  processor time: {busy:.2f} s; with the first page: {page:.2f} s")


if __name__ == "__main__":
    main()
