"""From one sheet's cells to its games."""

from itertools import pairwise

from msgspec.structs import replace

from companion.games.refusals import Malformed
from companion.games.words import say
from companion.transfer.findings import Column, Findings, FoundGame, Options
from companion.transfer.gathering import quoted
from companion.transfer.limits import column_letters
from companion.transfer.sheets.cells import Sheet
from companion.transfer.sheets.drafts import finish
from companion.transfer.sheets.exported import export_roles, read_exported
from companion.transfer.sheets.layout import caption, find_layout
from companion.transfer.sheets.long import read_long
from companion.transfer.sheets.numbers import is_number
from companion.transfer.sheets.reader import Reader
from companion.transfer.sheets.roles import guess_roles
from companion.transfer.sheets.wide import read_wide

__all__ = ()

_SAMPLES = 3


def read_sheet(sheet: Sheet, options: Options) -> Findings:
    layout = find_layout(sheet.rows, options.header)
    ours = export_roles(layout.headings)
    if ours and any(ours.get(number) != role for number, role in options.columns.items()):
        ours = None
    reader = Reader(sheet, layout, guess_roles(layout, ours or options.columns), options)
    _check_end(reader)
    title, date = _read_above(reader)
    # A game further down may have a date above it, and a column of scores a date as its heading.
    captions = (
        caption(row)
        for row, below in pairwise(layout.body)
        if row.filled == 1 < below.filled and not is_number(below.cells[-1])
    )
    headings = (each.heading for each in reader.with_role("points"))
    reader.learn_dates([*reader.cells("date"), date, *(c[1] for c in captions if c), *headings])
    if ours:
        games = tuple(map(_in_utc, finish(reader, read_exported(reader), "")))
    else:
        if reader.with_role("player"):
            drafts = read_long(reader)
        else:
            drafts = read_wide(reader) if reader.with_role("scores") else []
        for draft in drafts:
            draft.date = draft.date or date
        games = finish(reader, drafts, title)
    return _findings(reader, games, is_export=bool(ours))


def _in_utc(game: FoundGame) -> FoundGame:
    """A workbook's cell has no zone, and an export's times are in UTC."""
    has_no_zone = game.at and len(game.at) == len("2026-01-01T00:00:00")
    return replace(game, at=f"{game.at}+00:00") if has_no_zone else game


def _check_end(reader: Reader) -> None:
    """A last line that stops before a column which every other row fills has been cut off."""
    body = reader.layout.body
    # Pasted cells lose the tabs at their end.
    if not reader.sheet.ends_short or reader.sheet.separator in ("\t", " ") or len(body) < 2:
        return
    *others, last = body
    if len(last.cells) == 1 and not any(map(str.isdigit, last.cells[0])):
        return
    for each in reader.fields[len(last.cells) :]:
        if each.role != "left_out" and all(row.at(each.index) for row in others[-20:]):
            raise Malformed(
                say(
                    "That file stops in the middle of row %(row)s. Save it again, or finish that "
                    "row.",
                    row=last.number,
                )
            )


def _read_above(reader: Reader) -> tuple[str, str]:
    """The title and the date that stand above the headings, where no column gives them."""
    title = date = ""
    for row in reader.layout.above:
        said_title, said_date = caption(row) or ("", "")
        # A word that stands right on top of later columns names those, and not the game.
        if row.number == reader.layout.header - 1 and not row.at(reader.layout.first_column):
            said_title = ""
        takes_title = said_title and not title and reader.column("title") is None
        takes_date = said_date and not date and reader.column("date") is None
        title = said_title if takes_title else title
        date = said_date if takes_date else date
        if not (takes_title or takes_date):
            reader.skip(row)
    return title, date


def _findings(reader: Reader, games: tuple[FoundGame, ...], is_export: bool) -> Findings:
    fields = [each for each in reader.fields if each.heading or each.cells]
    left_out = [
        say(
            "Column %(column)s (“%(heading)s”) was left out.",
            column=column_letters(each.index),
            heading=quoted(each.heading or next(iter(each.cells.values()))),
        )
        for each in fields
        if each.role == "left_out" and each.cells and not is_export
    ]
    if not games:
        left_out.insert(
            0,
            say(
                "No games were found under the headings in row %(row)s. A sheet needs a column of "
                "scores for each player, or a column of players beside their scores or places.",
                row=reader.layout.header,
            ),
        )
    return Findings(
        source="spreadsheet",
        games=games,
        used=Options(header=reader.layout.header, columns=reader.options.columns, **reader.used),
        doubts=tuple(reader.doubts.values()) if games else (),
        left_out=(*left_out, *reader.notes.all()),
        columns=tuple(
            Column(
                each.index + 1,
                str(each.heading),
                each.role,
                tuple(map(quoted, list(each.cells.values())[:_SAMPLES])),
            )
            for each in fields
        ),
    )
