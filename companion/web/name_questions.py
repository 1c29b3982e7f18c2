"""What is asked before typed names join a table."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from companion.games.refusals import AgainstRules
from companion.games.words import Phrase, say, say_count
from companion.table.joining import AddPlayers
from companion.table.name_lists import Reading, understand
from companion.table.roster import Player, Roster
from companion.web.forms import IAm, encode

__all__ = ()


class Answer(NamedTuple):
    label: Phrase
    # Its button's value. Empty if it leaves nothing to do.
    do: str
    # Shown above its button.
    names: Sequence[str] = ()


class NamesInDoubt(AgainstRules):
    def __init__(self, question: Phrase, answers: Sequence[Answer], own_name: str = "") -> None:
        super().__init__(question)
        self.answers = answers
        # Set if someone typed their own name, which they may keep as it is.
        self.own_name = own_name


def is_it_known(name: str) -> Phrase:
    return say("Is “%(name)s” at this table already?", name=name)


def it_is(player: Player) -> Phrase:
    return say("Yes, it is %(name)s", name=player.name)


SOMEONE_NEW = say("No, it is someone new")


def question_own_name(name: str, roster: Roster) -> None:
    if alike := roster.like(name):
        answers = [Answer(it_is(each), encode([IAm(player=each.id)])) for each in alike]
        raise NamesInDoubt(is_it_known(name), answers, own_name=name)


def names_meant(typed: str, roster: Roster) -> Reading:
    """Raises the question, if there is one."""
    readings, question = understand(typed, may_be_one=True)
    alike = {name: found for names in readings for name in names if (found := roster.like(name))}
    likeliest, *others = readings
    as_known = [_to_add(_as_known(names, alike)) for names in others]
    if doubted := [name for name in likeliest if name in alike]:
        several = say("Are some of these at this table already?")
        question = several if doubted[1:] else is_it_known(doubted[0])
        raise NamesInDoubt(question, [*_same_or_new(likeliest, doubted, alike, roster), *as_known])
    if question:
        answers = [*map(_to_add, readings), *as_known]
        raise NamesInDoubt(question, list({each.do: each for each in answers}.values()))
    return likeliest


def _same_or_new(
    names: Reading, doubted: Sequence[str], alike: Mapping[str, list[Player]], roster: Roster
) -> list[Answer]:
    # Only the start of a long list is shown, so those in doubt lead it.
    shown = (*doubted, *(name for name in names if name not in alike)) if names[1:] else ()
    answers = []
    for choice in range(max(len(alike[name]) for name in doubted)):
        known = _as_known(names, alike, choice)
        are_here = all((player := roster.called(name)) and player.present for name in known)
        label = say("Yes, the same people") if doubted[1:] else it_is(alike[doubted[0]][choice])
        do = "" if are_here else _adding(known)
        answers.append(Answer(label, do, _as_known(shown, alike, choice)))
    new = say("No, they are new") if doubted[1:] else SOMEONE_NEW
    return [*answers, Answer(new, _adding(names), shown)]


def _as_known(names: Reading, alike: Mapping[str, list[Player]], choice: int = 0) -> Reading:
    """`choice` says which is meant, where a name is like several."""
    meant = (alike[name][: choice + 1][-1].name if name in alike else name for name in names)
    return tuple(dict.fromkeys(meant))


def _to_add(names: Reading) -> Answer:
    label = say_count("Add %(num)s player", "Add %(num)s players", len(names))
    return Answer(label, _adding(names), names)


def _adding(names: Reading) -> str:
    return encode([AddPlayers(names=names)])
