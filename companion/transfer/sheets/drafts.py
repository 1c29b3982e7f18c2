"""Games as the rows give them, and how they become finished ones."""

from dataclasses import dataclass, field

from companion.games.points import MOST_POINTS, Points, add_up
from companion.games.recorded import MOST_RESULTS
from companion.games.running import MOST_ROUNDS
from companion.games.words import say
from companion.transfer import limits
from companion.transfer.findings import FoundGame, FoundResult
from companion.transfer.gathering import Keys, better_spelling, identity, quoted, title_of
from companion.transfer.sheets.cells import Row
from companion.transfer.sheets.headings import BETWEEN_NAMES
from companion.transfer.sheets.reader import Reader
from companion.transfer.sheets.winning import with_wins

__all__ = ()


@dataclass(slots=True)
class Draft:
    # Where it begins.
    row: int
    title: str = ""
    date: str = ""
    # Everyone who played, with their scores as written, by round from 0.
    scores: dict[str, dict[int, Points]] = field(default_factory=dict)
    places: dict[str, int] = field(default_factory=dict)
    winners: list[str] | None = None
    # Those who played together, by the number of their side.
    sides: dict[float, list[str]] = field(default_factory=dict)
    # The totals that the sheet gives, each with its row.
    stated: dict[str, tuple[Points, int]] = field(default_factory=dict)
    # Totals that count whatever the rounds add up to.
    totals: dict[str, Points] = field(default_factory=dict)
    # The title above its headings.
    caption: str = ""
    # Its time is in UTC, though it may not say so.
    in_utc: bool = False
    # As in `FoundGame`.
    number: int = 0

    def series(self, player: str) -> list[Points]:
        return [points for _, points in sorted(self.scores[player].items())]


def may_be_rounds(turns: list[int]) -> bool:
    """`turns` has the number of scores that players have, for each day and title.

    A second game now and then is usual, but where most come in runs they may be rounds.
    """
    runs = [count for count in turns if count > 1]
    return len(runs) == len(turns) or (sum(runs) > 2 and sum(runs) * 2 > sum(turns))


def finish(reader: Reader, drafts: list[Draft]) -> tuple[FoundGame, ...]:
    limits.check_counts(games=len(drafts))
    names, keys = reader.roster.names(), Keys()
    spellings: dict[str, str] = {}
    for title in dict.fromkeys(draft.title for draft in drafts):
        spellings[identity(title)] = better_spelling(spellings.get(identity(title), title), title)
    games: list[tuple[int, FoundGame]] = []
    for draft in drafts:
        results = _results(reader, draft, names)
        if not results:
            continue
        title = named = spellings[identity(draft.title)]
        if not title and draft.caption == reader.blocks[0].title:
            title = reader.settle("title", draft.caption or None) or ""
            named = title if title != draft.caption else ""
        at = reader.calendar.read(draft.date)
        if draft.date and not at:
            reader.lacks_a_date(draft.row, draft.date, is_first=not games)
        if draft.in_utc and at and len(at) == len("2026-01-01T00:00:00"):
            at += "+00:00"
        game = FoundGame(
            key=_key(keys, draft, named, at, results),
            title=title_of(title or draft.caption),
            at=at,
            results=tuple(results.values()),
            winners=None if draft.winners is None else tuple(map(names.__getitem__, draft.winners)),
            sides=tuple(tuple(names[p] for p in side) for _, side in sorted(draft.sides.items())),
            number=draft.number,
        )
        games.append((draft.row, game))
    return with_wins(reader, games)


def _key(
    keys: Keys, draft: Draft, title: str, at: str | None, results: dict[str, FoundResult]
) -> str:
    # People edit a caption as the sheet grows, so it counts only where there is no date.
    # Saving a sheet again may drop the seconds or the zone.
    when = at[: len("2026-01-01T00:00")] if at else identity(draft.caption)
    scores = sorted((player, e.points, e.place, e.rounds) for player, e in results.items())
    return keys.of(when, scores, sorted(draft.winners or ()), title=identity(title))


def _results(reader: Reader, draft: Draft, names: dict[str, str]) -> dict[str, FoundResult]:
    totals = {p: add_up(own.values()) for p, own in draft.scores.items() if own} | draft.totals
    if len(draft.scores) > MOST_RESULTS or any(
        abs(total) > MOST_POINTS for total in totals.values()
    ):
        reader.notes.add(
            say(
                "The game in row %(row)s was left out: a game has at most %(players)s players, "
                "and totals of at most %(points)s.",
                row=draft.row,
                players=MOST_RESULTS,
                points=MOST_POINTS,
            )
        )
        return {}
    rounds = sorted({number for own in draft.scores.values() for number in own})
    if len(rounds) > MOST_ROUNDS:
        reader.notes.add(
            say(
                "The game in row %(row)s has over %(most)s rounds, so only its totals are kept.",
                row=draft.row,
                most=MOST_ROUNDS,
            )
        )
    # A sheet of rounds that is nearly all blanks would be far larger than the file.
    is_filled = sum(map(len, draft.scores.values())) * 20 >= len(rounds) * len(draft.scores)
    keeps_rounds = (
        is_filled
        and 1 < len(rounds) <= MOST_ROUNDS
        and all(
            add_up(own.values()) == totals.get(player, 0)
            and all(abs(points) <= MOST_POINTS for points in own.values())
            for player, own in draft.scores.items()
        )
    )
    return {
        player: FoundResult(
            names[player],
            totals.get(player),
            draft.places.get(player),
            tuple(map(own.get, rounds)) if keeps_rounds and own else (),
        )
        for player, own in draft.scores.items()
    }


def name_winners(reader: Reader, draft: Draft, row: Row, cell: str) -> None:
    if not cell:
        return
    whole = identity(cell)
    named = [whole] if whole in draft.scores else BETWEEN_NAMES.split(whole)
    if all(player in draft.scores for player in named):
        draft.winners = list(dict.fromkeys(named))
    else:
        reader.notes.add(
            say(
                "Row %(row)s: the winner “%(cell)s” has no score there, so the scores decide.",
                row=row.number,
                cell=quoted(cell),
            )
        )
