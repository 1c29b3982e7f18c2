"""`companion import`."""

import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from companion.app import close, create_app
from companion.games.words import ENGLISH, listed, say_count
from companion.settings import MEGABYTE, Settings, StartupError
from companion.store import codes, importing, writing
from companion.store.room import Room
from companion.store.rooms import Rooms, no_such_table
from companion.table.dates import day_of, read_when
from companion.table.state import Table
from companion.transfer import asking
from companion.transfer.any_file import read_any
from companion.transfer.archive import CHANGED, read_export
from companion.transfer.findings import Findings
from companion.transfer.planning import Plan
from companion.transfer.reading import is_export
from companion.web.clock import servers_offset
from companion.web.site import site_of

__all__ = ()

_LISTED = 20
_NOTHING_STORED = "This was a preview, so nothing was stored."


def import_file(settings: Settings, chosen: Namespace) -> None:
    content = _content_of(chosen.file, settings)
    typed = {option: vars(chosen).get(option) for option in asking.OPTIONS}
    # A mistyped option is refused even where the file needs none.
    asking.read_options(typed)
    if chosen.table is not None:
        with _opened(settings) as rooms:
            _add(rooms, chosen.table, content, typed, preview=chosen.preview)
    elif is_export(content):
        _restore(settings, content, preview=chosen.preview)
    else:
        findings = _understood(content, typed, preview=chosen.preview)
        plan = importing.plan_for_a_new_table(findings)
        _describe(findings, plan, importing.empty_table()[0])
        if chosen.preview:
            print(_NOTHING_STORED)
            return
        with _opened(settings) as rooms:
            _announce(*importing.new_table(rooms, plan))


def _content_of(source: Path, settings: Settings) -> bytes:
    limit = settings.import_megabytes * MEGABYTE
    try:
        with source.open("rb") as file:
            content = file.read(limit + 1)
    except OSError as error:
        raise StartupError(f"Can't read {source} ({error.strerror}).") from None
    if len(content) > limit:
        raise StartupError(
            f"{source} is larger than {settings.import_megabytes} MB. "
            "If it is a real export, raise --import-megabytes."
        )
    return content


@contextmanager
def _opened(settings: Settings) -> Iterator[Rooms]:
    app = create_app(settings)
    try:
        yield site_of(app).rooms
    finally:
        close(app)


def _restore(settings: Settings, content: bytes, *, preview: bool) -> None:
    entries, timeline, is_changed = read_export(content)
    if is_changed:
        print(f"companion: {CHANGED}", file=sys.stderr)
    if preview:
        print(f"The export holds a table with {_size_of(timeline.table)}.\n{_NOTHING_STORED}")
        return
    with _opened(settings) as rooms:
        _announce(*writing.adopt(rooms, entries, timeline))


def _add(
    rooms: Rooms, code: str, content: bytes, typed: dict[str, str | None], *, preview: bool
) -> None:
    room = rooms.by_code(codes.read_code(code) or "")
    if room is None:
        raise no_such_table()
    findings = _understood(content, typed, preview=preview)
    room = rooms.current(room)
    plan = importing.plan_for(rooms, room, findings, servers_offset())
    _describe(findings, plan, room.table)
    if preview:
        print(_NOTHING_STORED)
    elif count := len(plan.action.games):
        writing.record(rooms, room, codes.new_key(), plan.action)
        print(f"Added {_games(count)} to {codes.shown(room.code)}. One Undo takes that back.")
    elif plan.was_imported:
        print("Nothing was added. To read these games another way, undo their import first.")
    else:
        print("Nothing was added.")


def _understood(content: bytes, typed: dict[str, str | None], *, preview: bool) -> Findings:
    findings, warning = read_any(content, asking.read_options(typed))
    if warning:
        print(f"companion: {warning}", file=sys.stderr)
    while findings.doubts and _has_terminal():
        typed = typed | {findings.doubts[0].option: _ask(findings)}
        findings = read_any(content, asking.read_options(typed)).findings
    if preview:
        asking.check_has_games(findings)
    else:
        asking.check_settled(findings, "--")
    return findings


def _has_terminal() -> bool:
    return bool(sys.stdin) and sys.stdin.isatty() and sys.stdout.isatty()


def _ask(findings: Findings) -> str:
    doubt = findings.doubts[0]
    question = asking.question_about(doubt.option, findings)
    print(f"{doubt.question}\n{question.label}:")
    for value, label in question.answers.items():
        print(f"  {value}: {label}")
    while True:
        try:
            answer = input(f"Type one of {', '.join(question.answers)}: ").strip().lower()
        except EOFError:
            raise StartupError("There was no answer, so nothing was stored.") from None
        if answer in question.answers:
            return answer


def _describe(findings: Findings, plan: Plan, table: Table) -> None:
    new = {each.id: each.name for each in plan.action.newcomers}
    names, games = table.names | new, plan.action.games
    used = {option: getattr(findings.used, option) for option in asking.OPTIONS}
    if said := [f"--{option}={value!r}" for option, value in used.items() if value is not None]:
        print("Read as:", *said)
    for doubt in findings.doubts:
        print(f"In doubt (--{doubt.option}): {doubt.question}")
    known = [names[player] for player in plan.players.values() if player in table.by_id]
    for heading, people in (("Players at the table", known), ("New players", [*new.values()])):
        if people:
            print(f"{heading}: {', '.join(people)}")
    lines = []
    for record in games[:_LISTED]:
        game = record.as_game()
        totals = (
            names[each.player] + ("" if each.points is None else f" {each.points}")
            for each in record.results
        )
        winners = listed([names[player] for player in game.winners], ENGLISH) or "nobody"
        day = day_of(read_when(record.at))
        lines.append(f"{day} {game.title}: {', '.join(totals)}; won by {winners}")
    if len(games) > _LISTED:
        lines.append(f"and {len(games) - _LISTED} more")
    _print_list(f"{_games(len(games))}:", lines)
    if plan.already_there:
        print(f"The table already has {_games(plan.already_there)} of this file.")
    copies = [f"game {number}" for number in plan.earlier_copies]
    _print_list("These may be older copies. If so, strike them out, or both will count:", copies)
    _print_list("Left out:", findings.left_out)


def _print_list(heading: str, lines: Sequence[object]) -> None:
    if lines:
        print(heading, *lines, sep="\n  ")


def _games(count: int) -> str:
    return str(say_count("%(num)s game", "%(num)s games", count))


def _size_of(table: Table) -> str:
    players = say_count("%(num)s player", "%(num)s players", len(table.players))
    return f"{players} and {_games(table.game_count)}"


def _announce(room: Room, host_key: str) -> None:
    print(f"Imported a table with {_size_of(room.table)}.")
    print(f"Code: {codes.shown(room.code)}\nHost key, shown only now: {host_key}")
