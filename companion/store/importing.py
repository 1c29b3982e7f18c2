"""Storing a file's games, in a new table or in one that exists."""

from datetime import UTC, date, datetime
from functools import partial

from companion.store import writing
from companion.store.room import Room
from companion.store.rooms import Rooms
from companion.table.actions import CreateTable
from companion.table.decide import decide
from companion.table.past import Past
from companion.table.replay import Timeline, replay
from companion.table.state import Entry, Table
from companion.transfer.findings import Findings
from companion.transfer.planning import Plan, plan_import

__all__ = ()


def destination(rooms: Rooms, room: Room | None) -> tuple[Table, Past]:
    """The table that the games would go to. Without a room, that is an empty one."""
    return (room.table, rooms.past(room)) if room else empty_table()


def empty_table() -> tuple[Table, Past]:
    timeline = _founded()[1]
    return timeline.table, timeline.past()


def plan_for(rooms: Rooms, room: Room, findings: Findings, offset: int) -> Plan:
    log, past = partial(rooms.entries, room), rooms.past(room)
    return plan_import(findings.games, room.table, past, date.today(), log=log, offset=offset)


def plan_for_a_new_table(findings: Findings) -> Plan:
    return plan_import(findings.games, *empty_table(), date.today())


def new_table(
    rooms: Rooms,
    plan: Plan,
    host_phone: str | None = None,
    device: str = "",
    *,
    once: str | None = None,
) -> tuple[Room, str]:
    """As `writing.adopt`: all of it or nothing."""
    entries, timeline = _founded()
    if accepted := decide(timeline.table, plan.action, timeline.past):
        entries.append(timeline.table.next_entry(accepted, "import", entries[0].at))
        timeline.add(entries[-1])
    return writing.adopt(rooms, entries, timeline, host_phone, device, once=once)


def _founded() -> tuple[list[Entry], Timeline]:
    now = datetime.now(UTC).replace(microsecond=0)
    entries = [Entry(version=0, id="", at=now, action=CreateTable(names=()))]
    return entries, replay(entries)
