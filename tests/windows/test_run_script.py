import os
import select
import shutil
import subprocess
import tty
from importlib.metadata import version

import pytest

from tests.support.machine import ROOT
from tests.windows.wine import LIBRARIES, PYTHON, windows_path

# The libraries are there already, so pip installs only Paper Crown, and asks no network.
OFFLINE = {
    "PYTHONPATH": LIBRARIES,
    "PIP_NO_INDEX": "1",
    "PIP_NO_DEPS": "1",
    "PIP_NO_BUILD_ISOLATION": "0",
}


def test_it_runs_in_a_folder_with_an_accent(wine):
    folder = wine.prefix / "drive_c/Zoë's games"
    for name in ("companion", "templates", "static"):
        shutil.copytree(ROOT / name, folder / name)
    for name in ("run.py", "pyproject.toml", "constraints.txt", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, folder)
    wine.run(PYTHON, "-m", "venv", "--without-pip", r"C:\Zoë's games\.venv")
    status, output = wine.run(PYTHON, r"C:\Zoë's games\run.py", "--version", **OFFLINE)
    assert (status, output.split()[-1]) == (0, version("companion")), output


class Window:
    """A console that holds only this command."""

    def __init__(self, wine, *command):
        self.keyboard, console = os.openpty()
        # Or an Enter that comes before Wine reads keys would be turned into a line feed.
        tty.setraw(console)
        self.process = subprocess.Popen(
            wine.command(*command),
            env=wine.environment,
            stdin=console,
            stdout=console,
            stderr=console,
            start_new_session=True,
        )
        os.close(console)
        self.shown = b""

    def shows(self, word):
        """Waits until it does, or has closed."""
        while word not in self.shown and select.select([self.keyboard], [], [], 60)[0]:
            try:
                self.shown += os.read(self.keyboard, 4096)
            except OSError:
                break
        return word in self.shown


@pytest.fixture
def failing_in_window(wine, tmp_path):
    """run.py without the rest of its folder."""
    script, opened = shutil.copy(ROOT / "run.py", tmp_path / "run.py"), []

    def start(*shell):
        opened.append(Window(wine, *shell, PYTHON, windows_path(script)))
        assert opened[0].shows(b"FileNotFoundError"), opened[0].shown
        return opened[0]

    yield start
    for window in opened:
        window.process.kill()
        window.process.wait()
        os.close(window.keyboard)


def test_a_double_clicked_window_stays_open_on_an_error(failing_in_window):
    window = failing_in_window()
    assert window.shows(b"Enter"), window.shown
    assert window.process.poll() is None
    os.write(window.keyboard, b"\r")
    assert window.process.wait(60) == 1


def test_a_shell_gets_its_prompt_back_at_once(failing_in_window):
    window = failing_in_window("cmd", "/c")
    assert not window.shows(b"Enter")
    assert window.process.wait(60) == 1
