"""A table's state, and the entries of the log that it is derived from."""

from datetime import datetime
from functools import cached_property, reduce
from operator import or_
from typing import TYPE_CHECKING, Annotated

from msgspec import Meta, Struct, field

from companion.games.actions import Action
from companion.games.game import Game
from companion.games.house_rules import Rules
from companion.games.registry import GAMES
from companion.table.actions import ACTIONS
from companion.table.arms import Arms
from companion.table.roster import Player as Player
from companion.table.roster import Roster
from companion.table.setups import Setup, distinct

# With these unions msgspec alone can decode a state of the first release, as programs may do.
# `table.stored` reads those of any game and version.
if TYPE_CHECKING:
    AnyAction = Action
    AnyGame = Game
else:
    AnyAction = reduce(or_, ACTIONS.values())
    AnyGame = reduce(or_, GAMES.values())

# Raise this when the meaning or the fields of an entry, or of the table's own actions, change.
LOG_FORMAT = 3
LONGEST_ID = 64
_RECENT_SETUPS = 8


class Entry(Struct, frozen=True, kw_only=True, omit_defaults=True):
    version: int
    id: str
    at: Annotated[datetime, Meta(tz=True)]
    by: int | None = None
    # For a move, the kind of game whose move it is.
    kind: str | None = None
    action: AnyAction


