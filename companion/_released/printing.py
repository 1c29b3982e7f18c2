"""The print shop's released functions and constants that know a game by name."""

from collections.abc import Sequence

from companion.games.cards import CARDS
from companion.games.court import prints as court
from companion.games.court.duties import duties, seated_ranks
from companion.games.court.ranks import court_ranks
from companion.games.court.rules_card import rules_card
from companion.games.house_rules import Rules
from companion.games.jester import prints as jester
from companion.games.prints import Party, Rank
from companion.games.registry import GAMES
from companion.games.roles import styled
from companion.printing.declared import USUAL_PLAYERS, with_defaults
from companion.printing.documents import Sheet
from companion.printing.sheets.places import role_card_sheets, seat_sign_sheets
from companion.printing.sheets.roles import duty
from companion.printing.sheets.rules import rules_sheet
from companion.printing.sheets.scores import score_sheets
from companion.printing.sheets.wearables import hat_sheet

CARD_ORDER = CARDS[::-1]
FEWEST_PLAYERS = GAMES["court"].fewest_players
MOST_AT_COURT = GAMES["court"].most_players
MOST_PLAYERS = GAMES["jester"].most_players


def ranks(players: int, queenly: bool = False) -> list[str]:
    return [styled(rank, queenly) for rank in court_ranks(players)]


def hats(roles: Sequence[str], kind: str = "court", name: str = "") -> list[Sheet]:
    if kind == "court":
        return [hat_sheet(rank, name) for rank in _at_court(roles, {})]
    return [hat_sheet(Rank(role, duty(role, kind)), name) for role in roles]


def role_cards(roles: Sequence[str], rules: Rules) -> list[Sheet]:
    return role_card_sheets(_at_court(roles, rules), court.role_cards(_party(roles, rules)))


def seat_signs(roles: Sequence[str]) -> list[Sheet]:
    return seat_sign_sheets(_at_court(roles, {}))


def court_rules(players: int, rules: Rules) -> list[Sheet]:
    party = Party(players, with_defaults("court", rules))
    return [rules_sheet(GAMES["court"], rules_card(party), party.rules)]


def jester_rules(rules: Rules) -> list[Sheet]:
    party = Party(USUAL_PLAYERS, with_defaults("jester", rules))
    return [rules_sheet(GAMES["jester"], jester.rules_card(party), party.rules)]


def court_score_sheet(names: Sequence[str], players: int) -> list[Sheet]:
    party = Party(players, with_defaults("court", {}), names=tuple(names))
    return score_sheets(GAMES["court"], court.score_sheet(party), party)


def jester_score_sheet(names: Sequence[str], players: int, rules: Rules) -> list[Sheet]:
    party = Party(players, with_defaults("jester", rules), names=tuple(names))
    return score_sheets(GAMES["jester"], jester.score_sheet(party), party)


def _party(roles: Sequence[str], rules: Rules) -> Party:
    """The court that has just these roles, or else a usual one."""
    queenly = "queen" in roles and "king" not in roles
    is_a_court = len(roles) >= FEWEST_PLAYERS and list(roles) == ranks(len(roles), queenly)
    players = len(roles) if is_a_court else USUAL_PLAYERS
    return Party(players, with_defaults("court", rules), queenly)


def _at_court(roles: Sequence[str], rules: Rules) -> list[Rank]:
    party = _party(roles, rules)
    seated = seated_ranks(party)
    if [rank.role for rank in seated] == list(roles):
        return seated
    known = {role: Rank(role, words) for role, words in duties(party).items()}
    known |= {rank.role: rank for rank in seated if rank.number is None}
    return [known.get(role) or Rank(role, duty(role)) for role in roles]
