"""The command, with network paths left as Windows leaves them. Wine resolves them to its Z:."""

import os
import sys

from companion import cli

if __name__ == "__main__":
    os.path.realpath = lambda path, strict=False: os.path.abspath(path)  # noqa: PTH100
    sys.exit(cli.main())
