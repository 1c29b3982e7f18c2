"""What every action has in common."""

from collections.abc import Mapping
from typing import ClassVar, TypeAlias

from msgspec import Struct

from companion.games.words import Phrase

Names: TypeAlias = Mapping[int, str]


class Action(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="type"):
    # Whether its players stand for their sides, where a side has one score.
    is_for_side: ClassVar[bool] = False

    @classmethod
    def type_name(cls) -> str:
        return str(cls.__struct_config__.tag)

    @classmethod
    def read_typed(cls, fields: Mapping[str, object]) -> Mapping[str, object]:
        """A form's fields, with anything that a person typed made ready to convert. May refuse."""
        return fields

    @property
    def is_news(self) -> bool:
        """Whether other phones must explain it, as they do every correction."""
        return getattr(self, "was", None) is not None

    def told(self, names: Names, by: int | None) -> Phrase:
        """What happened, in plain words, for the log and the undo button."""
        raise NotImplementedError


class Move(Action, frozen=True, kw_only=True):
    """An action inside a game. The two fields keep a stale screen out of a later game."""

    # The fields that hold a player or a list of them.
    player_fields: ClassVar[tuple[str, ...]] = ("player", "players", "balance")
    # False for one that only makes a game go on, which an earlier game can't.
    can_amend: ClassVar[bool] = True

    game: int | None = None
    started: int | None = None

    def named_players(self) -> list[int]:
        values = (getattr(self, name, None) for name in self.player_fields)
        return [p for v in values if v is not None for p in (v if isinstance(v, tuple) else [v])]


def in_order(players: tuple[int, ...], names: Names) -> str:
    return ", ".join(names.get(player, "?") for player in players)
