"""Template filters that cut a board into pieces, so that a tap redraws only a few of them.

A macro that is given nothing but plain values can be cached by those values.
"""

from collections.abc import Callable, Container, Hashable, Iterable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from markupsafe import Markup

from companion.games.court.game import Court
from companion.games.rounds import Round
from companion.games.sheet import SheetGame

if TYPE_CHECKING:
    from companion.web.rendering.table_view import TableView

Macro: TypeAlias = Callable[..., Markup]
GAP = Markup("<gap>")
_NOTHING = Markup()


@lru_cache(maxsize=4096, typed=True)
def cached(macro: Macro, *values: Hashable) -> Markup:
    return macro(*values)


def cached_each(macro: Macro, values: Iterable[Hashable]) -> Markup:
    return Markup("".join([cached(macro, value) for value in values]))


def personal(macro: Macro, v: "TableView") -> Markup:
    """Marks the only parts of the table's board that may look at who is viewing it."""
    if v.gaps is None:
        return macro(v)
    v.gaps.append(macro)
    return GAP


def for_nobody(macro: Macro, v: "TableView") -> Markup:
    """A part only for a phone that has said that it is nobody in particular."""
    return personal(lambda v: macro(v) if v.introduced and not v.me else _NOTHING, v)


def own_badge(v: "TableView", badge: Macro, me: int) -> Markup:
    return cached(badge, v.home, v.seating[me], v.hat(me), v.names[me])


def named(v: "TableView", players: Container[int]) -> tuple[tuple[int, str], ...]:
    """These players with their names, in seating order."""
    return tuple([(player, v.names[player]) for player in v.seating if player in players])


class Chair(NamedTuple):
    player: int
    name: str
    hat: str
    # Only while the deal is due.
    cards: int | None = None
    drew: tuple[str, ...] = ()
    moved_from: int | None = None
    former_hat: str | None = None


def seats(v: "TableView", game: Court) -> tuple[Chair, ...]:
    seated = [Chair(p, v.names[p], v.styled(p, rank)) for p, rank in game.ranks.items()]
    if game.next_step != "deal":
        return tuple(seated)
    counts = game.card_counts
    for index, seat in enumerate(seated):
        drew = () if game.hands else game.draws.get(seat.player, ())[:3]
        seat = seat._replace(cards=counts[seat.player], drew=drew)
        before, rank = game.former_seats.get(seat.player, (index, ""))
        if before != index:
            seat = seat._replace(moved_from=before, former_hat=v.styled(seat.player, rank))
        seated[index] = seat
    return tuple(seated)


def court_standings(v: "TableView", game: Court) -> tuple[tuple[int | None, str, int, int], ...]:
    """Place, name, longest reign and wins."""
    return tuple(
        (r.place, v.names[r.player], game.reigns[r.player], r.score) for r in game.standings
    )


class Cell(NamedTuple):
    round: int
    player: int
    points: int | None
    gain: int | None
    set_aside: bool
    jester: bool
    tappable: bool


class Row(NamedTuple):
    player: int
    name: str
    hat: str | None
    place: int | None
    total: int


def shown_rounds(game: SheetGame, most: int | None) -> Sequence[Round]:
    """The latest few, or those from the open round on if a correction has reopened it."""
    rounds = game.tally.rounds[: max(len(game.rounds), 0 if game.over else game.round)]
    if most is None:
        return rounds
    first = max(0, min(len(rounds) - most, game.round - 1))
    return rounds[first : first + most]


def rows(
    v: "TableView", game: SheetGame, rounds: Sequence[Round], editable: bool
) -> list[tuple[Row, list[Cell]]]:
    standings = {row.player: row for row in game.standings}
    # Rows that are tapped must not trade places whenever a score comes in.
    order = list(standings) if game.over else [p for p in v.seating if p in standings]
    return [
        (
            Row(p, v.names[p], v.hat(p), standings[p].place, standings[p].score),
            [_cell(game, round_, p, editable) for round_ in rounds],
        )
        for p in order
    ]


def _cell(game: SheetGame, round_: Round, player: int, editable: bool) -> Cell:
    entry, aside = round_.scores.get(player), round_.set_aside.get(player)
    wanted = player in round_.asked and (game.ended_in is None or round_.number < game.ended_in)
    shown = entry or aside
    return Cell(
        round_.number,
        player,
        points=shown.points if shown else None,
        gain=round_.gains.get(player),
        set_aside=aside is not None,
        jester=player == round_.jester,
        tappable=editable and (entry is not None or wanted),
    )


FILTERS = {
    each.__name__: each
    for each in (
        cached,
        cached_each,
        personal,
        for_nobody,
        own_badge,
        named,
        seats,
        court_standings,
        shown_rounds,
        rows,
    )
}
