"""The games of a long sheet, which has a row for each player's score or place."""

from collections import Counter
from itertools import groupby
from statistics import median_low

from companion.games.words import Phrase, say
from companion.transfer.gathering import identity
from companion.transfer.limits import check_counts
from companion.transfer.sheets.drafts import Draft, may_be_rounds, name_winners
from companion.transfer.sheets.headings import counted, is_counter, yes_or_no
from companion.transfer.sheets.labels import taken_to_begin
from companion.transfer.sheets.long_rows import TOTAL, Result, read_results
from companion.transfer.sheets.reader import Reader

__all__ = ()


def read_long(reader: Reader) -> list[Draft]:
    results = list(read_results(reader))
    if not results:
        return []
    groups = _grouped(reader, results)
    if _may_count_rounds(reader, groups):
        unnumbered = [each._replace(label=each.label._replace(game="")) for each in results]
        days = _grouped(reader, unnumbered)
        if (again := _with_repeats(days)) and _settle_rows(reader, days, again) == "rounds":
            groups = days
    by_round = any(result.round for group in groups for result in group)
    repeated = _with_repeats(groups)
    if by_round:
        rows = reader.settle("rows", "rounds")
    elif repeated:
        rows = _settle_rows(reader, groups, repeated)
    else:
        rows = "games"
    drafts = []
    for group in groups:
        parts = _parts(reader, group, rows == "games" or by_round)
        if by_round and rows == "games":
            games = [each for part in parts for each in _by_round(part)]
        elif by_round or rows == "games":
            games = parts
        else:
            games = [[r._replace(round=str(n)) for n, part in enumerate(parts) for r in part]]
        drafts += [_draft(reader, game) for game in games]
        check_counts(games=len(drafts))
    _note_lone_players(reader, drafts)
    return drafts


def _note_lone_players(reader: Reader, drafts: list[Draft]) -> None:
    """A slip in one row's date or title makes that row a game of its own."""
    alone = [draft for draft in drafts if len(draft.scores) == 1]
    for draft in alone if len(alone) < len(drafts) else ():
        reader.notes.add(
            say("The game in row %(row)s has only one player. Check that row.", row=draft.row)
        )


def _grouped(reader: Reader, results: list[Result]) -> list[list[Result]]:
    """The results that share a day, a title and a game's number, wherever they stand."""
    labels = {each.label for each in results}
    times = {label: reader.calendar.read(label.date) for label in labels}
    # A time tells games apart if players share it, and not if each row has its own.
    shared = len(labels) * 2 <= len(results) and not any(each.round for each in results)
    keys = {
        label: (at[: None if shared else 10] if at else label.date, *map(identity, label[1:]))
        for label, at in times.items()
    }
    groups: dict[object, list[Result]] = {}
    for result in results:
        groups.setdefault(keys[result.label], []).append(result)
    return list(groups.values())


def _most_turns(group: list[Result]) -> int:
    return max(Counter((each.player, each.round) for each in group).values())


def _has_equal_turns(group: list[Result]) -> bool:
    return len(set(Counter(each.player for each in group).values())) == 1


def _with_repeats(groups: list[list[Result]]) -> list[list[Result]]:
    return [group for group in groups if _most_turns(group) > 1]


def _has_bare_numbers(reader: Reader) -> bool:
    """A heading such as “No.” doesn't say what it counts."""
    return any(is_counter(each.heading) for each in reader.with_role("game"))


def _may_count_rounds(reader: Reader, groups: list[list[Result]]) -> bool:
    return (
        _has_bare_numbers(reader) and reader.column("round") is None and not _with_repeats(groups)
    )


def _settle_rows(reader: Reader, groups: list[list[Result]], repeated: list[list[Result]]) -> str:
    return str(reader.settle("rows", *_guess_rows(reader, groups, repeated)))


def _guess_rows(
    reader: Reader, groups: list[list[Result]], repeated: list[list[Result]]
) -> tuple[str, Phrase | None]:
    """For a sheet with no rounds in which a player comes twice in what seems one game."""
    columns = reader.with_role("points")
    if not columns:
        return "games", None
    if columns[0].says == "running" or reader.options.totals == "running":
        return "rounds", None
    numbered = [group for group in repeated if group[0].label.game]
    if len(numbered) == len(repeated) and not _has_bare_numbers(reader):
        return "rounds", None
    if not numbered and (reader.with_role("place") or reader.with_role("winner")):
        return "games", None
    firsts = {each.player: each for each in reversed(repeated[0])}
    again = next(each for each in repeated[0] if firsts[each.player] is not each)
    question = say(
        "%(name)s has another score in row %(row)s. Is each score a round, or a whole game?",
        name=reader.roster.spelling(again.player),
        row=again.row.number,
    )
    if numbered:
        are_rounds = not reader.with_role("place") and all(map(_has_equal_turns, numbered))
        return ("rounds" if are_rounds else "games"), question
    if reader.column("date") is None:
        return ("rounds" if reader.column("title") is None else "games"), question
    turns = [median_low(Counter(each.player for each in group).values()) for group in groups]
    return "games", question if may_be_rounds(turns) else None


