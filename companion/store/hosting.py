"""Changes to who may see a table. They are not part of its log, its undo or its export."""

from collections.abc import Callable

from sqlalchemy import Connection, Delete, Update, delete, insert, update

from companion.games.refusals import AgainstRules
from companion.games.words import say
from companion.store import codes
from companion.store.models import PhoneRow, TableRow
from companion.store.room import Room
from companion.store.rooms import Rooms
from companion.store.writing import unused_code

MOST_PHONES = 300


def admit(rooms: Rooms, room: Room, phone: str, device: str, player: int | None = None) -> Room:
    """Remember this phone, and which player it says it is."""

    def change(connection: Connection, room: Room) -> None:
        if phone in room.phones:
            if player is not None:
                connection.execute(_update_phone(room, phone).values(player=player))
            return
        _make_room(connection, room)
        number = max((each.number for each in room.phones.values()), default=0) + 1
        row = {"phone": phone, "number": number, "device": device, "player": player}
        connection.execute(insert(PhoneRow).values(table_id=room.id, removed=False, **row))

    return _changed(rooms, room, change)


def _make_room(connection: Connection, room: Room) -> None:
    """Forget the oldest phone that matters least. It can come back by scanning again."""
    if len(room.phones) >= MOST_PHONES:
        guests = {key: phone for key, phone in room.phones.items() if key != room.host_phone}
        least = min(guests, key=lambda key: (guests[key].removed, bool(guests[key].player)))
        connection.execute(_delete_phones(room).where(PhoneRow.phone == least))


def set_lock(rooms: Rooms, room: Room, *, locked: bool) -> Room:
    return _run(rooms, room, _update_table(room).values(locked=locked))


def change_code(rooms: Rooms, room: Room, keep_phone: str | None) -> Room:
    """Guests' phones are forgotten, or their home pages would show them the new code."""

    def change(connection: Connection, room: Room) -> None:
        keys = {"code": unused_code(connection), "watch_key": codes.new_key()}
        connection.execute(_update_table(room).values(**keys))
        kept = [phone for phone in (room.host_phone, keep_phone) if phone]
        guests = _delete_phones(room).where(PhoneRow.phone.not_in(kept), ~PhoneRow.removed)
        connection.execute(guests)

    return _changed(rooms, room, change)


def set_removed(rooms: Rooms, room: Room, number: int, *, removed: bool) -> Room:
    phone = _numbered(room, number)
    if removed and phone == room.host_phone:
        raise AgainstRules(say("The host’s phone can’t be removed. Hand over hosting first."))
    return _run(rooms, room, _update_phone(room, phone).values(removed=removed))


def hand_over(rooms: Rooms, room: Room, number: int) -> Room:
    phone = _numbered(room, number)
    if room.phones[phone].removed:
        raise AgainstRules(say("That phone was removed. Let it back in first."))
    return _run(rooms, room, _update_table(room).values(host_phone=phone))


def delete_table(rooms: Rooms, room: Room) -> None:
    with rooms.database.writing() as connection:
        connection.execute(delete(TableRow).where(TableRow.id == room.id))
        rooms.tell_other_processes(connection, room.id)
    rooms.publish_deletion(room.id)


def _numbered(room: Room, number: int) -> str:
    for key, phone in room.phones.items():
        if phone.number == number:
            return key
    raise AgainstRules(say("That phone is not at this table."))


def _update_table(room: Room) -> Update:
    return update(TableRow).where(TableRow.id == room.id)


def _update_phone(room: Room, phone: str) -> Update:
    return update(PhoneRow).where(PhoneRow.table_id == room.id, PhoneRow.phone == phone)


def _delete_phones(room: Room) -> Delete:
    return delete(PhoneRow).where(PhoneRow.table_id == room.id)


def _run(rooms: Rooms, room: Room, statement: Update) -> Room:
    return _changed(rooms, room, lambda connection, _: connection.execute(statement))


def _changed(rooms: Rooms, room: Room, change: Callable[[Connection, Room], object]) -> Room:
    while True:
        unchanged = _update_table(room).where(TableRow.access_version == room.access_version)
        with rooms.database.writing() as connection:
            ours = connection.execute(unchanged.values(access_version=room.access_version + 1))
            if ours.rowcount:
                change(connection, room)
                rooms.tell_other_processes(connection, room.id)
        room = rooms.current(room)
        if ours.rowcount:
            return rooms.publish(room)
