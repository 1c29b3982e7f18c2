"""Actions in HTML forms.

A button's `do` value is an action written as `type=step;hand=1`, or several joined by `|`.
The form may add a `turn`, written the same way, and typed fields. `seen` says which board
the sender was looking at, and `tap` is the id that the page's script gave this tap.
"""

import hashlib
from collections.abc import Iterable, Mapping
from typing import NamedTuple
from urllib.parse import quote, unquote

import msgspec

from companion.games.actions import Action, Move
from companion.games.refusals import Malformed
from companion.games.words import say
from companion.table.joining import AddPlayers
from companion.table.reading import checked_id, convert, read_action
from companion.table.state import Table

_MOST_ACTIONS = 2
_NOT_OF_THE_ACTION = ("csrf_token", "do", "seen", "turn", "tap")


class IAm(Action, frozen=True, kw_only=True, tag="i_am"):
    """Not for the log: it only tells the table whose phone this is."""

    player: int


class Tap(NamedTuple):
    id: str
    action: Action


def seen(table: Table) -> str:
    return f"{table.version}.{table.game_number}.{table.started}"


def write_fields(**fields: object) -> str:
    """As in `hand=1;place=2`. A field that is None is left out."""
    given = [f"{name}={_written(value)}" for name, value in fields.items() if value is not None]
    return ";".join(given)


def _written(value: object) -> object:
    if isinstance(value, str):
        return quote(value)
    return ",".join(map(str, value)) if isinstance(value, list | tuple) else value


def write_action(
    type_name: str, /, rules: Mapping[str, object] | None = None, **fields: object
) -> str:
    """A button's value. The rest of the action may come from the form's other fields."""
    house_rules = {f"rule.{name}": value for name, value in (rules or {}).items()}
    return write_fields(type=type_name, **fields, **house_rules)


def encode(actions: Iterable[Action], seen: str = "") -> str:
    """One button's value for whole actions, bound to the game of the board that was `seen`."""
    game = _game_seen(seen)
    return "|".join(write_fields(**game | _fields_of(action)) for action in actions)


def _fields_of(action: Action) -> dict[str, object]:
    if isinstance(action, AddPlayers):
        return {"type": action.type_name(), "names": "\n".join(action.names)}
    fields: dict[str, object] = msgspec.to_builtins(action)
    return fields


def id_from(*content: object) -> str:
    """An action's id, for a form that brings none. The same content, sent twice, counts once."""
    return hashlib.sha256(msgspec.json.encode(content)).hexdigest()[:20]


def read_taps(form: Mapping[str, str], phone: str) -> list[Tap]:
    """Without the script, the same tap on the same board gets the same id, and so counts once."""
    board = form.get("seen", "")
    typed = {name: value for name, value in form.items() if name not in _NOT_OF_THE_ACTION}
    actions = [
        _read_one({**typed, **pairs(form.get("turn", "")), **pairs(written)}, board)
        for written in form.get("do", "").split("|")[:_MOST_ACTIONS]
    ]
    if len(actions) > 1 and not all(isinstance(action, Move) for action in actions):
        raise Malformed(say("That request could not be understood."))
    if "tap" not in form:
        return [Tap(id_from(phone, board, each), each) for each in actions]
    # The last has the tap's own id, since that is the one that an undo takes back.
    ids = [f"{form['tap']}.{number}" for number in range(1, len(actions))] + [form["tap"]]
    return [Tap(checked_id(id), each) for id, each in zip(ids, actions, strict=True)]


def pairs(written: str) -> dict[str, str]:
    split = (pair.partition("=") for pair in written.split(";"))
    return {name: unquote(value) for name, _, value in split}


def _game_seen(board: str) -> dict[str, str]:
    return dict(zip(("game", "started"), board.split(".")[1:], strict=False))


def _read_one(fields: dict[str, str], board: str) -> Action:
    if fields.get("type") == IAm.type_name():
        return convert(fields, IAm, from_form=True)
    game = _game_seen(board)
    return read_action({**game, "after": game.get("game", ""), **fields}, from_form=True)
