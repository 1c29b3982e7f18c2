"""Games as the rows give them, and how they become finished ones."""

from dataclasses import dataclass, field
from itertools import pairwise

from msgspec.structs import replace

from companion.games.points import MOST_POINTS, Points, add_up, exact
from companion.games.recorded import Wins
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
    # The title above its headings.
    caption: str = ""
    # Its time is in UTC, though it may not say so.
    in_utc: bool = False

    def series(self, player: str) -> list[Points]:
        return [points for _, points in sorted(self.scores[player].items())]


def may_be_rounds(turns: list[int]) -> bool:
    """`turns` has the number of scores that players have, for each day and title.

    A second game now and then is usual, but where most come in runs they may be rounds.
    """
    runs = [count for count in turns if count > 1]
    return len(runs) == len(turns) or (sum(runs) > 2 and sum(runs) * 2 > sum(turns))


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
    matters = False
    for draft, player in long:
        series = draft.series(player)
        if player in draft.stated:
            sums += draft.stated[player][0] == add_up(series)
            lasts += draft.stated[player][0] == series[-1]
        rises += sum(before < after for before, after in pairwise(series))
        falls += sum(before > after for before, after in pairwise(series))
        longest = max(longest, len(series))
        matters |= any(series[:-1])
    if sums != lasts:
        return ("each" if sums > lasts else "running"), None
    # Each round's own points fall about as often as they rise.
    steadily = (matters and rises and longest >= 3 and not falls) or rises >= max(12, 4 * falls)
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


def finish(reader: Reader, drafts: list[Draft]) -> tuple[FoundGame, ...]:
    limits.check_counts(games=len(drafts))
    names, keys = reader.roster.names(), Keys()
    spellings: dict[str, str] = {}
    for title in dict.fromkeys(draft.title for draft in drafts):
        spellings[identity(title)] = better_spelling(spellings.get(identity(title), title), title)
    games: list[tuple[Draft, FoundGame]] = []
    for draft in drafts:
        results = _results(reader, draft, names)
        if not results:
            continue
        title = named = spellings[identity(draft.title)]
        if not title and draft.caption == reader.blocks[0].title:
            title = reader.settle("title", draft.caption or None) or ""
            named = title if title != draft.caption else ""
        at = reader.calendar.read(draft.date)
        if draft.in_utc and at and len(at) == len("2026-01-01T00:00:00"):
            at += "+00:00"
        game = FoundGame(
            key=_key(keys, draft, named, at, results),
            title=title_of(title or draft.caption),
            at=at,
            results=tuple(results.values()),
            winners=None if draft.winners is None else tuple(map(names.__getitem__, draft.winners)),
        )
        games.append((draft, game))
    return _with_wins(reader, games)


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
            tuple(map(own.get, rounds)) if keeps_rounds and own else (),
        )
        for player, own in draft.scores.items()
    }


def _with_wins(reader: Reader, games: list[tuple[Draft, FoundGame]]) -> tuple[FoundGame, ...]:
    """Where a game doesn't show whether high or low wins, others of its title may."""
    shown = [_shown_to_win(game) for _, game in games]
    by_title: dict[str, set[Wins]] = {}
    for (_, game), wins in zip(games, shown, strict=True):
        by_title.setdefault(game.title, set()).update([wins] if wins else [])
    # With a single title, this is the guess that people see and can change.
    is_lowest = list(by_title.values()) == [{"lowest"}]
    usual = reader.settle("wins", "lowest" if is_lowest else "highest")
    finished = []
    for (draft, game), wins in zip(games, shown, strict=True):
        others = by_title[game.title]
        if not wins and len(others) == 1 < len(by_title):
            (wins,) = others
        is_decided = game.winners is not None or any(each.place for each in game.results)
        if len(others) > 1 and not is_decided:
            question = say(
                "Does the highest or the lowest total win in row %(row)s?", row=draft.row
            )
            reader.settle("wins", usual, question)
        finished.append(replace(game, wins=wins or usual))
    return tuple(finished)


def _shown_to_win(game: FoundGame) -> Wins | None:
    """What the sheet's own winners or first places say about the points."""
    first = game.winners or [each.name for each in game.results if each.place == 1]
    points = {each.points for each in game.results if each.points is not None}
    won_with = {each.points for each in game.results if each.name in first}
    if len(points) < 2:
        return None
    return (
        "lowest" if won_with == {min(points)} else "highest" if won_with == {max(points)} else None
    )
