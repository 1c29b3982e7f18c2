"""The results in the rows of a long sheet, each with its game and round."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from companion.games.points import Points
from companion.games.words import say
from companion.transfer.gathering import identity
from companion.transfer.sheets.cells import Row
from companion.transfer.sheets.dates import days_among, is_date, is_in_figures
from companion.transfer.sheets.fields import Field
from companion.transfer.sheets.headings import counted, is_total
from companion.transfer.sheets.labels import Label, LabelledRow, blank_first_rows
from companion.transfer.sheets.reader import Reader

__all__ = ()

# The round of a result that is a player's total.
TOTAL = "\0"


class Result(NamedTuple):
    row: Row
    label: Label
    round: str
    player: str
    points: Points | None
    place: int | None


def read_results(reader: Reader) -> Iterator[Result]:
    players, columns = reader.with_role("player"), reader.with_role("points")
    total = next((e.index for e in reader.fields if e.meaning == "total" and e.numeric), None)
    heads = _heads(reader, columns) if len(columns) > 1 and len(players) == 1 else {}
    seats = _seats(players, columns) if len(players) > 1 else []
    for row, label, in_round in _placed_rows(reader):
        found: list[Result] = []
        if seats:
            # Each row is a game, unless it says which round it is.
            seated = label if in_round else label._replace(game=f"{row.number}")
            for player, points in seats:
                if min(player, player if points is None else points) >= len(row.cells):
                    break
                found += _result(reader, row, seated, in_round, player, points)
        elif heads:
            for index, cell in enumerate(row.cells):
                if cell and index in heads:
                    head, number = heads[index]
                    where = head.filled_from(label)
                    found += _result(reader, row, where, number, players[0].index, index)
            if found and found[0].round and total is not None and total not in heads:
                stated = reader.points(row, total)
                found.append(found[0]._replace(round=TOTAL, points=stated))
        else:
            number = TOTAL if _is_own_total(reader, row) else in_round
            found += _result(reader, row, label, number, players[0].index, reader.column("points"))
        if not found:
            reader.skip(row)
        yield from found


def _placed_rows(reader: Reader) -> Iterator[tuple[Row, Label, str]]:
    """Each row, with the game and the round that it belongs to."""
    rows = list(_rows(reader))
    are_whole_games = len(reader.with_role("player")) > 1 and reader.column("round") is None
    first_rows = {} if are_whole_games else blank_first_rows(rows, reader.notes)
    label, in_round = Label(), ""
    for each in rows:
        before, label = label, first_rows.get(each.row.number, each.label)
        in_round = each.row.at(reader.column("round")) or (in_round if label == before else "")
        yield each.row, label, in_round


def _rows(reader: Reader) -> Iterator[LabelledRow]:
    """Those that may hold results."""
    players, rounds = reader.column("player"), reader.column("round")
    label, in_round = Label(), 0
    for row in reader.layout.body:
        if reader.summary_label(row) and not _is_own_total(reader, row):
            reader.skip_summary(row)
        elif not reader.is_shifted(row):
            written, number = reader.label_in(row), counted(row.at(rounds))
            label, in_round = written.below(label), number[1] if number else in_round
            yield LabelledRow(row, written, label, in_round, identity(row.at(players)))


def _is_own_total(reader: Reader, row: Row) -> bool:
    """A row with Total in the place of its round has one player's total."""
    cell = row.at(reader.column("round"))
    return is_total(cell) and cell == reader.summary_label(row)


def _seats(players: list[Field], columns: list[Field]) -> list[tuple[int, int | None]]:
    """Each column of players, with that of their scores."""
    if [each.meaning for each in players] == [each.meaning for each in reversed(columns)]:
        columns = columns[::-1]
    pairs = zip_longest(players, columns[: len(players)])
    return [(player.index, column.index if column else None) for player, column in pairs]


def _heads(reader: Reader, columns: list[Field]) -> dict[int, tuple[Label, str]]:
    """The game or the round that each of several columns of scores stands for."""
    days = days_among(each.heading for each in columns)
    named = [c for c in columns if not (c.meaning or counted(c.heading) or c.heading in days)]
    titled = named if named and _are_games(reader, named) else []
    heads = {}
    for each in columns:
        count, game = counted(each.heading), str(each.index)
        if each.heading in days or is_date(reader.date_over(each)):
            heads[each.index] = Label(date=reader.date_over(each), game=game), ""
        elif each in titled:
            heads[each.index] = Label(title=each.heading, game=game), ""
        elif count and count[0] == "game":
            heads[each.index] = Label(game=game), ""
        else:
            heads[each.index] = Label(), game
    return heads


def _are_games(reader: Reader, columns: list[Field]) -> bool:
    has_total = any(each.meaning in ("points", "total") for each in reader.with_role("left_out"))
    in_figures = all(is_in_figures(each.heading) for each in columns)
    # Before a total, 2.1 and 2.2 count rounds. But 2.1. is how Germans write a day.
    first = columns[0].heading
    are_rounds = has_total and in_figures and (first == "1.1." or not first.endswith("."))
    question = say("Is each column of scores a round of one game, or a whole game?")
    guess = "rounds" if has_total or in_figures else "games"
    return bool(reader.settle("rows", guess, None if are_rounds else question) == "games")


def _result(
    reader: Reader, row: Row, label: Label, in_round: str, player: int, points: int | None
) -> list[Result]:
    if not (name := row.at(player)):
        if row.at(points) and len(reader.with_role("player")) > 1:
            reader.skip(row)
        return []
    score = reader.points(row, points)
    # A place beside several games can't be the place in each of them.
    one_result = len(reader.with_role("points")) < 2 or bool(in_round)
    place = reader.place(row, reader.column("place")) if one_result else None
    names_winner = reader.column("winner") is not None or reader.block.winning_seat is not None
    if score is None and place is None and not names_winner:
        return []
    return [Result(row, label, in_round, reader.roster.meet(name), score, place)]
