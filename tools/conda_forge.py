"""Installing a program that neither pip nor Debian has."""

import shutil
import subprocess
import sys
from pathlib import Path


def create_environment(folder: Path, *wanted: str) -> None:
    micromamba = shutil.which("micromamba") or sys.exit("This needs micromamba.")
    create = [micromamba, "create", "--quiet", "--yes", f"--prefix={folder}"]
    subprocess.run([*create, "--override-channels", "--channel=conda-forge", *wanted], check=True)
