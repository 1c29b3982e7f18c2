"""Reading back entries and tables, each by the game and the version that it was written with."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from functools import lru_cache
from typing import Annotated, Any

from msgspec import Meta, Raw, Struct, ValidationError, convert, json
from msgspec.structs import replace

from companion.games.actions import Action
from companion.games.game import Game
from companion.games.refusals import AgainstRules
from companion.games.registry import GAMES
from companion.games.words import say
from companion.table.actions import ACTIONS, TABLE_ACTIONS
from companion.table.state import Entry, Player, Table

__all__ = ()


class FromNewerRelease(AgainstRules):
    def __init__(self) -> None:
        super().__init__(say("This table is from a newer Paper Crown. Update this one first."))


class _WrittenEntry(Struct, kw_only=True):
    version: int
    id: str
    at: Annotated[datetime, Meta(tz=True)]
    by: int | None = None
    kind: str | None = None
    action: dict[str, Any]


def game_class(kind: str, rules_version: int | None, house_rules: Iterable[str]) -> type[Game]:
    """The rules that a logged start asks for. A start that names no version has the first."""
    for game in GAMES[kind].versions() if kind in GAMES else ():
        is_version = game.rules_version == (1 if rules_version is None else rules_version)
        if is_version and {rule.name for rule in game.house_rules}.issuperset(house_rules):
            return game
    raise FromNewerRelease


def read_entry(data: object) -> Entry:
    """From decoded JSON. Raises msgspec's ValidationError for what is no entry."""
    written = convert(data, _WrittenEntry)
    action = convert(written.action, _action_class(written.kind, written.action.get("type")))
    return Entry(
        version=written.version,
        id=written.id,
        at=written.at,
        by=written.by,
        kind=written.kind,
        action=action,
    )


def _action_class(kind: str | None, name: object) -> type[Action]:
    if not isinstance(name, str):
        raise ValidationError("Expected `str` - at `$.action.type`")
    if kind is None or name in TABLE_ACTIONS:
        action = ACTIONS.get(name)
    else:
        action = GAMES[kind].move_named(name) if kind in GAMES else None
    if action is None:
        raise FromNewerRelease
    return action


def read_table(written: str, rules_version: int) -> Table:
    """From JSON. `rules_version` is that of its game, if it has one."""
    parts = json.decode(written, type=dict[str, Raw])
    players = _read_players(bytes(parts.pop("players")))
    data = {name: json.decode(part) for name, part in parts.items()}
    games = {name: _read_game(data.get(name), rules_version) for name in ("game", "game_unended")}
    last = data["last_standing"] and read_entry(data["last_standing"])
    table = convert({**data, **dict.fromkeys([*games, "last_standing"])}, Table, str_keys=True)
    return replace(table, players=players, last_standing=last, **games)


@lru_cache(maxsize=1)
def _read_players(written: bytes) -> tuple[Player, ...]:
    """Every checkpoint has all the names, and mostly just as the one before has them."""
    return json.decode(written, type=tuple[Player, ...])


def _read_game(written: Mapping[str, Any] | None, rules_version: int) -> Game | None:
    if not written:
        return None
    version = game_class(written["kind"], rules_version, written["rules"])
    game = convert(written, version, str_keys=True)
    return replace(game, rules=game.with_added_rules(game.rules))
