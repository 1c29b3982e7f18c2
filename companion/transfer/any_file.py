"""The games of any file that can be imported, our own export.json among them."""

from itertools import pairwise
from typing import NamedTuple

from companion.games.outcome import Standing
from companion.games.points import MOST_POINTS, Points, add_up
from companion.games.recorded import Recorded, Wins
from companion.games.words import Phrase, say
from companion.table.past import PastGame
from companion.transfer.archive import CHANGED, read_export
from companion.transfer.findings import Findings, FoundGame, FoundResult, Options
from companion.transfer.gathering import Keys, Notes
from companion.transfer.reading import is_export, read_file

__all__ = ()


class Reading(NamedTuple):
    findings: Findings
    warning: Phrase | None = None


def read_any(content: bytes, options: Options) -> Reading:
    if not is_export(content):
        return Reading(read_file(content, options))
    export = read_export(content)
    games, keys, notes = [], Keys(), Notes()
    for past in export.timeline.past().games():
        if past.game.over and past.game.outcome.played and past.named:
            games.append(_found(past, keys))
        else:
            notes.add(say("Game %(number)s was left out: it has no result.", number=past.number))
    findings = Findings(games=tuple(games), used=Options(), left_out=notes.all())
    return Reading(findings, CHANGED if export.is_changed else None)


def _found(past: PastGame, keys: Keys) -> FoundGame:
    game, names = past.game, past.table_today.names
    rounds: dict[int, dict[int, Points]] = {player: {} for player in game.took_part}
    for each in game.results():
        own = rounds.setdefault(each.player, {})
        if each.counted and each.points is not None:
            own[each.round] = each.points
    rows = [row for row in game.outcome.standings if row.player in rounds]
    totals = {row.player: game.total_of(row) for row in rows}
    numbers = sorted({number for own in rounds.values() for number in own})
    # A bonus or a starting score is in the total, but in no round.
    if len(numbers) < 2 or not all(_adds_up(rounds[p], total) for p, total in totals.items()):
        numbers = []
    results = tuple(
        FoundResult(
            names[row.player],
            totals[row.player],
            row.place,
            tuple(map(rounds[row.player].get, numbers)) if rounds[row.player] else (),
        )
        for row in rows
    )
    at = past.at.isoformat()
    sides = (tuple(names[p] for p in side if p in totals) for side in game.all_sides)
    return FoundGame(
        key=keys.of(at, [(each.name, each.points, each.place) for each in results]),
        title=str(game.title),
        at=at,
        wins=game.wins if isinstance(game, Recorded) else _wins(rows),
        results=results,
        winners=tuple(names[player] for player in game.winners),
        sides=tuple(filter(None, sides)),
        struck=past.struck,
        number=past.number,
    )


def _adds_up(rounds: dict[int, Points], total: Points | None) -> bool:
    return add_up(rounds.values()) == total and all(abs(p) <= MOST_POINTS for p in rounds.values())


def _wins(best_first: list[Standing]) -> Wins:
    scores = [row.score for row in best_first if row.place]
    rising = len(set(scores)) > 1 and all(a <= b for a, b in pairwise(scores))
    return "lowest" if rising else "highest"
