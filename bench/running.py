"""Starting a server for a benchmark, and reporting on it."""

import asyncio
import os
import secrets
import statistics
import tempfile
from contextlib import contextmanager, suppress

import psutil

from tests.support import postgres
from tests.support.server import Server

LONGEST_RUN_SECONDS = 900


class FloorServer(Server):
    module = "bench.floor"


class LaptopServer(Server):
    module = "bench.as_on_a_laptop"


@contextmanager
def database_url():
    """None for SQLite. With BENCH_POSTGRES set, a PostgreSQL server that lasts for this block."""
    if os.environ.get("BENCH_POSTGRES"):
        with postgres.temporary_server(synced=True) as url:
            yield url
    else:
        yield None


@contextmanager
def ready_to_start(kind=Server, options=()):
    with tempfile.TemporaryDirectory() as data, database_url() as url:
        shared = [f"--database-url={url}", f"--secret={secrets.token_hex(32)}"] if url else []
        yield kind(data, *options, *shared)


@contextmanager
def running(kind=Server, options=()):
    with ready_to_start(kind, options) as server:
        try:
            yield server.start()
        finally:
            server.kill()


def run(benchmark):
    try:
        import resource
    except ImportError:
        pass
    else:
        _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 10_240), hard))
    asyncio.run(asyncio.wait_for(benchmark, LONGEST_RUN_SECONDS))


def megabytes(server):
    process = psutil.Process(server.process.pid)
    resident = process.memory_info().rss
    for child in process.children(recursive=True):
        # The process that reads a file may end at any moment.
        with suppress(psutil.NoSuchProcess):
            resident += child.memory_info().rss
    return resident / 1e6


def median_ms(seconds):
    return statistics.median(seconds) * 1000


def p95_ms(seconds):
    return statistics.quantiles(seconds, n=20)[-1] * 1000


def against(value, target):
    return f"{value:.2f} (target: at most {target}; {'met' if value <= target else 'MISSED'})"
