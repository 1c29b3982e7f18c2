"""The print shop's released functions and constants that know a game by name."""

from collections.abc import Sequence

from companion.games.court import prints as court
from companion.games.house_rules import Rules
from companion.games.jester import prints as jester
from companion.games.prints import Party
from companion.games.registry import GAMES
from companion.games.words import Phrase
from companion.printing.declared import USUAL_PLAYERS, with_defaults
from companion.printing.documents import Sheet
from companion.printing.sheets.places import role_card_sheets, seat_sign_sheets
from companion.printing.sheets.roles import duty
from companion.printing.sheets.rules import rules_sheet
from companion.printing.sheets.scores import score_sheets
from companion.printing.sheets.wearables import hat_sheets

FEWEST_PLAYERS = GAMES["court"].fewest_players
MOST_AT_COURT = GAMES["court"].most_players
MOST_PLAYERS = GAMES["jester"].most_players


def ranks(players: int, queenly: bool = False) -> list[str]:
    return court.ranks(Party(players, with_defaults("court", {}), queenly))


def hats(roles: Sequence[str], kind: str = "court", name: str = "") -> list[Sheet]:
    return hat_sheets(roles, _duties(roles, kind), name)


def role_cards(roles: Sequence[str], rules: Rules) -> list[Sheet]:
    party = Party(len(roles), with_defaults("court", rules), queenly="queen" in roles)
    return role_card_sheets(roles, _duties(roles, "court"), court.ROLE_CARDS, party)


def seat_signs(roles: Sequence[str]) -> list[Sheet]:
    return seat_sign_sheets(roles, _duties(roles, "court"))


def court_rules(players: int, rules: Rules) -> list[Sheet]:
    party = Party(players, with_defaults("court", rules))
    return [rules_sheet(GAMES["court"], court.rules_card(party), party.rules)]


def jester_rules(rules: Rules) -> list[Sheet]:
    party = Party(USUAL_PLAYERS, with_defaults("jester", rules))
    return [rules_sheet(GAMES["jester"], jester.rules_card(party), party.rules)]


def court_score_sheet(names: Sequence[str], players: int) -> list[Sheet]:
    party = Party(players, with_defaults("court", {}), names=tuple(names))
    return score_sheets(GAMES["court"], court.score_sheet(party), party)


def jester_score_sheet(names: Sequence[str], players: int, rules: Rules) -> list[Sheet]:
    party = Party(players, with_defaults("jester", rules), names=tuple(names))
    return score_sheets(GAMES["jester"], jester.score_sheet(party), party)


def _duties(roles: Sequence[str], kind: str) -> dict[str, Phrase]:
    return {role: duty(role, kind) for role in roles}
