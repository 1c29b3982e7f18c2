"""The command, mending two ways in which the tests' Windows is kinder than a user's."""

import faulthandler
import os
import select
import sys

from companion import cli

roomy_select = select.select


def select_of_python_org(readers, writers, failing, timeout):
    """conda-forge builds Python with room for 2,048 sockets."""
    if max(len(readers), len(writers), len(failing)) > 512:
        raise ValueError("too many file descriptors in select()")
    return roomy_select(readers, writers, failing, timeout)


def realpath_of_windows(path, strict=False):
    """Wine would turn a network path into one on its drive Z."""
    return os.path.abspath(path)  # noqa: PTH100


if __name__ == "__main__":
    # A server that hangs must fail its test, and show where.
    faulthandler.dump_traceback_later(150, exit=True)
    select.select, os.path.realpath = select_of_python_org, realpath_of_windows
    sys.exit(cli.main())
