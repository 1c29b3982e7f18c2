"""The print shop's catalogue: which sheets each item takes for a given party."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial

from companion.games.house_rules import Rules
from companion.games.prints import Party
from companion.games.registry import GAMES
from companion.games.words import Phrase, say
from companion.printing import declared
from companion.printing.documents import Sheet
from companion.printing.sheets import places, rules, scores, wearables
from companion.printing.sheets.proclamation import ProclaimedGame, blank_proclamation, proclamation
from companion.printing.sheets.tent import WiFi, tent


@dataclass(frozen=True)
class PrintOrder:
    """Everything that the sheets depend on. `kind` narrows an item to one game."""

    url: str
    players: int = declared.USUAL_PLAYERS
    queenly: bool = False
    kind: str | None = None
    code: str = ""
    names: tuple[str, ...] = ()
    house_rules: Mapping[str, Rules] = field(default_factory=dict)
    result: ProclaimedGame | None = None
    wifi: WiFi | None = None
    role: str = "king"
    wearer: str = ""

    @property
    def ranks(self) -> list[str]:
        """The roles of the main game, high to low."""
        kind = declared.main_kind()
        return list(declared.hats_by_kind()[kind].roles(self.party(kind)))

    def rules_of(self, kind: str) -> Rules:
        return self.house_rules.get(kind, {})

    def party(self, kind: str) -> Party:
        return Party(
            players=declared.nearest_count(kind, self.players),
            rules=declared.with_defaults(kind, self.rules_of(kind)),
            queenly=self.queenly,
            names=self.names,
        )


@dataclass(frozen=True)
class Item:
    """It has no sheets if the game that was asked for prints nothing of the sort."""

    title: Phrase
    sheets: Callable[[PrintOrder], list[Sheet]]


# One game's sheets of some sort, by its kind. There are none if it declares no such thing.
_GameSheets = Callable[[str, PrintOrder], list[Sheet]]


def _hats(kind: str, order: PrintOrder) -> list[Sheet]:
    hats, party = GAMES[kind].prints.hats, order.party(kind)
    return wearables.hat_sheets(hats.roles(party), hats.duties(party)) if hats else []


def _one_hat(kind: str, order: PrintOrder) -> list[Sheet]:
    hats = GAMES[kind].prints.hats
    duties = hats.duties(order.party(kind)) if hats else {}
    return wearables.hat_sheets([order.role], duties, order.wearer) if order.role in duties else []


def _role_cards(kind: str, order: PrintOrder) -> list[Sheet]:
    hats, party = GAMES[kind].prints.hats, order.party(kind)
    if not (hats and hats.role_cards):
        return []
    return places.role_card_sheets(hats.roles(party), hats.duties(party), hats.role_cards, party)


def _regalia(kind: str, order: PrintOrder) -> list[Sheet]:
    hats, party = GAMES[kind].prints.hats, order.party(kind)
    return wearables.regalia(hats.roles(party)) if hats and hats.regalia else []


def _seat_signs(kind: str, order: PrintOrder) -> list[Sheet]:
    hats, party = GAMES[kind].prints.hats, order.party(kind)
    if not (hats and hats.seat_signs):
        return []
    return places.seat_sign_sheets(hats.roles(party), hats.duties(party))


def _score_sheet(kind: str, order: PrintOrder) -> list[Sheet]:
    game, party = GAMES[kind], order.party(kind)
    score_sheet = game.prints.score_sheet
    return scores.score_sheets(game, score_sheet(party), party) if score_sheet else []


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
    kinds = [order.kind] if order.kind else list(GAMES)
    return [sheet for kind in kinds for sheet in sheets_of(kind, order)]


def _score_sheets(order: PrintOrder) -> list[Sheet]:
    """A table of more people than fit on a sheet gets several sets."""
    sheets: list[Sheet] = []
    for start in range(0, len(order.names) or 1, scores.NAMES_PER_SHEET):
        names = order.names[start : start + scores.NAMES_PER_SHEET]
        sheets += _of_each_game(_score_sheet, replace(order, names=names))
    return sheets


def _proclamation(order: PrintOrder) -> list[Sheet]:
    return [proclamation(order.result) if order.result else blank_proclamation()]


def _hats_for_the_kit(order: PrintOrder) -> list[Sheet]:
    """A hat that an earlier game has already serves the later ones too."""
    if order.kind:
        return _hats(order.kind, order)
    sheets: list[Sheet] = []
    printed: set[str] = set()
    for kind, hats in declared.hats_by_kind().items():
        party = order.party(kind)
        roles = [role for role in hats.roles(party) if role not in printed]
        sheets += wearables.hat_sheets(roles, hats.duties(party))
        printed.update(roles)
    return sheets


def _whole_kit(order: PrintOrder) -> list[Sheet]:
    sheets = _hats_for_the_kit(order)
    for sheets_of in (_role_cards, _regalia, _seat_signs):
        sheets += _of_each_game(sheets_of, order)
    for name in ("tent", "scoresheet", "rules", "proclamation"):
        sheets += ITEMS[name].sheets(order)
    return sheets


ITEMS: dict[str, Item] = {
    "hats": Item(say("Hats"), partial(_of_one_game, _hats)),
    "hat": Item(say("One hat"), partial(_of_one_game, _one_hat)),
    "cards": Item(say("Role cards"), partial(_of_one_game, _role_cards)),
    "regalia": Item(say("Regalia"), partial(_of_one_game, _regalia)),
    "seats": Item(say("Seat signs"), partial(_of_one_game, _seat_signs)),
    "tent": Item(say("QR tent"), lambda o: tent(o.url, o.code, o.wifi)),
    "scoresheet": Item(say("Score sheets"), _score_sheets),
    "rules": Item(say("Rules cards"), partial(_of_each_game, _rules_card)),
    "proclamation": Item(say("Royal proclamation"), _proclamation),
    "kit": Item(say("The whole kit"), _whole_kit),
}
