"""Windows' Python under Wine, in a prefix of its own."""

import os
import platform
import shutil
import subprocess
from contextlib import contextmanager
from importlib.metadata import version

from tests.support.machine import ROOT, lacking, program
from tests.support.server import Server
from tools import windows_python

# typst needs this function, which Wine 8 has only under its older name.
_MISSING_LIBRARY = "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng=advapi32.SystemFunction036\n"
_KEPT_VARIABLES = ("PATH", "HOME", "USER")


def windows_path(path):
    return "Z:" + str(path.resolve()).replace("/", "\\")


PYTHON = windows_path(windows_python.PYTHON)
LIBRARIES = windows_path(windows_python.LIBRARIES)


class Wine:
    def __init__(self, folder):
        self.folder, self.prefix = folder, folder / "prefix"
        self.environment = {
            **{name: os.environ[name] for name in _KEPT_VARIABLES if name in os.environ},
            "WINEPREFIX": str(self.prefix),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=",
            "LC_ALL": "C.UTF-8",
            "PYTHONPATH": ";".join([windows_path(ROOT), LIBRARIES, windows_path(folder)]),
        }

    def command(self, *arguments):
        return [*_obeying_permissions(), program("wine"), *map(str, arguments)]

    def run(self, *arguments, seconds=180, **variables):
        """The exit status, and all that was printed."""
        done = subprocess.run(
            self.command(*arguments),
            env=self.environment | variables,
            cwd=self.folder,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="cp1252",
            errors="replace",
            timeout=seconds,
        )
        return done.returncode, done.stdout


def _obeying_permissions():
    """Root gives up its right to write everywhere."""
    return [program("setpriv"), "--bounding-set=-dac_override"] if os.getuid() == 0 else []


@contextmanager
def booted(folder):
    if platform.system() != "Linux" or platform.machine() != "x86_64":
        lacking("Windows' Python is run only on x86-64 Linux")
    wineserver, linker = program("wineserver"), program("ld")
    if not windows_python.is_installed():
        lacking("Windows' Python is missing: `run.py test` fetches it if micromamba is installed")
    wine = Wine(folder)
    metadata = folder / "companion.dist-info/METADATA"
    metadata.parent.mkdir()
    metadata.write_text(f"Name: companion\nVersion: {version('companion')}\n")
    wine.prefix.mkdir()
    # It stays until it is killed, so that no test meets Wine shutting down or booting again.
    subprocess.run([*_obeying_permissions(), wineserver, "-p"], env=wine.environment, check=True)
    try:
        # With no pipe, which Wine's own background programs would hold open.
        boot = wine.command("wineboot", "--init")
        subprocess.run(
            boot, env=wine.environment, stdin=subprocess.DEVNULL, check=True, timeout=300
        )
        library = wine.prefix / "drive_c/windows/system32/bcryptprimitives.dll"
        if not library.exists():
            (folder / "exports.def").write_text(_MISSING_LIBRARY)
            link = [linker, "-m", "i386pep", "--shared", "-e", "0", "-o", library, "exports.def"]
            subprocess.run(link, cwd=folder, check=True)
        yield wine
    finally:
        for option in ("--kill", "--wait"):
            subprocess.run([wineserver, option], env=wine.environment, check=False, timeout=60)
        shutil.rmtree(wine.prefix)


class WineServer(Server):
    def __init__(self, wine, folder, data=None, module="tests.windows.faithful_server"):
        """`data` is a Windows path, if the data is not to be in `folder`."""
        super().__init__(folder)
        self.wine, self.module, self.data = wine, module, data or windows_path(folder)

    def launch(self):
        options = ["--host=127.0.0.1", f"--port={self.port}", f"--data={self.data}", "--no-browser"]
        # Under Wine, Python can print to a pipe but not to a file.
        with self._log.open("ab") as errors:
            self._logger = subprocess.Popen(["cat"], stdin=subprocess.PIPE, stdout=errors)
        with self._logger.stdin as errors:
            self.process = subprocess.Popen(
                self.wine.command(PYTHON, "-P", "-m", self.module, *options),
                env=self.wine.environment,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=errors,
                encoding="cp1252",
            )
        return self

    def kill(self):
        super().kill()
        self._logger.kill()
        self._logger.wait()
