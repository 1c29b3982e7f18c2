"""What templates see of a table."""

from collections.abc import Container, Iterable
from typing import Any, NamedTuple

from flask import url_for

from companion.games.actions import Names
from companion.games.game import Audience
from companion.games.outcome import Standing
from companion.games.words import Phrase, say
from companion.store.room import NOBODY, Room
from companion.table.actions import Leave
from companion.table.arms import Arms
from companion.table.revising import STRUCK_OUT
from companion.table.state import Entry, Player, Table
from companion.web import forms
from companion.web.rendering.languages import current_language
from companion.web.rendering.names import short_names
from companion.web.rendering.shields import Choices, Shield, choices, shield_of
from companion.web.security.access import Visitor, visitor

__all__ = ()

_NOBODYS_ARMS = Arms("grey", "moon", pale=True)
FEW_AWAY = 5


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
        self.names = room.table.roster.isolated_names

    @property
    def seen(self) -> str:
        return forms.seen(self.room.table)

    @property
    def audience(self) -> Audience:
        return Audience(self.me, self.names, self._seated, self.state.first_shuffler)

    @property
    def prompt(self) -> Phrase:
        if self.game is None:
            return say("Pick a game.")
        if self.state.struck:
            return STRUCK_OUT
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
        phones = self.room.phones.items()
        introduced = (key for key, each in phones if not each.removed and each.player is not None)
        return [self.room.player_on(key) or NOBODY for key in introduced]

    @property
    def news(self) -> Phrase | None:
        """What has just happened, if it changes what people had already seen."""
        last, together = self.state.last_standing, self.room.written_together
        if last is None or last.version != self.state.version:
            return None
        news = (each for each in (together if last in together else [last]) if each.action.is_news)
        return next((self.told(each) for each in news), None)

    @property
    def last_told(self) -> Phrase | None:
        last = self.state.last_standing
        return self.told(last) if last else None

    def told(self, entry: Entry) -> Phrase:
        """Sides are named for the latest game only, since those of others are not at hand."""
        game = self.game if entry.version > self.state.started else None
        names = game.names_in(entry.action, self.names) if game else self.names
        return entry.action.told(names, entry.by)

    def address(self, endpoint: str, **values: Any) -> str:
        """Of a page that a correction leads to. An earlier game has pages of its own for those."""
        return url_for(endpoint, code=self.code, **values)

    def template(self, name: str) -> str:
        """The path of one of the game's own templates."""
        return f"games/{self.game and self.game.kind()}/{name}.html"

    def names_of(self, players: Iterable[int], names: Names | None = None) -> tuple[str, ...]:
        return tuple((names or self.names)[player] for player in players)

    def short_names(self, most: int) -> Names:
        """Of those at hand. Others are not shown, so need not be told apart from them."""
        table, at_hand = self.room.table, self.state.at_hand
        if not table.merged:
            return short_names({player: self.names[player] for player in at_hand}, most)
        short = short_names({p: self.names[p] for p in map(table.today, at_hand)}, most)
        return {player: short[table.today(player)] for player in at_hand}

    def as_seated(self, players: Container[int]) -> list[int]:
        return [player for player in self._seated if player in players]

    @property
    def _seated(self) -> Iterable[int]:
        """Someone who is in the game under a merged name may also be here under their own."""
        forgotten = self.game.forgotten if self.game else ()
        at_hand = self.state.at_hand
        return [player for player in at_hand if player not in forgotten] if forgotten else at_hand

    @property
    def listed(self) -> list[Player]:
        """Whom a list of the table's people shows: not the absent, once there are many."""
        table = self.state
        if len(table.players) - len(table.present) <= FEW_AWAY:
            return list(table.players)
        last = table.last_standing and table.last_standing.action
        just_left = last.player if isinstance(last, Leave) else None
        wanted = {*table.present, self.me, just_left}
        shown = (player for player in wanted if player is not None and player in table.by_id)
        return [table.by_id[player] for player in sorted(shown, key=table.roster.seats.__getitem__)]

    def in_game(self, player: int) -> int:
        """The id that a player has in the game, which may be of a name that was merged since."""
        merged = self.room.table.merged
        if not (merged and self.game):
            return player
        lines = (row.player for row in self.game.outcome.standings)
        return next((old for old in lines if merged.get(old) == player), player)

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
        """None for someone who is not in the game, and in one that is struck out."""
        standings = self.game.outcome.standings if self.game and not self.state.struck else ()
        player = self.in_game(player)
        return next((row for row in standings if row.player == player), None)

    def hat(self, player: int | None) -> str | None:
        if not (self.game and player) or self.state.struck:
            return None
        role = self.game.role_of(self.in_game(player))
        return self.styled(player, role) if role else None


def view_of(room: Room, past: Table | None = None) -> TableView:
    """As the phone that is asking sees it."""
    return TableView(room, Viewer.of(visitor(), room, current_language()), past)
