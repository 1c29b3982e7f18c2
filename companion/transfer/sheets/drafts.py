"""Games as the rows give them, and how they become finished ones."""

from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal

from companion.games.points import MOST_POINTS, Points, add_up, exact
from companion.games.words import Phrase, say
from companion.transfer import limits
from companion.transfer.findings import FoundGame, FoundResult
from companion.transfer.gathering import Keys, better_spelling, identity, title_of
from companion.transfer.sheets.reader import Reader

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
    # The totals that the sheet gives, each with its row.
    stated: dict[str, tuple[Points, int]] = field(default_factory=dict)
    # Totals that count whatever the rounds add up to.
    totals: dict[str, Points] = field(default_factory=dict)
    struck: bool = False

    def series(self, player: str) -> list[Points]:
        return [points for _, points in sorted(self.scores[player].items())]


def settle_totals(reader: Reader, drafts: list[Draft], headed: str | None) -> None:
    """Turn running totals into each round's points. `headed` is what the headings call them."""
    long = [(draft, p) for draft in drafts for p in draft.scores if len(draft.scores[p]) > 1]
    running = False
    if long:
        guess, question = _guess_totals(long, headed)
        running = reader.settle("totals", guess, question) == "running"
    for draft, player in long if running else ():
        rounds = sorted(draft.scores[player])
        steps = pairwise([0, *draft.series(player)])
        draft.scores[player] = {
            number: exact(after - before)
            for number, (before, after) in zip(rounds, steps, strict=True)
        }
    for draft in drafts:
        _check_stated(reader, draft)


def _guess_totals(long: list[tuple[Draft, str]], headed: str | None) -> tuple[str, Phrase | None]:
    if headed == "running":
        return "running", None
    sums = lasts = rises = falls = longest = 0
    for draft, player in long:
        series = draft.series(player)
        if player in draft.stated:
            sums += draft.stated[player][0] == add_up(series)
            lasts += draft.stated[player][0] == series[-1]
        rises += sum(before < after for before, after in pairwise(series))
        falls += sum(before > after for before, after in pairwise(series))
        longest = max(longest, len(series))
    if sums != lasts:
        return ("each" if sums > lasts else "running"), None
    # Each round's own points fall about as often as they rise.
    steadily = (rises >= 4 and longest >= 3 and not falls) or rises >= max(12, 4 * falls)
    question = say(
        "Are the scores from row %(row)s on each round’s own points, or running totals?",
        row=long[0][0].row,
    )
    if headed == "total":
        return "running", question if falls and not steadily else None
    return ("running", question) if steadily else ("each", None)


def _check_stated(reader: Reader, draft: Draft) -> None:
    for player, (stated, row) in draft.stated.items():
        if not draft.scores.get(player):
            draft.scores[player] = {}
            draft.totals[player] = stated
        elif stated != (total := add_up(draft.scores[player].values())):
            note = say(
                "Row %(row)s gives %(name)s a total of %(stated)s, but their rounds come to "
                "%(total)s. Correct the file, or go by the rounds.",
                row=row,
                name=reader.roster.spelling(player),
                stated=stated,
                total=total,
            )
            reader.notes.add(note)
            reader.settle("totals", reader.used.get("totals", "each"), note)


def finish(reader: Reader, drafts: list[Draft], caption: str) -> tuple[FoundGame, ...]:
    """`caption` is the title above the headings."""
    limits.check_counts(games=len(drafts))
    names, keys = reader.roster.names(), Keys()
    wins = reader.settle("wins", "highest")
    titles: dict[str, str] = {}
    for title in dict.fromkeys(draft.title for draft in drafts):
        titles[identity(title)] = better_spelling(titles.get(identity(title), title), title)
    games = []
    for draft in drafts:
        results = _results(reader, draft, names)
        if not results:
            continue
        written = identity(draft.title or caption)
        title = titles[identity(draft.title)] or reader.settle("title", caption or None) or ""
        at = reader.calendar.read(draft.date)
        winners = draft.winners
        content = sorted((player, each.points, each.place) for player, each in results.items())
        games.append(
            FoundGame(
                # The day alone, since saving a sheet again may drop the seconds or the zone.
                key=keys.of(written, at and at[:10], content, sorted(winners or ())),
                title=title_of(title),
                at=at,
                wins=_shown_to_win(draft, results) or wins,
                results=tuple(results.values()),
                winners=None if winners is None else tuple(names[each] for each in winners),
                struck=draft.struck,
            )
        )
    return tuple(games)


def _results(reader: Reader, draft: Draft, names: dict[str, str]) -> dict[str, FoundResult]:
    totals = {p: add_up(own.values()) for p, own in draft.scores.items() if own} | draft.totals
    if len(draft.scores) > limits.MOST_IN_A_GAME or any(
        abs(total) > MOST_POINTS for total in totals.values()
    ):
        reader.notes.add(
            say(
                "The game in row %(row)s was left out: a game has at most %(players)s players, "
                "and totals of at most %(points)s.",
                row=draft.row,
                players=limits.MOST_IN_A_GAME,
                points=MOST_POINTS,
            )
        )
        return {}
    rounds = sorted({number for own in draft.scores.values() for number in own})
    if len(rounds) > limits.MOST_ROUNDS:
        reader.notes.add(
            say(
                "The game in row %(row)s has over %(most)s rounds, so only its totals are kept.",
                row=draft.row,
                most=limits.MOST_ROUNDS,
            )
        )
    # A sheet of rounds that is nearly all blanks would be far larger than the file.
    is_filled = sum(map(len, draft.scores.values())) * 20 >= len(rounds) * len(draft.scores)
    keeps_rounds = (
        is_filled
        and 1 < len(rounds) <= limits.MOST_ROUNDS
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
            tuple(map(own.get, rounds)) if keeps_rounds and player in totals else (),
        )
        for player, own in draft.scores.items()
    }


def _shown_to_win(
    draft: Draft, results: dict[str, FoundResult]
) -> Literal["highest", "lowest"] | None:
    """What the sheet's own winners or first places say about the points."""
    first = draft.winners or [player for player, place in draft.places.items() if place == 1]
    points = [each.points for each in results.values() if each.points is not None]
    won_with = {results[player].points for player in first}
    if len(set(points)) < 2:
        return None
    return (
        "lowest" if won_with == {min(points)} else "highest" if won_with == {max(points)} else None
    )
