"""Memory while ever more large tables are used: `python -m bench.caches`."""

from bench.history import imported
from bench.long_game import PLAYERS, pad_after, score
from bench.running import against, megabytes, running

ROUNDS, TABLES = 300, 60


def main():
    export, samples = pad_after(ROUNDS), []
    with running() as server:
        empty = megabytes(server)
        for _ in range(TABLES):
            table = imported(server, export)
            for turn in range(ROUNDS * PLAYERS, (ROUNDS + 1) * PLAYERS):
                table.do("score", **score(turn))
                for view in ("", "/sheet"):
                    server.http.get(table.page + view).raise_for_status()
            samples.append(megabytes(server))
    print(f"MB when empty: {empty:.0f}; after each ten tables:", end=" ")
    print(*(f"{each:.0f}" for each in samples[9::10]))
    print(f"after {TABLES} tables, times after 20: {against(samples[-1] / samples[19], 1.1)}")


if __name__ == "__main__":
    main()
