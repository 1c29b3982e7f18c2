"""Fetch htmx and axe from npm for the browser tests: `python -m tools.browser_files`."""

import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

CACHE = Path(__file__).resolve().parents[1] / ".cache"
HTMX = CACHE / "htmx-4.0.1.min.js"
AXE = CACHE / "axe-4.14.1.min.js"
SOURCES = {
    HTMX: ("htmx.org@4.0.1", "package/dist/htmx.min.js"),
    AXE: ("axe-core@4.14.1", "package/axe.min.js"),
}


def main() -> None:
    CACHE.mkdir(exist_ok=True)
    for target, (package, member) in SOURCES.items():
        if target.exists():
            continue
        npm = shutil.which("npm") or sys.exit("This needs npm, which comes with Node.js.")
        with tempfile.TemporaryDirectory() as folder:
            subprocess.run([npm, "pack", "--silent", package], cwd=folder, check=True)
            with tarfile.open(next(Path(folder).glob("*.tgz"))) as archive:
                target.write_bytes(archive.extractfile(member).read())


if __name__ == "__main__":
    main()
