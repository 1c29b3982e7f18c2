"""A score pad for twenty, near its limit of rounds: `python -m bench.long_game`."""

import asyncio
import json
import random
import statistics
import time

from bench.running import against, median_ms, p95_ms, run, running
from bench.wire import Connection, Party, ScriptedParty, listen, script
from companion.games.scores import Score
from companion.transfer.archive import write_archive
from tests.support.tables import Evening

PLAYERS = 20
# Twenty people who each enter a score every five seconds.
CROWD_TAPS_PER_SECOND = 4


def score(turn):
    number, seat = divmod(turn, PLAYERS)
    return {"round": number + 1, "player": seat + 1, "points": turn * 7919 % 20_000 - 10_000}


def pad_after(rounds):
    """An export of that many full rounds."""
    evening = Evening(" ".join(f"Player-number-{seat}" for seat in range(PLAYERS)))
    evening.start("scorepad")
    for turn in range(rounds * PLAYERS):
        evening.enter(Score(**score(turn)))
    return write_archive(evening.log)


async def imported(port, export):
    phone = Connection(port)
    created = await phone.request("POST", "/api/imports", export, "Content-Type: application/json")
    phone.close()
    return json.loads(created)


async def compare_imports(port):
    exports = {rounds: pad_after(rounds) for rounds in (99, 990)}
    times = {rounds: [] for rounds in exports}
    for _ in range(5):
        for rounds, export in exports.items():
            began = time.perf_counter()
            await imported(port, export)
            times[rounds].append(time.perf_counter() - began)
    short, long = map(statistics.median, times.values())
    print(f"import of 99 and 990 rounds: {short:.2f} and {long:.2f} s, {against(long / short, 15)}")


async def compare_taps(port, name, party_class):
    """Each round is entered, undone tap by tap, and entered again."""
    parties = {}
    for number in (10, 990):
        state = await imported(port, pad_after(number - 1))
        turns = range((number - 1) * PLAYERS, number * PLAYERS)
        actions, version = [], state["version"]
        for _ in range(8):
            actions += [{"type": "score", **score(turn)} for turn in turns]
            actions += [{"type": "undo", "of": version + back} for back in range(PLAYERS, 0, -1)]
            version += 2 * PLAYERS
        parties[number] = await party_class(port, actions).sit_down(state)
    times = {(number, kind): [] for number in parties for kind in ("score", "undo")}
    for action in actions:
        for number, party in parties.items():
            times[number, action["type"]].append(await party.tap())
            await asyncio.sleep(0.01)
    for kind in ("score", "undo"):
        early, late = (median_ms(times[number, kind]) for number in parties)
        print(f"{name}, {kind} in rounds 10 and 990: {early:.1f} and {late:.1f} ms,", end=" ")
        print(against(late / early, 2))
    for party in parties.values():
        party.hang_up()


class AtTheSheet(Party):
    view = "sheet"


class WithTheBigScreen(Party):
    async def sit_down(self, state):
        self._as_host = f"Authorization: Bearer {state['host_key']}"
        return await super().sit_down(state)

    async def connect(self):
        await super().connect()
        access = await self.phones[0].request(
            "GET", f"/api/tables/{self.code}/access", b"", self._as_host
        )
        self.listeners.append(await listen(self.phones[0], json.loads(access)["watch"] + "/events"))


async def compare_neighbours(port):
    state = await imported(port, pad_after(970))
    scores = [{"type": "score", **score(turn)} for turn in range(970 * PLAYERS, 999 * PLAYERS)]
    crowd = await AtTheSheet(port, scores, phones=PLAYERS).sit_down(state)
    neighbour = await Party(port, script(1, 1700)).gather()
    rng, crowds_times, times = random.Random(1), [], {False: [], True: []}

    async def keep_tapping(done):
        while not done.is_set():
            crowds_times.append(await crowd.tap())
            await asyncio.sleep(rng.expovariate(CROWD_TAPS_PER_SECOND))

    for busy in [False, True] * 4:
        done = asyncio.Event()
        tapping = [asyncio.create_task(keep_tapping(done))] if busy else []
        for _ in range(200):
            times[busy].append(await neighbour.tap())
            await asyncio.sleep(0.02)
        done.set()
        await asyncio.gather(*tapping)
    largest = max(size for listener in crowd.listeners for size in listener.sizes)
    idle, beside = p95_ms(times[False]), p95_ms(times[True])
    print(f"twenty phones on the sheet: a tap reaches all in {median_ms(crowds_times):.1f} ms")
    print(f"their largest update, in KB: {against(largest / 1000, 30)}")
    print(f"another table's p95, idle and beside them: {idle:.1f} and {beside:.1f} ms,", end=" ")
    print(against(beside / idle, 2))
    crowd.hang_up()
    neighbour.hang_up()


async def main():
    with running() as server:
        await compare_imports(server.port)
        await compare_taps(server.port, "on a page", Party)
        await compare_taps(server.port, "by JSON", ScriptedParty)
        await compare_taps(server.port, "with the big screen", WithTheBigScreen)
        await compare_neighbours(server.port)


if __name__ == "__main__":
    run(main())
