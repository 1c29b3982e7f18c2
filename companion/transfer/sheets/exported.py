"""Our own export.csv, and the sheet of an xlsx export that has the same headings."""

from companion.games.recorded import Recorded
from companion.games.text import folded
from companion.transfer.findings import Role
from companion.transfer.limits import check_counts
from companion.transfer.sheets.drafts import Draft
from companion.transfer.sheets.headings import yes_or_no
from companion.transfer.sheets.reader import Reader
from companion.transfer.spreadsheet import unguarded

__all__ = ()

_ROLES: dict[str, Role] = {
    "game": "game",
    "title": "title",
    "started": "date",
    "round": "round",
    "player": "player",
    "game_score": "points",
    "game_place": "place",
    "game_title": "winner",
}


def _names(headings: list[str]) -> list[str]:
    return [folded(heading).replace(" ", "_") for heading in headings]


def export_roles(headings: list[str]) -> dict[int, Role] | None:
    """What each column of an export is, counted from 1. None for any other sheet.

    It is one even without its titles, or “game_title” would be taken for the game's name.
    """
    names = _names(headings)
    if not _ROLES.keys() <= {*names, "title"}:
        return None
    return {number: _ROLES.get(name, "left_out") for number, name in enumerate(names, 1)}


def read_exported(reader: Reader) -> list[Draft]:
    """The game's own total, place and title are the result, since rules may add to the rounds."""
    at = {name: index for index, name in enumerate(_names(reader.layout.headings))}
    reader.learn_decimals(also=at.get("points"))
    drafts: dict[tuple[str, str], Draft] = {}
    for row in reader.layout.body:
        name, started = unguarded(row.at(at["player"])), row.at(at["started"])
        if not name or (game := reader.number(row.at(at["game"]))) is None:
            reader.skip(row)
            continue
        key = (row.at(at["game"]), started)
        if key not in drafts:
            title = unguarded(row.at(at.get("title")))
            drafts[key] = Draft(row.number, title, started, winners=[], number=int(game))
            # A workbook's date has no zone. What is written as text says all that is known.
            is_recorded = row.at(at.get("kind")) == Recorded.kind()
            drafts[key].in_utc = not is_recorded and "T" not in started
            check_counts(games=len(drafts))
        draft, player = drafts[key], reader.roster.meet(name)
        if player not in draft.scores:
            draft.scores[player] = {}
            if (total := reader.points(row, at["game_score"])) is not None:
                draft.totals[player] = total
            if place := reader.place(row, at["game_place"]):
                draft.places[player] = place
            if place == 1 and row.at(at["game_title"]):
                draft.winners = [*(draft.winners or ()), player]
            if side := reader.number(row.at(at.get("side"))):
                draft.sides.setdefault(side, []).append(player)
        number = reader.number(row.at(at["round"]))
        counts = yes_or_no(row.at(at.get("counted")) or "yes")
        points = reader.points(row, at.get("points")) if counts else None
        if number is not None and points is not None:
            draft.scores[player][int(number)] = points
    return list(drafts.values())
