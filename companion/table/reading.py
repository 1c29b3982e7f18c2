"""Turning what a sender wrote into an action."""

from typing import Any, TypeVar

import msgspec

from companion.games.actions import Action
from companion.games.refusals import Malformed
from companion.games.words import say
from companion.table.actions import ACTIONS, CreateTable
from companion.table.state import LONGEST_ID

DEEPEST_NESTING = 16
_NOT_BRACKETS = bytes(set(range(256)) - set(b'[]{}"'))
_SENDABLE = {name: action for name, action in ACTIONS.items() if action is not CreateTable}

Wanted = TypeVar("Wanted")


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
        cause = str(error)[:200]
        raise Malformed(say("Something is missing or mistyped: %(cause)s.", cause=cause)) from None


def read_action(data: object, *, from_form: bool = False) -> Action:
    kind = data.get("type") if isinstance(data, dict) else None
    if not isinstance(kind, str) or kind not in _SENDABLE:
        known = ", ".join(_SENDABLE)
        raise Malformed(say("An action needs a “type”, one of: %(known)s.", known=known))
    return convert(data, _SENDABLE[kind], from_form=from_form)


def checked_id(action_id: object) -> str:
    if not isinstance(action_id, str) or not 1 <= len(action_id) <= LONGEST_ID or "\0" in action_id:
        raise Malformed(
            say("An action needs an “id” of 1 to %(most)s characters.", most=LONGEST_ID)
        )
    return action_id
