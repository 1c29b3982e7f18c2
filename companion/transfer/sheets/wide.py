"""The games of a wide sheet: a column for each player, and a row for each round or game."""

from bisect import bisect_right
from itertools import groupby, pairwise, zip_longest

from companion.games.points import Points
from companion.games.words import Phrase, say
from companion.transfer.gathering import identity
from companion.transfer.limits import check_counts
from companion.transfer.sheets.cells import Row
from companion.transfer.sheets.drafts import Draft, may_be_rounds, name_winners
from companion.transfer.sheets.headings import (
    counted,
    meaning_of,
    sums_up,
    yes_or_no,
)
from companion.transfer.sheets.reader import Reader
from companion.transfer.sheets.wide_rows import Line, read_lines

__all__ = ()


def read_wide(reader: Reader) -> list[Draft]:
    lines = read_lines(reader)
    played = [line for line in lines if not line.is_total]
    if len(played) > 1 and reader.settle("rows", *_guess_rows(reader, lines, played)) == "games":
        return _as_games(reader, lines)
    if len(played) == 1 and reader.column("round") is None:
        return _as_games(reader, lines)
    if reader.options.rows and reader.column("round") is None and not _share_a_number(played):
        # They are said to be rounds, so their numbers count those. Only the first begins a game.
        lines = [
            line._replace(label=line.label._replace(game=""))
            if line.label.game != played[0].label.game
            else line
            for line in lines
        ]
    drafts = _as_rounds(reader, lines)
    _find_winners(reader, drafts)
    return drafts


def _guess_rows(reader: Reader, lines: list[Line], played: list[Line]) -> tuple[str, Phrase | None]:
    question = say(
        "Is row %(row)s one round of a game, or a whole game? The same goes for the rows below.",
        row=played[0].row.number,
    )
    if reader.column("round") is not None or reader.options.totals == "running":
        return "rounds", None
    if reader.column("game") is not None:
        # A last row with no number may be the total of all the games.
        counting = played if played[-1].row.at(reader.column("game")) else played[:-1]
        return ("rounds" if _share_a_number(counting) else "games"), None
    if any(line.is_total for line in lines[:-1]) and not all(e.is_total for e in lines[-2:]):
        return "rounds", None
    columns = [reader.column("date"), reader.column("title")]
    if columns != [None, None]:
        bare = sum(not any(map(line.row.at, columns)) for line in played)
        if bare * 2 >= len(played) > 2:
            return "rounds", question
        turns = [len(list(run)) for _, run in groupby(line.label for line in played)]
        have_winners = all(line.row.at(reader.column("winner")) for line in played)
        is_unclear = reader.with_role("date") and may_be_rounds(turns) and not have_winners
        return "games", question if is_unclear else None
    sums: dict[str, Points] = {}
    for line in played[:-1]:
        _add(sums, line)
    ends_in_total = lines[-1].is_total or (len(played) > 2 and _agreeing(sums, played[-1]) == 1)
    return "rounds", None if ends_in_total or len(reader.blocks) > 1 else question


def _share_a_number(lines: list[Line]) -> bool:
    return any(a.label.game and a.label == b.label for a, b in pairwise(lines))


def _add(sums: dict[str, Points], line: Line) -> None:
    for player, points in line.scores.items():
        sums[player] = sums.get(player, 0) + points


def _agreeing(sums: dict[str, Points], line: Line) -> float:
    """The share of a row's scores that are the sums of those before."""
    if len(line.scores) < 2 or not any(line.scores.values()):
        return 0
    hits = sum(abs(sums.get(player, 0) - points) < 0.005 for player, points in line.scores.items())
    return hits / len(line.scores)


def _as_games(reader: Reader, lines: list[Line]) -> list[Draft]:
    check_counts(games=len(lines) - 1)
    drafts: list[Draft] = []
    sums: dict[str, Points] = {}
    for line in lines:
        dated = reader.calendar.read(reader.date_in(line.row))
        numbered = any(counted(line.row.at(reader.column(role))) for role in ("game", "round"))
        may_be_total = line is lines[-1] and len(drafts) > 1 and not (dated or numbered)
        may_be_total |= sums_up(line.label.title)
        if line.is_total or (may_be_total and _agreeing(sums, line) > 0.5):
            reader.skip_summary(line.row)
            continue
        _add(sums, line)
        scores = {player: {0: points} for player, points in line.scores.items()}
        drafts.append(Draft(line.row.number, line.label.title, line.label.date, scores))
        drafts[-1].winners = line.winners or None
        name_winners(reader, drafts[-1], line.row, line.row.at(reader.column("winner")))
    return drafts


