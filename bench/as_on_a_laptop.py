"""The server, with the libraries that it loads only when other devices can reach it."""

import sys

import wakepy  # noqa: F401
import zeroconf  # noqa: F401

from companion.cli import main

if __name__ == "__main__":
    sys.exit(main())
