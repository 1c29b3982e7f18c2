"""Guessing what each column holds, from its heading and its cells."""

from collections.abc import Mapping
from itertools import pairwise

from companion.transfer.findings import Role
from companion.transfer.gathering import identity
from companion.transfer.sheets.dates import is_date, is_day, is_in_figures
from companion.transfer.sheets.fields import Field, fields_of
from companion.transfer.sheets.game_numbers import numbers_games
from companion.transfer.sheets.headings import (
    BETWEEN_NAMES,
    Meaning,
    counted,
    is_counter,
    yes_or_no,
)
from companion.transfer.sheets.layout import Layout
from companion.transfer.sheets.numbers import number_in, place_in
from companion.transfer.sheets.scorers import adds_up, guess_scorers, may_be_a_player

__all__ = ()

# These are the names of games.
_NUMBERED_GAMES = {21, 31, 66, 99, 421, 500, 1000, 5000, 10000}
# A sheet has one column of each of these.
_SINGLE: tuple[Role, ...] = ("date", "title", "game", "round", "place", "winner")


def guess_roles(layout: Layout, said: Mapping[int, Role]) -> list[Field]:
    fields = fields_of(layout)
    taken: set[Role] = set()
    # Real dates come before a column that only counts the weeks.
    for each in sorted(fields, key=lambda each: not _holds_dates(each)):
        role = _about_the_game(each)
        if role and role not in taken:
            each.role = role
            taken.add(role)
    scorers = {identity(each.name) for each in fields if each.numeric}
    players = [each for each in fields if _holds_players(each, scorers)]
    players = players or _opponents(fields, scorers) or _beside_rounds(fields)
    players = [each for each in players if said.get(each.index + 1, "player") == "player"]
    players = [each for each in fields if said.get(each.index + 1) == "player"] or players
    if {each.meaning for each in players} == {"winner", "loser"}:
        _guess_opponents(fields, players)
    elif not (players and _guess_long(fields, players, "player" in said.values())):
        guess_scorers(fields)
    for each in fields:
        if each.index + 1 in said:
            each.role, each.may_be_a_sum = said[each.index + 1], False
    for role in _SINGLE:
        holders = [each for each in fields if each.role == role]
        for each in sorted(holders, key=lambda each: each.index + 1 not in said)[1:]:
            each.role = "left_out"
    return fields


def _holds_dates(column: Field) -> bool:
    def is_dated(cell: str) -> bool:
        names_month = any(map(str.isalpha, cell)) and is_day(cell)
        return names_month or is_date(cell, serials=column.meaning == "date")

    return column.mostly(sum(map(is_dated, column.cells.values())))


def _about_the_game(column: Field) -> Role | None:
    cells, meaning = column.cells.values(), column.meaning
    if not cells:
        return None
    if _holds_dates(column):
        return "date"
    labels = [label for cell in cells if (label := counted(cell))]
    if column.mostly(len(labels)):
        for kind in ("round", "game"):
            if column.mostly(sum(label[0] == kind for label in labels)):
                return kind
        if meaning == "game" and not {number for _, number in labels} <= _NUMBERED_GAMES:
            return "game"
    if meaning == "round" and not _is_a_name(column):
        return "round"
    if meaning in ("game", "title"):
        return "title"
    if meaning == "date" and not _is_a_name(column):
        # Its cells can't be read as dates, but they still tell one night from the next.
        return "date"
    if meaning == "winner" and (not column.numeric or set(column.numbers.values()) <= {0, 1}):
        return "winner"
    if meaning == "points" and all(yes_or_no(cell) is not None for cell in cells):
        return None if column.numeric else "winner"
    return None


def _is_a_name(column: Field) -> bool:
    """Ronda or Dia may be a player: then her numbers don't count up."""
    numbers = list(column.numbers.values())
    steps = [-1 <= later - earlier <= 2 or later <= 1 for earlier, later in pairwise(numbers)]
    return len(numbers) > 1 and sum(steps) * 2 < len(steps) and min(numbers) != 1


def _holds_players(column: Field, scorers: set[str]) -> bool:
    return column.meaning == "player" and _holds_names(column, scorers)


