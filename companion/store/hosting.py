"""Changes to who may see a table. They are not part of its log, its undo or its export."""

from collections.abc import Callable
from typing import NamedTuple

from sqlalchemy import delete, update
from sqlalchemy.orm import object_session

from companion.games.refusals import AgainstRules
from companion.games.words import say
from companion.store import codes
from companion.store.models import PhoneRow, RepeatRow, TableRow
from companion.store.room import Room
from companion.store.rooms import Rooms, no_such_table
from companion.store.writing import unused_code

MOST_PHONES = 300
# The device of a paired TV, which is listed among the phones.
TV = "TV"


class HostPass(NamedTuple):
    """Makes one browser the host, seated as `player`."""

    serial: str
    player: int | None

    @property
    def action_id(self) -> str:
        """Once used, it is kept among the ids that do nothing when they are sent again."""
        return f"host pass {self.serial}"


def admit(rooms: Rooms, room: Room, phone: str, device: str, player: int | None = None) -> Room:
    """Remember this phone, and which player it says it is."""

    def change(table: TableRow) -> None:
        _seat(table, phone, device, player)

    return _changed(rooms, room, change)


def _seat(table: TableRow, phone: str, device: str, player: int | None) -> PhoneRow:
    known = next((each for each in table.phones if each.phone == phone), None)
    if known is None:
        number = max((each.number for each in table.phones), default=0) + 1
        _make_room(table)
        known = PhoneRow(phone=phone, number=number, device=device, removed=False)
        table.phones.append(known)
    if player is not None:
        known.player = player
    return known


def _make_room(table: TableRow) -> None:
    """Forget the oldest phone that matters least. It can come back by scanning again."""
    if len(table.phones) >= MOST_PHONES:
        guests = (each for each in table.phones if each.phone != table.host_phone)
        table.phones.remove(min(guests, key=lambda each: (each.removed, bool(each.player))))


def set_lock(rooms: Rooms, room: Room, *, locked: bool) -> Room:
    def change(table: TableRow) -> None:
        table.locked = locked

    return _changed(rooms, room, change)


def change_code(rooms: Rooms, room: Room, keep_phone: str | None) -> Room:
    """The lock stays as it is."""
    code = _spare_code(rooms)
    return _changed(rooms, room, lambda table: _give_code(table, code, keep_phone))


def invite_afresh(rooms: Rooms, room: Room, keep_phone: str | None) -> Room:
    """Change the code and unlock, so that guests can scan again. Asked twice, it acts once."""
    code = _spare_code(rooms)

    def change(table: TableRow) -> None:
        if table.code == room.code:
            _give_code(table, code, keep_phone)
            table.locked = False

    return _changed(rooms, room, change)


def _spare_code(rooms: Rooms) -> str:
    with rooms.database.reading() as connection:
        return unused_code(connection)


def _give_code(table: TableRow, code: str, keep_phone: str | None) -> None:
    """Guests' phones are forgotten, or their home pages would show them the new code."""
    table.code, table.watch_key = code, codes.new_key()
    kept = (table.host_phone, keep_phone)
    table.phones = [each for each in table.phones if each.removed or each.phone in kept]


def set_removed(rooms: Rooms, room: Room, number: int, *, removed: bool) -> Room:
    def change(table: TableRow) -> None:
        phone = _numbered(table, number)
        if removed and phone.phone == table.host_phone:
            raise AgainstRules(say("The host’s phone can’t be removed. Hand over hosting first."))
        phone.removed = removed

    return _changed(rooms, room, change)


def hand_over(rooms: Rooms, room: Room, number: int) -> Room:
    def change(table: TableRow) -> None:
        phone = _numbered(table, number)
        if phone.removed:
            raise AgainstRules(say("That phone was removed. Let it back in first."))
        if phone.device == TV:
            raise AgainstRules(say("A TV only shows the game, so it can’t be the host."))
        table.host_phone = phone.phone

    return _changed(rooms, room, change)


def is_used(rooms: Rooms, room: Room, host_pass: HostPass) -> bool:
    with rooms.database.querying() as session:
        return session.get(RepeatRow, (room.id, host_pass.action_id)) is not None


def take_over_by_pass(
    rooms: Rooms, room: Room, host_pass: HostPass, phone: str, device: str
) -> Room:
    """Does nothing if the pass was used, or the host or code has changed, since `room` was read."""

    def change(table: TableRow) -> None:
        session = object_session(table)
        assert session
        used = session.get(RepeatRow, (table.id, host_pass.action_id))
        if not used and (table.code, table.host_phone) == (room.code, room.host_phone):
            session.add(RepeatRow(table_id=table.id, action_id=host_pass.action_id))
            _seat(table, phone, device, host_pass.player).removed = False
            table.host_phone = phone

    return _changed(rooms, room, change)


def delete_table(rooms: Rooms, room: Room) -> None:
    with rooms.database.changing() as session:
        session.execute(delete(TableRow).where(TableRow.id == room.id))
        rooms.tell_other_processes(session.connection(), room.id)
    rooms.publish_deletion(room.id)


def _numbered(table: TableRow, number: int) -> PhoneRow:
    for phone in table.phones:
        if phone.number == number:
            return phone
    raise AgainstRules(say("That phone is not at this table."))


def _changed(rooms: Rooms, room: Room, change: Callable[[TableRow], None]) -> Room:
    # Counting the change first locks the row, so that `change` sees it as it is now.
    counted = update(TableRow).where(TableRow.id == room.id)
    counted = counted.values(access_version=TableRow.access_version + 1)
    with rooms.database.changing() as session:
        table = session.scalar(counted.returning(TableRow))
        if table is None:
            raise no_such_table()
        change(table)
        rooms.tell_other_processes(session.connection(), room.id)
    return rooms.publish(rooms.current(room))
