"""One page of rules for each game, as this table plays it."""

from collections.abc import Sequence
from dataclasses import asdict

from companion.games.game import Game
from companion.games.house_rules import Line, Rules
from companion.games.prints import RulesCard, Section
from companion.games.words import Phrase, say
from companion.printing.art.emblems import emblem
from companion.printing.documents import Picture, Sheet
from companion.printing.lettering import Typed
from companion.printing.sheets.roles import portrait


def rules_sheet(game: type[Game], declared: RulesCard, rules: Rules) -> Sheet:
    own = [{"emblem": Picture(emblem, declared.emblem), "name": ""}] if declared.emblem else []
    return {
        "layout": "rules",
        "title": game.name,
        "aim": game.blurb,
        "roles": [portrait(role) for role in declared.roles] or own,
        "sections": [_section(section) for section in declared.sections],
        "house_heading": say("House rules"),
        "house": changed_rules(game, rules, declared.unlisted),
    }


def _section(section: Section) -> dict[str, object]:
    shown: dict[str, object] = {"heading": section.heading, "sentences": section.sentences}
    if section.cards:
        shown |= {"cards": section.cards, "caption": section.caption}
    if section.examples:
        shown["examples"] = [asdict(example) for example in section.examples]
    return shown


def changed_rules(
    game: type[Game], rules: Rules, besides: Sequence[str] = ()
) -> list[list[Phrase | Typed]]:
    """The game's own list. What the players typed stands apart, as it may lack a font."""
    listed = {name: value for name, value in rules.items() if name not in besides}
    typed: list[list[Phrase | Typed]] = [
        [rule.told(""), Typed(str(words))]
        for rule in game.house_rules
        if isinstance(rule, Line) and (words := listed.pop(rule.name, None))
    ]
    lines: list[list[Phrase | Typed]] = [[told] for told in game.unusual_told(listed)]
    return lines + typed
