"""Reading a list of names as people type or paste it, and knowing when to ask."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import count
from typing import NamedTuple

import regex

from companion.games.refusals import AgainstRules
from companion.games.text import comparable, fits, is_visible, tidy
from companion.games.words import Phrase, say
from companion.table.list_layouts import Entry, Layout, layouts, leaves_words_out
from companion.table.names import LONGEST_NAME, check_room_for, checked_name

__all__ = ()

# Phones that capitalise each word make "And" of "and".
_AND = r"(?:[Aa]nd|AND|[Uu]nd|UND|[Ee]t|[&+/|＆]|[ye])"
_JOINT = regex.compile(rf" ({_AND}|[YE]) ")
_LEADING_AND = regex.compile(rf"^{_AND} ")
# These also stand inside surnames, or are initials.
_IN_NAMES = ("y", "e", "Y", "E")
_FULL_STOP = regex.compile(r"(?<=^\w+|\w{3})[.!]$")
_PLAIN_WORDS = regex.compile(r"\p{L}[\p{L}\p{M}'’ -]*")
_MOST_READINGS = 3

Reading = tuple[str, ...]


class Understood(NamedTuple):
    # The likeliest first.
    readings: list[Reading]
    # What to ask, if there is doubt.
    question: Phrase | None = None


def understand(text: str, *, may_be_one: bool = False) -> Understood:
    """Every reading holds acceptable names, no two of them the same. May refuse.

    `may_be_one`: a single name is nothing unusual here, so two words pass for one.
    """
    found = layouts(text)
    ways = [names for layout in found for names in _readings(layout)]
    likeliest, *others = _with_spaces_between(ways, found[0], may_be_one=may_be_one)
    if not likeliest and not any(others):
        raise AgainstRules(say("Type a name first."))
    check_room_for(len(likeliest))
    if not any(map(_is_acceptable, others)):
        for name in likeliest:
            checked_name(name)
    repeated = _repeated(likeliest)
    possible = [likeliest, *others, _numbered(likeliest)]
    readings = list(dict.fromkeys(_once_each(each) for each in possible if _is_acceptable(each)))
    if repeated and not any(map(_is_acceptable, others)):
        question = say("%(name)s is on the list twice. Is that one person or two?", name=repeated)
        return Understood(readings, question)
    if not readings:
        raise AgainstRules(say("Type a name first."))
    if len(readings) > 1:
        return Understood(readings[:_MOST_READINGS], say("Which did you mean?"))
    is_guess = (
        any(entry.is_guess for entry in found[0])
        or not _is_acceptable(likeliest)
        or leaves_words_out(text, found[0])
    )
    return Understood(readings, say("Are these the right names?") if is_guess else None)


def _readings(layout: Layout) -> list[list[str]]:
    entries = _each_contact_once(layout)
    ways = [_ways_to_read(entry, is_alone=len(entries) == 1) for entry in entries]
    likeliest, other = ([name for each in ways for name in each[n]] for n in (0, -1))
    readings = [likeliest] if other == likeliest else [likeliest, other]
    if _may_be_surnames_first(entries):
        flipped = [" ".join(reversed(entry.cells)) for entry in entries]
        readings.insert(0, flipped)
    return readings


def _with_spaces_between(
    ways: list[list[str]], layout: Layout, *, may_be_one: bool
) -> list[list[str]]:
    """Also reads a line without commas, such as "Ada Ben Cleo", word by word."""
    names = ways[0]
    is_one_run = len(layout) == 1 and len(layout[0].cells) == 1 and not layout[0].is_literal
    if not (is_one_run and all(map(_PLAIN_WORDS.fullmatch, names))):
        return ways
    words = " ".join(names).split()
    if any(len(name.split()) > 2 for name in names):
        # One name that is too long must not turn into several unasked.
        return [words, *ways] if _is_acceptable(names) else [*ways, words]
    return [*ways, words] if len(names) == 1 < len(words) and not may_be_one else ways


def _each_contact_once(entries: Iterable[Entry]) -> list[Entry]:
    """The same name with the same address is surely one person."""
    distinct: dict[object, Entry] = {}
    for position, entry in enumerate(entries):
        key = comparable(f"{entry.cells} {entry.contact}") if entry.contact else position
        distinct.setdefault(key, entry)
    return list(distinct.values())


def _may_be_surnames_first(entries: Sequence[Entry]) -> bool:
    """As in "West, Ada", which could as well be two players."""
    pairs = [entry for entry in entries if len(entry.cells) == 2]
    if not pairs or any(len(entry.cells) > 2 or entry.runs_on for entry in entries):
        return False
    if any(_JOINT.search(pair.cells[1]) or _LEADING_AND.match(pair.cells[1]) for pair in pairs):
        return False
    rest = [entry.cells[0] for entry in entries if len(entry.cells) == 1]
    is_among_full_names = bool(rest) and all(" " in name for name in rest)
    return len(pairs) > 1 or (is_among_full_names and " " not in pairs[0].cells[0])


def _ways_to_read(entry: Entry, *, is_alone: bool) -> list[list[str]]:
    """One way, or the likelier and another."""
    cells = list(entry.cells)
    if entry.is_literal:
        return [cells]
    has_last_and = bool(_LEADING_AND.match(cells[-1])) and not (is_alone and len(cells) == 1)
    if has_last_and:
        cells[-1] = _LEADING_AND.sub("", cells[-1])
    split = [part for cell in cells for part in _JOINT.split(cell)[::2]]
    if len(split) > 1 and not any("." in name for name in split[:-1]):
        split[-1] = _FULL_STOP.sub("", split[-1])
    joints = [joint for cell in cells for joint in _JOINT.findall(cell)]
    if not joints:
        return [split]
    if len(cells) == 1 and not is_alone:
        return [cells] if set(joints) <= set(_IN_NAMES) else [cells, split]
    if len(cells) == 1:
        is_chain = len(joints) > 1 and len(set(joints)) == 1
        return [split] if is_chain else [split, cells]
    if has_last_and or not _JOINT.search(cells[-1]):
        return [cells, split]
    if len(joints) > 1:
        return [split, _with_last_joint_split(cells) if len(set(joints)) > 1 else cells]
    may_be_one_name = joints[0].isupper() or " " in split[-2]
    return [split, cells] if joints[0] in _IN_NAMES and may_be_one_name else [split]


def _with_last_joint_split(cells: list[str]) -> list[str]:
    *start, _, last = _JOINT.split(cells[-1])
    return [*cells[:-1], " ".join(start), last]


def _repeated(names: Sequence[str]) -> str | None:
    times = Counter(map(comparable, names))
    return next((name for name in names if times[comparable(name)] > 1), None)


def _once_each(names: Iterable[str]) -> Reading:
    distinct: dict[str, str] = {}
    for name in names:
        distinct.setdefault(comparable(name), tidy(name))
    return tuple(distinct.values())


def _numbered(names: Sequence[str]) -> list[str]:
    """A second Ada becomes Ada 2."""
    taken = set(map(comparable, names))
    numbers = {key: count(2) for key in taken}
    seen, numbered = set(), []
    for name in names:
        key = comparable(name)
        free = (f"{name} {n}" for n in numbers[key] if f"{key} {n}" not in taken)
        numbered.append(next(free) if key in seen else name)
        seen.add(key)
    return numbered


def _is_acceptable(names: Sequence[str]) -> bool:
    return bool(names) and all(is_visible(name) and fits(name, LONGEST_NAME) for name in names)
