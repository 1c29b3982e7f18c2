"""What people are told of a sheet: its columns, and what was left out and why."""

from companion.games.words import Phrase, say
from companion.transfer.findings import Column, Findings, FoundGame, Options
from companion.transfer.gathering import quoted
from companion.transfer.limits import column_letters
from companion.transfer.sheets.blocks import Block
from companion.transfer.sheets.fields import Field
from companion.transfer.sheets.headings import BETWEEN_NAMES, yes_or_no
from companion.transfer.sheets.reader import Reader

__all__ = ()

_SAMPLES = 3


def findings_of(reader: Reader, games: tuple[FoundGame, ...], is_export: bool) -> Findings:
    first = reader.blocks[0]
    unused = {
        (each.index, each.heading): each
        for block in reader.blocks
        for each in block.fields
        if each.role == "left_out"
        and each.cells
        and not (is_export or each in reader.dating_fields)
    }
    left_out = [_why_left_out(reader, each) for each in unused.values()]
    if not games:
        left_out.insert(0, _why_no_games(first))
    return Findings(
        games=games,
        used=Options(header=first.layout.header, columns=reader.options.columns, **reader.used),
        doubts=tuple(reader.doubts.values()) if games else (),
        left_out=(*left_out, *reader.notes.all()),
        columns=tuple(
            Column(
                each.index + 1,
                str(each.heading),
                each.role,
                tuple(map(quoted, list(each.cells.values())[:_SAMPLES])),
            )
            for each in first.fields
            if each.heading or each.cells
        ),
        year_may_lead=reader.calendar.year_may_lead,
    )


def column_spot(column: Field) -> dict[str, str]:
    heading = column.heading or next(iter(column.cells.values()))
    return {"column": column_letters(column.index), "heading": quoted(heading)}


def _why_left_out(reader: Reader, column: Field) -> Phrase:
    spot = column_spot(column)
    if column.index + 1 in reader.options.columns:
        return say("Column %(column)s (“%(heading)s”) was left out.", **spot)
    if not column.numeric:
        return say("Column %(column)s (“%(heading)s”) was left out: it holds no scores.", **spot)
    return say(
        "Column %(column)s (“%(heading)s”) was left out: its numbers don’t seem to be a player’s "
        "scores.",
        **spot,
    )


def _why_no_games(block: Block) -> Phrase:
    worded = [each for each in block.fields if each.cells and not each.numeric]
    if sum(all(yes_or_no(c) is not None for c in e.cells.values()) for e in worded) > 1:
        return say("Marks such as W and L can’t be read. Write 1 for a win and 0 for a loss.")
    if (
        sum(all(map(BETWEEN_NAMES.search, e.cells.values())) for e in worded if e.role != "date")
        > 1
    ):
        return say(
            "Teams such as “North & South” can’t be read. Give each player a column, with the "
            "team’s score under each partner."
        )
    return say(
        "No games were found under the headings in row %(row)s. A sheet needs a column of "
        "scores for each player, or a column of players beside their scores or places.",
        row=block.layout.header,
    )
