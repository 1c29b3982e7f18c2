"""A sheet may hold several tables, each below a caption or headings of its own."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import zip_longest

from companion.transfer.findings import Role
from companion.transfer.gathering import identity
from companion.transfer.limits import check_counts
from companion.transfer.sheets.cells import Row
from companion.transfer.sheets.dates import is_date
from companion.transfer.sheets.fields import Field
from companion.transfer.sheets.headings import counted, meaning_of, sums_up, yes_or_no
from companion.transfer.sheets.layout import Layout, caption, divides, find_layout
from companion.transfer.sheets.numbers import is_number
from companion.transfer.sheets.roles import guess_roles

__all__ = ()

_NO_NAME = re.compile(r"\W*(?:n/?a|dnp|dnf|abs\w*|x+|nan|null|none|\?+)\W*|[#(\[].*", re.I)
_TELLING = {"date", "title", "game", "round", "player", "points", "place", "total"}


@dataclass
class Block:
    layout: Layout
    fields: list[Field]
    roles: dict[Role, list[Field]] = field(default_factory=dict)
    # What its captions say, or those of the blocks before it.
    title: str = ""
    date: str = ""

    @classmethod
    def of(cls, layout: Layout, said: Mapping[int, Role]) -> "Block":
        block = cls(layout, guess_roles(layout, said))
        for each in block.fields:
            block.roles.setdefault(each.role, []).append(each)
        return block

    def column(self, role: Role) -> int | None:
        return self.roles[role][0].index if role in self.roles else None

    @property
    def winning_seat(self) -> int | None:
        """The column of players that is headed Winner, beside one of those they beat."""
        seats = self.roles.get("player", [])
        return next((e.index for e in seats if e.meaning == "winner" and len(seats) > 1), None)

    @property
    def is_bare_list(self) -> bool:
        """Players with one figure each, and nothing to say which game that is of."""
        has_one_figure = len(self.roles.get("points", ())) < 2 and self.winning_seat is None
        names_games = self.roles.keys() & {"date", "title", "game", "round"}
        return "player" in self.roles and has_one_figure and not names_games


def find_blocks(whole: Layout, said: Mapping[int, Role]) -> list[Block]:
    """What was said of a column holds further down, as long as it has the same heading."""
    blocks: list[Block] = []
    for layout in _under_headings(whole):
        pairs = enumerate(zip(whole.headings, layout.headings, strict=False), 1)
        same = {number: said[number] for number, (a, b) in pairs if number in said and a == b}
        blocks += _under_captions(Block.of(layout, same))
        check_counts(games=len(blocks))
    return blocks


def _under_headings(whole: Layout) -> Iterator[Layout]:
    top, head, body = whole.top, whole.head, list[Row]()
    for row, below in zip_longest(whole.body, whole.body[1:]):
        is_repeat = len(row.cells) == len(head.cells) > 1 and all(
            identity(a) == identity(b) for a, b in zip(row.cells, head.cells, strict=True)
        )
        if not (is_repeat or (body and below and _heads_a_table(row, below, head))):
            body.append(row)
        elif below and body:
            above = _take_captions(body, row)
            if above or not (is_repeat and _is_page_break(body[-1], row, below)):
                yield find_layout([*top, *body], head.number)
                top, head, body = [*above, row], row, []
    yield find_layout([*top, *body], head.number)


@lru_cache(maxsize=4096)
def _is_value(cell: str) -> bool:
    return is_number(cell) or is_date(cell)


def _heads_a_table(row: Row, below: Row, earlier: Row) -> bool:
    """Whether a row has headings that we know, or names over numbers."""
    if row.filled < 2:
        return False
    begins_alike = row.first == earlier.first
    if any(map(_is_value, filter(None, row.cells))):
        # Rounds or dates may head the columns beside the players.
        return begins_alike and meaning_of(row.first) == "player"
    telling = _TELLING & {meaning_of(c) for c in row.cells if not any(map(str.isdigit, c))}
    if len(telling) > 1 or ("player" in telling and all(map(meaning_of, filter(None, row.cells)))):
        return True
    if not begins_alike and (sums_up(row.first) or meaning_of(row.first) == "aside"):
        return False
    words = {at: cell for at, cell in enumerate(row.cells) if cell and not meaning_of(cell)}
    names = {
        cell
        for at, cell in words.items()
        if (is_number(below.at(at)) or not below.at(at))
        and not (_NO_NAME.fullmatch(cell) or yes_or_no(cell) is not None)
    }
    is_clear = telling or len(names) == len(words) or len(names.intersection(earlier.cells)) > 1
    return len(names) > 1 and bool(is_clear) and any(map(is_number, below.cells))


def _take_captions(body: list[Row], head: Row) -> list[Row]:
    """Take from the end of a table the lines that belong to the next one's headings."""
    above: list[Row] = []
    while len(body) > 1 and not (above and above[0].number > body[-1].number + 1):
        if not (caption(body[-1]) or divides(body[-1], head)):
            break
        above.insert(0, body.pop())
    return above


def _is_page_break(before: Row, head: Row, below: Row) -> bool:
    """Headings that come again end no game, if the rows themselves say which they are of."""
    meanings = [meaning_of(cell) for cell in head.cells]
    if "round" in meanings and _counts_on(below, meanings.index("round")):
        return True
    return head.number == before.number + 1 and ("date" in meanings or "game" in meanings)


def _counts_on(row: Row, rounds: int | None) -> bool:
    label = counted(row.at(rounds))
    return label is not None and label[1] > 1


def _under_captions(block: Block) -> Iterator[Block]:
    layout = block.layout
    above, body = layout.above, list[Row]()
    for row, below in zip_longest(layout.body, layout.body[1:]):
        if not (row.filled == 1 and below and _is_caption(block, body, row, below)):
            body.append(row)
        elif body:
            yield replace(block, layout=replace(layout, above=above, body=body))
            above, body = [row], []
        else:
            above = [row, *above]
    yield replace(block, layout=replace(layout, above=above, body=body))


def _is_caption(block: Block, body: list[Row], row: Row, below: Row) -> bool:
    """A line alone may also be a remark, or a player with no score. A caption begins something."""
    rounds, players = block.column("round"), block.column("player")
    if len(row.cells) > block.layout.first_column + 1 or below.filled < 2:
        return False
    title, date = caption(row) or ("", "")
    if _counts_on(below, rounds):
        return False
    if date:
        return "date" not in block.roles
    if not title or "title" in block.roles:
        return False
    # Between dated rows, a line is more often a month or a remark, unless the first have a caption.
    if "date" in block.roles and (not block.layout.above or is_date(f"1 {title} 2000")):
        return False
    if row.at(players) and [*block.roles["player"][0].cells.values()].count(title) > 1:
        return False
    if not body:
        return not row.at(players)
    return (
        row.number > body[-1].number + 1
        or counted(below.at(rounds)) is not None
        or (rounds is None and bool(below.at(players)) and below.at(players) == body[0].at(players))
    )
