"""What was written comes back, and nothing that is done to a file makes a reader crash."""

import csv
import io
import json
import random
from contextlib import suppress
from datetime import date, datetime, timedelta
from pathlib import Path

import pytest

from companion.games.points import MOST_POINTS, add_up, checked_points
from companion.games.refusals import Refusal
from companion.games.text import comparable, fits
from companion.table.names import checked_name
from companion.transfer.spreadsheet import write_csv
from tests.support.chance import anything
from tests.support.files import read, xlsx
from tests.support.tables import Evening

KEPT = sorted((Path(__file__).parents[1] / "released/results").glob("*.csv"))
NAMES = ["North", "Süd", "Zoë", "O'Neil", "Iñaki", "Lee, Jo", "René B"]
HEADINGS = ["Date Game Round Player Score", "Datum Spiel Runde Spieler Punkte"]
HEADINGS += ["FECHA JUEGO RONDA JUGADOR PUNTOS", "date jeu manche joueur points"]


def made_up(rng):
    """A history, and a file that holds it in one of the usual ways."""
    history, day = [], date(2025, 1, 13)
    for _ in range(rng.randint(1, 6)):
        players, rounds = rng.sample(NAMES, rng.randint(2, 5)), rng.randint(1, 4)
        scores = {p: [rng.randint(-80, 400) / 2 for _ in range(rounds)] for p in players}
        history.append((day, rng.choice(["Golf", "Rommé"]), scores))
        day += timedelta(rng.randint(1, 20))
    separator = rng.choice(",;\t")
    spelling = rng.choice(["%Y-%m-%d", "%d.%m.%Y", "%d/%m/%y", "%m/%d/%Y", "%d %b %Y"])
    mark, is_long, heads = rng.choice(".,"), rng.random() < 0.5, rng.choice(HEADINGS).split()
    rows = [heads if is_long else [*heads[:3], *NAMES]]
    for day, title, scores in history:
        for number in range(len(next(iter(scores.values())))):
            about = [day.strftime(spelling), title, number + 1]
            cells = {p: f"{own[number]:g}".replace(".", mark) for p, own in scores.items()}
            wide = [[*about, *(cells.get(name, "") for name in NAMES)]]
            rows += [[*about, *cell] for cell in cells.items()] if is_long else wide
        rows += [[]] * rng.randint(0, 1)
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=rng.choice(["\n", "\r\n"])).writerows(rows)
    encoding = rng.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252", "mac_roman"])
    return history, text.getvalue().encode(encoding)


def test_made_up_histories_come_back():
    for seed in range(200):
        history, file = made_up(random.Random(seed))
        found = read(file, totals="each")
        assert not found.doubts, seed
        assert [
            (game.at, game.title, {r.name: list(r.rounds or [r.points]) for r in game.results})
            for game in found.games
        ] == [(day.isoformat(), title, scores) for day, title, scores in history], seed


def played(seed):
    """The table as each game of a random evening left it."""
    rng, evening, tables = random.Random(seed), Evening("A B C -D =E;+F"), {}
    for _ in range(300):
        evening.attempt(anything(evening.state, rng, 0.1))
        tables = {n: table for n, table in tables.items() if n < evening.table.game_number}
        tables[evening.table.game_number] = evening.table
    return [table for table in tables.values() if table.game], evening.table.names


@pytest.mark.parametrize("seed", range(12))
def test_our_own_csv_comes_back(seed):
    tables, names = played(seed)
    tables = [table for table in tables if any(table.game.results())]
    found = read(write_csv(tables, names))
    assert not found.doubts
    assert not found.left_out
    for table, game in zip(tables, found.games, strict=True):
        listed, outcome = {each.player for each in table.game.results()}, table.game.outcome
        assert {each.name: (each.points, each.place) for each in game.results} == {
            names[row.player]: (row.score, row.place)
            for row in outcome.standings
            if row.player in listed
        }
        assert set(game.winners) == {names[player] for player in outcome.winners}
        assert (game.title, game.at) == (str(table.game.title), table.started_at.isoformat())
    check(found)


