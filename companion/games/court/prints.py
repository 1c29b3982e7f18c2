"""What King's Court prints."""

from companion.games.court.duties import duties, seated_ranks
from companion.games.court.rules import card_order
from companion.games.court.rules_card import ORDER_NOTE, each_role_once, ending, rules_card
from companion.games.court.state import CourtState
from companion.games.prints import CardOrder, Hats, Party, Prints, Rank, ScoreSheet
from companion.games.words import say


def role_cards(party: Party) -> CardOrder:
    turns_round = say("Strongest to weakest. Four alike turn it round.")
    caption = turns_round if party.rules["revolution"] else ORDER_NOTE
    return CardOrder(card_order(party.rules)[::-1], caption)


def score_sheet(party: Party) -> ScoreSheet:
    if party.rules["scoring"] == "points":
        note = say("You get a point for every player who goes out after you.")
        sums = [say("Total")]
    else:
        note = say("Write each player’s finishing place. A reign is a run of wins in a row.")
        sums = [say("Wins"), say("Longest reign")]
    return ScoreSheet(
        note=note,
        turn=say("Hand"),
        sums=sums,
        fewest_rows=8,
        roles=each_role_once(party),
        ending=ending(party.rules),
        last_turn=int(party.rules["hands"] or 0) or None,
    )


def _holders(game: CourtState) -> tuple[int, ...]:
    # During the draw, in seating order: those who wait or watch still get no rank.
    return game.playing


PRINTS = Prints(
    hats=Hats(
        ranks=seated_ranks,
        duties=duties,
        about=say(
            "One sheet each, scissors and tape. They fit any head. "
            "Print at 100%%, not “fit to page”."
        ),
        onlooker=Rank("jack", say("Cheer for the court until a seat is free!")),
        holders=_holders,
        role_cards=role_cards,
        regalia=True,
        seat_signs=True,
    ),
    score_sheet=score_sheet,
    rules_card=rules_card,
)
