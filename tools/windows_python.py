"""Fetch a Windows Python and our libraries, for the tests under Wine.

Run `python -m tools.windows_python`. It needs micromamba, but not Wine, so that it can run while
Wine is being installed.
"""

import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

from packaging.requirements import Requirement

from tools.conda_forge import create_environment

ROOT = Path(__file__).resolve().parents[1]
FOLDER = ROOT / ".cache/windows"
PYTHON = FOLDER / "python/python.exe"
LIBRARIES = FOLDER / "libraries"
_VERSION = "3.11"
_STAMP = FOLDER / "installed.txt"
_WINDOWS = {"sys_platform": "win32", "os_name": "nt", "platform_system": "Windows"}
# pip follows this computer's markers, so it would miss colorama. The others are for run.py's pip.
_ALSO_NEEDED = ("colorama", "editables", "hatchling", "pip")
# They have no wheels for Windows, and work without their C parts.
_PLAIN_PYTHON = ("rcssmin", "rjsmin")


def dependencies(machine: str = "AMD64") -> list[str]:
    """The names of those that Windows gets on this kind of processor."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    environment = {**_WINDOWS, "platform_machine": machine}
    return [
        each.name + "".join(f"[{extra}]" for extra in each.extras)
        for each in map(Requirement, project["dependencies"])
        if each.marker is None or each.marker.evaluate(environment)
    ]


def is_installed() -> bool:
    return _STAMP.exists() and _STAMP.read_text(encoding="utf-8") == _recipe()


def _recipe() -> str:
    pinned = (ROOT / "constraints.txt").read_text(encoding="utf-8")
    return "\n".join([_VERSION, *dependencies(), *_ALSO_NEEDED, pinned])


def _install(*arguments: str) -> None:
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    pip += ["--no-compile", "--no-warn-conflicts", "--root-user-action=ignore"]
    pip += ["--constraint=constraints.txt", f"--target={LIBRARIES}"]
    subprocess.run([*pip, *arguments], cwd=ROOT, check=True)


def main() -> None:
    if is_installed():
        return
    shutil.rmtree(FOLDER, ignore_errors=True)
    create_environment(PYTHON.parent, "--platform=win-64", f"python={_VERSION}")
    wheels = [name for name in (*dependencies(), *_ALSO_NEEDED) if name not in _PLAIN_PYTHON]
    _install("--platform=win_amd64", f"--python-version={_VERSION}", "--only-binary=:all:", *wheels)
    _install(*_PLAIN_PYTHON)
    _STAMP.write_text(_recipe(), encoding="utf-8")


if __name__ == "__main__":
    main()
