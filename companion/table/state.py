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

# msgspec needs the full unions to decode; the type checker is content with the base classes.
if TYPE_CHECKING:
    AnyAction = Action
    AnyGame = Game
else:
    AnyAction = reduce(or_, ACTIONS.values())
    AnyGame = reduce(or_, GAMES.values())

# Raise this when the meaning or the fields of a logged action change.
LOG_FORMAT = 1
LONGEST_ID = 64


class Entry(Struct, frozen=True, kw_only=True, omit_defaults=True):
    version: int
    id: str
    at: Annotated[datetime, Meta(tz=True)]
    by: int | None = None
    action: AnyAction


class Player(Struct, frozen=True):
    id: int
    name: str
    present: bool = True
    queenly: bool = False


class Table(Struct, frozen=True, kw_only=True, dict=True):
    version: int = -1
    # In seating order.
    players: tuple[Player, ...] = ()
    # Those whose joining was undone. Their ids stay taken, and the log still names them.
    unadded: dict[int, str] = field(default_factory=dict)
    last_standing: Entry | None = None
    game: AnyGame | None = None
    game_number: int = 0
    # The version and the time of the latest game's start, and the time its night began.
    started: int = 0
    started_at: datetime | None = None
    night: datetime | None = None
    crowned_before: tuple[int, ...] = ()
    chosen_rules: dict[str, Rules] = field(default_factory=dict)

    @property
    def undoable(self) -> int | None:
        return self.last_standing.version if self.last_standing else None

    @cached_property
    def by_id(self) -> dict[int, Player]:
        return {player.id: player for player in self.players}

    @cached_property
    def names(self) -> dict[int, str]:
        return self.unadded | {player.id: player.name for player in self.players}

    @property
    def present(self) -> tuple[int, ...]:
        return tuple(player.id for player in self.players if player.present)

    @property
    def first_shuffler(self) -> int | None:
        """Whoever won the game before, if they are still here."""
        return next((player for player in self.crowned_before if self.by_id[player].present), None)

    @property
    def running(self) -> bool:
        return self.game is not None and not self.game.over

    def public(self) -> dict[str, object]:
        """The state of the JSON interface, less the table's code."""
        game = self.game and {
            "kind": self.game.kind(),
            "number": self.game_number,
            "started": self.started,
            "over": self.game.over,
            "rules": self.game.rules,
            **self.game.public(),
        }
        return {
            "version": self.version,
            "undoable": self.undoable,
            "players": [
                {"id": player.id, "name": player.name, "present": player.present}
                for player in self.players
            ],
            "queenly": [player.id for player in self.players if player.queenly],
            "game": game,
        }
