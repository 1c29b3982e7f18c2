"""Who gets which hat."""

from dataclasses import replace

from companion.games.prints import Rank
from companion.games.registry import GAMES
from companion.printing import declared
from companion.printing.art.liveries import role_and_number
from companion.printing.documents import Sheet
from companion.printing.order import PrintOrder
from companion.printing.sheets.wearables import hat_sheet

__all__ = ()


def hats(kind: str, order: PrintOrder) -> list[Sheet]:
    """One for every guest, unless the game's hats are only for its winners."""
    declaration = GAMES[kind].prints.hats
    if not (declaration and declaration.onlooker):
        return [hat_sheet(rank) for rank in order.ranks_of(kind)]
    names = [guest.name for guest in order.guests] or [""] * order.players
    seated = len(names) - sum(guest.waiting for guest in order.guests)
    ranks = replace(order, players=seated).ranks_of(kind)
    ranks += [declaration.onlooker] * (len(names) - len(ranks))
    return [hat_sheet(rank, name) for rank, name in zip(ranks, names, strict=True)]


def one_hat(kind: str, order: PrintOrder) -> list[Sheet]:
    """The same as in the party's set, if that has it."""
    declaration = GAMES[kind].prints.hats
    duties = declaration.duties(order.party(kind)) if declaration else {}
    role, number = role_and_number(order.role)
    if role not in duties:
        return []
    in_the_set = (r for r in order.ranks_of(kind) if (r.role, r.number) == (role, number))
    return [hat_sheet(next(in_the_set, Rank(role, duties[role], number)), order.wearer)]


def hats_for_the_kit(order: PrintOrder) -> list[Sheet]:
    """A hat that an earlier game has already serves the later ones too."""
    first = order.kind or declared.main_kind()
    sheets = hats(first, order)
    printed = {rank.role for rank in order.ranks_of(first)}
    for kind in () if order.kind else declared.hats_by_kind():
        ranks = [rank for rank in order.ranks_of(kind) if rank.role not in printed]
        sheets += map(hat_sheet, ranks)
        printed.update(rank.role for rank in ranks)
    return sheets
