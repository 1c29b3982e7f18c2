"""Runs typst, one job at a time, in a process that exists only while people are printing.

Inside the server, typst would hold the GIL while it scans the system's fonts, and would never give
back its memory or forget what it has typeset.
"""

import atexit
import pickle
import subprocess
import sys
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path

from companion.resources import TEMPLATES

SOURCES = TEMPLATES / "print"
# Each job, running or waiting, holds one of the server's threads. One browser
# asks for up to six previews at once.
MOST_JOBS = 8
IDLE_SECONDS = 20.0
JOB_SECONDS = 60.0
# typst keeps its work on recent documents, so a worker that has seen this much is replaced.
MOST_BYTES_SEEN = 2_000_000


class TypesetterBusy(Exception):
    """Too many prints are waiting already."""


class TypesetterFailed(Exception):
    """The worker died or took too long."""


class TypesettingError(Exception):
    """typst refused the document."""


def can_print() -> bool:
    """typst has no build for Windows on ARM, so it may not be installed."""
    return find_spec("typst") is not None


class Typesetter:
    def __init__(self, most_jobs: int = MOST_JOBS, idle_seconds: float = IDLE_SECONDS) -> None:
        self._places = threading.BoundedSemaphore(most_jobs)
        self._turn = threading.Lock()
        self._idle_seconds = idle_seconds
        self._idle_timer: threading.Timer | None = None
        self._sizes_seen: dict[int, int] = {}
        self.worker: subprocess.Popen[bytes] | None = None

    def run(
        self, source: str, options: Mapping[str, object], *, system_fonts: bool, secret: bool
    ) -> bytes:
        """Compile a file of templates/print. After a secret job the worker ends, caches and all."""
        with self.place(), self._turn:
            if self._idle_timer:
                self._idle_timer.cancel()
            job = pickle.dumps((system_fonts, str(SOURCES / source), dict(options)))
            try:
                answer = self._exchange(job)
            finally:
                if secret or sum(self._sizes_seen.values()) > MOST_BYTES_SEEN:
                    self._end_worker()
                self._idle_timer = threading.Timer(self._idle_seconds, self._rest_if_idle)
                self._idle_timer.daemon = True
                self._idle_timer.start()
        if isinstance(answer, str):
            raise TypesettingError(answer)
        return answer

    @contextmanager
    def place(self) -> Iterator[None]:
        """Hold a place in the queue."""
        if not self._places.acquire(blocking=False):
            raise TypesetterBusy
        try:
            yield
        finally:
            self._places.release()

    def rest(self) -> None:
        """End the worker once its job is done. The next job starts another."""
        with self._turn:
            self._end_worker()

    def _rest_if_idle(self) -> None:
        with self._turn:
            # A job that slipped in since this timer fired has set a new one.
            if self._idle_timer is threading.current_thread():
                self._end_worker()

    def _exchange(self, job: bytes) -> bytes | str:
        if self.worker is None or self.worker.poll() is not None:
            self._end_worker()
            self.worker = subprocess.Popen(
                # -P keeps this folder's modules from shadowing the standard library's.
                [sys.executable, "-P", str(Path(__file__).with_name("worker.py"))],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
            )
        self._sizes_seen[hash(job)] = len(job)
        assert self.worker.stdin and self.worker.stdout
        watchdog = threading.Timer(JOB_SECONDS, self.worker.kill)
        watchdog.daemon = True
        watchdog.start()
        try:
            self.worker.stdin.write(job)
            self.worker.stdin.flush()
            answer: bytes | str = pickle.load(self.worker.stdout)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            self._end_worker()
            raise TypesetterFailed from error
        finally:
            watchdog.cancel()
        return answer

    def _end_worker(self) -> None:
        worker, self.worker = self.worker, None
        self._sizes_seen.clear()
        if worker is not None:
            # Leaving the block closes the pipes, which fails if a job was only half sent.
            with suppress(OSError), worker:
                worker.kill()


TYPESETTER = Typesetter()
atexit.register(TYPESETTER.rest)
