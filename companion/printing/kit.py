"""The print shop's catalogue: which sheets each item takes for a given party."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from companion.games.house_rules import Rules
from companion.games.words import Phrase, say
from companion.printing.documents import Sheet
from companion.printing.sheets import places, rules, scores, wearables
from companion.printing.sheets.proclamation import ProclaimedGame, blank_proclamation, proclamation
from companion.printing.sheets.roles import JESTER_TITLES, ranks
from companion.printing.sheets.tent import WiFi, tent

FEWEST_PLAYERS = 3
MOST_AT_COURT = 8
MOST_PLAYERS = 20


@dataclass(frozen=True)
class PrintOrder:
    """Everything that the sheets depend on. `kind` narrows an item to one game."""

    url: str
    players: int = 5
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
        return ranks(min(self.players, MOST_AT_COURT), self.queenly)

    def rules_of(self, kind: str) -> Rules:
        return self.house_rules.get(kind, {})


@dataclass(frozen=True)
class Item:
    title: Phrase
    sheets: Callable[[PrintOrder], list[Sheet]]


def _hats(order: PrintOrder) -> list[Sheet]:
    if order.kind == "jester":
        return wearables.hats(JESTER_TITLES, "jester")
    return wearables.hats(order.ranks)


def _one_hat(order: PrintOrder) -> list[Sheet]:
    return wearables.hats([order.role], order.kind or "court", order.wearer)


def _score_sheets(order: PrintOrder) -> list[Sheet]:
    """A table of more people than one game takes gets a set for each twenty."""
    sheets: list[Sheet] = []
    for start in range(0, len(order.names) or 1, MOST_PLAYERS):
        names = order.names[start : start + MOST_PLAYERS]
        sheets += _of_kind(
            order,
            court=scores.court_score_sheet(names, len(order.ranks)),
            jester=scores.jester_score_sheet(names, order.players, order.rules_of("jester")),
        )
    return sheets


def _rules_cards(order: PrintOrder) -> list[Sheet]:
    return _of_kind(
        order,
        court=rules.court_rules(len(order.ranks), order.rules_of("court")),
        jester=rules.jester_rules(order.rules_of("jester")),
    )


def _proclamation(order: PrintOrder) -> list[Sheet]:
    return [proclamation(order.result) if order.result else blank_proclamation()]


def _whole_kit(order: PrintOrder) -> list[Sheet]:
    # A crown that King's Court has already serves both games.
    titles = [] if order.kind else [title for title in JESTER_TITLES if title not in order.ranks]
    for_court = [] if order.kind == "jester" else ["cards", "regalia", "seats"]
    others = (*for_court, "tent", "scoresheet", "rules", "proclamation")
    return [
        *_hats(order),
        *wearables.hats(titles, "jester"),
        *(sheet for name in others for sheet in ITEMS[name].sheets(order)),
    ]


def _of_kind(order: PrintOrder, **sheets: list[Sheet]) -> list[Sheet]:
    return sheets[order.kind] if order.kind else sheets["court"] + sheets["jester"]


ITEMS: dict[str, Item] = {
    "hats": Item(say("Hats"), _hats),
    "hat": Item(say("One hat"), _one_hat),
    "cards": Item(say("Role cards"), lambda o: places.role_cards(o.ranks, o.rules_of("court"))),
    "regalia": Item(say("Regalia"), lambda o: wearables.regalia(o.ranks)),
    "seats": Item(say("Seat signs"), lambda o: places.seat_signs(o.ranks)),
    "tent": Item(say("QR tent"), lambda o: tent(o.url, o.code, o.wifi)),
    "scoresheet": Item(say("Score sheets"), _score_sheets),
    "rules": Item(say("Rules cards"), _rules_cards),
    "proclamation": Item(say("Royal proclamation"), _proclamation),
    "kit": Item(say("The whole kit"), _whole_kit),
}
