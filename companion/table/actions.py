"""The actions that belong to the table rather than to one game."""

from typing import Any

from companion.games.actions import Action, Move, Names, in_order
from companion.games.registry import GAMES
from companion.games.words import Phrase, say


class CreateTable(Action, frozen=True, kw_only=True, tag="found"):
    """Version 0 of every log. It can be neither sent nor undone."""

    names: tuple[str, ...]

    def told(self, names: Names, by: int | None) -> Phrase:
        return say("The table was started")


class AddPlayer(Action, frozen=True, kw_only=True, tag="add_player"):
    name: str
    # Given by the table, and logged so that undo can't lead to an id being used twice.
    player: int | None = None

    def told(self, names: Names, by: int | None) -> Phrase:
        return say("%(name)s joined", name=self.name)


class Rename(Action, frozen=True, kw_only=True, tag="rename"):
    player: int
    name: str
    was: str | None = None

    def told(self, names: Names, by: int | None) -> Phrase:
        return say("%(was)s is now called %(name)s", was=self.was, name=self.name)


class Leave(Action, frozen=True, kw_only=True, tag="leave"):
    player: int

    def told(self, names: Names, by: int | None) -> Phrase:
        return say("%(name)s left", name=names[self.player])


class Return(Action, frozen=True, kw_only=True, tag="return"):
    player: int

    def told(self, names: Names, by: int | None) -> Phrase:
        return say("%(name)s came back", name=names[self.player])


class Style(Action, frozen=True, kw_only=True, tag="style"):
    player: int
    queenly: bool

    def told(self, names: Names, by: int | None) -> Phrase:
        if self.queenly:
            return say("%(name)s will be Queen or Princess", name=names[self.player])
        return say("%(name)s will be King or Prince", name=names[self.player])


class Seat(Action, frozen=True, kw_only=True, tag="seat"):
    players: tuple[int, ...]
    was: tuple[int, ...] | None = None

    def told(self, names: Names, by: int | None) -> Phrase:
        return say("New seating: %(order)s", order=in_order(self.players, names))


class Start(Action, frozen=True, kw_only=True, tag="start"):
    kind: str
    rules: dict[str, Any] | None = None
    # The number of the latest game that the sender saw.
    after: int | None = None

    def told(self, names: Names, by: int | None) -> Phrase:
        return say("%(game)s began", game=GAMES[self.kind].name)


class End(Move, frozen=True, kw_only=True, tag="end"):
    def told(self, names: Names, by: int | None) -> Phrase:
        return say("The game was ended")


class Undo(Action, frozen=True, kw_only=True, tag="undo"):
    """The log tells of it in the words of the action that it undid."""

    of: int | None


_ALL: list[type[Action]] = [
    CreateTable,
    AddPlayer,
    Rename,
    Leave,
    Return,
    Style,
    Seat,
    Start,
    End,
    Undo,
]
_ALL += [move for game in GAMES.values() for move in game.moves]
ACTIONS = {str(action.__struct_config__.tag): action for action in _ALL}
