"""Imports by programs, which can't be asked anything."""

from collections.abc import Callable

from flask import request

from companion.games.words import Phrase
from companion.store import codes, importing, writing
from companion.store.room import Room
from companion.transfer.any_file import Reading
from companion.transfer.archive import CHANGED
from companion.transfer.asking import check_settled, read_options
from companion.transfer.planning import Plan
from companion.transfer.reading import is_export
from companion.web.clock import viewers_offset
from companion.web.rendering.languages import spoken
from companion.web.routes.transfer import read_games, read_whole_table
from companion.web.site import rooms

__all__ = ()


def make_table() -> tuple[Room, str, dict[str, object]]:
    """The table, its host key, and a report."""
    content = _file()
    if is_export(content):
        entries, timeline, is_changed = read_whole_table(content)
        room, host_key = writing.adopt(rooms(), entries, timeline)
        return (
            room,
            host_key,
            _report(room.table.game_count, 0, (), CHANGED if is_changed else None),
        )
    reading = _read(content)
    plan = importing.plan_for_a_new_table(reading.findings)
    return *importing.new_table(rooms(), plan), _report_on(reading, plan)


def add_to_table(reopen: Callable[[], Room]) -> tuple[Room, dict[str, object]]:
    reopen()
    reading = _read(_file())
    # Reading takes time, and the table may have moved on.
    room = reopen()
    plan = importing.plan_for(rooms(), room, reading.findings, viewers_offset())
    if plan.action.games:
        room = writing.record(rooms(), room, codes.new_key(), plan.action, reopen=reopen)
    return room, _report_on(reading, plan)


def _file() -> bytes:
    body = request.get_data()
    if request.mimetype == "multipart/form-data" and request.files:
        return next(iter(request.files.values())).stream.read()
    return body


def _read(content: bytes) -> Reading:
    reading = read_games(content, read_options(request.args))
    check_settled(reading.findings)
    return reading


def _report_on(reading: Reading, plan: Plan) -> dict[str, object]:
    left_out = reading.findings.left_out
    report = _report(len(plan.action.games), plan.already_there, left_out, reading.warning)
    return {**report, "older_copies": plan.earlier_copies} if plan.earlier_copies else report


def _report(
    games: int, already_there: int, left_out: tuple[Phrase, ...], warning: Phrase | None
) -> dict[str, object]:
    report = {"games": games, "already_there": already_there, "left_out": [*map(spoken, left_out)]}
    return {**report, "warning": spoken(warning)} if warning else report
