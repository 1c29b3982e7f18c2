#!/usr/bin/env python3
"""Set up a private environment, then serve (`run.py [options]`) or test (`run.py test`)."""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
HAS_PIP = "import importlib.util as u, sys; sys.exit(not u.find_spec('pip'))"


def succeeds(*command: object) -> bool:
    try:
        return subprocess.call([str(part) for part in command], cwd=ROOT) == 0
    except OSError:
        return False


def set_up(extras: str) -> None:
    """Install only when something changed, so that later starts need no network."""
    recipe = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    wanted = hashlib.sha256(recipe + str(ROOT).encode()).hexdigest()
    stamp = ENVIRONMENT / f"installed{extras}"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print("Setting up Paper Crown in .venv. This needs the internet, once.", flush=True)
    if not (PYTHON.exists() and succeeds(PYTHON, "-c", HAS_PIP)):
        try:
            venv.create(ENVIRONMENT, with_pip=True, clear=True, symlinks=os.name != "nt")
        except (OSError, subprocess.CalledProcessError, SystemExit) as error:
            sys.exit(f"Can't create .venv ({error}). On Debian or Ubuntu, install python3-venv.")
    install = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    install += ["--retries=2", "--constraint=constraints.txt", f"--editable=.{extras}"]
    done = subprocess.run(install, cwd=ROOT, capture_output=True, check=False)
    if done.returncode:
        log = ENVIRONMENT / "install.log"
        log.write_bytes(done.stdout + done.stderr)
        sys.exit(f"Can't install the dependencies. Is the internet reachable? See {log}")
    stamp.write_text(wanted)


def main(arguments: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Paper Crown needs Python 3.11 or newer.")
    if arguments[:1] == ["test"]:
        set_up("[test]")
        os.chdir(ROOT)
        command = [str(PYTHON), "-m", "pytest", *arguments[1:]]
    else:
        set_up("")
        command = [str(PYTHON), "-m", "companion", *arguments]
    if os.name != "nt":
        os.execv(command[0], command)
    # Windows has no exec. Ctrl-C reaches the child too, so wait for it to stop.
    child = subprocess.Popen(command)
    while True:
        try:
            return child.wait()
        except KeyboardInterrupt:
            continue


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
