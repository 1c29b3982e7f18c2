"""A convention hall: 200 tables, five streams each.

python -m bench.hall load        p95 at 50 taps/s against one table, late updates, memory
python -m bench.hall soak        memory while phones come and go
python -m bench.hall restart     all 1,000 streams reconnecting
python -m bench.hall saturation  the tap rate at which one process is full
"""

import argparse
import asyncio
import random
import time

from bench.running import LaptopServer, against, median_ms, megabytes, p95_ms, run, running
from bench.wire import Party, listen, script

TABLES, RATE = 200, 50
# This share of the taps comes at the same moment as another at the same table.
CROSSED = 0.1
# Sooner than anything but the tap itself would bring a phone up to date.
LATE_SECONDS = 0.25
# As in static/js/stream.js.
RETRY_SECONDS = 0.4


async def fill_hall(server, actions_each):
    scripts = [script(seed, actions_each) for seed in range(20)]
    parties = [await Party(server.port, scripts[n % 20]).gather() for n in range(TABLES)]
    # Spread the tables over all stages of a game.
    for number, party in enumerate(parties):
        for _ in range(number % 23):
            await party.tap()
    return parties


def taps_at_once(party, rng):
    return [party.tap, party.interrupt] if rng.random() < CROSSED else [party.tap]


async def tap_around(parties, rate, seconds, seed=1):
    """Taps come at random moments, whether or not earlier ones have been answered."""
    rng, taps = random.Random(seed), []
    began = due = time.perf_counter()
    while len(taps) < rate * seconds:
        together = taps_at_once(rng.choice(parties), rng)
        due += rng.expovariate(rate) * len(together)
        await asyncio.sleep(max(0, due - time.perf_counter()))
        taps += [asyncio.create_task(tap()) for tap in together]
    times = await asyncio.gather(*taps)
    return times, len(times) / (time.perf_counter() - began)


def report_updates(parties, times):
    """A phone may skip a board that a later one has overtaken, but never be left behind."""
    listeners = [(party, listener) for party in parties for listener in party.listeners]
    skipped = sum(party.version + 1 - len(listener.arrivals) for party, listener in listeners)
    backwards = sum(listener.out_of_order for _, listener in listeners)
    late = sum(seconds > LATE_SECONDS for seconds in times)
    print(f"taps that some phone had not seen after {LATE_SECONDS} s: {against(late, 0)}")
    print(f"boards out of order: {against(backwards, 0)}; skipped for a later one: {skipped}")


async def load(server):
    alone = await Party(server.port, script(1, 700)).gather()
    rng, times = random.Random(1), []
    for _ in alone.actions:
        times += await asyncio.gather(*(tap() for tap in taps_at_once(alone, rng)))
        await asyncio.sleep(1 / RATE)
    alone.hang_up()
    one_table = p95_ms(times[100:])
    parties = await fill_hall(server, 60)
    times, rate = await tap_around(parties, RATE, 40)
    print(f"one table: p95 {one_table:.1f} ms")
    print(
        f"the hall, {rate:.0f} taps/s: median {median_ms(times):.1f} ms, p95 {p95_ms(times):.1f} ms"
    )
    print(f"times the one-table p95: {against(p95_ms(times) / one_table, 3)}")
    report_updates(parties, times)
    print(f"memory, in MB: {against(megabytes(server), 150)}")
    return parties


async def soak(server):
    parties, rng, samples = await fill_hall(server, 150), random.Random(2), []
    for seed in range(12):
        await tap_around(parties, RATE, 20, seed)
        for party in rng.sample(parties, TABLES // 2):
            party.hang_up()
            party.phones[-1].cookie = ""  # a phone that the table has never seen
            await party.phones[-1].open_page(party.page)
            await party.connect()
        samples.append(megabytes(server))
    print("MB after each 1,000 taps and 500 reconnections:", *(f"{mb:.0f}" for mb in samples))
    print(f"peak, in MB: {against(max(samples), 150)}")
    print(f"the end, times halfway: {samples[-1] / samples[len(samples) // 2 - 1]:.3f}")
    return parties


async def restart(server):
    parties = await fill_hall(server, 30)

    async def come_back(party, phone):
        for _ in range(100):
            try:
                listener = await listen(phone, party.events)
            except OSError:
                await asyncio.sleep(RETRY_SECONDS)
            else:
                party.listeners.append(listener)
                return await listener.reach(party.version)
        raise TimeoutError

    server.kill()
    for party in parties:
        party.hang_up()
        party.listeners = []
    began = time.perf_counter()
    phones = asyncio.gather(*(come_back(p, phone) for p in parties for phone in p.phones))
    await asyncio.to_thread(server.start)
    ready = time.perf_counter()
    arrivals = await phones
    refused = sum(listener.status != 200 for party in parties for listener in party.listeners)
    print(f"{len(arrivals)} streams current again, {refused} refused")
    print(f"{max(arrivals) - began:.1f} s after the launch, {ready - began:.1f} s of it starting")
    return parties


async def saturation(server):
    parties = await fill_hall(server, 150)
    for offered in (100, 150, 200, 250, 300, 400, 500, 700):
        times, rate = await tap_around(parties, offered, 6, seed=offered)
        print(f"offered {offered} taps/s: served {rate:.0f}, p95 {p95_ms(times):.0f} ms")
        if rate < offered * 0.9:
            break
    return parties


async def main(figure):
    with running(LaptopServer) as server:
        for party in await figure(server):
            party.hang_up()


if __name__ == "__main__":
    figures = {each.__name__: each for each in (load, soak, restart, saturation)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("figure", choices=figures)
    run(main(figures[parser.parse_args().figure]))