def _opponents(fields: list[Field], scorers: set[str]) -> list[Field]:
    """A column of winners and one of losers are the two seats of a game."""
    seats = [e for e in fields if e.meaning in ("winner", "loser") and _holds_names(e, scorers)]
    are_teams = any(BETWEEN_NAMES.search(cell) for each in seats for cell in each.cells.values())
    if are_teams or sum(map(may_be_a_player, fields)) >= 2:
        return []
    return seats if len(seats) == len({each.meaning for each in seats}) == 2 else []


def _holds_names(column: Field, scorers: set[str]) -> bool:
    if not column.cells or column.numeric:
        return False
    # Names that head columns of their own only say who dealt or went out.
    return not column.mostly(sum(identity(cell) in scorers for cell in column.cells.values()))


def _heads_a_round(column: Field) -> bool:
    heading = column.heading
    labelled = counted(heading) is not None or is_day(heading) or is_in_figures(heading)
    return labelled and column.numeric


def _beside_rounds(fields: list[Field]) -> list[Field]:
    """Names with no heading that we know, beside scores or a column for each round."""
    rounds = [each.heading for each in fields if _heads_a_round(each)]
    # Numbers that don't count from 1 are someone's scores, in a sheet with no headings.
    bare = [number for heading in rounds if (number := number_in(heading)) is not None]
    scored = len(rounds) > 1 and bare == list(range(1, len(bare) + 1))
    scored |= any(each.meaning in ("points", "place") and each.numeric for each in fields)
    if not scored or sum(may_be_a_player(e) and not _heads_a_round(e) for e in fields) >= 2:
        return []
    worded = [each for each in fields if each.cells and not each.numeric]
    unknown = [each for each in worded if each.role == "left_out" and not each.meaning]
    teams = [each for each in worded if each.heading.casefold() in ("team", "equipo", "équipe")]
    return (teams or unknown)[:1]


def _guess_opponents(fields: list[Field], seats: list[Field]) -> None:
    free = [each for each in fields if each.role == "left_out" and each.numeric]
    scores = [each for each in free if each.meaning in ("winner", "loser", "points")]
    for each in seats:
        each.role = "player"
    for each in scores if len(scores) == len(seats) else ():
        each.role = "points"


def _are_parts_of(totals: list[Field], parts: list[Field]) -> bool:
    return len(totals) == 1 and len(parts) > 1 and adds_up(totals[0], parts)


def _guess_long(fields: list[Field], players: list[Field], certain: bool) -> bool:
    free = [each for each in fields if each.role in ("left_out", "round") and each not in players]
    rounds = [each for each in free if _heads_a_round(each)]
    free = [each for each in free if each.role == "left_out"]

    def meaning(*meanings: Meaning) -> list[Field]:
        return [each for each in free if each.meaning in meanings and each.numeric]

    places = [
        each
        for each in free
        if each.meaning in ("place", "points")
        and each.mostly(sum(place_in(cell) is not None for cell in each.cells.values()))
        and (each.meaning == "place" or not each.numeric)
    ]
    by_round = any(each.role == "round" for each in fields)
    points, totals = meaning("points"), meaning("total", "running")
    unknown = [each for each in free if may_be_a_player(each)]
    if len(players) > 1 and len(points) == len(players):
        scores = points
    else:
        players = players[:1]
        numbered = [each for each in points if any(map(str.isdigit, each.heading))]
        single = (points + totals if by_round else meaning("total") + points + totals)[:1]
        scores = rounds or (numbered if len(numbered) > 1 else single)
        dated = any(each.role in ("date", "title", "round") for each in fields)
        is_all_there_is = not (scores or places) and (len(unknown) == 1 or not dated)
        is_bare = not dated and all(each.role != "game" for each in fields)
        if is_all_there_is or (is_bare and _are_parts_of(scores, unknown)):
            scores = unknown
    has_winner = any(each.role == "winner" for each in fields)
    if not (certain or scores or places or (has_winner and not unknown)):
        return False
    roles: dict[Role, list[Field]] = {"player": players, "points": scores, "place": places[:1]}
    for role, columns in roles.items():
        for each in columns:
            each.role = role
    if len(players) == 1 and not any(each.role in ("game", "round") for each in fields):
        for each in meaning("aside"):
            if is_counter(each.heading) and numbers_games(each, players[0], fields):
                each.role = "game"
    return True
