"""Hats, and regalia for those who won't wear one."""

from collections.abc import Mapping, Sequence

from companion.games.words import Phrase, say
from companion.printing.art import props
from companion.printing.art.colours import BLUE, GREEN, RED
from companion.printing.art.hats import hat_front, hat_strap
from companion.printing.documents import Picture, Sheet
from companion.printing.lettering import Typed
from companion.printing.sheets.roles import portrait, portrait_with_duty

_REGALIA_PER_SHEET = 6
_TAPE = say("tape")


def hat_sheets(roles: Sequence[str], duties: Mapping[str, Phrase], name: str = "") -> list[Sheet]:
    return [
        {
            "layout": "hat",
            "role": portrait_with_duty(role, duties[role]),
            "front": Picture(hat_front, role),
            "strap": Picture(hat_strap, role),
            "wearers": [Typed(name)] if name else [],
            "steps": [
                say("Cut out the three pieces along the solid lines."),
                say("Tape the striped ends behind the front: A to A, B to B."),
                say(
                    "Snip the slit on A, and the one on B that fits your head. Slot them together."
                ),
            ],
            "tape": _TAPE,
            "sizes": say("Head size in cm"),
            "ruler": say("Print at 100%%: this ruler is 50 mm long."),
        }
        for role in roles
    ]


def regalia(roles: Sequence[str]) -> list[Sheet]:
    """A piece for each role, then the links of the King's chain."""
    pieces = [{"role": portrait(role), "art": Picture(props.regalia, role)} for role in roles]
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
