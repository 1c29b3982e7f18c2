"""How reading an import grows with the file: `python -m bench.reading`. Needs Linux."""

import csv
import io
import json
import random
import resource
import subprocess
import sys
import time
import uuid
from datetime import date, timedelta
from pathlib import Path

from companion.transfer.reading import read_file
from tests.support.files import xlsx

NAMES = [f"Guest {chr(65 + n // 26)}{chr(97 + n % 26)}x" for n in range(150)]
ROUNDS, SEATS = 7, 6


def history(games):
    rng = random.Random(1)
    for number in range(games):
        day = date(2015, 1, 1) + timedelta(number // 2)
        seats = rng.sample(range(len(NAMES)), SEATS)
        scores = {seat: [rng.randint(-9, 99) for _ in range(ROUNDS)] for seat in seats}
        yield day, f"Rummy {number % 40}", scores


def long(games):
    yield ["Date", "Game", "Round", "Player", "Score"]
    for day, title, scores in history(games):
        for number in range(ROUNDS):
            for seat, own in scores.items():
                yield [day, title, number + 1, NAMES[seat], own[number]]


def wide(games):
    yield ["Date", "Game", "Round", *NAMES]
    for day, title, scores in history(games):
        for number in range(ROUNDS):
            cells = (scores[n][number] if n in scores else "" for n in range(len(NAMES)))
            yield [day, title, number + 1, *cells]


def as_csv(rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode()


def bgstats(games):
    plays = [
        {
            "uuid": str(uuid.UUID(int=number)),
            "playDate": f"{day} 20:00:00",
            "gameRefId": 1,
            "playerScores": [
                {"playerRefId": seat, "score": "+".join(map(str, own)), "winner": False, "rank": 0}
                for seat, own in scores.items()
            ],
        }
        for number, (day, _, scores) in enumerate(history(games))
    ]
    players = [{"id": number, "name": name} for number, name in enumerate(NAMES)]
    return json.dumps({"players": players, "plays": plays}, indent=4).encode()


FILES = {
    "long CSV": lambda games: as_csv(long(games)),
    "wide CSV": lambda games: as_csv(wide(games)),
    "long xlsx": lambda games: xlsx(Scores=list(long(games))),
    "BG Stats": bgstats,
}


def measure():
    """In a process of its own, so that the peak is this file's."""
    content = sys.stdin.buffer.read()
    started = time.process_time()
    games = len(read_file(content).games)
    seconds = time.process_time() - started
    status = Path("/proc/self/status").read_text().splitlines()
    peak = next(int(line.split()[1]) for line in status if line.startswith("VmHWM"))
    helper = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds += helper.ru_utime + helper.ru_stime
    print(json.dumps([games, seconds, (peak + helper.ru_maxrss) / 1024]))


def measured(content):
    command = [sys.executable, "-m", "bench.reading", "measure"]
    done = subprocess.run(command, input=content, capture_output=True, check=True)
    return json.loads(done.stdout)


def main():
    for name, make in FILES.items():
        content = make(2000)
        (_, small, _), (games, large, peak) = measured(make(200)), measured(content)
        print(
            f"{name}: {games} games, {len(content) / 1e6:.1f} MB, {large:.2f} s of CPU, "
            f"{large / small:.1f} times a tenth of them, {peak:.0f} MB at the peak"
        )


if __name__ == "__main__":
    measure() if sys.argv[1:] else main()
