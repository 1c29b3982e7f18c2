"""What `run.py test` fetches by itself, and what it says of the rest."""

import os
import subprocess
import sys

import pytest

from tests.support.machine import ROOT
from tools import browser_files, set_up_tests, windows_python

SKIPPING = """
import pytest

@pytest.mark.parametrize("n", range(35))
def test_in_a_browser(n):
    pytest.skip("Chromium is not installed")

def test_under_wine():
    pytest.skip("wine is not installed")
"""


def test_skips_are_summed_up_by_their_reason(tmp_path):
    (tmp_path / "test_some.py").write_text(SKIPPING)
    command = [sys.executable, "-m", "pytest", "-q", "-p", "tests.support.skips"]
    environment = {**os.environ, "PYTHONPATH": str(ROOT), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    said = subprocess.check_output(command, cwd=tmp_path, env=environment, text=True)
    assert said.splitlines()[-3:-1] == [
        "  35 in test_some.py: Chromium is not installed",
        "   1 in test_some.py: wine is not installed",
    ]


@pytest.fixture
def installed(monkeypatch, tmp_path):
    """A computer with nothing fetched yet. Gives it programs that fail, as without a network."""
    monkeypatch.setenv("PATH", str(tmp_path))
    for name in ("LINTERS", "GECKODRIVER"):
        monkeypatch.setattr(browser_files, name, tmp_path / "cache" / name / "bin/program")
    monkeypatch.setattr(windows_python, "FOLDER", tmp_path / "cache/windows")
    monkeypatch.setattr(windows_python, "is_installed", lambda: False)

    def install(*names):
        for name in names:
            (tmp_path / name).write_text("#!/bin/sh\nexit 1\n")
            (tmp_path / name).chmod(0o755)

    return install


def test_nothing_is_fetched_for_a_program_that_is_not_there(installed, capsys):
    set_up_tests.main()
    assert capsys.readouterr().out.splitlines() == [
        "Going on without htmx, axe and the linters. This needs npm, which comes with Node.js."
    ]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows runs no shell scripts")
def test_one_failed_download_stops_no_other(installed, capsys):
    installed("npm", "micromamba", "firefox", "wine")
    set_up_tests.main()
    said = capsys.readouterr().out
    assert said.count("The download failed.") == 3
    assert "without geckodriver" in said
    assert "without Windows' Python" in said
