"""Fetch what the tests need for the programs on this computer. `run.py test` runs this first.

Nothing here stops the tests: those that still lack something skip, and say why.
"""

import shutil
import subprocess

from tools import browser_files, windows_python


def main() -> None:
    steps = {"htmx, axe and the linters": browser_files.fetch_from_npm}
    has_firefox = shutil.which("firefox-esr") or shutil.which("firefox")
    if has_firefox and not shutil.which("geckodriver"):
        steps["geckodriver"] = browser_files.fetch_geckodriver
    if shutil.which("wine"):
        steps["Windows' Python"] = windows_python.main
    for wanted, fetch in steps.items():
        try:
            fetch()
        except SystemExit as lacking:
            print(f"Going on without {wanted}. {lacking}")
        except subprocess.CalledProcessError:
            print(f"Going on without {wanted}. The download failed. Is the internet reachable?")


if __name__ == "__main__":
    main()
