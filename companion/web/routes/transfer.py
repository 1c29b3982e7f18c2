"""Taking a table away, and bringing a table or its games in."""

import time
from datetime import timedelta, timezone

from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue

from companion.games.refusals import Refusal
from companion.store import writing
from companion.store.room import Room
from companion.transfer.any_file import Reading
from companion.transfer.archive import CHANGED, Export, read_export, write_archive
from companion.transfer.findings import Options
from companion.transfer.reading import is_export
from companion.transfer.spreadsheet import write_rounds
from companion.transfer.workbook import XLSX, write_workbook
from companion.transfer.worker import read_apart
from companion.web.rendering.languages import current_translations
from companion.web.routes import import_form, import_steps
from companion.web.routes.home import seated_at
from companion.web.security.access import (
    check_may_start_tables,
    client,
    device,
    may_import_into,
    open_table,
    open_to_import,
    this_phone,
)
from companion.web.security.once import page_with_form, request_id
from companion.web.site import rooms, site

# A stranger's file could be made up to be slow to check.
IMPORT_SECONDS = 60
_MINUTES_A_DAY = 24 * 60
_INTO_A_NEW_TABLE = ("transfer.import_page", "transfer.import_table", "api.import_table")
_INTO_A_TABLE = ("transfer.import_into", "transfer.import_games", "api.import_into")

blueprint = Blueprint("transfer", __name__)
blueprint.add_app_template_global(may_import_into)
# This comes before the CSRF check, which is the first to read a form.
blueprint.url_value_preprocessor(lambda endpoint, values: import_form.make_room())


@blueprint.before_app_request
def _answer_whether_one_may_import() -> None:
    """A closed server asks with OPTIONS, so that it need not read an upload to refuse it."""
    if request.method != "OPTIONS":
        return
    if request.endpoint in _INTO_A_NEW_TABLE:
        check_may_start_tables()
    elif request.endpoint in _INTO_A_TABLE and request.view_args:
        open_to_import(request.view_args["code"])


def _download(content: bytes, mimetype: str, ending: str) -> Response:
    # The name leaves the code out, since the file may be passed on.
    headers = {"Content-Disposition": f'attachment; filename="paper-crown.{ending}"'}
    return Response(content, mimetype=mimetype, headers=headers)


@blueprint.get("/t/<code>/export.json")
def export_json(code: str) -> Response:
    return _download(write_archive(rooms().entries(open_table(code))), "application/json", "json")


@blueprint.get("/t/<code>/export.csv")
def export_csv(code: str) -> Response:
    room = open_table(code)
    return _download(write_rounds(rooms().past(room).games(), room.table.names), "text/csv", "csv")


@blueprint.get("/t/<code>/export.xlsx")
def export_xlsx(code: str) -> Response:
    room, offset = open_table(code), request.args.get("offset", 0, type=int)
    zone = timezone(timedelta(minutes=offset)) if 0 < abs(offset) < _MINUTES_A_DAY else None
    games = rooms().past(room).games()
    workbook = write_workbook(games, room.table.names, current_translations(), zone)
    return _download(workbook, XLSX, "xlsx")


def read_games(file: bytes, options: Options) -> Reading:
    return read_apart(file, options, IMPORT_SECONDS)


def read_whole_table(file: bytes) -> Export:
    deadline = time.monotonic() + IMPORT_SECONDS
    return read_export(file, lambda: time.monotonic() > deadline)


def import_export(
    file: bytes, host_phone: str | None = None, *, once: str | None = None
) -> tuple[Room, str]:
    entries, timeline, _ = read_whole_table(file)
    return writing.adopt(rooms(), entries, timeline, host_phone, device(), once=once)


@blueprint.get("/import")
def import_page() -> Response:
    check_may_start_tables()
    return import_steps.first_page(None)


@blueprint.post("/import")
def import_table() -> ResponseReturnValue:
    check_may_start_tables()
    try:
        site().throttle.count_new_table(client())
        file = import_form.sent_file()
        if is_export(file):
            return _restore(file)
        return import_steps.preview_or_import(None, file, read_games)
    except Refusal as refusal:
        return import_steps.first_page(None, refusal)


def _restore(file: bytes) -> ResponseReturnValue:
    """Nothing is guessed about an export, so only one that was changed needs a second step."""
    entries, timeline, is_changed = read_whole_table(file)
    if is_changed and not import_form.is_second_step():
        packed = import_form.packed(file)
        return page_with_form("importing/changed.html", warning=CHANGED, packed=packed)
    once = request_id(file)
    room, _ = writing.adopt(rooms(), entries, timeline, this_phone(), device(), once=once)
    return seated_at(room)


@blueprint.get("/t/<code>/import")
def import_into(code: str) -> Response:
    return import_steps.first_page(open_to_import(code))


@blueprint.post("/t/<code>/import")
def import_games(code: str) -> ResponseReturnValue:
    room = open_to_import(code)
    try:
        return import_steps.preview_or_import(room, import_form.sent_file(), read_games)
    except Refusal as refusal:
        return import_steps.first_page(open_table(code), refusal)


@blueprint.get("/t/<code>/imported/<int:number>")
def imported(code: str, number: int) -> Response:
    return import_steps.last_page(open_table(code), number)


@blueprint.post("/t/<code>/imported/<int:number>")
def undo_import(code: str, number: int) -> ResponseReturnValue:
    return import_steps.take_back(open_table(code), number)
