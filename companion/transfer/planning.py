"""From what a file holds to the one action that adds it to a table."""

from collections import Counter
from collections.abc import Container, Mapping, Sequence
from datetime import date, timedelta, timezone
from itertools import count
from typing import NamedTuple

from msgspec.structs import replace

from companion.games.recorded import Result
from companion.games.refusals import AgainstRules
from companion.games.text import comparable, tidy
from companion.games.words import say
from companion.table.dates import day_of, is_instant, read_when
from companion.table.names import checked_name
from companion.table.past import Past
from companion.table.revisions import ImportGames, Newcomer, Record
from companion.table.state import LONGEST_ID, Table
from companion.transfer.earlier_copies import earlier_copies
from companion.transfer.findings import FoundGame, FoundResult
from companion.transfer.own_games import LogWhenNeeded, own_games
from companion.transfer.repeats import held_already

__all__ = ()

# A larger group never sits at one table, so there only those who played last are present.
ALL_PRESENT_UP_TO = 12


class Plan(NamedTuple):
    # It has no games if the table has them all.
    action: ImportGames
    already_there: int
    # Each of the file's names, with the player that it stands for.
    players: dict[str, int]
    # Those that the table seems to have, even if they are added anyway.
    repeats: list[FoundGame]
    # Whether any of those came by an import, and was not played or written down here.
    was_imported: bool = False
    # The numbers of the table's games that may be older states of those to be added.
    earlier_copies: Sequence[int] = ()


def plan_import(
    games: Sequence[FoundGame],
    table: Table,
    past: Past,
    today: date,
    matches: Mapping[str, str] | None = None,
    anyway: Container[str] = (),
    log: LogWhenNeeded = tuple,
    offset: int | None = None,
) -> Plan:
    """`matches` gives some of the file's names another: that of a player, or a new one.

    `anyway` has the keys of games to add even if the table seems to have them.
    Without its `log`, the table knows its exported games only as they stand today.
    `offset` is the minutes that the importer's clock is ahead of UTC.
    """
    players, new_names = _cast(games, table, matches or {})
    records = [_record(game, players, today, offset) for game in games]
    undated = {game.key for game in games if game.at is None}
    zone = None if offset is None else timezone(timedelta(minutes=offset))
    held = held_already(records, undated, own_games(games, table, past, log), table, past, zone)
    fresh = tuple(
        _with_free_key(record, past)
        for record in records
        if record.key not in held or record.key in anyway
    )
    playing = {result.player for record in fresh for result in record.results}
    present = set() if table.players else _present(games, players)
    newcomers = tuple(
        Newcomer(player, name, player in present)
        for player, name in new_names.items()
        if player in playing
    )
    repeats = [game for game in games if game.key in held]
    action = ImportGames(newcomers=newcomers, games=fresh)
    copies = earlier_copies(records, fresh, undated, table, past)
    return Plan(action, len(records) - len(fresh), players, repeats, any(held.values()), copies)


def _with_free_key(record: Record, past: Past) -> Record:
    if record.key not in past.keys:
        return record
    keys = (f"{number}+{record.key}"[:LONGEST_ID] for number in count(2))
    return replace(record, key=next(key for key in keys if key not in past.keys))


def _cast(
    games: Sequence[FoundGame], table: Table, matches: Mapping[str, str]
) -> tuple[dict[str, int], dict[int, str]]:
    """The id for each of the file's names, and the name for each id that is new."""
    names = dict.fromkeys(result.name for game in games for result in game.results)
    wanted = {name: tidy(matches.get(name, "")) or name for name in names}
    forms = {name: comparable(as_whom) for name, as_whom in wanted.items()}
    known = {comparable(player.name): player.id for player in table.players}
    known = _merged_names(games, forms, known, table) | known
    new_names: dict[int, str] = {}
    first_new = table.next_player_id
    for name, form in forms.items():
        if form not in known:
            known[form] = first_new + len(new_names)
            new_names[known[form]] = checked_name(wanted[name], ())
    return {name: known[form] for name, form in forms.items()}, new_names


def _merged_names(
    games: Sequence[FoundGame], forms: dict[str, str], known: dict[str, int], table: Table
) -> dict[str, int]:
    """A name that was merged away still means that player, unless the file has the two meet."""
    merged = {
        comparable(table.everyone[old].name): new
        for old, new in table.merged.items()
        if new in table.by_id
    }
    players = merged | known
    for game in games if merged else ():
        seated = [forms[result.name] for result in game.results]
        seats = Counter(players[form] for form in seated if form in players)
        for form in seated:
            if form in merged and seats[merged[form]] > 1:
                del merged[form]
    return merged


def _record(game: FoundGame, players: dict[str, int], today: date, offset: int | None) -> Record:
    seated: dict[int, str] = {}
    for result in game.results:
        if (other := seated.setdefault(players[result.name], result.name)) != result.name:
            raise AgainstRules(
                say(
                    "%(name)s and %(other)s are in the same game, so they can’t be one player.",
                    name=other,
                    other=result.name,
                )
            )
    return Record(
        title=game.title,
        at=game.at or today.isoformat(),
        results=tuple(_result(each, players[each.name]) for each in game.results),
        wins=game.wins,
        winners=None if game.winners is None else tuple(players[name] for name in game.winners),
        sides=tuple(tuple(players[name] for name in side) for side in game.sides),
        struck=game.struck,
        key=game.key,
        offset=None if game.at and is_instant(read_when(game.at)) else offset,
    )


def _result(found: FoundResult, player: int) -> Result:
    return Result(player, found.points, found.place, found.rounds)


def _present(games: Sequence[FoundGame], players: dict[str, int]) -> set[int]:
    if len(set(players.values())) <= ALL_PRESENT_UP_TO:
        return set(players.values())
    days = [(day_of(read_when(game.at)), game) for game in games if game.at]
    last_day = max((day for day, _ in days), default=None)
    latest = [game for day, game in days if day == last_day] or games[-1:]
    return {players[result.name] for game in latest for result in game.results}