def _as_rounds(reader: Reader, lines: list[Line]) -> list[Draft]:
    column = reader.column("round")
    drafts: list[Draft] = []
    game: list[Line] = []
    sums: dict[str, Points] = {}
    overall: dict[str, Points] = {}
    first_round, totalled = None, False
    # Whoever says that these are rounds can't mean that each is a game by its date.
    by_date = column is not None or any(a.label == b.label for a, b in pairwise(lines))
    for line, following in zip_longest(lines, lines[1:]):
        number = counted(line.row.at(column))
        # Where no round is numbered, only the end of a block can be a total with no label.
        at_an_end = not following or following.row.number > line.row.number + 1
        may_be_total = len(game) > (0 if column is not None else 1) and not number
        if len(drafts) > 1 and not number and _agreeing(overall, line) == 1 > _agreeing(sums, line):
            reader.skip_summary(line.row)
            continue
        if line.is_total or (
            may_be_total
            and (column is not None or at_an_end)
            and _agreeing(sums, line) > (0.5 if at_an_end else 0.99)
        ):
            reader.skip_summary(line.row)
            if game and not totalled:
                drafts[-1].stated = {p: (n, line.row.number) for p, n in line.scores.items()}
            totalled = True
            continue
        again = number is not None and number[1] == first_round
        ended = again or (totalled and column is None)
        if not game or ended or _another_game(reader, game[-1], line, by_date):
            drafts.append(Draft(line.row.number, line.label.title, line.label.date))
            check_counts(games=len(drafts))
            game, sums, first_round = [], {}, number and number[1]
        if column is not None and game and at_an_end and not line.row.at(column):
            reader.notes.add(
                say(
                    "Row %(row)s has no round number, but is no total. It counts as a round.",
                    row=line.row.number,
                )
            )
        # A total with more rounds below it was only a subtotal.
        drafts[-1].stated, totalled = {}, False
        for player, points in line.scores.items():
            drafts[-1].scores.setdefault(player, {})[len(game)] = points
        game.append(line)
        _add(overall, line)
        _add(sums, line)
    return drafts


def _find_winners(reader: Reader, drafts: list[Draft]) -> None:
    """In a column of winners, or in a row below the rounds such as “Winner, North”."""
    # A column that is filled only in a row of totals has no role.
    unused = (e.index for e in reader.fields if e.meaning == "winner" and not e.cells)
    column = reader.column("winner") if reader.with_role("winner") else next(unused, None)
    starts = [draft.row for draft in drafts]
    in_rounds: dict[int, dict[str, Row]] = {}
    for row in reader.layout.body:
        game = bisect_right(starts, row.number) - 1
        if game < 0 or not (label := reader.summary_label(row)):
            if game >= 0 and row.at(column):
                in_rounds.setdefault(game, {})[identity(row.at(column))] = row
        elif meaning_of(label) == "winner" and row.filled == 2:
            last = row.cells[-1]
            name = reader.fields[len(row.cells) - 1].name if yes_or_no(last) else last
            name_winners(reader, drafts[game], row, name)
        else:
            name_winners(reader, drafts[game], row, row.at(column))
    # Where the name changes within a game, the column says who won each round.
    if all(len(named) == 1 for named in in_rounds.values()):
        for game, named in in_rounds.items():
            (row,) = named.values()
            if drafts[game].winners is None:
                name_winners(reader, drafts[game], row, row.at(column))
    elif column is not None:
        reader.fields[column].role = "left_out"


def _another_game(reader: Reader, before: Line, line: Line, by_date: bool) -> bool:
    old, new = before.label, line.label
    if any(b and identity(a) != identity(b) for a, b in zip(old[1:], new[1:], strict=True)):
        return True
    was, now = (counted(each.row.at(reader.column("round"))) for each in (before, line))
    if was and now and now[1] == 1 and was[1] > 2:
        return True
    # A game whose rounds count on may go past midnight, or over several nights.
    if (was and now and now[1] == was[1] + 1) or (new.game and new.game == old.game):
        return False
    days = [(reader.calendar.read(each.date) or "")[:10] or each.date for each in (old, new)]
    return by_date and days[0] != days[1]
