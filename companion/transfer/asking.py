"""What people can say about a file: on the page, in a query and on the command line."""

import re
from collections.abc import Mapping
from functools import reduce
from typing import Any, NamedTuple

from companion.games.refusals import AgainstRules, Malformed
from companion.games.words import Phrase, say
from companion.transfer.findings import ALL_SHEETS, Findings, Options
from companion.transfer.gathering import plain_text, quoted
from companion.transfer.refusals import no_games

__all__ = ()


class Question(NamedTuple):
    label: Phrase
    answers: Mapping[str, Phrase | str]


QUESTIONS = {
    "rows": Question(say("Each row is"), {"rounds": say("A round"), "games": say("A whole game")}),
    "totals": Question(
        say("The scores are"),
        {"each": say("Each round’s own points"), "running": say("Running totals")},
    ),
    "wins": Question(
        say("What wins"),
        {
            "highest": say("The highest total"),
            "lowest": say("The lowest total"),
            "usual": say("What is usual for each game"),
        },
    ),
    "dates": Question(
        say("Dates begin with"),
        {"dmy": say("The day"), "mdy": say("The month"), "ymd": say("The year")},
    ),
    "decimals": Question(
        say("Decimals come after"), {"point": say("A point: 12.5"), "comma": say("A comma: 12,5")}
    ),
    "sums": Question(
        say("A column that adds up others"),
        {"player": say("One player’s scores"), "skip": say("Leave it out")},
    ),
    "typos": Question(say("A cell that can’t be read"), {"skip": say("Leave it out")}),
}
OPTIONS = (*QUESTIONS, "title", "sheet", "header")
_LONGEST_NUMBER = 7


def question_about(option: str, findings: Findings) -> Question:
    if option == "sheet":
        return Question(say("Sheet"), _sheets_to_choose(findings))
    label, answers = QUESTIONS[option]
    has_titles = len({game.title for game in findings.games}) > 1
    is_offered = {
        "ymd": findings.year_may_lead,
        "usual": has_titles or findings.used.wins == "usual",
    }
    return Question(label, {a: b for a, b in answers.items() if is_offered.get(a, True)})


def _sheets_to_choose(findings: Findings) -> dict[str, Phrase | str]:
    """The question offers those that it names. Once it is answered, any can be tried."""
    is_asked = any(doubt.option == "sheet" for doubt in findings.doubts)
    numbers = findings.scored_sheets if is_asked else range(1, len(findings.sheets) + 1)
    answers: dict[str, Phrase | str] = {str(n): findings.sheets[n - 1] for n in numbers}
    if len(findings.scored_sheets) > 1:
        answers[ALL_SHEETS] = say("All that have games")
    return answers


def read_options(typed: Mapping[str, str | None]) -> Options:
    """Other keys are overlooked, and so is an option that is left blank."""
    given = {name.strip().lower(): (value or "").strip() for name, value in typed.items()}
    return Options(**{name: _value(name, given[name]) for name in OPTIONS if given.get(name)})


def _value(option: str, typed: str) -> Any:
    if option == "title":
        return plain_text(typed) or None
    if option in QUESTIONS:
        if typed.lower() in QUESTIONS[option].answers:
            return typed.lower()
        *others, last = QUESTIONS[option].answers
        about = {"option": option, "other": last, "value": quoted(typed)}
        if not others:
            raise Malformed(say("“%(option)s” can only be %(other)s, not “%(value)s”.", **about))
        raise Malformed(
            say(
                "“%(option)s” must be %(one)s or %(other)s, not “%(value)s”.",
                one=", ".join(others),
                **about,
            )
        )
    if typed.isdecimal() and len(typed) <= _LONGEST_NUMBER and int(typed):
        return int(typed)
    if option == "sheet" and any(map(str.isalnum, typed)) and not re.fullmatch(r"-?\d+", typed):
        return ALL_SHEETS if typed.lower() == ALL_SHEETS else plain_text(typed)
    raise Malformed(
        say(
            "“%(option)s” must be a number from 1 up, not “%(value)s”.",
            option=option,
            value=quoted(typed),
        )
    )


def check_has_games(findings: Findings) -> None:
    if findings.games:
        return
    if findings.left_out:
        raise no_games(findings.left_out[0])
    raise AgainstRules(say("That file has no finished games. Choose another."))


def check_settled(findings: Findings, prefix: str = "") -> None:
    """For when nobody can be asked. `prefix` stands before an option, as in --dates."""
    check_has_games(findings)
    sentences = [
        say(
            "%(question)s Answer with one of: %(answers)s.",
            question=doubt.question,
            answers=", ".join(
                f"{prefix}{doubt.option}={value}"
                + (f" ({label})" if isinstance(label, str) else "")
                for value, label in question_about(doubt.option, findings).answers.items()
            ),
        )
        for doubt in findings.doubts
    ]
    if sentences:
        raise AgainstRules(reduce(lambda a, b: Phrase("%(a)s %(b)s", {"a": a, "b": b}), sentences))
