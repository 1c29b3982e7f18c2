"""Works out which game a row belongs to, where its date, title or game number may be blank."""

from collections import Counter
from collections.abc import Iterable
from itertools import groupby, pairwise
from typing import NamedTuple

from companion.games.words import Phrase, say
from companion.transfer.gathering import Notes
from companion.transfer.sheets.cells import Row

__all__ = ()


class Label(NamedTuple):
    """The cells that tell one game from another."""

    date: str = ""
    title: str = ""
    game: str = ""

    def below(self, above: "Label") -> "Label":
        """People write a date or a title once for all the rows that share it."""
        if self.date and self.date != above.date:
            return self
        return self.filled_from(above)

    def filled_from(self, other: "Label") -> "Label":
        return Label(self.date or other.date, self.title or other.title, self.game or other.game)


class LabelledRow(NamedTuple):
    row: Row
    written: Label
    # With its blanks filled in from above.
    label: Label
    # 0 if the sheet doesn't count rounds.
    round: int
    # Empty in a row that is for all players.
    player: str = ""

    def could_have(self, label: Label) -> bool:
        return self.written.filled_from(label) == label


def blank_first_rows(rows: Iterable[LabelledRow], notes: Notes) -> dict[int, Label]:
    """The rows whose blanks belong to the game below: by their number, with that game's label."""
    labels = {}
    runs = (list(run) for _, run in groupby(rows, lambda each: each.label))
    for (*above, last), below in pairwise(runs):
        first = below[0]
        # Two such blanks in a row are no slip, but the sheet's way of saying "the same".
        if not last.could_have(first.label) or (above and above[-1].could_have(first.label)):
            continue
        if last.round > first.round or not (_touch(last, first) and _has_room(below, last)):
            continue
        if not (above and _touch(above[-1], last) and _has_room(above, last)):
            labels[last.row.number] = first.label
        elif len(above) > 1:
            notes.add(taken_to_begin(first.row))
    return labels


def taken_to_begin(row: Row) -> Phrase:
    return say(
        "A new game was taken to begin in row %(row)s. If it begins earlier, put an empty "
        "row before it.",
        row=row.number,
    )


def _touch(upper: LabelledRow, lower: LabelledRow) -> bool:
    return lower.row.number == upper.row.number + 1


def _has_room(game: list[LabelledRow], row: LabelledRow) -> bool:
    """A game has each player only once in a round."""
    turns = Counter((each.player, each.round) for each in game)
    return turns[row.player, row.round] < max(turns.values())
