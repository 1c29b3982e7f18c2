"""What King's Court prints."""

from companion.games.cards import CARDS
from companion.games.court.ranks import court_ranks
from companion.games.prints import (
    OUR_READING,
    Example,
    Hats,
    Party,
    Prints,
    RoleCards,
    RulesCard,
    ScoreSheet,
    Section,
    Swap,
)
from companion.games.roles import styled
from companion.games.words import Phrase, say

CARD_ORDER = CARDS[::-1]
ORDER_NOTE = say("Strongest to weakest")


def ranks(party: Party) -> list[str]:
    return [styled(rank, party.queenly) for rank in court_ranks(party.players)]


def _duties(party: Party) -> dict[str, Phrase]:
    ruler = say("Lead first. Give the Jester your two weakest cards.")
    heir = say("Give the Knight your weakest card.")
    return {
        "king": ruler,
        "queen": ruler,
        "prince": heir,
        "princess": heir,
        "knight": say("Give the Prince your strongest card."),
        "squire": say("Keep your cards. You swap with nobody."),
        "jester": say("Shuffle and deal. Give the King two cards."),
    }


def _swaps(party: Party) -> dict[str, Swap]:
    ruler, heir = styled("king", party.queenly), styled("prince", party.queenly)
    if party.rules["king_gets"] == "best":
        tribute = say("the Jester’s 2 strongest cards")
    else:
        tribute = say("2 cards, dealt face down")
    return {
        ruler: Swap("jester", say("your 2 weakest cards"), tribute),
        heir: Swap("knight", say("your weakest card"), say("their strongest card")),
        "knight": Swap(heir, say("your strongest card"), say("their weakest card")),
        "jester": Swap(ruler, tribute, say("their 2 weakest cards")),
    }


def score_sheet(party: Party) -> ScoreSheet:
    return ScoreSheet(
        note=say("Write each player’s finishing place. A reign is a run of wins in a row."),
        turn=say("Hand"),
        sums=[say("Wins"), say("Longest reign")],
        fewest_rows=8,
        roles=_each_rank_once(party),
    )


def rules_card(party: Party) -> RulesCard:
    draw = Section(
        say("Draw for ranks"),
        [say("Everyone draws a card: the strongest takes the highest rank. Ties draw again.")],
        cards=CARD_ORDER,
        caption=ORDER_NOTE,
    )
    change_hats = Section(
        say("Change hats"),
        [
            say("The order in which you run out of cards gives the next hand’s ranks."),
            say("Stop when you like. The longest reign wins, then the most wins. †"),
        ],
    )
    sections = [draw, _deal_and_swap(party), _play(party), change_hats]
    return RulesCard(sections, _each_rank_once(party), OUR_READING)


def _deal_and_swap(party: Party) -> Section:
    sentences = [
        say("The Jester deals the whole deck, King first."),
        say("The King swaps their two weakest cards for two of the Jester’s."),
    ]
    if "prince" in court_ranks(party.players):
        sentences.append(say("The Prince swaps their weakest card for the Knight’s strongest."))
    return Section(say("Deal and swap"), sentences)


def _play(party: Party) -> Section:
    if party.rules["joker"] == "unbeatable":
        joker = say("A single joker goes on anything, and nothing beats it.")
        with_a_joker = Example(on=("A", "A", "A"), play=("JOKER",), allowed=True)
    else:
        joker = say(
            "A single joker goes on anything. The next player must beat what lies under it."
        )
        with_a_joker = Example(on=("5", "5", "JOKER"), play=("8", "8"), allowed=True)
    return Section(
        say("Play"),
        [
            say("The King leads one card, or two to four of one value."),
            say("In rank order, play as many cards of a higher value, or pass."),
            say("When all others pass, the last to play clears the cards and leads."),
            joker,
        ],
        examples=[
            Example(on=("J", "J"), play=("A", "A"), allowed=True),
            Example(on=("J", "J"), play=("10", "10"), allowed=False),
            with_a_joker,
        ],
    )


def _each_rank_once(party: Party) -> list[str]:
    return list(dict.fromkeys(court_ranks(party.players)))


ROLE_CARDS = RoleCards(_swaps, CARD_ORDER, ORDER_NOTE)
PRINTS = Prints(
    hats=Hats(
        roles=ranks,
        duties=_duties,
        about=say(
            "One sheet each, scissors and tape. They fit any head. "
            "Print at 100%%, not “fit to page”."
        ),
        role_cards=ROLE_CARDS,
        regalia=True,
        seat_signs=True,
    ),
    score_sheet=score_sheet,
    rules_card=rules_card,
)
