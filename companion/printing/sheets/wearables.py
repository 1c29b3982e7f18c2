"""Hats, and regalia for those who won't wear one."""

from collections.abc import Sequence

from companion.games.prints import Rank
from companion.games.words import say
from companion.printing.art import props
from companion.printing.art.colours import BLUE, GREEN, RED
from companion.printing.art.hats import hat_front, hat_strap
from companion.printing.art.liveries import LIVERIES, look_of
from companion.printing.documents import Picture, Sheet
from companion.printing.lettering import Typed
from companion.printing.sheets.roles import duty, portrait_of

_REGALIA_PER_SHEET = 6
_TAPE = say("tape")


def hat_sheet(rank: Rank, name: str = "") -> Sheet:
    look = look_of(rank.role, rank.number)
    return {
        "layout": "hat",
        "role": portrait_of(rank),
        "front": Picture(hat_front, look),
        "strap": Picture(hat_strap, look),
        # Only a livery's hat has a place for it.
        "number": rank.number if look in LIVERIES else None,
        "wearers": [Typed(name)] if name else [],
        "steps": [
            say("Cut out the three pieces along the solid lines."),
            say("Tape the striped ends behind the front: A to A, B to B."),
            say("Snip the slit on A, and the one on B that fits your head. Slot them together."),
        ],
        "tape": _TAPE,
        "sizes": say("Head size in cm"),
        "ruler": say("Print at 100%%: this ruler is 50 mm long."),
    }


def regalia(roles: Sequence[str]) -> list[Sheet]:
    return regalia_sheets([Rank(role, duty(role)) for role in roles])


def regalia_sheets(ranks: Sequence[Rank]) -> list[Sheet]:
    """A piece for each rank, then the links of the King's chain."""
    pieces = [
        {"role": portrait_of(rank), "art": Picture(props.regalia, look_of(rank.role, rank.number))}
        for rank in ranks
    ]
    sheets: list[Sheet] = [
        {
            "layout": "regalia",
            "pieces": pieces[start : start + _REGALIA_PER_SHEET],
            "note": say("Cut out. Wear on a cord through the hole, or taped to your shirt."),
        }
        for start in range(0, len(pieces), _REGALIA_PER_SHEET)
    ]
    chain = {
        "layout": "chain",
        "links": [Picture(props.chain_link, stone) for stone in (RED, BLUE, GREEN)],
        "tape": _TAPE,
        "note": say(
            "Cut out the strips, loop them into a chain with tape, and tape the medallion on."
        ),
    }
    return [*sheets, chain]
