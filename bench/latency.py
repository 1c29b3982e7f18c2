"""A tap to the last of five phones, against the floor: `python -m bench.latency`."""

import asyncio

from bench.running import FloorServer, against, median_ms, p95_ms, run, running
from bench.wire import Party, ScriptedParty, script

WARM_UP, TAPS = 100, 600
# The pace of a busy hall. People don't tap back to back, and an idle processor wakes slowly.
PAUSE_SECONDS = 0.02


class FloorParty(Party):
    async def gather(self):
        self.page = ""
        await self.connect()
        return self

    async def send(self, phone, action):
        await phone.send_json("/", action)
        return self.version + 1


async def main():
    actions = script(1, WARM_UP + TAPS)
    with running(FloorServer) as floor, running() as server:
        parties = {
            "floor": await FloorParty(floor.port, actions).gather(),
            "a tap on a page": await Party(server.port, actions).gather(),
            "a JSON action": await ScriptedParty(server.port, actions).gather(),
        }
        times = {name: [] for name in parties}
        for _ in actions:
            for name, party in parties.items():
                times[name].append(await party.tap())
                await asyncio.sleep(PAUSE_SECONDS)
        for party in parties.values():
            party.hang_up()
    floor_ms = median_ms(times["floor"][WARM_UP:])
    for name, seconds in times.items():
        median, p95 = median_ms(seconds[WARM_UP:]), p95_ms(seconds[WARM_UP:])
        ratio = "" if name == "floor" else f", times the floor: {against(median / floor_ms, 2)}"
        print(f"{name}: median {median:.2f} ms, p95 {p95:.2f} ms{ratio}")
    largest = max(max(listener.sizes) for listener in parties["a tap on a page"].listeners)
    print(f"largest live update, in KB: {against(largest / 1000, 8)}")


if __name__ == "__main__":
    run(main())
