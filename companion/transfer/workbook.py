"""`export.xlsx`: the results for people to read, and the rounds as `export.csv` has them."""

import io
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, date, datetime, tzinfo
from gettext import NullTranslations
from typing import Any

from companion.games.actions import Names
from companion.games.recorded import Recorded
from companion.games.words import ENGLISH, Phrase, say
from companion.table.dates import day_of, on_the_clock
from companion.table.past import PastGame
from companion.transfer.spreadsheet import COLUMNS, round_rows

__all__ = ()

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_HEADINGS = (
    *(say("Number"), say("Date"), say("Game"), say("Player")),
    *(say("Total"), say("Place"), say("Winner")),
)
_LOOKS: dict[str, dict[str, object]] = {
    "heading": {"bold": True, "font_color": "#fffaf0", "bg_color": "#43276f"},
    # A text cell stays text even after someone has edited it.
    "text": {"num_format": "@"},
    "number": {"align": "center"},
    # 14 is the reader's own short date.
    "day": {"num_format": 14, "align": "left"},
    "time": {"num_format": "yyyy-mm-dd hh:mm:ss", "align": "left"},
    "instant": {"num_format": 'yyyy-mm-dd hh:mm:ss "UTC"', "align": "left"},
}
_WIDTHS = {"day": 11, "time": 19, "instant": 23}
_WIDEST = 50
# Beside a heading, for the button of its filter.
_BUTTON = 3


def write_workbook(
    games: Sequence[PastGame],
    names: Names,
    language: NullTranslations = ENGLISH,
    zone: tzinfo | None = None,
) -> bytes:
    """`zone` decides the day of a game that was played at the table."""
    import xlsxwriter

    file = io.BytesIO()
    # Rows go to a temporary file as they come, so that years of rounds take little memory.
    with xlsxwriter.Workbook(file, {"constant_memory": True}) as book:
        looks = {name: book.add_format(look) for name, look in _LOOKS.items()}
        _fill(
            book.add_worksheet(say("Results").spoken(language)),
            looks,
            [heading.spoken(language) for heading in _HEADINGS],
            _results(games, names, language, zone),
        )
        rounds = book.add_worksheet(say("Rounds").spoken(language))
        _fill(rounds, looks, COLUMNS, _rounds(games, names))
    return file.getvalue()


def _results(
    games: Iterable[PastGame], names: Names, language: NullTranslations, zone: tzinfo | None
) -> Iterator[tuple[object, ...]]:
    won = say("Yes").spoken(language)
    counted = (each for each in games if each.counts)
    for past in sorted(counted, key=lambda each: on_the_clock(each.at, zone)):
        game, today = past.game, past.table_today.today
        title = game.title.spoken(language) if isinstance(game.title, Phrase) else game.title
        for row in game.outcome.standings:
            if row.player in game.named:
                yield (
                    *(past.number, day_of(past.at, zone), title, names[today(row.player)]),
                    *(game.total_of(row), row.place, won if row.player in game.winners else None),
                )


def _rounds(games: Iterable[PastGame], names: Names) -> Iterator[tuple[object, ...]]:
    """A cell has no zone, so an import takes a recorded game's time as it is and others for UTC.

    Where that would be wrong, the time is written as text.
    """
    for number, kind, title, at, *rest in round_rows(games, names):
        if isinstance(at, datetime) and bool(at.tzinfo) == (kind == Recorded.kind()):
            at = at.isoformat(timespec="seconds")
        yield (number, kind, title, at, *rest)


def _fill(
    sheet: Any, looks: dict[str, Any], headings: Sequence[str], rows: Iterable[Sequence[object]]
) -> None:
    widths = [len(heading) + _BUTTON for heading in headings]
    for column, heading in enumerate(headings):
        sheet.write_string(0, column, heading, looks["heading"])
    last = 0
    for last, row in enumerate(rows, 1):
        for column, value in enumerate(row):
            if value is not None:
                widths[column] = max(widths[column], _write(sheet, looks, last, column, value))
    for column, width in enumerate(widths):
        sheet.set_column(column, column, min(width, _WIDEST) + 2)
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, last, len(headings) - 1)
    sheet.repeat_rows(0)
    sheet.fit_to_pages(1, 0)


def _write(sheet: Any, looks: dict[str, Any], row: int, column: int, value: object) -> int:
    """Gives the cell's width. XlsxWriter's own `write` would make formulas and links of names."""
    if isinstance(value, date):
        look = "time" if isinstance(value, datetime) else "day"
        if isinstance(value, datetime) and value.tzinfo:
            look, value = "instant", value.astimezone(UTC).replace(tzinfo=None)
        sheet.write_datetime(row, column, value, looks[look])
        return _WIDTHS[look]
    if isinstance(value, str):
        _write_text(sheet, row, column, value, looks["text"])
    else:
        sheet.write_number(row, column, value, looks["number"])
    return len(str(value))


def _write_text(sheet: Any, row: int, column: int, text: str, look: Any) -> None:
    if text.startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter would take this for the markup of rich text, and leave it unescaped.
        sheet.write_rich_string(row, column, text[0], text[1], text[2:], look)
    else:
        sheet.write_string(row, column, text, look)
