"""Windows on ARM, which Wine can't play. These need no Wine."""

import subprocess
import sys

import pytest

import run
from tests.support.phone import Phone, words
from tools.windows_python import dependencies


def test_only_typst_is_left_out_on_arm():
    assert set(dependencies("AMD64")) - set(dependencies("ARM64")) == {"typst"}


def test_all_that_needs_typst_says_what_to_do(app, monkeypatch):
    monkeypatch.setitem(sys.modules, "typst", None)
    phone = Phone(app)
    table = phone.start_table("Ada 李")
    assert "Ada" in phone.reads(table.page)
    for prefix in ("", table.page):
        assert "x64 version of Python" in phone.reads(f"{prefix}/print")
        files = [phone.get(f"{prefix}/print/hats.{kind}") for kind in ("pdf", "png")]
        for answer in (*files, phone.post(f"{prefix}/print/tent.pdf", network="N")):
            assert (answer.status_code, "x64 version of Python" in words(answer)) == (501, True)
    assert "x64 version of Python" in words(phone.get(f"{table.page}/print/result.png?game=1"))
    assert phone.get("/t/ZZZZZZZZ/print").status_code == 404


def test_a_missing_build_is_not_blamed_on_the_internet(tmp_path):
    pip = [sys.executable, "-m", "pip", "--isolated", "download", "--quiet", "--no-index", "typst"]
    done = subprocess.run(pip, cwd=tmp_path, capture_output=True, text=True, timeout=60)
    assert run.why_not_installed(done.stderr).startswith("There is no build of typst for Python 3")


@pytest.mark.parametrize(
    ("log", "cause"),
    [
        (
            "WARNING: Retrying (Retry(total=1)) after connection broken by 'NewConnectionError'\n"
            "ERROR: No matching distribution found for hatchling>=1.26\n",
            "Is the internet reachable?",
        ),
        ("  ERROR: Failed building wheel for msgspec\r\n", "no build of msgspec"),
        ("No space left on device\nERROR: Failed building wheel for msgspec", "No space left"),
        ("ERROR: No matching distribution found for hatchling>=1.26", "sign-in page"),
        ("ERROR: Something else\r\n", "pip says: Something else."),
    ],
)
def test_set_up_names_the_cause(log, cause):
    assert cause in run.why_not_installed(log)
