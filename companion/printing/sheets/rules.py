"""One page of rules for each game, as this table plays it."""

from dataclasses import asdict

from companion.games.game import Game
from companion.games.house_rules import Line, Rules
from companion.games.prints import RulesCard, Section
from companion.games.words import Phrase, say
from companion.printing.documents import Sheet
from companion.printing.lettering import Typed
from companion.printing.sheets.roles import portrait


def rules_sheet(game: type[Game], declared: RulesCard, rules: Rules) -> Sheet:
    return {
        "layout": "rules",
        "title": game.name,
        "aim": game.blurb,
        "roles": [portrait(role) for role in declared.roles],
        "sections": [_section(section) for section in declared.sections],
        "house_heading": say("House rules"),
        "house": _house_rules(game, rules),
        "footnote": declared.footnote,
    }


def _section(section: Section) -> dict[str, object]:
    shown: dict[str, object] = {"heading": section.heading, "sentences": section.sentences}
    if section.cards:
        shown |= {"cards": section.cards, "caption": section.caption}
    if section.examples:
        shown["examples"] = [asdict(example) for example in section.examples]
    return shown


def _house_rules(game: type[Game], rules: Rules) -> list[list[Phrase | Typed]]:
    """Each rule in force, in the words of the start screen."""
    lines: list[list[Phrase | Typed]] = []
    for rule in game.house_rules:
        value = rules[rule.name]
        if value is not None and isinstance(rule, Line):
            lines.append([rule.told(""), Typed(str(value))])
        elif value is not None:
            lines.append([rule.told(value)])
    return lines
