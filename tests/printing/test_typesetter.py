"""The worker process and its queue."""

import subprocess
import sys

import pytest

from companion.printing import typesetter as typesetter_module
from companion.printing.typesetter import (
    Typesetter,
    TypesetterBusy,
    TypesetterFailed,
    TypesettingError,
)


@pytest.fixture
def press():
    press = Typesetter(most_jobs=2)
    yield press
    press.rest()


def trial(press: Typesetter, text: str = "Ada") -> bytes:
    options = {"sys_inputs": {"text": text}, "pdf_standards": ["a-2b"]}
    return press.run("font-trial.typ", options, system_fonts=False, secret=False)


def test_one_worker_serves_job_after_job_and_outlives_a_refusal(press):
    trial(press)
    worker = press.worker
    with pytest.raises(TypesettingError):
        trial(press, "\U0010fffd")
    assert trial(press).startswith(b"%PDF")
    assert press.worker is worker


def test_a_full_queue_refuses_at_once_and_recovers(press):
    with press.place(), press.place(), pytest.raises(TypesetterBusy):
        trial(press)
    assert trial(press).startswith(b"%PDF")


def test_a_dead_worker_is_replaced(press):
    trial(press)
    press.worker.kill()
    press.worker.wait()
    assert trial(press).startswith(b"%PDF")


def test_a_job_that_outstays_its_time_is_stopped(press, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(typesetter_module, "JOB_SECONDS", 0)
        with pytest.raises(TypesetterFailed):
            trial(press, "word " * 100_000)
    assert trial(press).startswith(b"%PDF")


def test_a_worker_that_has_seen_enough_is_replaced(press, monkeypatch):
    monkeypatch.setattr(typesetter_module, "MOST_BYTES_SEEN", 3000)
    for _ in range(3):
        trial(press, "Ada " * 500)
    assert press.worker is not None
    trial(press, "Bo " * 500)
    assert press.worker is None


def test_an_idle_worker_ends():
    press = Typesetter(idle_seconds=0)
    trial(press)
    press._idle_timer.join()
    assert press.worker is None


def test_the_server_itself_never_loads_typst():
    script = (
        "import sys; from companion.printing import documents as d, kit;"
        "item = kit.ITEMS['tent'];"
        "d.pdf(item.sheets(kit.PrintOrder('http://a')), d.PrintStyle(), item.title);"
        "sys.exit('typst' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
