"""The actions that belong to the table rather than to one game."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from companion.games.actions import Action, Move, Names, in_order
from companion.games.house_rules import from_form
from companion.games.registry import FORMAT_1_MOVES, GAMES
from companion.games.sides import Sides
from companion.games.words import Phrase, say
from companion.table import revisions
from companion.table.arms import Arms
from companion.table.champion import CrownChampion
from companion.table.joining import AddPlayers


class CreateTable(Action, frozen=True, kw_only=True, tag="found"):
    """Version 0 of every log. It can be neither sent nor undone."""

    names: tuple[str, ...]

    def told(self, names: Names, by: int | None) -> Phrase:
        return say("The table was started")


class NameTable(Action, frozen=True, kw_only=True, tag="name_table"):
    name: str

    def told(self, names: Names, by: int | None) -> Phrase:
        if not self.name:
            return say("The table no longer has a name")
        return say("The table is now called %(name)s", name=self.name)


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
    is_news = True

    player: int

    def told(self, names: Names, by: int | None) -> Phrase:
        return say("%(name)s left", name=names[self.player])


class Return(Action, frozen=True, kw_only=True, tag="return"):
    is_news = True

    player: int
    # Given by the table, for someone who was here but not chosen to play.
    from_watching: bool = False

    def told(self, names: Names, by: int | None) -> Phrase:
        if self.from_watching:
            return say("%(name)s joined the game", name=names[self.player])
        return say("%(name)s came back", name=names[self.player])


class Style(Action, frozen=True, kw_only=True, tag="style"):
    player: int
    queenly: bool

    def told(self, names: Names, by: int | None) -> Phrase:
        if self.queenly:
            return say("%(name)s will be Queen or Princess", name=names[self.player])
        return say("%(name)s will be King or Prince", name=names[self.player])


class ChooseArms(Action, frozen=True, kw_only=True, tag="arms"):
    """What is left out stays as it is."""

    is_news = True

    player: int
    colour: str | None = None
    picture: str | None = None
    pale: bool | None = None

    def applied_to(self, arms: Arms) -> Arms:
        return Arms(
            arms.colour if self.colour is None else self.colour,
            arms.picture if self.picture is None else self.picture,
            arms.pale if self.pale is None else self.pale,
        )

    def told(self, names: Names, by: int | None) -> Phrase:
        return say("%(name)s has a new shield", name=names[self.player])


class Seat(Action, frozen=True, kw_only=True, tag="seat"):
    is_news = True

    players: tuple[int, ...]
    was: tuple[int, ...] | None = None

    def told(self, names: Names, by: int | None) -> Phrase:
        return say("New seating: %(order)s", order=in_order(self.players, names))


def typed_rules(fields: Mapping[str, object]) -> dict[str, str]:
    """In a form, each house rule is a field of its own, as in `rule.decks`."""
    return {
        name.removeprefix("rule."): str(value)
        for name, value in fields.items()
        if name.startswith("rule.")
    }


def _typed_sides(fields: Mapping[str, object]) -> list[list[str]]:
    """`side.3=1` puts player 3 on side 1. Beside such sides, a blank is a side of one."""
    typed = {n.removeprefix("side."): side for n, side in fields.items() if n.startswith("side.")}
    sides: defaultdict[object, list[str]] = defaultdict(list)
    for player, side in typed.items():
        sides[side or ("alone", player)].append(player)
    return list(sides.values()) if any(typed.values()) else []


class Start(Action, frozen=True, kw_only=True, tag="start"):
    kind: str
    rules: dict[str, Any] | None = None
    # The number of the latest game that the sender saw.
    after: int | None = None
    # Who plays, if not all who are present.
    players: tuple[int, ...] | None = None
    sides: Sides | None = None
    # If there are too few seats: who waits for one, longest first. Otherwise the last seated do.
    queue: tuple[int, ...] = ()
    # Given by the table. The game is replayed by this version for ever; none means 1.
    rules_version: int | None = None

    @classmethod
    def read_typed(cls, fields: Mapping[str, object]) -> Mapping[str, object]:
        game, typed = GAMES.get(str(fields.get("kind"))), typed_rules(fields)
        if sides := _typed_sides(fields):
            fields = {**fields, "sides": sides}
        return {**fields, "rules": game.rules_from_form(typed)} if game and typed else fields

    def told(self, names: Names, by: int | None) -> Phrase:
        return say("%(game)s began", game=GAMES[self.kind].title_under(self.rules or {}))


class SetRules(Move, frozen=True, kw_only=True, tag="set_rules"):
    is_news = True

    rules: dict[str, Any]
    # Given by the table, so that the log can word the rules. A form needs it to read them.
    kind: str | None = None

    @classmethod
    def read_typed(cls, fields: Mapping[str, object]) -> Mapping[str, object]:
        game = GAMES.get(str(fields.get("kind")))
        return (
            {**fields, "rules": from_form(game.house_rules, typed_rules(fields))}
            if game
            else fields
        )

    def told(self, names: Names, by: int | None) -> Phrase:
        declared = GAMES[str(self.kind)].house_rules
        rules = [r.told_as_changed(self.rules[r.name]) for r in declared if r.name in self.rules]
        return say("New house rules: %(rules)s", rules=rules)


class End(Move, frozen=True, kw_only=True, tag="end"):
    is_news = True

    # The unfinished round that the sender saw, and whether it is to count.
    round: int | None = None
    count: bool = False

    def told(self, names: Names, by: int | None) -> Phrase:
        if self.round is None:
            return say("The game was ended")
        if self.count:
            return say("The game was ended, and what was unfinished counted")
        return say("The game was ended, and what was unfinished left out")


class Undo(Action, frozen=True, kw_only=True, tag="undo"):
    """The log tells of it in the words of the action that it undid."""

    of: int | None


class UnreadMove(Move, frozen=True, kw_only=True, tag="unread_move"):
    """A move whose name several games use. It is read once its game is known, and never logged."""

    fields: dict[str, Any]
    from_form: bool


TABLE_ACTIONS: dict[str, type[Action]] = {
    action.type_name(): action
    for action in (
        CreateTable,
        AddPlayer,
        AddPlayers,
        Rename,
        Leave,
        Return,
        Style,
        ChooseArms,
        Seat,
        Start,
        SetRules,
        End,
        Undo,
        NameTable,
        CrownChampion,
        revisions.Record,
        revisions.ImportGames,
        revisions.Amend,
        revisions.Relabel,
        revisions.Strike,
        revisions.RemovePlayer,
        revisions.MergePlayers,
    )
}
# What an entry that names no game can hold.
ACTIONS = TABLE_ACTIONS | {move.type_name(): move for move in FORMAT_1_MOVES}
