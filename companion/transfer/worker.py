"""Reads a large file in a process of its own, which ends with the job.

Inside the server it would hold the GIL for seconds, and every other table's taps would wait.
"""

import pickle
import subprocess
import sys
import threading
from pathlib import Path

from companion.games.refusals import Refusal, TooFast, TooLarge, Unavailable
from companion.games.words import say
from companion.transfer.any_file import Reading, read_any
from companion.transfer.findings import Options
from companion.transfer.sheets.workbooks import is_workbook

__all__ = ()

# Text up to this size is read sooner than a process starts. A workbook's size says little.
SMALL_TEXT = 16 * 1024
MOST_AT_ONCE = 4
_places = threading.BoundedSemaphore(MOST_AT_ONCE)


def read_apart(content: bytes, options: Options, seconds: float) -> Reading:
    if len(content) <= SMALL_TEXT and not is_workbook(content):
        return read_any(content, options)
    if not _places.acquire(blocking=False):
        raise TooFast(say("Several imports are under way. Try again in a minute."))
    try:
        done = subprocess.run(
            [sys.executable, "-m", __name__],
            # From there, the name means this very package.
            cwd=Path(__file__).parents[2],
            input=pickle.dumps((content, options)),
            stdout=subprocess.PIPE,
            timeout=seconds,
            check=True,
        )
    except subprocess.TimeoutExpired:
        raise TooLarge(
            say("That file takes too long here. Split it, or use the command: companion import.")
        ) from None
    except (OSError, subprocess.CalledProcessError):
        raise Unavailable(say("That file could not be read just now. Try again.")) from None
    finally:
        _places.release()
    answer: Reading | Refusal = pickle.loads(done.stdout)
    if isinstance(answer, Refusal):
        raise answer
    return answer


def _work() -> None:
    answer: Reading | Refusal
    try:
        answer = read_any(*pickle.load(sys.stdin.buffer))
    except Refusal as refusal:
        answer = refusal
    pickle.dump(answer, sys.stdout.buffer)


if __name__ == "__main__":
    _work()
