#!/usr/bin/env python3
"""Set up a private environment, then serve (`run.py [options]`) or test (`run.py test`)."""

import hashlib
import os
import re
import subprocess
import sys
import sysconfig
import traceback
import venv
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
HAS_PIP = "import importlib.util as u, sys; sys.exit(not u.find_spec('pip'))"
NETWORK_TROUBLE = "Retrying|ConnectionError|ProxyError|SSLError|timed out|Could not fetch URL"
# As a shell and as Windows report it.
STOPPED_BY_CTRL_C = (130, 0xC000013A)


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
    if sysconfig.get_platform() == "win-amd64":
        # On an ARM computer, pip would leave it out even for an x64 Python, which can run it.
        install.append("typst")
    done = subprocess.run(install, cwd=ROOT, capture_output=True, check=False)
    if done.returncode:
        log = ENVIRONMENT / "install.log"
        log.write_bytes(done.stdout + done.stderr)
        cause = why_not_installed(log.read_text(encoding="utf-8", errors="replace"))
        sys.exit(f"Can't install the dependencies. {cause} See {log}")
    if not str(ROOT).isascii():
        spell_path_in_ascii()
    stamp.write_text(wanted)


def why_not_installed(log: str) -> str:
    if re.search(NETWORK_TROUBLE, log):
        return "Is the internet reachable?"
    if "No space left" in log:
        return "No space left on device."
    lacking = re.search(
        r"(?:No matching distribution found for|Failed building wheel for|Failed to build"
        r"(?! installable)|The user requested \(constraint\)) '?([\w.-]+)",
        log,
    )
    # That one is fetched first, and runs anywhere.
    if lacking and lacking[1] == "hatchling":
        return "Is the internet reachable? A Wi-Fi's sign-in page or a proxy may be in the way."
    if lacking:
        python = "Python {}.{} on {}".format(*sys.version_info[:2], sysconfig.get_platform())
        return f"There is no build of {lacking[1]} for {python}. Try another version of Python."
    errors = re.findall(r"^ERROR: (.*\S)", log, re.MULTILINE)
    return f"pip says: {errors[-1].rstrip('.')}." if errors else "pip failed."


def spell_path_in_ascii() -> None:
    """pip notes this folder in UTF-8, but before 3.13 Python reads that in Windows' code page."""
    for note in ENVIRONMENT.glob("[Ll]ib/**/site-packages/*companion.pth"):
        note.write_text(f"import sys; sys.path.append({str(ROOT)!a})\n", encoding="ascii")


def main(arguments: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Paper Crown needs Python 3.11 or newer.")
    if arguments[:1] == ["test"]:
        set_up("[test]")
        succeeds(PYTHON, "-m", "tools.set_up_tests")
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


def programs_in_this_window() -> "list[str]":
    """The file names of those that share a console on Windows, and none elsewhere."""
    names: list[str] = []
    if sys.platform == "win32":
        import ctypes
        from ctypes import wintypes

        kernel, query_only = ctypes.WinDLL("kernel32"), 0x1000
        kernel.OpenProcess.restype = wintypes.HANDLE
        ids = (wintypes.DWORD * 64)()
        count = kernel.GetConsoleProcessList(ids, len(ids))
        for process_id in ids[:count]:
            process = wintypes.HANDLE(kernel.OpenProcess(query_only, False, process_id))
            path = ctypes.create_unicode_buffer(1024)
            size = wintypes.DWORD(len(path))
            kernel.QueryFullProcessImageNameW(process, 0, path, ctypes.byref(size))
            kernel.CloseHandle(process)
            names.append(Path(path.value).name.lower())
    return names


def window_closes_with_us() -> bool:
    """After a double click, the window holds only Python and its launcher, and no shell."""
    names = programs_in_this_window()
    return bool(names) and all(name.startswith("py") for name in names) and os.isatty(0)


def run(arguments: "list[str]") -> int:
    """Like `main`, but an error stays on the screen until it has been read."""
    try:
        status = main(arguments)
    except SystemExit as stop:
        print(stop, file=sys.stderr)
        status = 1
    except Exception:
        traceback.print_exc()
        status = 1
    if status and status not in STOPPED_BY_CTRL_C and window_closes_with_us():
        with suppress(EOFError, KeyboardInterrupt):
            input("Press Enter to close this window.")
    return status


if __name__ == "__main__":
    sys.exit(run(sys.argv[1:]))
