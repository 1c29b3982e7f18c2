"""What templates see of a table."""

import unicodedata
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from markupsafe import Markup

from companion.games.game import Standing
from companion.games.roles import styled
from companion.games.words import Phrase
from companion.store.room import Room
from companion.table.state import Table
from companion.web import forms
from companion.web.access import Visitor, visitor
from companion.web.languages import current_language
from companion.web.templating import environment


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


class Scene:
    """`past` is the table as an earlier game left it; its players keep today's names."""

    def __init__(self, room: Room, viewer: Viewer, past: Table | None = None) -> None:
        self.room = room
        self.table = past or room.table
        self.game = self.table.game
        self.language, self.me, self.introduced, self.host = viewer
        self.home = f"/t/{room.code}"
        self.names = _isolated_names(room)
        self.seen = forms.seen(room.table)

    @property
    def ui(self) -> Any:
        """The macros of this game's template folder."""
        kind = self.game.kind() if self.game else ""
        return environment(self.language).get_template(f"games/{kind}/game.html").module

    def shared(self, macro: Callable[["Scene"], Markup]) -> Markup:
        """A part that looks the same on every phone, drawn once for them all."""
        return _drawn_once(self.room, self.language, macro)

    def names_of(self, players: Iterable[int]) -> list[str]:
        return [self.names[player] for player in players]

    def me_first(self, players: Iterable[int]) -> list[int]:
        """In seating order, but beginning with this phone's own player."""
        wanted = set(players)
        seated = [player.id for player in self.table.players if player.id in wanted]
        return sorted(seated, key=lambda player: player != self.me)

    def in_seating_order(self, standings: Iterable[Standing]) -> list[Standing]:
        """Rows that are tapped must not trade places whenever a score comes in."""
        rows = {row.player: row for row in standings}
        return [rows[player.id] for player in self.table.players if player.id in rows]

    def styled(self, player: int, role: str) -> str:
        """The role's emblem for this player, who may have chosen to be called Queen."""
        known = self.room.table.by_id.get(player)
        return styled(role, bool(known and known.queenly))

    def hat(self, player: int | None) -> str | None:
        role = self.game.role_of(player) if self.game and player else None
        return self.styled(player, role) if role and player else None

    @property
    def last_told(self) -> Phrase | None:
        last = self.table.last_standing
        return last.action.told(self.names, last.by) if last else None


def scene(room: Room, past: Table | None = None) -> Scene:
    return Scene(room, Viewer.of(visitor(), room, current_language()), past)


@lru_cache(maxsize=128)
def _drawn_once(room: Room, language: str, macro: Callable[[Scene], Markup]) -> Markup:
    return macro(Scene(room, Viewer(language)))


@lru_cache(maxsize=32)
def _isolated_names(room: Room) -> dict[int, str]:
    """A right-to-left name would otherwise pull the words around it out of order."""
    return {
        player: f"\u2068{name}\u2069" if _runs_leftward(name) else name
        for player, name in room.table.names.items()
    }


def _runs_leftward(name: str) -> bool:
    return not name.isascii() and any(unicodedata.bidirectional(c) in ("R", "AL") for c in name)
