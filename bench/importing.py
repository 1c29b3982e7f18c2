"""A group's 2,000 games come in while another table plays: `python -m bench.importing`."""

import html
import json
import random
import re
import statistics
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta

import httpx

from bench.running import against, megabytes, p95_ms, running

GAMES, PLAYERS, SEATS, ROUNDS = 2000, 150, 5, 8
RUNS = 3
TAP_PAUSE = 0.02


def evenings(games):
    """Each game's time, title and players."""
    rng = random.Random(1)
    for number in range(games):
        at = datetime(2015, 1, 13, 19) + timedelta(days=number // 2, hours=number % 2)
        yield rng, at, rng.randrange(40), rng.sample(range(PLAYERS), SEATS)


def bg_stats(games):
    def seat(rng, order, player):
        return {
            "playerRefId": player,
            "score": f"{rng.randrange(90)}+{rng.randrange(30)}",
            "winner": order == 0,
            "rank": 0,
            "seatOrder": order,
            "startPlayer": order == 1,
            "newPlayer": False,
            "role": "",
            "team": "0",
            "metaData": json.dumps({"scoreUuid": str(uuid.UUID(int=rng.getrandbits(128)))}),
        }

    plays = [
        {
            "uuid": str(uuid.UUID(int=rng.getrandbits(128))),
            "gameRefId": title,
            **dict.fromkeys(("playDate", "entryDate", "modificationDate"), str(at)),
            "ignored": False,
            "usesTeams": False,
            "comments": "A close game. " * 8,
            "playerScores": [seat(rng, *each) for each in enumerate(players)],
        }
        for rng, at, title, players in evenings(games)
    ]
    people = [{"id": number, "name": f"Guest {number}"} for number in range(PLAYERS)]
    titles = [
        {"id": number, "name": f"Title {number}", "highestWins": True} for number in range(40)
    ]
    return json.dumps({"players": people, "games": titles, "plays": plays}).encode()


def sheet(games):
    rows = (
        f"{at.date()},{number},Title {title},{hand},Guest {player},{rng.randrange(-20, 90)}\n"
        for number, (rng, at, title, players) in enumerate(evenings(games), 1)
        for hand in range(1, ROUNDS + 1)
        for player in players
    )
    return ("date,game,title,round,player,points\n" + "".join(rows)).encode()


def by_api(http, file):
    answer = http.post("/api/imports", content=file).raise_for_status().json()
    return answer["imported"]["games"]


def on_the_page(http, file):
    def hidden(page):
        fields = re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', page.text)
        return {name: (None, html.unescape(value)) for name, value in fields}

    preview = http.post("/import", files={**hidden(http.get("/import")), "file": ("games", file)})
    done = http.post("/import", files={**hidden(preview), "do": (None, "import")})
    return int(re.search(r"(\d+) games were imported", http.get(done.headers["location"]).text)[1])


def tap(table):
    sent = time.perf_counter()
    table.do("rename", player=1, name=str(sent))
    took = time.perf_counter() - sent
    time.sleep(TAP_PAUSE)
    return took


def beside_taps(server, other, way, file, games):
    """The import's seconds, the peak memory with all workers, and the other table's taps."""
    taps, peak, began = [], 0, time.perf_counter()
    with httpx.Client(base_url=server.url, trust_env=False, timeout=300, verify=False) as http:
        with ThreadPoolExecutor(1) as pool:
            importing = pool.submit(way, http, file)
            while not importing.done():
                taps.append(tap(other))
                peak = max(peak, megabytes(server))
        assert importing.result() == games
    return time.perf_counter() - began, peak, taps


def measure(name, make, way):
    small, large = make(GAMES // 10), make(GAMES)
    with running() as server:
        other = server.table("A")
        idle, runs, small_runs = [], [], []
        for _ in range(RUNS):
            idle += [tap(other) for _ in range(50)]
            small_runs.append(beside_taps(server, other, way, small, GAMES // 10)[0])
            runs.append(beside_taps(server, other, way, large, GAMES))
    seconds, taps = statistics.median(run[0] for run in runs), [t for r in runs for t in r[2]]
    print(f"{name}, {len(large) / 1e6:.1f} MB: {seconds:.1f} s")
    print(f"  times a tenth of it: {against(seconds / statistics.median(small_runs), 12)}")
    print(f"  peak memory in MB: {against(max(run[1] for run in runs), 300)}")
    print(f"  another table's p95 is {p95_ms(taps):.1f} ms, and its slowest {max(taps):.2f} s;")
    print(f"  times its idle {p95_ms(idle):.1f} ms: {against(p95_ms(taps) / p95_ms(idle), 3)}")


def main():
    measure("BG Stats", bg_stats, by_api)
    measure("A sheet", sheet, by_api)
    measure("BG Stats on the page, with its preview", bg_stats, on_the_page)


if __name__ == "__main__":
    main()
