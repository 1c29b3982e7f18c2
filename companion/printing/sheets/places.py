"""What lies or stands at each player's place: a role card and a seat sign."""

from collections.abc import Sequence

from companion.games.prints import CardOrder, Rank, Swap
from companion.games.roles import hat_name
from companion.games.words import say
from companion.printing.art import props
from companion.printing.art.emblems import emblem
from companion.printing.art.liveries import look_of
from companion.printing.documents import Picture, Sheet
from companion.printing.sheets.roles import portrait_of

FOLD_NOTE = say("Fold back along the dashed lines and tape the flaps together underneath.")
_CARDS_PER_SHEET = 8
_SIGNS_PER_SHEET = 2


def role_card_sheets(ranks: Sequence[Rank], order: CardOrder) -> list[Sheet]:
    cards = [
        {"role": portrait_of(rank), "rank": place, "swap": rank.swap and _swap(rank.swap)}
        for place, rank in enumerate(ranks, 1)
    ]
    return [
        {
            "layout": "cards",
            "cards": cards[start : start + _CARDS_PER_SHEET],
            "order": order.cards,
            "order_note": order.caption,
        }
        for start in range(0, len(cards), _CARDS_PER_SHEET)
    ]


def seat_sign_sheets(ranks: Sequence[Rank]) -> list[Sheet]:
    signs = [
        {
            "role": portrait_of(rank),
            "rank": place,
            "seat": Picture(props.seat, look_of(rank.role, rank.number)),
        }
        for place, rank in enumerate(ranks, 1)
    ]
    return [
        {"layout": "seats", "signs": signs[start : start + _SIGNS_PER_SHEET], "note": FOLD_NOTE}
        for start in range(0, len(signs), _SIGNS_PER_SHEET)
    ]


def _swap(swap: Swap) -> dict[str, object]:
    return {
        "emblem": Picture(emblem, look_of(swap.partner, swap.partner_number)),
        "partner": hat_name(swap.partner, swap.partner_number),
        "lines": [[say("You give"), swap.give], [say("You get"), swap.get]],
        "note": swap.note,
    }
