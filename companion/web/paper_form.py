"""The form for a game that was scored on paper, and what it means."""

import hashlib
from collections.abc import Iterator, Mapping
from itertools import count
from typing import NamedTuple

from msgspec.structs import replace

from companion.games.points import Points, exact, terms_of
from companion.games.recorded import MOST_RESULTS, Recorded, Result, Rewrite, Wins
from companion.games.refusals import AgainstRules, Refusal
from companion.games.text import comparable, tidy
from companion.games.words import say, with_decimals
from companion.table.names import checked_name
from companion.table.revisions import Newcomer
from companion.table.state import Table
from companion.web.rendering.languages import current_translations

__all__ = ()

BY_PLACE = "place"
# The figure of someone who played, and has no total or place.
_UNKNOWN = "?"
_WINS: dict[str, Wins] = {"highest": "highest", "lowest": "lowest"}


class Row(NamedTuple):
    """A line of the form, as typed. It is a listed player's, or else has a name typed in."""

    key: str
    player: int | None = None
    name: str = ""
    figure: str = ""
    won: bool = False

    @property
    def is_blank(self) -> bool:
        return not (self.figure or self.won or self.name)


def typed_rows(table: Table, form: Mapping[str, str]) -> list[Row]:
    """`figure.3` is player 3's. `figure.new0` goes with the name in `name.new0`."""
    keys = [name.removeprefix("figure.") for name in form if name.startswith("figure.")]
    ids = {str(player): table.today(player) for player in table.everyone}
    return [
        Row(
            key,
            player=ids.get(key),
            name=tidy(form.get(f"name.{key}", "")),
            figure=form[f"figure.{key}"].strip(),
            won=bool(form.get(f"won.{key}")),
        )
        for key in keys
    ]


def with_blank_names(rows: list[Row], blanks: int) -> list[Row]:
    keys = {row.key for row in rows}
    unused = (key for key in map("new{}".format, count()) if key not in keys)
    return rows + [Row(next(unused)) for _ in range(min(blanks, 2 * MOST_RESULTS - len(rows)))]


def rows_of(game: Recorded, table: Table) -> tuple[list[Row], str]:
    """The form for a recorded game, and what its figures are."""
    has_points, rows = bool(game.outcome.columns), []
    ticked = () if game.points_decide else game.chosen_winners or ()
    for line in game.lines:
        player, figure = table.today(line.player), line.points if has_points else line.place
        rows.append(Row(str(player), player, figure=_as_typed(figure), won=line.player in ticked))
    return rows, game.wins if has_points else BY_PLACE


def _as_typed(figure: Points | None) -> str:
    if isinstance(figure, float):
        return with_decimals(figure, current_translations())
    return _UNKNOWN if figure is None else str(figure)


def digest(game: Recorded) -> str:
    """The form carries it, so that a correction made meanwhile is noticed."""
    return hashlib.sha256(repr((game.lines, game.wins, game.chosen_winners)).encode()).hexdigest()


def result_from(table: Table, form: Mapping[str, str]) -> tuple[Rewrite, tuple[Newcomer, ...]]:
    """The result that was typed, and those in it whom the table doesn't know yet."""
    known = {comparable(player.name): player.id for player in table.players}
    new_ids = count(table.next_player_id)
    results: list[Result] = []
    newcomers, winners = [], []
    for row in _filled_in(typed_rows(table, form)):
        name = table.names[row.player] if row.player else checked_name(row.name)
        player = row.player or known.get(comparable(name))
        if player is None:
            player = known[comparable(name)] = next(new_ids)
            newcomers.append(Newcomer(player, name))
        if any(result.player == player for result in results):
            raise AgainstRules(say("%(name)s is on the form twice.", name=name))
        results.append(_result(player, name, row, form.get("by") == BY_PLACE))
        winners += [player] if row.won else []
    if winners and "nobody" in form:
        raise AgainstRules(say("You ticked a winner, and also “Nobody won”. Untick one."))
    result = Rewrite(
        results=tuple(results),
        wins=_WINS.get(form.get("by", "")),
        winners=tuple(winners) if winners or "nobody" in form else None,
    )
    return result, tuple(newcomers)


def _filled_in(rows: list[Row]) -> Iterator[Row]:
    for row in rows:
        if row.figure and not (row.player or row.name):
            raise AgainstRules(say("Whose is the %(figure)s? Type a name.", figure=row.figure[:20]))
        if not row.is_blank:
            yield row


def _result(player: int, name: str, row: Row, by_place: bool) -> Result:
    if row.figure == _UNKNOWN or (not row.figure and row.won):
        return Result(player)
    try:
        if not row.figure:
            raise AgainstRules(say("Enter a number for each who played."))
        return Result(player, place=_place(row.figure)) if by_place else Result(player, _sum(row))
    except Refusal as refusal:
        raise AgainstRules(say("%(name)s: %(cause)s", name=name, cause=refusal.reason)) from None


def _sum(row: Row) -> Points:
    return exact(sum(terms_of(row.figure)))


def _place(typed: str) -> int:
    digits = typed.rstrip(".º°")
    if not (digits.isdecimal() and len(digits) < 4 and 1 <= int(digits) <= MOST_RESULTS):
        raise AgainstRules(say("A place must be between 1 and %(most)s.", most=MOST_RESULTS))
    return int(digits)


def keeping_what_was_not_shown(
    typed: Rewrite, game: Recorded, table: Table, *, keeps_places: bool
) -> Rewrite:
    """The form shows no rounds, and no places beside points."""
    typed_in = {result.player: result for result in typed.results}
    results = []
    for line in game.lines:
        line = replace(line, player=table.today(line.player))
        shown = line.points if game.outcome.columns else line.place
        new = typed_in.pop(line.player, None)
        if new == Result(line.player) and shown is None and keeps_places:
            results.append(line)
        elif new:
            results.append(_updated(line, new, keeps_place=keeps_places and not game.points_decide))
    return replace(typed, results=(*results, *typed_in.values()))


def _updated(line: Result, new: Result, *, keeps_place: bool) -> Result:
    if new.points is None:
        return new
    rounds = line.rounds if new.points == line.points else ()
    had_both = line.points is not None and keeps_place
    return replace(new, rounds=rounds, place=line.place if had_both else None)
