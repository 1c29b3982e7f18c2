"""Players' names: what makes one acceptable, and when two are the same."""

import re
from collections.abc import Iterable, Sequence

from companion.games.refusals import AgainstRules
from companion.games.text import comparable, fits, is_visible, tidy
from companion.games.words import Phrase, say
from companion.table.state import Player, Table

LONGEST_NAME = 30
LONGEST_TABLE_NAME = 40
MOST_PLAYERS = 2000
_SEPARATORS = re.compile("[,;\t，；、،؛]")


class NameTaken(AgainstRules):
    def __init__(self, holder: Player) -> None:
        super().__init__(
            say(
                "%(name)s is already at this table. Add an initial or a nickname.",
                name=holder.name,
            )
        )
        self.holder = holder


def too_long(name: str) -> Phrase:
    return say(
        "“%(start)s…” is too long. A name can have at most %(most)s characters.",
        start=name[:12],
        most=LONGEST_NAME,
    )


def checked_name(typed: str, others: Iterable[Player] = ()) -> str:
    name = tidy(typed)
    if not is_visible(name):
        raise AgainstRules(say("Type a name first."))
    if not fits(name, LONGEST_NAME):
        raise AgainstRules(too_long(name))
    wanted = comparable(name)
    for other in others:
        if comparable(other.name) == wanted:
            raise NameTaken(other)
    return name


def checked_free_name(typed: str, table: Table, besides: int | None = None) -> str:
    name = checked_name(typed)
    if (holder := table.roster.called(name)) and holder.id != besides:
        raise NameTaken(holder)
    return name


def checked_table_name(typed: str) -> str:
    """Empty for none."""
    name = tidy(typed)
    if not fits(name, LONGEST_TABLE_NAME):
        raise AgainstRules(
            say("A table’s name can have at most %(most)s characters.", most=LONGEST_TABLE_NAME)
        )
    return name if is_visible(name) else ""


def check_room_for(players: int) -> None:
    if players > MOST_PLAYERS:
        raise AgainstRules(say("A table can hold at most %(most)s names.", most=MOST_PLAYERS))


def checked_founders(typed: Sequence[str]) -> tuple[str, ...]:
    check_room_for(len(typed))
    founders: dict[str, Player] = {}
    for number, each in enumerate(typed, 1):
        founder = Player(number, checked_name(each))
        if (holder := founders.setdefault(comparable(founder.name), founder)) is not founder:
            raise NameTaken(holder)
    return tuple(player.name for player in founders.values())


def split_names(text: str) -> list[str]:
    """At each line break and separator. The pages use `name_lists`, which understands more."""
    parts = (part for line in text.splitlines() for part in _SEPARATORS.split(line))
    return [part for part in parts if tidy(part)]
