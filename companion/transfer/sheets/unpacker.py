"""A program that reads a workbook from its input, and prints it as lines of JSON.

calamine sets aside as much memory as a file claims to need, and ends the whole process if it
can't have it. So it runs here, apart from the server. This file imports nothing of ours.
"""

import io
import json
import sys
from contextlib import suppress
from datetime import datetime, time

__all__ = ()

LOCKED, DAMAGED = 3, 4
_MEMORY = 400 * 1024 * 1024


def _value(cell: object, longest: int) -> str | float:
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, int | float):
        return cell
    if isinstance(cell, datetime) and cell.time() == time():
        cell = cell.date()
    return str(cell)[:longest]


def _print_sheets(most_cells: int, longest: int) -> None:
    """For each sheet an object, and then its rows as lists that begin with their number."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    workbook = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    cells = 0
    for index, about in enumerate(workbook.sheets_metadata):
        has_cells = about.typ == SheetTypeEnum.WorkSheet
        sheet = workbook.get_sheet_by_index(index) if has_cells else None
        rows, columns = (last + 1 for last in (sheet and sheet.end) or (-1, -1))
        cells += rows * columns
        hidden = about.visible != SheetVisibleEnum.Visible
        print(json.dumps({"name": about.name, "hidden": hidden, "extent": (rows, columns, cells)}))
        if cells > most_cells:
            return
        if sheet and rows:
            # calamine gives every row from the first, but no columns before the first in use.
            for number, row in enumerate(sheet.iter_rows(), 1):
                values = [cell if cell == "" else _value(cell, longest) for cell in row]
                if values.count("") < len(values):
                    print(json.dumps([number, *[""] * (columns - len(row)), *values]))


def main() -> int:
    from python_calamine import PasswordError

    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY, _MEMORY))
    try:
        _print_sheets(*map(int, sys.argv[1:]))
    except PasswordError:
        return LOCKED
    # A panic in Rust is no Exception.
    except BaseException:
        return DAMAGED
    return 0


if __name__ == "__main__":
    sys.exit(main())
