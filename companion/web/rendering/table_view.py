"""What templates see of a table."""

import unicodedata
from collections.abc import Container, Iterable
from typing import Any, NamedTuple

from flask import url_for

from companion.games.actions import Names
from companion.games.game import Audience
from companion.games.outcome import Standing
from companion.games.words import Phrase, say
from companion.store.room import Room
from companion.table.arms import Arms
from companion.table.state import Table
from companion.web import forms
from companion.web.rendering.languages import current_language
from companion.web.rendering.names import short_names
from companion.web.rendering.shields import Choices, Shield, choices, shield_of
from companion.web.security.access import Visitor, visitor

__all__ = ()

_NOBODYS_ARMS = Arms("grey", "moon", pale=True)


class Viewer(NamedTuple):
    """All that makes one phone's board differ from another's."""

    language: str
    me: int | None = None
    introduced: bool = True
    host: bool = False

    @classmethod
    def of(cls, who: Visitor, room: Room, language: str) -> "Viewer":
        phone = room.phones.get(who.phone or "")
        # A phone that could not be remembered, as on a full disk, can't be asked who it is.
        introduced = phone is None or phone.player is not None
        return cls(language, room.player_on(who.phone), introduced, who.hosts(room))


class TableView:
    """A template's `table`. Given `past`, it shows an earlier game, with today's names."""

    def __init__(self, room: Room, viewer: Viewer, past: Table | None = None) -> None:
        self.room, self.viewer = room, viewer
        self.code = room.code
        self.state = past or room.table
        self.game = self.state.game
        self.seating = self.state.everyone
        self.me, self.introduced, self.host = viewer.me, viewer.introduced, viewer.host
        self.names = _isolated(room.table.names)

    @property
    def seen(self) -> str:
        return forms.seen(self.room.table)

    @property
    def audience(self) -> Audience:
        return Audience(self.me, self.names, self.seating, self.state.first_shuffler)

    @property
    def prompt(self) -> Phrase:
        if self.game is None:
            return say("Pick a game.")
        if self.game.over:
            return self.game.verdict(self.names)
        if self.me and not self.seating[self.me].present:
            return say("You are sitting out.")
        if self.me and not self.state.is_chosen(self.me):
            return say("You are watching this game.")
        return self.game.prompt(self.audience)

    @property
    def phones(self) -> list[int]:
        """The player on each phone at the table, or 0 for one that is nobody's."""
        phones = self.room.phones.values()
        players = (each.player for each in phones if not each.removed)
        return [self.room.table.today(player) for player in players if player is not None]

    @property
    def news(self) -> Phrase | None:
        """What has just happened, if it changes what people had already seen."""
        last, together = self.state.last_standing, self.room.written_together
        if last is None or last.version != self.state.version:
            return None
        news = (each for each in (together if last in together else [last]) if each.action.is_news)
        return next((each.action.told(self.names, each.by) for each in news), None)

    @property
    def last_told(self) -> Phrase | None:
        last = self.state.last_standing
        return last.action.told(self.names, last.by) if last else None

    def address(self, endpoint: str, **values: Any) -> str:
        """Of a page that a correction leads to. An earlier game has pages of its own for those."""
        return url_for(endpoint, code=self.code, **values)

    def template(self, name: str) -> str:
        """The path of one of the game's own templates."""
        return f"games/{self.game and self.game.kind()}/{name}.html"

    def names_of(self, players: Iterable[int], names: Names | None = None) -> tuple[str, ...]:
        return tuple((names or self.names)[player] for player in players)

    def short_names(self, most: int) -> Names:
        table = self.room.table
        people = (player for player in table.everyone if player not in table.merged)
        short = short_names({player: self.names[player] for player in people}, most)
        return {**short, **{player: short[into] for player, into in table.merged.items()}}

    def as_seated(self, players: Container[int]) -> list[int]:
        return [player for player in self.seating if player in players]

    def shield(self, player: int) -> Shield:
        """Today's, in an earlier game too. Someone whose joining was undone has a grey one."""
        return shield_of(self.room.table.arms.get(player, _NOBODYS_ARMS))

    def colour(self, player: int) -> str:
        """The class that sets `--player` to this player's colour."""
        return self.shield(player).colour

    def shields_for(self, player: int) -> Choices:
        return choices(self.room.table, player)

    def styled(self, player: int, role: str) -> str:
        """The role's emblem for this player, who may have chosen to be called Queen."""
        known = self.room.table.by_id.get(self.room.table.today(player))
        return self.game.queenly(role) if self.game and known and known.queenly else role

    def standing(self, player: int) -> Standing | None:
        """None for someone who is not in the game."""
        standings = self.game.outcome.standings if self.game else ()
        return next((row for row in standings if row.player == player), None)

    def hat(self, player: int | None) -> str | None:
        role = self.game.role_of(player) if self.game and player else None
        return self.styled(player, role) if role and player else None


def view_of(room: Room, past: Table | None = None) -> TableView:
    """As the phone that is asking sees it."""
    return TableView(room, Viewer.of(visitor(), room, current_language()), past)


def _isolated(names: Names) -> Names:
    """A right-to-left name would otherwise pull the words around it out of order."""
    if all(map(str.isascii, names.values())):
        return names
    return {p: f"\u2068{name}\u2069" if _runs_leftward(name) else name for p, name in names.items()}


def _runs_leftward(name: str) -> bool:
    return any(unicodedata.bidirectional(character) in ("R", "AL") for character in name)
