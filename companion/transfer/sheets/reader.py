"""The reading of one sheet's cells, with what it has assumed, doubted and left out so far."""

from collections.abc import Iterator
from typing import Any

from companion.games.points import MOST_POINTS, Points, exact
from companion.games.recorded import MOST_RESULTS
from companion.games.words import Phrase, say
from companion.transfer.findings import Doubt, Options, Role
from companion.transfer.gathering import Notes, Roster, quoted
from companion.transfer.limits import check_counts, column_letters
from companion.transfer.sheets.blocks import Block
from companion.transfer.sheets.cells import Row, Sheet
from companion.transfer.sheets.dates import Calendar, days_among, is_day
from companion.transfer.sheets.fields import Field
from companion.transfer.sheets.headings import is_record, is_total, meaning_of, sums_up
from companion.transfer.sheets.labels import Label
from companion.transfer.sheets.numbers import (
    Mark,
    is_mistyped,
    is_more_than_a_number,
    marks_in,
    number_in,
    place_in,
)
from companion.transfer.sheets.years import dating_fields, from_columns, in_season, year_in

__all__ = ()

_LABELS: tuple[Role, ...] = ("date", "title", "game", "round", "player")


class Reader:
    def __init__(self, sheet: Sheet, blocks: list[Block], options: Options) -> None:
        self.sheet, self.blocks, self.options = sheet, blocks, options
        self.notes, self.roster = Notes(), Roster()
        self.used: dict[str, Any] = {}
        self.doubts: dict[str, Doubt] = {}
        self.calendar = Calendar((), None)
        self._decimals: Mark | None = None
        self._scores = 0
        # By row and by column, the dates that were put together from several places.
        self._whole_dates: dict[int, str] = {}
        self._whole_headings: dict[Field, str] = {}
        self.dating_fields: set[Field] = set()
        self._numbers: dict[tuple[type, str], float | None] = {}
        self._turn_to(blocks[0])

    def _turn_to(self, block: Block) -> None:
        self.block, self.layout, self.fields = block, block.layout, block.fields
        self._width = self.sheet.widths.get(block.layout.header, len(block.fields))

    def each_block(self) -> Iterator[Block]:
        """Columns and rows are those of the block that was given last."""
        for block in self.blocks:
            self._turn_to(block)
            yield block

    def column(self, role: Role) -> int | None:
        return self.block.column(role)

    def with_role(self, role: Role) -> list[Field]:
        return self.block.roles.get(role, [])

    def settle(self, option: str, guess: object, question: Phrase | None = None) -> Any:
        """What the person said, or else the guess. With a question, that is only the likelier."""
        said = getattr(self.options, option)
        if said is None and question:
            self.doubts.setdefault(option, Doubt(option, question))
        self.used[option] = guess if said is None else said
        return self.used[option]

    def learn_dates(self) -> None:
        cells: list[str] = []
        year = year_in([self.sheet.name])
        for block in self.each_block():
            year = year_in(cell for row in block.layout.above for cell in row.cells) or year
            self._complete_dates(year)
            cells += [block.date, *map(self.date_in, self.layout.body)]
            cells += map(self.date_over, self.with_role("points"))
        self.calendar = Calendar(cells, self.options.dates)
        if self.calendar.order_used:
            cell = self.calendar.in_doubt
            row = next((each.number for each in self.sheet.rows if cell in each.cells), None)
            self.settle("dates", self.calendar.order_used, self.calendar.question(row))

    def _complete_dates(self, year: int | None) -> None:
        if year:
            down = {row.number: row.at(self.column("date")) for row in self.layout.body}
            headings = (each.heading for each in self.with_role("points"))
            days = days_among(headings, are_games=self.options.rows == "games")
            across = {e: e.heading for e in self.with_role("points") if e.heading in days}
            self._whole_dates |= in_season(down, year, self.options.dates)
            self._whole_headings |= in_season(across, year, self.options.dates)
        dated = list(from_columns(self.block))
        self._whole_dates.update((row, whole) for row, whole, _ in dated)
        self.dating_fields.update(dating_fields(self.block) if dated else ())
        if rough := [row for row, _, has_day in dated if not has_day]:
            self.notes.add(
                say(
                    "Row %(row)s names no day. Such games get the first day of their week, month "
                    "or year.",
                    row=rough[0],
                )
            )

    def date_in(self, row: Row) -> str:
        return self._whole_dates.get(row.number) or row.at(self.column("date"))

    def date_over(self, column: Field) -> str:
        return self._whole_headings.get(column) or column.heading

    def learn_decimals(self, also: int | None = None) -> None:
        """From the columns of scores, and `also` from one more."""
        rows: dict[str, int] = {}
        for _ in self.each_block():
            wanted = {e.index for e in (*self.with_role("scores"), *self.with_role("points"))}
            for row in self.layout.body:
                if (label := self.summary_label(row)) and not is_total(label):
                    continue
                for column, cell in enumerate(row.cells):
                    if ("." in cell or "," in cell) and (column in wanted or column == also):
                        rows.setdefault(cell, row.number)
        proven, unsure = marks_in(rows)
        if not unsure:
            return
        cell, whole = next(iter(unsure.items()))
        question = None
        # Where commas separate the cells, a comma in a number is there for the thousands.
        if len(proven) != 1 and (self.sheet.separator, set(unsure.values())) != (",", {"point"}):
            question = say(
                "Is “%(cell)s” in row %(row)s a whole number, or does it have decimals?",
                cell=quoted(cell),
                row=rows[cell],
            )
        self._decimals = self.settle(
            "decimals", min(proven) if len(proven) == 1 else whole, question
        )

    def number(self, cell: str) -> float | None:
        key = (type(cell), cell)
        if key not in self._numbers:
            self._numbers[key] = number_in(cell, self._decimals)
        return self._numbers[key]

    def points(self, row: Row, column: int | None) -> Points | None:
        """None for a blank, and with a note for anything else that is no score."""
        if column is None or not (cell := row.at(column)):
            return None
        self._scores += 1
        check_counts(scores=self._scores)
        number = self.number(cell)
        if number is None or abs(number) > MOST_POINTS:
            note = say(
                "Row %(row)s, column %(column)s: “%(cell)s” is not a score, and was left out.",
                **self.spot(row, column),
            )
            self._unreadable(row, column, note)
            return None
        points = exact(number)
        if abs(points - number) > 1e-6:
            self.notes.add(
                say(
                    "Row %(row)s, column %(column)s: “%(cell)s” was rounded to two decimals.",
                    **self.spot(row, column),
                )
            )
        elif not cell.isdecimal() and is_more_than_a_number(cell):
            self.notes.add(
                say(
                    "Row %(row)s, column %(column)s: “%(cell)s” was read as %(points)s.",
                    points=points,
                    **self.spot(row, column),
                )
            )
        return points

    def place(self, row: Row, column: int | None) -> int | None:
        if column is None or not (cell := row.at(column)):
            return None
        place = place_in(cell)
        if place and place <= MOST_RESULTS:
            return place
        note = say(
            "Row %(row)s, column %(column)s: “%(cell)s” is not a place, and was left out.",
            **self.spot(row, column),
        )
        self._unreadable(row, column, note)
        return None

    def _unreadable(self, row: Row, column: int, note: Phrase) -> None:
        self.notes.add(note)
        if is_mistyped(row.at(column)):
            question = say(
                "Row %(row)s, column %(column)s: “%(cell)s” can’t be read. Correct the file, or "
                "go on without such cells.",
                **self.spot(row, column),
            )
            self.settle("typos", "skip", question)

    def spot(self, row: Row, column: int) -> dict[str, object]:
        return {"row": row.number, "column": column_letters(column), "cell": quoted(row.at(column))}

    def summary_label(self, row: Row) -> str | None:
        """The word, such as Total, by which a row says that it is about those above."""
        for label, field in zip(row.cells, self.fields, strict=False):
            if not label or (field.role in ("scores", "points") and field.heading):
                continue
            is_labelled = sums_up(label) or (is_record(label) and field.role != "player")
            if is_labelled and not self._is_of_a_game(label, field, row):
                return label
        return None

    def _is_of_a_game(self, label: str, field: Field, row: Row) -> bool:
        """A game may be called Balance, a note may say “average”, and a result “winner”."""
        meaning = meaning_of(label)
        if meaning == "total":
            return False
        is_dated = bool(self.calendar.read(self.date_in(row)))
        if field.role in _LABELS or not (field.index and field.heading):
            return field.role == "title" and is_dated
        if field.role != "left_out" and meaning != "figure":
            return True
        return label != row.first and (
            is_dated or meaning != "figure" or any(row.at(self.column(e)) for e in _LABELS[1:])
        )

    def is_shifted(self, row: Row) -> bool:
        """Whether 12,5 may have been taken for two cells. Such a row gets a note."""
        if self.sheet.separator != "," or len(row.cells) <= self._width:
            return False
        if self.fields[len(row.cells) - 1].role != "left_out" or not row.cells[-1].isdecimal():
            return False
        note = say(
            "Row %(row)s was left out: it has more cells than the headings. Put quotation "
            "marks around a number such as 12,5.",
            row=row.number,
        )
        self.notes.add(note)
        self.settle("typos", "skip", note)
        return True

    def skip(self, row: Row) -> None:
        self.notes.add(
            say(
                "Row %(row)s (“%(cell)s”) was left out: it has no result.",
                row=row.number,
                cell=quoted(row.first),
            )
        )

    def skip_summary(self, row: Row) -> None:
        self.notes.add(say("Row %(row)s was left out: it sums up other rows.", row=row.number))

    def label_in(self, row: Row) -> Label:
        """As it is written, blanks and all."""
        return Label(self.date_in(row), row.at(self.column("title")), row.at(self.column("game")))

    def lacks_a_date(self, row: int, cell: str, is_first: bool) -> None:
        is_meant_as_one = self.calendar.has_dates or sum(map(str.isdigit, cell)) > 2
        is_meant_as_one |= is_day(cell)
        spot = {"row": row, "cell": quoted(cell)}
        # A column that only counts the weeks gets one note, and no question.
        if is_meant_as_one or is_first:
            self.notes.add(
                say(
                    "Row %(row)s: “%(cell)s” is not a date with a year, so the game has none.",
                    **spot,
                )
            )
        if is_meant_as_one:
            question = say(
                "Row %(row)s: “%(cell)s” is not a date with a year. Correct the file, or go on and "
                "such games get today’s date.",
                **spot,
            )
            self.settle("typos", "skip", question)
