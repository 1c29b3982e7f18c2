"""The process in which typst runs. It is started as a script, and imports nothing of ours.

Each job on standard input is answered on standard output with bytes, or with a string that says
why typst refused.
"""

import os
import pickle
import signal
import sys
from functools import cache

import typst


@cache
def _fonts(system: bool) -> typst.Fonts:
    return typst.Fonts(include_system_fonts=system)


def serve() -> None:
    # Ctrl-C is for the server, which ends this process by closing its input.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(5)
    while True:
        try:
            system_fonts, source, options = pickle.load(sys.stdin.buffer)
        except EOFError:
            return
        try:
            answer = typst.compile(source, font_paths=_fonts(system_fonts), **options)
        except RuntimeError as error:
            answer = str(error)
        pickle.dump(answer, sys.stdout.buffer)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    serve()
