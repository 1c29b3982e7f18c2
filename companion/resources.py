"""Where the templates and static files are: inside the package once installed, else beside it."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
_ROOT = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent
TEMPLATES = _ROOT / "templates"
STATIC = _ROOT / "static"
