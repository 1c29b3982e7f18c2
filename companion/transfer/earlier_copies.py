"""Games that a table took from a sheet, and that have since been changed or played on there."""

from collections.abc import Container, Hashable, Sequence

from companion.games.text import comparable
from companion.table.dates import day_of, read_when
from companion.table.past import Past
from companion.table.revisions import Record
from companion.table.state import Table

__all__ = ()

# Results with only smaller totals, such as 1 to 0, often come again on another day.
_TELLING_TOTAL = 20


def earlier_copies(
    records: Sequence[Record],
    fresh: Sequence[Record],
    undated: Container[str | None],
    table: Table,
    past: Past,
) -> list[int]:
    """The numbers of imported games that the file lacks, where it brings a new one much like them.

    It may as well be another game of that day, so this is only grounds for a warning.
    """
    if not (fresh and past.imported):
        return []
    in_file = {
        ("" if each.key in undated else _day(each), _result(each, table)) for each in records
    }
    arriving = {
        _opening(record, table) if record.key in undated else _occasion(record, table)
        for record in fresh
    } - {None}
    arriving |= {_result(record, table) for record in fresh if _is_telling(record)}

    def is_earlier_copy(record: Record) -> bool:
        result = _result(record, table)
        marks = {result, _opening(record, table), _occasion(record, table)}
        is_in_file = (_day(record), result) in in_file or ("", result) in in_file
        return not is_in_file and not marks.isdisjoint(arriving)

    return [
        each.number
        for each in map(past.game, sorted(past.imported))
        if each.record and not each.struck and is_earlier_copy(each.record)
    ]


def _day(record: Record) -> str:
    return day_of(read_when(record.at)).isoformat()


def _is_telling(record: Record) -> bool:
    return any(abs(each.points or 0) >= _TELLING_TOTAL for each in record.results)


def _result(record: Record, table: Table) -> Hashable:
    lines = frozenset((table.today(r.player), r.points, r.place, r.rounds) for r in record.results)
    return comparable(record.title), lines, frozenset(map(table.today, record.winners or ()))


def _occasion(record: Record, table: Table) -> Hashable:
    players = frozenset(table.today(each.player) for each in record.results)
    return record.at, comparable(record.title), players


def _opening(record: Record, table: Table) -> Hashable:
    """A game with no date is known by its first round. Totals alone may be an only round."""
    scores = {r.player: r.rounds[0] if r.rounds else r.points for r in record.results}
    first = frozenset((table.today(p), score) for p, score in scores.items() if score is not None)
    return (comparable(record.title), first) if first else None
