"""Actions in HTML forms.

A button's `do` value is an action written as `type=step;hand=1`, or several joined by `|`.
The form may add a `turn`, written the same way, and typed fields. `seen` says which board
the sender was looking at.
"""

import hashlib
from collections.abc import Iterable, Mapping
from functools import cache
from typing import NamedTuple
from urllib.parse import quote, unquote

import msgspec

from companion.games.actions import Action
from companion.games.refusals import AgainstRules
from companion.games.registry import GAMES
from companion.games.words import say
from companion.table.actions import ACTIONS
from companion.table.reading import convert, read_action
from companion.table.state import Table

_MOST_ACTIONS = 2


class IAm(Action, frozen=True, kw_only=True, tag="i_am"):
    """Not for the log: it only tells the table whose phone this is."""

    player: int


class Tap(NamedTuple):
    id: str
    action: Action


def seen(table: Table) -> str:
    return f"{table.version}.{table.game_number}.{table.started}"


def encode(actions: Iterable[Action]) -> str:
    return "|".join(
        ";".join(f"{name}={_written(value)}" for name, value in msgspec.to_builtins(action).items())
        for action in actions
    )


def _written(value: object) -> str:
    return ",".join(map(str, value)) if isinstance(value, list | tuple) else quote(str(value))


def read_taps(form: Mapping[str, str], phone: str) -> list[Tap]:
    """The same tap on the same board always gets the same id, so it is applied once."""
    board = form.get("seen", "")
    taps = []
    for written in form.get("do", "").split("|")[:_MOST_ACTIONS]:
        action = _read_one({**form, **pairs(form.get("turn", "")), **pairs(written)}, board)
        digest = hashlib.sha256(msgspec.json.encode((phone, board, action)))
        taps.append(Tap(digest.hexdigest()[:20], action))
    return taps


def pairs(written: str) -> dict[str, str]:
    split = (pair.partition("=") for pair in written.split(";"))
    return {name: unquote(value) for name, _, value in split}


def _read_one(fields: dict[str, str], board: str) -> Action:
    kind = fields.get("type", "")
    if kind == "i_am":
        return convert(fields, IAm, from_form=True)
    _, game, started = [*board.split("."), "", ""][:3]
    given: dict[str, object] = {"game": game, "started": started, "after": game, **fields}
    given = {name: value for name, value in given.items() if value != "" or name == "name"}
    for name in _list_fields(kind) & fields.keys() if kind in ACTIONS else ():
        given[name] = fields[name].split(",") if fields[name] else None
    if kind == "score" and not fields.get("cards"):
        given["points"] = _points(fields.get("points", ""))
    if kind == "start" and fields.get("kind") in GAMES:
        rules = {name[5:]: value for name, value in fields.items() if name.startswith("rule.")}
        given["rules"] = GAMES[fields["kind"]].rules_from_form(rules)
    return read_action(given, from_form=True)


@cache
def _list_fields(kind: str) -> set[str]:
    return {
        each.name for each in msgspec.structs.fields(ACTIONS[kind]) if "tuple" in str(each.type)
    }


def _points(typed: str) -> int:
    try:
        return int("".join(typed.replace("−", "-").split()))
    except ValueError:
        raise AgainstRules(say("Type the score as a whole number.")) from None