class Table(Struct, frozen=True, kw_only=True, dict=True):
    version: int = -1
    name: str = ""
    # In seating order.
    players: tuple[Player, ...] = ()
    # Those who were removed, or merged into another. Games that they were in still hold their ids.
    former: tuple[Player, ...] = ()
    merged: dict[int, int] = field(default_factory=dict)
    # Those whose joining was undone. Their ids stay taken, and the log still names them.
    unadded: dict[int, str] = field(default_factory=dict)
    last_standing: Entry | None = None
    game: AnyGame | None = None
    # If amendments have left it unfinished: the same, before it was ended as it stands.
    game_unended: AnyGame | None = None
    # Whether it is struck out.
    struck: bool = False
    game_number: int = 0
    # That of the game played before it.
    number_before: int = 0
    # Recorded games take numbers too. This is the latest of those.
    recorded_number: int = 0
    # The versions of the entries that recorded or corrected a past game. `Past` reads them.
    revisions: tuple[int, ...] = ()
    # The version and the time of the latest game's start, and the time its night began.
    started: int = 0
    started_at: datetime | None = None
    night: datetime | None = None
    # Checkpoints of the first release have only this, and no `placed_before`.
    crowned_before: tuple[int, ...] = ()
    # The `heirs` of the game before.
    placed_before: tuple[int, ...] = ()
    # Who was chosen for the latest game, or has joined it since. None if it is open to all.
    chosen_players: tuple[int, ...] | None = None
    chosen_rules: dict[str, Rules] = field(default_factory=dict)
    # `recent_setups`, before the latest game.
    setups_before: tuple[Setup, ...] = ()

    @property
    def undoable(self) -> int | None:
        return self.last_standing.version if self.last_standing else None

    @cached_property
    def roster(self) -> Roster:
        return Roster(self.players, self.former, self.merged, self.unadded)

    def take_roster_from(self, before: "Table") -> None:
        """If the names are still the same, so that a move costs no more among many of them."""
        if (
            self.players is before.players
            and self.former is before.former
            and self.merged is before.merged
            and self.unadded is before.unadded
        ):
            vars(self)["roster"] = before.roster

    @property
    def by_id(self) -> dict[int, Player]:
        return self.roster.by_id

    @property
    def everyone(self) -> dict[int, Player]:
        """With former players, who are never present."""
        return self.roster.everyone

    def today(self, player: int) -> int:
        """The id that a player goes by now."""
        return self.merged.get(player, player)

    @property
    def names(self) -> dict[int, str]:
        return self.roster.names

    @property
    def next_player_id(self) -> int:
        return max(self.names, default=0) + 1

    @property
    def game_count(self) -> int:
        """The highest number that a game has."""
        return max(self.game_number, self.recorded_number)

    @property
    def arms(self) -> dict[int, Arms]:
        return self.roster.arms

    def holder_of(self, wanted: Arms, besides: int) -> int | None:
        """Another player whose arms could be mistaken for these."""
        return self.roster.holder_of(wanted, besides)

    @property
    def present(self) -> tuple[int, ...]:
        return self.roster.present

    @cached_property
    def at_hand(self) -> tuple[int, ...]:
        """Those who are here or have a line in the latest game, in seating order."""
        if self.game is None or len(self.present) == len(self.everyone):
            return self.present
        in_game = (row.player for row in self.game.outcome.standings)
        return tuple(sorted({*self.present, *in_game}, key=self.roster.seats.__getitem__))

    def is_chosen(self, player: int) -> bool:
        return self.chosen_players is None or player in self.chosen_players

    @property
    def playing(self) -> tuple[int, ...]:
        return tuple(filter(self.is_chosen, self.present))

    @property
    def watching(self) -> tuple[int, ...]:
        return tuple(player for player in self.present if not self.is_chosen(player))

    def may_join(self, player: int) -> bool:
        """Whether this is someone who watches, and the running game would still take them."""
        if self.game is None or self.game.over or self.is_chosen(player):
            return False
        return self.game.joined(player) != self.game

    @property
    def heirs(self) -> tuple[int, ...]:
        """The latest game's players, best first, if it gave a crown."""
        if not (self.game and self.game.winners):
            return ()
        return tuple(row.player for row in self.game.outcome.standings)

    @property
    def first_shuffler(self) -> int | None:
        """Whoever did best in the game before, of those who play this one."""
        return self._first_playing(self.placed_before or self.crowned_before)

    @property
    def next_shuffler(self) -> int | None:
        return self._first_playing(self.heirs)

    def _first_playing(self, players: tuple[int, ...]) -> int | None:
        today = map(self.today, players)
        return next((p for p in today if self.everyone[p].present and self.is_chosen(p)), None)

    @property
    def running(self) -> bool:
        return self.game is not None and not self.game.over

    @property
    def rules_again(self) -> dict[str, Rules]:
        """`chosen_rules`, with what was changed during the latest game."""
        if self.game is None:
            return self.chosen_rules
        kind = self.game.kind()
        return self.chosen_rules | {kind: self.game.rules_again(self.chosen_rules.get(kind, {}))}

    @cached_property
    def setup(self) -> Setup | None:
        """That of the latest game."""
        if self.game is None:
            return None
        game = type(self.game)
        sides = tuple(side for side in self.game.all_sides if side[0] not in self.game.forgotten)
        return Setup.of(game, self.rules_for(game), sides)

    @property
    def recent_setups(self) -> tuple[Setup, ...]:
        """The latest first. Older ones are found in the table's past games."""
        latest = [self.setup] if self.setup else []
        return tuple(distinct([*latest, *self.setups_before])[:_RECENT_SETUPS])

    def setup_for(self, game: type[Game]) -> Setup:
        """How the table last played this game under its own name."""
        known = (*self.recent_setups, Setup.of(game, self.rules_for(game)), Setup(game.kind()))
        return next(each for each in known if each.kind == game.kind() and not each.is_named)

    def rules_for(self, game: type[Game]) -> Rules:
        """The house rules that the table chose last time, and the defaults for the rest."""
        chosen = self.rules_again.get(game.kind(), {})
        return {rule.name: chosen.get(rule.name, rule.default) for rule in game.house_rules}

    def next_entry(self, action: Action, id: str, at: datetime, by: int | None = None) -> Entry:
        """The entry that logs an accepted action."""
        kind = self.game.kind() if self.game and type(action) in self.game.moves else None
        return Entry(version=self.version + 1, id=id, at=at, by=by, kind=kind, action=action)

    def public(self) -> dict[str, object]:
        """The state of the JSON interface, less the table's code."""
        return self._public_with(self.roster.public(), self.game.public() if self.game else {})

    def public_for_json(self) -> dict[str, object]:
        """The same, where parts may be encoded already."""
        games_own = self.game.public_for_json() if self.game else {}
        return self._public_with(self.roster.public_encoded, games_own)

    def _public_with(
        self, people: dict[str, object], games_own: dict[str, object]
    ) -> dict[str, object]:
        game = self.game and {
            "kind": self.game.kind(),
            "number": self.game_number,
            "started": self.started,
            "over": self.game.over,
            "rules": self.game.rules,
            **({"watching": self.watching} if self.watching else {}),
            **games_own,
        }
        return {
            "version": self.version,
            "undoable": self.undoable,
            **({"name": self.name} if self.name else {}),
            **({"merged": self.merged} if self.merged else {}),
            **people,
            "game": game,
        }
