"""From one sheet's cells to its games."""

from companion.games.refusals import Malformed
from companion.games.words import say
from companion.transfer.findings import Findings, Options
from companion.transfer.limits import check_counts
from companion.transfer.sheets.blocks import Block, find_blocks
from companion.transfer.sheets.cells import Row, Sheet
from companion.transfer.sheets.drafts import Draft, finish
from companion.transfer.sheets.exported import export_roles, read_exported
from companion.transfer.sheets.layout import caption, find_layout
from companion.transfer.sheets.long import read_long
from companion.transfer.sheets.numbers import is_mistyped
from companion.transfer.sheets.reader import Reader
from companion.transfer.sheets.report import column_spot, findings_of
from companion.transfer.sheets.totals import settle_totals
from companion.transfer.sheets.wide import read_wide

__all__ = ()

_LONGEST_TYPO = 4


def read_sheet(sheet: Sheet, options: Options) -> Findings:
    layout = find_layout(sheet.rows, options.header)
    ours = export_roles(layout.headings)
    if ours and any(ours.get(number) != role for number, role in options.columns.items()):
        ours = None
    blocks = [Block.of(layout, ours)] if ours else find_blocks(layout, options.columns)
    reader = Reader(sheet, blocks, options)
    # A sheet may be named after its night.
    title, date = "", (caption(Row(0, (sheet.name,))) or ("", ""))[1] if sheet.name else ""
    for block in reader.each_block():
        own_title, own_date = _read_above(reader)
        block.title, block.date = title, date = own_title or title, own_date or date
    _check_end(reader)
    reader.learn_dates()
    drafts = read_exported(reader) if ours else _read_blocks(reader)
    return findings_of(reader, finish(reader, drafts), is_export=bool(ours))


def _read_blocks(reader: Reader) -> list[Draft]:
    _settle_sums(reader)
    reader.learn_decimals()
    drafts: list[Draft] = []
    # Blocks that are headed alike have running totals in all of them, or in none.
    by_heading: dict[str | None, list[Draft]] = {}
    for block in reader.each_block():
        found = _read_block(reader)
        for draft in found:
            draft.caption, draft.date = block.title, draft.date or block.date
        points = reader.with_role("points")
        headed = {e.says for e in reader.with_role("scores") or points if len(points) < 2}
        by_heading.setdefault(headed.pop() if len(headed) == 1 else None, []).extend(found)
        drafts += found
        check_counts(games=len(drafts))
    for heading, alike in by_heading.items():
        settle_totals(reader, alike, heading)
    return drafts


def _read_block(reader: Reader) -> list[Draft]:
    block, first = reader.block, reader.blocks[0]
    if reader.with_role("scores") and not reader.with_role("player"):
        _look_for_typos(reader)
        return read_wide(reader)
    is_totalled = any(each.says in ("total", "running") for each in reader.with_role("points"))
    is_titled = any((caption(row) or ("", ""))[0] for row in block.layout.above)
    are_standings = block.is_bare_list and not first.is_bare_list and (is_totalled or not is_titled)
    if reader.with_role("player") and not are_standings:
        return read_long(reader)
    for row in () if len(reader.blocks) == 1 else block.layout.body:
        (reader.skip_summary if are_standings else reader.skip)(row)
    return []


def _settle_sums(reader: Reader) -> None:
    for block in reader.blocks:
        for each in block.fields:
            if not (each.may_be_a_sum and each.role == "left_out"):
                continue
            question = say(
                "The numbers in column %(column)s (“%(heading)s”) add up others. Is it a player?",
                **column_spot(each),
            )
            if reader.settle("sums", "skip", question) == "player":
                each.role = "scores"
                block.roles["scores"] = [e for e in block.fields if e.role == "scores"]


def _look_for_typos(reader: Reader) -> None:
    """Someone whose only score is mistyped has no numbers, and so seems to be no player."""
    for each in reader.fields:
        is_unknown = each.role == "left_out" and not (each.says or each.numbers)
        if is_unknown and len(each.cells) == 1 and each.index + 1 not in reader.options.columns:
            ((number, cell),) = each.cells.items()
            if each.heading and is_mistyped(cell) and len(cell) <= _LONGEST_TYPO:
                reader.points(Row(number, ("",) * each.index + (cell,)), each.index)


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
