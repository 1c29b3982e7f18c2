"""What lies or stands at each player's place: a role card and a seat sign."""

from collections.abc import Mapping, Sequence

from companion.games.prints import Party, RoleCards, Swap
from companion.games.roles import ROLE_NAMES
from companion.games.words import Phrase, say
from companion.printing.art import props
from companion.printing.art.emblems import emblem
from companion.printing.documents import Picture, Sheet
from companion.printing.sheets.roles import portrait_with_duty

FOLD_NOTE = say("Fold back along the dashed lines and tape the flaps together underneath.")
_CARDS_PER_SHEET = 8
_SIGNS_PER_SHEET = 2


def role_card_sheets(
    roles: Sequence[str], duties: Mapping[str, Phrase], declared: RoleCards, party: Party
) -> list[Sheet]:
    swaps = {role: _swap(swap) for role, swap in declared.swaps(party).items()}
    cards = [
        {"role": portrait_with_duty(role, duties[role]), "rank": rank, "swap": swaps.get(role)}
        for rank, role in enumerate(roles, 1)
    ]
    return [
        {
            "layout": "cards",
            "cards": cards[start : start + _CARDS_PER_SHEET],
            "order": declared.cards,
            "order_note": declared.caption,
        }
        for start in range(0, len(cards), _CARDS_PER_SHEET)
    ]


def seat_sign_sheets(roles: Sequence[str], duties: Mapping[str, Phrase]) -> list[Sheet]:
    signs = [
        {
            "role": portrait_with_duty(role, duties[role]),
            "rank": rank,
            "seat": Picture(props.seat, role),
        }
        for rank, role in enumerate(roles, 1)
    ]
    return [
        {"layout": "seats", "signs": signs[start : start + _SIGNS_PER_SHEET], "note": FOLD_NOTE}
        for start in range(0, len(signs), _SIGNS_PER_SHEET)
    ]


def _swap(swap: Swap) -> dict[str, object]:
    return {
        "emblem": Picture(emblem, swap.partner),
        "partner": ROLE_NAMES[swap.partner],
        "lines": [[say("You give"), swap.give], [say("You get"), swap.get]],
    }
