"""One page of rules for each game, as this table plays it."""

from companion.games.house_rules import Line, Rules
from companion.games.registry import GAMES
from companion.games.words import Phrase, say
from companion.printing.documents import Sheet
from companion.printing.lettering import Typed
from companion.printing.sheets.places import ORDER_NOTE
from companion.printing.sheets.roles import CARD_ORDER, portrait, ranks
from companion.printing.sheets.scores import CARD_VALUES

_HOUSE_RULES = say("House rules")
_READINGS = say("† The traditional rules are silent or unclear here; this is our reading.")


def court_rules(players: int, rules: Rules) -> list[Sheet]:
    examples = [_example("J J", "A A", True), _example("J J", "10 10", False)]
    if rules.get("joker") == "unbeatable":
        joker = say("A single joker goes on anything, and nothing beats it.")
        examples.append(_example("A A A", "JOKER", True))
    else:
        joker = say(
            "A single joker goes on anything. The next player must beat what lies under it."
        )
        examples.append(_example("5 5 JOKER", "8 8", True))
    swaps = [say("The King swaps their two weakest cards for two of the Jester’s.")]
    if players > 3:
        swaps.append(say("The Prince swaps their weakest card for the Knight’s strongest."))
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
            joker,
            examples=examples,
        ),
        _section(
            say("Change hats"),
            say("The order in which you run out of cards gives the next hand’s ranks."),
            say("Stop when you like. The longest reign wins, then the most wins. †"),
        ),
    ]
    roles = [portrait(role) for role in dict.fromkeys(ranks(players))]
    return [_card("court", roles, sections, rules)]


def jester_rules(rules: Rules) -> list[Sheet]:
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
    roles = [portrait(role) for role in (*titles, "jester")]
    return [_card("jester", roles, sections, rules)]


def _house_rules(kind: str, rules: Rules) -> list[list[Phrase | Typed]]:
    """Each rule in force, in the words of the start screen."""
    lines: list[list[Phrase | Typed]] = []
    for rule in GAMES[kind].house_rules:
        value = rules.get(rule.name, rule.default)
        if value is not None and isinstance(rule, Line):
            lines.append([rule.told(""), Typed(str(value))])
        elif value is not None:
            lines.append([rule.told(value)])
    return lines


def _section(heading: Phrase, *sentences: Phrase, **figure: object) -> dict[str, object]:
    return {"heading": heading, "sentences": sentences, **figure}


def _example(on: str, play: str, allowed: bool) -> dict[str, object]:
    return {"on": on.split(), "play": play.split(), "allowed": allowed}


def _card(kind: str, roles: object, sections: object, rules: Rules) -> Sheet:
    return {
        "layout": "rules",
        "title": GAMES[kind].name,
        "aim": GAMES[kind].blurb,
        "roles": roles,
        "sections": sections,
        "house_heading": _HOUSE_RULES,
        "house": _house_rules(kind, rules),
        "footnote": _READINGS,
    }
