"""Turning what a sender wrote into an action."""

from collections.abc import Mapping
from functools import cache
from typing import Any, TypeVar

import msgspec

from companion.games.actions import Action
from companion.games.refusals import Malformed
from companion.games.registry import GAMES
from companion.games.words import say
from companion.table.actions import TABLE_ACTIONS, CreateTable, UnreadMove
from companion.table.revisions import ImportGames
from companion.table.state import LONGEST_ID

DEEPEST_NESTING = 16
_NOT_BRACKETS = bytes(set(range(256)) - set(b'[]{}"'))
_SENDABLE = {
    name: action
    for name, action in TABLE_ACTIONS.items()
    if action not in (CreateTable, ImportGames)
}

Wanted = TypeVar("Wanted")
AnAction = TypeVar("AnAction", bound=Action)


def read_json(text: bytes) -> Any:
    if _nests_too_deep(text):
        raise Malformed(say("The JSON is nested more than %(most)s deep.", most=DEEPEST_NESTING))
    try:
        return msgspec.json.decode(text.removeprefix(b"\xef\xbb\xbf"))
    except (msgspec.DecodeError, UnicodeError) as error:
        raise Malformed(say("That is not valid JSON: %(cause)s.", cause=str(error))) from None


def _nests_too_deep(text: bytes) -> bool:
    marks = text.replace(b"\\\\", b"").replace(b'\\"', b"").translate(None, _NOT_BRACKETS)
    depth = 0
    for bracket in b"".join(marks.split(b'"')[::2]):
        depth += 1 if bracket in b"[{" else -1
        if depth > DEEPEST_NESTING:
            return True
    return False


def convert(data: object, wanted: type[Wanted], *, from_form: bool = False) -> Wanted:
    """`data` as that type. A form's values are all text, so there "3" passes for 3."""
    try:
        return msgspec.convert(data, wanted, strict=not from_form)
    except msgspec.ValidationError as error:
        raise mistyped(error) from None


def mistyped(error: msgspec.ValidationError) -> Malformed:
    return Malformed(say("Something is missing or mistyped: %(cause)s.", cause=str(error)[:200]))


def read_action(data: object, *, from_form: bool = False) -> Action:
    name = data.get("type") if isinstance(data, dict) else None
    meanings = _meanings(name) if isinstance(name, str) else set()
    if not (meanings and isinstance(data, dict)):
        known = ", ".join(_sendable_names())
        raise Malformed(say("An action needs a “type”, one of: %(known)s.", known=known))
    if len(meanings) == 1:
        return read_as(meanings.pop(), data, from_form=from_form)
    stamps = {stamp: data[stamp] for stamp in ("game", "started") if data.get(stamp, "") != ""}
    return convert(
        {**stamps, "fields": data, "from_form": from_form}, UnreadMove, from_form=from_form
    )


def read_as(action: type[AnAction], fields: Mapping[str, object], *, from_form: bool) -> AnAction:
    if from_form:
        fields = _from_text(action, action.read_typed(fields))
    return convert(fields, action, from_form=from_form)


def _from_text(action: type[Action], fields: Mapping[str, object]) -> dict[str, object]:
    """In a form, a list is written with commas, and an optional field may be left blank."""
    given = dict(fields)
    for name, is_list, required in _layout(action):
        value = given.get(name)
        if value == "" and not required:
            del given[name]
        elif is_list and isinstance(value, str):
            given[name] = value.split(",")
    return given


@cache
def _layout(action: type[Action]) -> list[tuple[str, bool, bool]]:
    fields = msgspec.structs.fields(action)
    return [(each.name, "tuple" in str(each.type), each.required) for each in fields]


def _meanings(name: str) -> set[type[Action]]:
    if name in _SENDABLE:
        return {_SENDABLE[name]}
    return {move for game in GAMES.values() if (move := game.move_named(name))}


def _sendable_names() -> list[str]:
    moves = (move.type_name() for game in GAMES.values() for move in game.moves)
    return list(dict.fromkeys([*_SENDABLE, *moves]))


def checked_id(action_id: object) -> str:
    if not isinstance(action_id, str) or not 1 <= len(action_id) <= LONGEST_ID or "\0" in action_id:
        raise Malformed(
            say("An action needs an “id” of 1 to %(most)s characters.", most=LONGEST_ID)
        )
    return action_id