def _parts(reader: Reader, group: list[Result], are_games: bool) -> list[list[Result]]:
    """Split where someone's result comes for a second time."""
    if _most_turns(group) == 1:
        return [group]
    parts: list[list[Result]] = []
    if len(list(groupby(each.player for each in group))) == len({each.player for each in group}):
        # The rows are sorted by player.
        turns: Counter[tuple[str, str]] = Counter()
        for each in group:
            turn = turns[each.player, each.round]
            turns[each.player, each.round] += 1
            parts += [[]] if turn == len(parts) else []
            parts[turn].append(each)
        return parts
    seen: set[tuple[str, str]] = set()
    for each in group:
        if not parts or (each.player, each.round) in seen:
            carried = _start_of_next(reader, parts[-1], each, are_games) if parts else []
            parts.append(carried)
            seen = {(other.player, other.round) for other in carried}
        parts[-1].append(each)
        seen.add((each.player, each.round))
    return parts


def _start_of_next(reader: Reader, part: list[Result], again: Result, tell: bool) -> list[Result]:
    """Take from the end of a game the newcomers who belong to the next one."""
    rows = [*part, again]
    earliest = 1 + next(
        i for i, each in enumerate(part) if (each.player, each.round) == (again.player, again.round)
    )
    for index in range(len(part), earliest - 1, -1):
        before, after = rows[index - 1], rows[index]
        gap = after.row.number > before.row.number + 1
        restarts = after.place == 1 and (before.place or 0) > 1 and earliest > 1
        if gap or restarts or (before.round != after.round == part[0].round):
            carried = part[index:]
            del part[index:]
            return carried
    if tell and earliest > 1:
        reader.notes.add(taken_to_begin(again.row))
    return []


def _by_round(part: list[Result]) -> list[list[Result]]:
    rounds: dict[str, list[Result]] = {}
    for each in part:
        if each.round != TOTAL:
            rounds.setdefault(each.round, []).append(each)
    return list(rounds.values())


def _draft(reader: Reader, game: list[Result]) -> Draft:
    first = game[0]
    draft = Draft(first.row.number, first.label.title, first.label.date)
    written = {each.round: counted(each.round) for each in game if each.round != TOTAL}
    numbers = {text: count[1] for text, count in written.items() if count}
    order = sorted(numbers, key=numbers.__getitem__) if len(numbers) == len(written) else written
    rounds = {text: number for number, text in enumerate(order)}
    places: dict[str, set[int]] = {}
    for each in game:
        own = draft.scores.setdefault(each.player, {})
        if each.points is not None and each.round == TOTAL:
            draft.stated[each.player] = (each.points, each.row.number)
        elif each.points is not None:
            own[rounds[each.round]] = each.points
        if each.place:
            places.setdefault(each.player, set()).add(each.place)
    # Places that change from round to round are not the game's.
    if all(len(own) == 1 for own in places.values()):
        draft.places = {player: min(own) for player, own in places.items()}
    else:
        reader.notes.add(
            say(
                "The places from row %(row)s on were left out: they change from round to round.",
                row=draft.row,
            )
        )
    _mark_winners(reader, draft, game)
    return draft


def _mark_winners(reader: Reader, draft: Draft, game: list[Result]) -> None:
    if (seat := reader.block.winning_seat) is not None:
        # Where the name changes within a game, the column says who won each round.
        if len({identity(each.row.at(seat)) for each in game}) == 1:
            name_winners(reader, draft, game[0].row, game[0].row.at(seat))
        return
    column = reader.column("winner")
    marked = [each for each in game if each.row.at(column)]
    if not marked:
        return
    marks = {(each.player, yes_or_no(each.row.at(column))) for each in game}
    if any(mark is None for _, mark in marks):
        if len({identity(each.row.at(column)) for each in marked}) == 1:
            name_winners(reader, draft, marked[0].row, marked[0].row.at(column))
    # Marks that change from round to round are not the game's, unless only the last has any.
    elif len(marks) == len(draft.scores) or _stand_at_the_end(marked, game):
        draft.winners = [player for player in draft.scores if (player, True) in marks]


def _stand_at_the_end(marked: list[Result], game: list[Result]) -> bool:
    last = {each.player: each for each in game}
    return all(each is last[each.player] for each in marked)
