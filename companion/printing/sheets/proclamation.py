"""The royal proclamation of a finished game, for the fridge or to share as a picture."""

from dataclasses import dataclass

from companion.games.outcome import is_crowned
from companion.games.roles import ROLE_NAMES
from companion.games.words import Phrase, say, say_count
from companion.printing.art import props
from companion.printing.documents import Picture, Sheet
from companion.printing.lettering import Typed
from companion.printing.sheets.roles import portrait

_BLANK_ROWS = 5
_NOTHING = "–"

Figure = int | float | str | Phrase | None


@dataclass(frozen=True)
class ProclaimedPlayer:
    """`title` is a role. There is a figure to each column, which is None if it has none."""

    name: str
    place: int | None
    title: str | None
    figures: tuple[Figure, ...]


@dataclass(frozen=True)
class ProclaimedGame:
    """`game` is a phrase, or the name that the players gave it. Standings run best first."""

    game: Phrase | str
    date: str
    columns: tuple[Phrase, ...]
    standings: tuple[ProclaimedPlayer, ...]
    # What is said of the winners, if not that they are crowned.
    verdict: Phrase | None = None


def proclamation(result: ProclaimedGame) -> Sheet:
    winners = [each for each in result.standings if is_crowned(each.place, each.title)]
    titles = list(dict.fromkeys(winner.title for winner in winners if winner.title))
    if winners:
        verdict = say_count(
            "is crowned %(title)s",
            "share the crown as %(title)s",
            len(winners),
            title=[ROLE_NAMES[title] for title in titles],
        )
    else:
        verdict = say("The game is over, and the crown stays in its box.")
    # Without a crown nobody came first, so nobody is given a place.
    rows = [
        {
            "place": str(standing.place) if winners and standing.place else _NOTHING,
            "name": Typed(standing.name),
            "role": portrait(standing.title) if standing.title else None,
            "figures": [_shown(figure) for figure in standing.figures],
        }
        for standing in result.standings
    ]
    return {
        **_trimmings(titles[0] if titles else "king"),
        "game": Typed(result.game) if isinstance(result.game, str) else result.game,
        "date": Typed(result.date),
        "winners": [Typed(winner.name) for winner in winners],
        "verdict": result.verdict or verdict,
        "columns": result.columns,
        "rows": rows,
    }


def blank_proclamation() -> Sheet:
    """Lines to write on, for a game that was scored on paper."""
    return {
        **_trimmings("king"),
        "game": None,
        "date": None,
        "winners": [None],
        "verdict": say_count("takes first place", "share first place", 1),
        "columns": [say("Total")],
        "rows": [
            {"place": str(place), "name": None, "role": None, "figures": [None]}
            for place in range(1, _BLANK_ROWS + 1)
        ],
    }


def _shown(figure: Figure) -> Phrase | Typed | str:
    if figure is None or figure == "":
        return _NOTHING
    if isinstance(figure, Phrase):
        return figure
    return Typed(figure) if isinstance(figure, str) else str(figure).replace("-", "−")


def _trimmings(role: str) -> dict[str, object]:
    return {
        "layout": "proclamation",
        "role": portrait(role),
        "frame": Picture(props.frame, role),
        "wreath": Picture(props.wreath, role),
        "seal": Picture(props.seal, role),
        "heading": say("Hear ye, hear ye!"),
        "opening": say("Let it be known throughout the realm that"),
    }