@pytest.mark.parametrize("path", KEPT, ids=lambda path: path.stem)
def test_the_csv_of_every_kind_of_game_comes_back(path):
    written = {}
    for row in csv.DictReader(io.StringIO(path.read_text("utf-8-sig"))):
        place = int(row["game_place"] or 0) or None
        result = float(row["game_score"]), place, place == 1 and bool(row["game_title"])
        written.setdefault(row["game"], {})[row["player"].removeprefix("'")] = result
    found = read(path.read_bytes())
    assert not (found.doubts or found.left_out)
    assert [
        {r.name: (r.points, r.place, r.name in game.winners) for r in game.results}
        for game in found.games
    ] == list(written.values())
    check(found)


def test_the_sheet_of_an_xlsx_export_is_preferred():
    file = write_csv(*played(1))
    head, *rows = csv.reader(io.StringIO(file.decode("utf-8-sig")))
    for row in rows:
        row[3] = datetime.fromisoformat(row[3]).replace(tzinfo=None)
    summary = [["Game", "A", "B"], ["Golf", 1, 2]]
    found = read(xlsx(Summary=summary, Rounds=[head, *rows]))
    assert not found.doubts
    assert found.games == read(file).games


def check(found):
    """All that `Findings` promises."""
    assert len({game.key for game in found.games}) == len(found.games)
    assert all(map(str, [*found.left_out, *(doubt.question for doubt in found.doubts)]))
    for game in found.games:
        names = [each.name for each in game.results]
        assert 0 < len(names) == len(set(map(comparable, names))) <= 100
        assert names == [checked_name(name, []) for name in names]
        assert set(game.winners or ()).union(*game.sides) <= set(names)
        assert fits(game.title, 100)
        assert game.at is None or 1900 <= datetime.fromisoformat(game.at).year < 3000
        for each in game.results:
            assert abs(checked_points(each.points or 0)) <= MOST_POINTS
            assert not each.rounds or add_up(filter(None, each.rounds)) == each.points


BITS = [*b'\0 \xff " , ; \t - . 1e99 null [] {} Total Round Player Date Winner 9999999'.split(b" ")]
BITS += [b"\n", b"\n\n", b"\nA,B,C\n", b"2025-13-45", "²½٣".encode()]


def mutated(content, rng):
    for _ in range(rng.randint(1, 4)):
        start = rng.randrange(len(content) + 1)
        other = rng.randrange(len(content) + 1)
        new = rng.choice([b"", rng.choice(BITS), rng.randbytes(1), content[other : other + 20]])
        end = rng.choice([start, start + len(new), start + len(new), start + 5, start + 10**6])
        content = content[:start] + new + content[end:]
    return content


def fuzz(originals, seeds):
    roles = ["scores", "date", "title", "game", "round", "player", "points", "place", "winner"]
    read_at_all = 0
    for seed in seeds:
        rng = random.Random(seed)
        said = {
            "rows": rng.choice(["rounds", "games"]),
            "totals": rng.choice(["each", "running"]),
            "header": rng.randint(0, 3),
            "columns": {rng.randint(0, 6): rng.choice(roles) for _ in range(3)},
        }
        options = {name: value for name, value in said.items() if rng.random() < 0.2}
        with suppress(Refusal):
            check(read(mutated(rng.choice(originals), rng), **options))
            read_at_all += 1
    return read_at_all


def texts():
    seats = [{"playerRefId": 1, "score": "4+1", "winner": True, "rank": 1}, {"playerRefId": 2}]
    plays = [{"gameRefId": 1, "playDate": "2025-05-02 20:15:00", "playerScores": seats}]
    return [
        *(made_up(random.Random(seed))[1] for seed in range(8)),
        json.dumps({"players": [{"id": 1, "name": "A"}], "plays": plays}).encode(),
        b"Golf\nRound,A,B,Winner\n1,4,9,A\n2,1,0,B\nTotal,5,9\n\nSnap\nRound,B,C\n1,2,2\n",
        b"Player,R1,R2,Total,Place\nA,1,2,3,2\nB,4,5,9,1\n",
        b"Date,Player,Score,Won\n1/2/25,A,4,x\n,B,9,\n,A,1,\n,C,2,x\n",
        write_csv(*played(1))[:1500],
    ]


def test_damaged_text_gives_findings_or_a_refusal():
    assert fuzz(texts(), range(1500)) > 300


def test_damaged_workbooks_give_findings_or_a_refusal():
    files = [path.read_bytes() for path in sorted((Path(__file__).parent / "files").iterdir())]
    assert fuzz([*files, xlsx(S=[["Round", "A"], [1, 2]])], range(60)) > 0
