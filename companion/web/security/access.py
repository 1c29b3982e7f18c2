"""Who is asking, and what they may see. Looking a table up is the permission check."""

import hmac
from dataclasses import dataclass

from flask import current_app, request, session

from companion.games.refusals import NotAllowed, NotFound
from companion.games.words import Phrase, say
from companion.network import client_key
from companion.settings import owner_key
from companion.store import codes
from companion.store.room import Room
from companion.store.rooms import no_such_table
from companion.web.site import site

NOT_THE_OWNER = say("That is not the owner’s link. The server prints it when it starts.")
_DEVICES = ("iPhone", "iPad", "Android", "Windows", "Mac", "CrOS", "Linux")


class ShutOut(NotAllowed):
    """By the lock, or as a removed phone. The host may yet change their mind."""

    def __init__(self, reason: Phrase, code: str, *, removed: bool) -> None:
        super().__init__(reason)
        self.code, self.removed = code, removed


class DeadLink(NotFound):
    """A code or link that will never work again."""


@dataclass(frozen=True)
class Visitor:
    phone: str | None = None
    owner: bool = False
    host_key: str | None = None

    def removed_from(self, room: Room) -> bool:
        known = room.phones.get(self.phone or "")
        return known is not None and known.removed

    def hosts(self, room: Room) -> bool:
        # Even the owner's phone is out while the host's list says so. It can let itself back in.
        if self.owner and not self.removed_from(room):
            return True
        if self.phone is not None and self.phone == room.host_phone:
            return True
        return self.host_key is not None and room.opens_with(self.host_key)

    def turned_away(self, room: Room) -> Phrase | None:
        known = room.phones.get(self.phone or "")
        if (known and not known.removed) or self.hosts(room):
            return None
        if known:
            return say("The host has removed this phone from the table.")
        return say("This table is locked. Ask the host to unlock it.") if room.locked else None


def visitor() -> Visitor:
    scheme, _, token = request.environ.get("HTTP_AUTHORIZATION", "").partition(" ")
    host_key = token.strip() if scheme.lower() == "bearer" else None
    owner = session.get("owner", False) or (host_key is not None and _is_owner_key(host_key))
    return Visitor(session.get("phone"), owner, host_key)


def this_phone() -> str:
    """Names this phone in a cookie, or renews the cookie."""
    session.permanent = True
    return str(session.setdefault("phone", codes.new_key()))


def device() -> str:
    return next((name for name in _DEVICES if name in request.user_agent.string), "")


def client() -> str:
    return client_key(request.remote_addr or "")


def open_table(typed_code: str, who: Visitor | None = None) -> Room:
    who = who or visitor()
    here = site()
    code = codes.read_code(typed_code)
    room = here.rooms.by_code(code) if code else None
    if room is None:
        if code and (reason := _what_became_of(code)):
            raise DeadLink(reason)
        here.throttle.count_wrong_code(client())
        raise no_such_table()
    if who.phone in room.phones or who.hosts(room):
        here.throttle.trust(client(), room.code)
    else:
        here.throttle.check_right_code(client(), room.code)
    if reason := who.turned_away(room):
        raise ShutOut(reason, room.code, removed=who.removed_from(room))
    return room


def _what_became_of(code: str) -> Phrase | None:
    """Told only to an address that has used the code, for which it is no guess."""
    here = site()
    table_id = here.rooms.last_id(code)
    if table_id is None or not here.throttle.trusts(client(), code):
        return None
    if here.rooms.by_id(table_id):
        return say("The host has changed the code. Ask for the new one, or scan the new QR code.")
    if not may_start_tables():
        return say("The host has deleted this table.")
    return say("The host has deleted this table. You can join another, or start your own.")


def open_to_act(typed_code: str, who: Visitor) -> Room:
    """Spares a regular the look-up. Pass `open_table` to the write, for when this is stale."""
    here = site()
    room = here.rooms.last_known(typed_code)
    if room and here.throttle.trusts(client(), room.code) and not who.turned_away(room):
        return room
    return open_table(typed_code, who)


def open_as_host(typed_code: str, who: Visitor | None = None) -> Room:
    who = who or visitor()
    room = open_table(typed_code, who)
    if not who.hosts(room):
        raise NotAllowed(say("Only the table’s host can do that."))
    return room


def may_start_tables() -> bool:
    return not site().settings.closed or visitor().owner


def check_may_start_tables() -> None:
    if not may_start_tables():
        raise NotAllowed(say("On this server, only its owner can start a table."))


def may_import_into(room: Room) -> bool:
    """A code lies about for anyone to scan, and an import may cost a minute and megabytes."""
    return not site().settings.closed or visitor().hosts(room)


def open_to_import(typed_code: str, who: Visitor | None = None) -> Room:
    room = open_table(typed_code, who)
    if not may_import_into(room):
        raise NotAllowed(say("On this server, only the table’s host can import games."))
    return room


def open_to_watch(key: str) -> Room:
    room = site().rooms.by_watch_key(key) if key.isascii() and key.isprintable() else None
    if room is None:
        raise DeadLink(
            say(
                "The host may have changed the code or deleted the table. "
                "Ask the table for a new link. It is under “Invite”."
            )
        )
    return room


def _is_owner_key(key: str) -> bool:
    return hmac.compare_digest(key.encode(), owner_key(str(current_app.secret_key)).encode())


def admit_owner(key: str) -> None:
    if not _is_owner_key(key):
        raise NotFound(NOT_THE_OWNER)
    this_phone()
    session["owner"] = True
