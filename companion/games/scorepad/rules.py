"""The score pad's house rules, and the games that it knows by heart."""

from companion.games.house_rules import (
    Choice,
    Line,
    Number,
    ReadySetup,
    Rules,
    rounds_told,
    target_told,
)
from companion.games.points import MOST_POINTS
from companion.games.refusals import AgainstRules
from companion.games.totals import MOST_ROUNDS
from companion.games.words import Phrase, say

__all__ = ()


def _name_told(name: str) -> Phrase:
    return say("We play %(name)s", name=name)


def _start_told(start: int) -> Phrase:
    return say("Everyone starts with %(start)s", start=start)


def _total_told(total: int) -> Phrase:
    return say("Each round adds up to %(total)s", total=total)


WINS = Choice(
    "wins",
    say("The winner has"),
    {"highest": say("the highest total"), "lowest": say("the lowest total")},
)
HOUSE_RULES = (
    Line("name", say("Name of the game"), 40, telling=_name_told),
    WINS,
    Number("target", say("Ends at a total of"), -MOST_POINTS, MOST_POINTS, telling=target_told),
    Number("rounds", say("Ends after round"), 1, MOST_ROUNDS, telling=rounds_told),
    Number("start", say("Starting score"), -MOST_POINTS, MOST_POINTS, usual=0, telling=_start_told),
    Choice("count", say("Each score is"), {"up": say("added"), "down": say("taken off")}),
    Number(
        "round_total", say("A round adds up to"), -MOST_POINTS, MOST_POINTS, telling=_total_told
    ),
)
READY_SETUPS = (
    ReadySetup({"name": "Rummy", "target": 500}),
    ReadySetup({"name": "Euchre", "target": 10}, side_count=2),
    ReadySetup({"name": "Golf", "wins": "lowest", "rounds": 9}),
    ReadySetup({"name": "501", "wins": "lowest", "start": 501, "count": "down", "target": 0}),
)


def check_target(rules: Rules) -> None:
    target, start = rules["target"], int(rules["start"] or 0)
    if target == start:
        raise AgainstRules(
            say(
                "Everyone starts with %(start)s, so the game can’t end there. "
                "Set another starting score, or another total to end at.",
                start=start,
            )
        )
    if rules["count"] == "down" and isinstance(target, int) and target > start:
        raise AgainstRules(
            say(
                "Counting down from %(start)s never reaches %(target)s. "
                "Set a higher starting score, or add the scores.",
                start=start,
                target=target,
            )
        )
