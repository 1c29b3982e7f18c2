"""What templates see of a table."""

import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from companion.games.game import Audience
from companion.games.words import Phrase, say
from companion.store.room import Room
from companion.table.state import Table
from companion.web import forms
from companion.web.rendering.languages import current_language
from companion.web.rendering.pieces import Macro
from companion.web.rendering.templating import macros
from companion.web.security.access import Visitor, visitor


class Viewer(NamedTuple):
    """All that makes one phone's board differ from another's."""

    language: str
    me: int | None = None
    introduced: bool = True
    host: bool = False

    @classmethod
    def of(cls, who: Visitor, room: Room, language: str) -> "Viewer":
        phone = room.phones.get(who.phone or "")
        introduced = phone is not None and phone.player is not None
        return cls(language, room.player_on(who.phone), introduced, who.hosts(room))


class TableView:
    """`past` is the table as an earlier game left it; its players keep today's names."""

    # While a board is drawn for all phones at once, the macros that each phone fills in.
    gaps: list[Macro] | None = None

    def __init__(
        self,
        room: Room,
        viewer: Viewer,
        past: Table | None = None,
        typed: Mapping[str, str] | None = None,
    ) -> None:
        self.room = room
        self.table = past or room.table
        self.game = self.table.game
        self.seating = self.table.by_id
        self.language, self.me, self.introduced, self.host = viewer
        self.typed = typed or {}
        self.home = f"/t/{room.code}"
        self.names = _isolated_names(room)

    @property
    def seen(self) -> str:
        return forms.seen(self.room.table)

    @property
    def ui(self) -> Any:
        """The macros of this game's template folder."""
        return self.game and macros(self.language, f"games/{self.game.kind()}/game.html")

    @property
    def audience(self) -> Audience:
        return Audience(self.me, self.names, self.seating, self.table.first_shuffler)

    @property
    def prompt(self) -> Phrase:
        if self.game is None:
            return say("Pick a game.")
        return self.game.verdict(self.names) if self.game.over else self.game.prompt(self.audience)

    @property
    def last_told(self) -> Phrase | None:
        last = self.table.last_standing
        return last.action.told(self.names, last.by) if last else None

    def names_of(self, players: Iterable[int]) -> tuple[str, ...]:
        return tuple(self.names[player] for player in players)

    def styled(self, player: int, role: str) -> str:
        """The role's emblem for this player, who may have chosen to be called Queen."""
        known = self.room.table.by_id.get(player)
        return self.game.queenly(role) if self.game and known and known.queenly else role

    def hat(self, player: int | None) -> str | None:
        role = self.game.role_of(player) if self.game and player else None
        return self.styled(player, role) if role and player else None


def scene(room: Room, past: Table | None = None) -> TableView:
    return TableView(room, Viewer.of(visitor(), room, current_language()), past)


@lru_cache(maxsize=32)
def _isolated_names(room: Room) -> dict[int, str]:
    """A right-to-left name would otherwise pull the words around it out of order."""
    return {
        player: name if name.isascii() or not _runs_leftward(name) else f"\u2068{name}\u2069"
        for player, name in room.table.names.items()
    }


def _runs_leftward(name: str) -> bool:
    return any(unicodedata.bidirectional(character) in ("R", "AL") for character in name)
