"""What printing costs, and what it does to a live table: `python -m bench.printing`.

It starts its own server on loopback, and takes about half a minute.
"""

import statistics
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import cycle
from uuid import uuid4

import httpx
import psutil
import typst

from bench.running import running
from companion.printing.documents import PrintStyle, make_job
from companion.printing.kit import ITEMS, PrintOrder
from companion.printing.typesetter import MOST_JOBS, SOURCES

REPEATS = 15
TAPPING_SECONDS = 5
SECONDS_BETWEEN_TAPS = 0.02
PAPERS = ("a4", "letter")
HATS = "/print/hats.pdf?players=5&paper=a4"


def client(address: str) -> httpx.Client:
    return httpx.Client(base_url=address, timeout=30, trust_env=False)


def milliseconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return (time.perf_counter() - began) * 1000


def compare_with_typst_alone(address: str) -> None:
    item = ITEMS["hats"]
    job = make_job(item.sheets(PrintOrder(address)), PrintStyle(), layout="pages", title=item.title)
    inputs = job.inputs()
    fonts = typst.Fonts(include_system_fonts=False)

    def alone() -> bytes:
        source = str(SOURCES / "main.typ")
        return typst.compile(source, font_paths=fonts, sys_inputs=inputs)

    with client(address) as http:

        def served() -> bytes:
            return http.get(HATS).raise_for_status().content

        first = milliseconds(served), milliseconds(alone)
        # In turns, so that both meet the same noise.
        pairs = [(milliseconds(served), milliseconds(alone)) for _ in range(REPEATS)]
        print(f"Five hats: {len(served()) // 1000} kB served, {len(alone()) // 1000} kB alone")
    usual = tuple(map(statistics.median, zip(*pairs, strict=True)))
    for label, (ours, theirs) in (("first print", first), (f"median of {REPEATS}", usual)):
        print(f"  {label}: {ours:.0f} ms over HTTP, {theirs:.0f} ms alone, {ours / theirs:.2f}×")


def tap_delays(address: str) -> list[float]:
    """From sending each action until another phone's stream has the new board."""
    with client(address) as tapper, client(address) as watcher:
        code = tapper.post("/api/tables", json={"players": ["A", "B", "C"]}).json()["code"]
        with watcher.stream("GET", f"/t/{code}/events") as stream:
            versions = (int(line[3:]) for line in stream.iter_lines() if line.startswith("id:"))
            next(versions)

            def tap() -> None:
                action = {"type": "rename", "id": uuid4().hex, "player": 1, "name": uuid4().hex[:9]}
                state = tapper.post(f"/api/tables/{code}/actions", json=action).json()
                next(version for version in versions if version >= state["version"])

            delays, until = [], time.monotonic() + TAPPING_SECONDS
            while time.monotonic() < until:
                delays.append(milliseconds(tap))
                time.sleep(SECONDS_BETWEEN_TAPS)
    return delays


@contextmanager
def printing_kits(address: str, people: int) -> Iterator[Counter[int]]:
    statuses: Counter[int] = Counter()
    done = threading.Event()
    # Each differs from the last, so that typst can't reuse its work.
    kits = cycle([f"/print/kit.pdf?players={n}&paper={p}" for n in range(3, 9) for p in PAPERS])

    def keep_printing(http: httpx.Client) -> None:
        with http:
            while not done.is_set():
                answer = http.get(next(kits))
                statuses[answer.status_code] += 1
                done.wait(float(answer.headers.get("Retry-After", 0)))

    crowd = [threading.Thread(target=keep_printing, args=[client(address)]) for _ in range(people)]
    for person in crowd:
        person.start()
    try:
        yield statuses
    finally:
        done.set()
        for person in crowd:
            person.join()


def compare_taps(address: str) -> None:
    print("A tap, until another phone has the board:")
    quiet = None
    for people in (0, 1, 3 * MOST_JOBS):
        with printing_kits(address, people) as statuses:
            delays = tap_delays(address)
        p95 = statistics.quantiles(delays, n=20)[-1]
        quiet = quiet or p95
        print(
            f"  {people:2} printing the kit: median {statistics.median(delays):.1f} ms,"
            f" p95 {p95:.1f} ms ({p95 / quiet:.2f}×), worst {max(delays):.0f} ms;"
            f" {statuses[200]} kits printed, {statuses[503]} turned away"
        )


def worker_memory(process: psutil.Process) -> int:
    try:
        return sum(child.memory_info().rss for child in process.children())
    except psutil.NoSuchProcess:
        return 0


@contextmanager
def watching_the_worker(process: psutil.Process) -> Iterator[None]:
    done = threading.Event()

    def watch() -> None:
        peak = 0
        while not done.wait(0.1):
            peak = max(peak, worker_memory(process))
        print(f"The worker's peak, sampled every 0.1 s: {peak / 1e6:.0f} MB")

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield
    finally:
        done.set()
        watcher.join()


def report_memory(when: str, process: psutil.Process) -> None:
    own = process.memory_info().rss
    print(f"Memory {when}: server {own / 1e6:.0f} MB, worker {worker_memory(process) / 1e6:.0f} MB")


def main() -> None:
    with running() as server:
        address, process = server.url, psutil.Process(server.process.pid)
        report_memory("before printing", process)
        compare_with_typst_alone(address)
        report_memory("after the hats", process)
        with watching_the_worker(process):
            compare_taps(address)
        report_memory("after the kits", process)


if __name__ == "__main__":
    main()
