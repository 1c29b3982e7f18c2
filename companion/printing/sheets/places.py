"""What lies or stands at each player's place: a role card and a seat sign."""

from collections.abc import Mapping, Sequence

from companion.games.roles import ROLE_NAMES, styled
from companion.games.words import say
from companion.printing.art import props
from companion.printing.art.emblems import emblem
from companion.printing.documents import Picture, Sheet
from companion.printing.sheets.roles import CARD_ORDER, portrait

FOLD_NOTE = say("Fold back along the dashed lines and tape the flaps together underneath.")
ORDER_NOTE = say("Strongest to weakest")
_SIGNS_PER_SHEET = 2


def role_cards(roles: Sequence[str], rules: Mapping[str, object]) -> list[Sheet]:
    queenly = "queen" in roles
    two_weakest, weakest = say("your 2 weakest cards"), say("your weakest card")
    if rules.get("king_gets") == "best":
        tribute = say("the Jester’s 2 strongest cards")
    else:
        tribute = say("2 cards, dealt face down")
    swaps = {
        "king": ("jester", two_weakest, tribute),
        "prince": ("knight", weakest, say("their strongest card")),
        "knight": ("prince", say("your strongest card"), say("their weakest card")),
        "jester": ("king", tribute, say("their 2 weakest cards")),
    }
    swap_of = {
        styled(role, queenly): {
            "emblem": Picture(emblem, styled(partner, queenly)),
            "partner": ROLE_NAMES[styled(partner, queenly)],
            "lines": [[say("You give"), give], [say("You get"), get]],
        }
        for role, (partner, give, get) in swaps.items()
    }
    cards = [
        {"role": portrait(role), "rank": rank, "swap": swap_of.get(role)}
        for rank, role in enumerate(roles, 1)
    ]
    return [{"layout": "cards", "cards": cards, "order": CARD_ORDER, "order_note": ORDER_NOTE}]


def seat_signs(roles: Sequence[str]) -> list[Sheet]:
    signs = [
        {"role": portrait(role), "rank": rank, "seat": Picture(props.seat, role)}
        for rank, role in enumerate(roles, 1)
    ]
    return [
        {"layout": "seats", "signs": signs[start : start + _SIGNS_PER_SHEET], "note": FOLD_NOTE}
        for start in range(0, len(signs), _SIGNS_PER_SHEET)
    ]
