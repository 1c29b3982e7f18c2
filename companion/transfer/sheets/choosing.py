"""Which sheet of a file has the games."""

from msgspec.structs import replace

from companion.games.refusals import AgainstRules, TooLarge
from companion.games.words import say
from companion.transfer.findings import ALL_SHEETS, Doubt, Findings, Options
from companion.transfer.gathering import identity, quoted
from companion.transfer.refusals import empty_file, no_games, wrong_kind
from companion.transfer.sheets.cells import Sheet
from companion.transfer.sheets.exported import export_roles
from companion.transfer.sheets.headings import meaning_of
from companion.transfer.sheets.numbers import is_number
from companion.transfer.sheets.sheet import read_sheet
from companion.transfer.sheets.together import read_together

__all__ = ()


def read_sheets(sheets: list[Sheet], options: Options) -> Findings:
    filled = {number: sheet for number, sheet in enumerate(sheets, 1) if sheet.rows}
    if not filled:
        raise empty_file()
    if sheets[0].separator and not _is_a_table(sheets[0]):
        raise wrong_kind()
    chosen = None if options.sheet in (None, ALL_SHEETS) else _number_of(options.sheet, filled)
    candidates = _candidates(filled)
    if options.sheet == ALL_SHEETS and len(candidates) > 1:
        taken, findings = candidates, read_together([filled[n] for n in candidates], options)
    else:
        taken = [chosen or candidates[0]]
        findings = read_sheet(filled[taken[0]], options)
    only_headings = filled[taken[0]].rows[-1].number == findings.used.header
    if only_headings and len(filled) == 1 and options.header is None:
        raise no_games(say("Put a row of scores under the headings."))
    if len(sheets) == 1:
        return findings
    doubts = findings.doubts
    if len(candidates) > 1 and options.sheet is None:
        names = [filled[each].name for each in candidates[:10]]
        question = say("There are scores on the sheets %(sheets)s. Which is meant?", sheets=names)
        doubts = (Doubt("sheet", question), *doubts)
    # The first sheet of our own export only shows the same games for people to read.
    is_ours = taken == [2] and _is_export(filled[2])
    others = [
        say("The sheet “%(sheet)s” was left out.", sheet=sheet.name)
        for other, sheet in filled.items()
        if other not in taken and not (is_ours and other == 1)
    ]
    return replace(
        findings,
        used=replace(findings.used, sheet=ALL_SHEETS if len(taken) > 1 else taken[0]),
        doubts=doubts,
        left_out=(*findings.left_out, *others),
        sheets=tuple(sheet.name for sheet in sheets),
        scored_sheets=tuple(candidates),
    )


def _number_of(said: int | str | None, filled: dict[int, Sheet]) -> int:
    """A number that is no sheet's may be a name, as 2024 is."""
    if isinstance(said, int) and said in filled:
        return said
    for number, sheet in filled.items():
        if identity(sheet.name) == identity(str(said)):
            return number
    raise AgainstRules(
        say(
            "Sheet %(sheet)s is empty or missing. Give a sheet’s name, or its number counted "
            "from 1.",
            sheet=quoted(str(said)),
        )
    )


def _is_export(sheet: Sheet) -> bool:
    return export_roles(list(sheet.rows[0].cells)) is not None


def _is_a_table(sheet: Sheet) -> bool:
    """Any text falls into cells at its commas or spaces, so it takes scores or headings too."""
    rows = [row for row in sheet.rows if len(row.cells) > 1]
    if sheet.separator != " ":
        cells = [cell for row in rows[:100] for cell in row.cells]
        is_even = len(rows) > 2 and len({len(row.cells) for row in rows}) == 1
        return is_even or any(is_number(cell) or meaning_of(cell) for cell in cells)
    return any(row.cells[-1].lstrip("-").isdigit() for row in rows[1:]) and (
        len({len(row.cells) for row in rows}) <= 3
    )


def _candidates(filled: dict[int, Sheet]) -> list[int]:
    """The sheets that have games, or else the longest one."""
    if len(filled) == 1:
        return list(filled)
    for number, sheet in filled.items():
        if _is_export(sheet):
            return [number]
    shown = {number: sheet for number, sheet in filled.items() if not sheet.hidden} or filled
    found = {number: _weight(sheet) for number, sheet in shown.items()}
    best = max(found.values())
    if not best:
        return [max(shown, key=lambda number: len(shown[number].rows))]
    return [number for number, weight in found.items() if weight == best]


def _weight(sheet: Sheet) -> int:
    """0 for no games, 1 for a bare list of players and totals, and 2 for anything more.

    Beside a sheet of games, such a list is only their standings.
    """
    try:
        findings = read_sheet(Sheet(sheet.name, sheet.rows[:200]), Options())
    except TooLarge:
        return 2
    if not findings.games:
        return 0
    roles = {column.role for column in findings.columns}
    game, *more = findings.games
    bare = "player" in roles and not (more or game.at or game.results[0].rounds or "title" in roles)
    return 1 if bare else 2
