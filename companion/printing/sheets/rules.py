"""One page of rules for each game, as this table plays it."""

from collections.abc import Mapping

from companion.games.words import Phrase, say, say_count
from companion.printing.documents import Sheet
from companion.printing.lettering import Typed
from companion.printing.sheets.places import ORDER_NOTE
from companion.printing.sheets.roles import CARD_ORDER, GAME_NAMES, portrait, ranks
from companion.printing.sheets.scores import CARD_VALUES

_HOUSE_RULES = say("House rules")
_READINGS = say("† The traditional rules are silent or unclear here; this is our reading.")


def court_rules(players: int, rules: Mapping[str, object]) -> list[Sheet]:
    if rules.get("king_gets") == "best":
        king_gets = say("The King gets the Jester's two strongest cards.")
    else:
        king_gets = say("The King gets two cards dealt face down from the Jester's hand. †")
    examples = [_example("J J", "A A", True), _example("J J", "10 10", False)]
    if rules.get("joker") == "unbeatable":
        joker = say("A single joker goes on anything, and nothing beats it.")
        examples.append(_example("A A A", "JOKER", True))
    else:
        joker = say(
            "A single joker goes on anything. The next player must beat what lies under it."
        )
        examples.append(_example("5 5 JOKER", "8 8", True))
    house = [king_gets, joker]
    if rules.get("first_hand_swaps") is False:
        house.append(say("Nobody swaps in the first hand."))
    if rules.get("confirm") == "both":
        house.append(say("Both players confirm a swap, each on their own phone."))
    swaps = [say("The King swaps their two weakest cards for two of the Jester's.")]
    if players > 3:
        swaps.append(say("The Prince swaps their weakest card for the Knight's strongest."))
    sections = [
        _section(
            say("Draw for ranks"),
            say("Everyone draws a card: the strongest takes the highest rank. Ties draw again."),
            cards=CARD_ORDER,
            caption=ORDER_NOTE,
        ),
        _section(say("Deal and swap"), say("The Jester deals the whole deck, King first."), *swaps),
        _section(
            say("Play"),
            say("The King leads one card, or two to four of one value."),
            say("In rank order, play as many cards of a higher value, or pass."),
            say("When all others pass, the last to play clears the cards and leads."),
            examples=examples,
        ),
        _section(
            say("Change hats"),
            say("The order in which you run out of cards gives the next hand's ranks."),
            say("Stop when you like. The longest reign wins, then the most wins. †"),
        ),
    ]
    aim = say("Shed your cards first, and keep the crown as long as you can.")
    roles = [portrait(role) for role in dict.fromkeys(ranks(players))]
    return [_card("court", aim, roles, sections, [[rule] for rule in house])]


def jester_rules(rules: Mapping[str, object]) -> list[Sheet]:
    if rules.get("mode") == "pacifist":
        titles: tuple[str, ...] = ("king", "queen", "jack")
        fate = say("Nobody is killed, and there is no bonus. †")
        crowning = [say("The highest total is King, the second Queen and the third Jack.")]
    else:
        titles = ("king", "ghost_king")
        fate = say("The Jester is killed, and sits out all later rounds.")
        crowning = [
            say("The last player alive gets 10 extra points, and the game is over."),
            say("The highest total is King, or Ghost King if that player was killed."),
        ]
    sections = [
        _section(
            say("Draw"),
            say("Shuffle with the jokers in. In turn, draw one card or three, as you dare."),
        ),
        _section(
            say("Find the Jester"),
            say(
                "The first joker ends the round. Whoever drew it is the Jester, and shuffles next."
            ),
            fate,
        ),
        _section(
            say("Count your cards"),
            CARD_VALUES,
            cards=("A", "7", "K", "JOKER"),
            caption="1 + 7 + 10 + 0 = 18",
        ),
        _section(say("Crown the winner"), *crowning, say("Equal totals share a title. †")),
    ]
    aim = say("Draw for points, and hope that the joker finds someone else.")
    roles = [portrait(role) for role in (*titles, "jester")]
    return [_card("jester", aim, roles, sections, _jester_house_rules(rules))]


def _jester_house_rules(rules: Mapping[str, object]) -> list[list[Phrase | Typed]]:
    decks, rounds, forfeit = rules.get("decks", 1), rules.get("rounds"), rules.get("forfeit")
    assert isinstance(decks, int)
    house = [say_count("Play with %(num)s deck.", "Play with %(num)s decks.", decks)]
    if rules.get("mode") == "pacifist":
        if isinstance(rounds, int):
            house.append(say_count("Play %(num)s round.", "Play %(num)s rounds.", rounds))
        else:
            house.append(say("Play one round fewer than there are players."))
    if rules.get("jester_scores") == "zero":
        house.append(say("The Jester's points for that round don't count."))
    else:
        house.append(say("The Jester keeps that round's points."))
    lines: list[list[Phrase | Typed]] = [[rule] for rule in house]
    if forfeit:
        lines.append([say("The Jester's forfeit:"), Typed(str(forfeit))])
    return lines


def _section(heading: Phrase, *sentences: Phrase, **figure: object) -> dict[str, object]:
    return {"heading": heading, "sentences": sentences, **figure}


def _example(on: str, play: str, allowed: bool) -> dict[str, object]:
    return {"on": on.split(), "play": play.split(), "allowed": allowed}


def _card(kind: str, aim: Phrase, roles: object, sections: object, house: object) -> Sheet:
    return {
        "layout": "rules",
        "title": GAME_NAMES[kind],
        "aim": aim,
        "roles": roles,
        "sections": sections,
        "house_heading": _HOUSE_RULES,
        "house": house,
        "footnote": _READINGS,
    }
