"""The print shop's catalogue: which sheets each item takes for a given party."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from companion.games.prints import Ledger
from companion.games.registry import GAMES
from companion.games.words import Phrase, say
from companion.printing import declared, headwear
from companion.printing.documents import Sheet
from companion.printing.order import PrintOrder
from companion.printing.sheets import ledger, places, rules, scores, wearables
from companion.printing.sheets.proclamation import blank_proclamation, proclamation
from companion.printing.sheets.tent import tent

__all__ = ("ITEMS", "Item", "PrintOrder")


@dataclass(frozen=True)
class Item:
    """It has no sheets if the game that was asked for prints nothing of the sort."""

    title: Phrase
    sheets: Callable[[PrintOrder], list[Sheet]]


# One game's sheets of some sort, by its kind. There are none if it declares no such thing.
_GameSheets = Callable[[str, PrintOrder], list[Sheet]]


def _role_cards(kind: str, order: PrintOrder) -> list[Sheet]:
    hats = GAMES[kind].prints.hats
    if not (hats and hats.role_cards):
        return []
    return places.role_card_sheets(order.ranks_of(kind), hats.role_cards(order.party(kind)))


def _regalia(kind: str, order: PrintOrder) -> list[Sheet]:
    hats = GAMES[kind].prints.hats
    return wearables.regalia_sheets(order.ranks_of(kind)) if hats and hats.regalia else []


def _seat_signs(kind: str, order: PrintOrder) -> list[Sheet]:
    hats = GAMES[kind].prints.hats
    return places.seat_sign_sheets(order.ranks_of(kind)) if hats and hats.seat_signs else []


def _score_sheet(first_name: int, kind: str, order: PrintOrder) -> list[Sheet]:
    game, party = GAMES[kind], order.party(kind)
    party = replace(party, names=party.names[first_name : first_name + scores.NAMES_PER_SHEET])
    if first_name and not party.names:
        return []
    if game.prints.score_sheet is None:
        return scores.plain_score_sheets(game, party)
    sheet = game.prints.score_sheet(party)
    if not isinstance(sheet, Ledger):
        return scores.score_sheets(game, sheet, party)
    if party.seated:
        # Not everyone who is present need be in the game.
        party = replace(party, players=declared.nearest_count(kind, len(party.seated)))
        sheet = game.prints.score_sheet(party)
        assert isinstance(sheet, Ledger)
    return [ledger.ledger_sheet(game, sheet, party)]


def _rules_card(kind: str, order: PrintOrder) -> list[Sheet]:
    game, party = GAMES[kind], order.party(kind)
    rules_card = game.prints.rules_card
    return [rules.rules_sheet(game, rules_card(party), party.rules)] if rules_card else []


def _of_one_game(sheets_of: _GameSheets, order: PrintOrder) -> list[Sheet]:
    """Of the game that was asked for, or else of the first that has any."""
    for kind in declared.kinds_preferring(order.kind):
        if sheets := sheets_of(kind, order):
            return sheets
    return []


def _of_each_game(sheets_of: _GameSheets, order: PrintOrder) -> list[Sheet]:
    """Of every game, unless one was asked for."""
    return [sheet for kind in order.kinds for sheet in sheets_of(kind, order)]


def _score_sheets(order: PrintOrder) -> list[Sheet]:
    """A table of more people than fit on a sheet gets several sets."""
    sheets: list[Sheet] = []
    for start in range(0, len(order.names) or 1, scores.NAMES_PER_SHEET):
        sheets += _of_each_game(partial(_score_sheet, start), order)
    return sheets


def _proclamation(order: PrintOrder) -> list[Sheet]:
    return [proclamation(order.result) if order.result else blank_proclamation()]


def _whole_kit(order: PrintOrder) -> list[Sheet]:
    sheets = headwear.hats_for_the_kit(order)
    for sheets_of in (_role_cards, _regalia, _seat_signs):
        sheets += _of_each_game(sheets_of, order)
    for name in ("tent", "scoresheet", "rules", "proclamation"):
        sheets += ITEMS[name].sheets(order)
    return sheets


ITEMS: dict[str, Item] = {
    "hats": Item(say("Hats"), partial(_of_one_game, headwear.hats)),
    "hat": Item(say("One hat"), partial(_of_one_game, headwear.one_hat)),
    "cards": Item(say("Role cards"), partial(_of_one_game, _role_cards)),
    "regalia": Item(say("Regalia"), partial(_of_one_game, _regalia)),
    "seats": Item(say("Seat signs"), partial(_of_one_game, _seat_signs)),
    "tent": Item(say("QR tent"), lambda o: tent(o.url, o.code, o.wifi)),
    "scoresheet": Item(say("Score sheets"), _score_sheets),
    "rules": Item(say("Rules cards"), partial(_of_each_game, _rules_card)),
    "proclamation": Item(say("Royal proclamation"), _proclamation),
    "kit": Item(say("The whole kit"), _whole_kit),
}
