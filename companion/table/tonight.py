"""A table's latest night, and its champion. An import checks these again, so no clock is read."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta, timezone, tzinfo
from typing import NamedTuple

from companion.games.refusals import AgainstRules
from companion.games.words import say
from companion.table.champion import CrownChampion, NightRow
from companion.table.contests import tallies
from companion.table.dates import check_offset, day_of
from companion.table.league import ranked
from companion.table.past import PastGame
from companion.table.replay import NIGHT_GAP
from companion.table.revising import PastWhenNeeded
from companion.table.state import Table

__all__ = ()


class Night(NamedTuple):
    # The day on which it began.
    day: date
    # When its first and last games began, unless all have only a day.
    span: tuple[datetime, datetime] | None
    # Those that count.
    games: list[PastGame]

    def is_over(self, now: datetime) -> bool:
        return now - self.span[1] >= NIGHT_GAP if self.span else now.date() > self.day


def zone_at(offset: int) -> tzinfo:
    return timezone(timedelta(minutes=offset))


def latest_night(table: Table, by_date: Sequence[PastGame], zone: tzinfo) -> Night | None:
    if table.last_standing is None:
        return None
    # A game that was misdated into the future must not be the latest night for years.
    today = day_of(table.last_standing.at, zone)
    games = [past for past in by_date if _makes_a_night(past) and day_of(past.at, zone) <= today]
    if not games:
        return None
    times = {past.number: _in(zone, past.at) for past in games if isinstance(past.at, datetime)}
    first = last = max(day_of(past.at, zone) for past in games)
    span = _latest_run(sorted(times.values(), reverse=True))
    # After midnight, a game that is entered with today's date still belongs to the evening.
    if span and (span[1].date() == last or table.last_standing.at - span[1] < NIGHT_GAP):
        first = span[0].date()
    else:
        span = None

    def belongs(past: PastGame) -> bool:
        if past.number in times:
            return span is not None and times[past.number] >= span[0]
        return day_of(past.at) >= first

    return Night(first, span, [past for past in games if belongs(past) and past.counts])


def _makes_a_night(past: PastGame) -> bool:
    """Not a false start, nor a game of patience."""
    return (past.counts and len(past.took_part) > 1) or not past.game.over


def _in(zone: tzinfo, time: datetime) -> datetime:
    return time.astimezone(zone) if time.tzinfo else time.replace(tzinfo=zone)


def _latest_run(latest_first: Sequence[datetime]) -> tuple[datetime, datetime] | None:
    if not latest_first:
        return None
    began = latest_first[0]
    for time in latest_first:
        if began - time >= NIGHT_GAP:
            break
        began = time
    return began, latest_first[0]


def night_rows(night: Night | None) -> tuple[NightRow, ...]:
    """By crowns, and then by average place. Refuses a night that has no champion."""
    if night is None or not night.games:
        raise AgainstRules(say("No game has been finished tonight, so there is no champion yet."))
    if not any(past.winners for past in night.games):
        raise AgainstRules(say("Nobody has won a crown tonight, so there is no champion yet."))
    found = tallies(night.games)
    order = ranked({player: tally.merit for player, tally in found.items()})
    return tuple(NightRow(rank, player, **vars(found[player])) for rank, player in order)


def decide_champion(
    table: Table, sent: CrownChampion, past: PastWhenNeeded
) -> CrownChampion | None:
    check_offset(sent.offset)
    rows = night_rows(latest_night(table, past().by_date(), zone_at(sent.offset)))
    staged = on_stage(table)
    return None if staged and staged.rows == rows else CrownChampion(offset=sent.offset, rows=rows)


def on_stage(table: Table) -> CrownChampion | None:
    last = table.last_standing
    return last.action if last and isinstance(last.action, CrownChampion) else None
