"""The command after an upgrade: its page.js sets `window.isNextRelease`."""

import shutil
import sys
from importlib import import_module
from pathlib import Path

from companion import resources

if __name__ == "__main__":
    data = next(each for each in sys.argv if each.startswith("--data=")).removeprefix("--data=")
    resources.STATIC = shutil.copytree(resources.STATIC, Path(data) / "static", dirs_exist_ok=True)
    with (resources.STATIC / "js/page.js").open("a", encoding="utf-8") as script:
        script.write("window.isNextRelease = true;\n")
    # Only now, as the files are read on import.
    sys.exit(import_module("companion.cli").main())
