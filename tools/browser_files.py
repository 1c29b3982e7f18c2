"""Fetch htmx, axe and the oldest phone's linters from npm: `python -m tools.browser_files`."""

import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

CACHE = Path(__file__).resolve().parents[1] / ".cache"
HTMX = CACHE / "htmx-4.0.1.min.js"
AXE = CACHE / "axe-4.14.1.min.js"
# .ci/run puts it here, as Debian has none.
GECKODRIVER = CACHE / "geckodriver-0.37.1/bin/geckodriver"
LINTERS = CACHE / "oldest_phone"
SOURCES = {
    HTMX: ("htmx.org@4.0.1", "package/dist/htmx.min.js"),
    AXE: ("axe-core@4.14.1", "package/axe.min.js"),
}


def find_npm() -> str:
    return shutil.which("npm") or sys.exit("This needs npm, which comes with Node.js.")


def install_linters() -> None:
    wanted = (Path(__file__).parent / "oldest_phone/package.json").read_bytes()
    installed = LINTERS / "installed.json"
    if installed.exists() and installed.read_bytes() == wanted:
        return
    LINTERS.mkdir(exist_ok=True)
    (LINTERS / "package.json").write_bytes(wanted)
    options = ["--no-package-lock", "--ignore-scripts", "--no-audit", "--no-fund"]
    subprocess.run([find_npm(), "install", "--loglevel=error", *options], cwd=LINTERS, check=True)
    installed.write_bytes(wanted)


def main() -> None:
    CACHE.mkdir(exist_ok=True)
    install_linters()
    for target, (package, member) in SOURCES.items():
        if target.exists():
            continue
        with tempfile.TemporaryDirectory() as folder:
            subprocess.run([find_npm(), "pack", "--silent", package], cwd=folder, check=True)
            with tarfile.open(next(Path(folder).glob("*.tgz"))) as archive:
                target.write_bytes(archive.extractfile(member).read())


if __name__ == "__main__":
    main()
