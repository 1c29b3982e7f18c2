"""Taking a table away, and bringing one in."""

import time

from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue

from companion.games.refusals import Malformed, Refusal
from companion.games.words import say
from companion.store import writing
from companion.store.room import Room
from companion.transfer.archive import read_archive, write_archive
from companion.transfer.spreadsheet import write_csv
from companion.web.routes.home import seated_at
from companion.web.security.access import client, device, open_table, this_phone
from companion.web.security.once import page_with_form, request_id
from companion.web.site import rooms, site

# A stranger's file could be made up to be slow to check.
IMPORT_SECONDS = 60

blueprint = Blueprint("transfer", __name__)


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
    return _download(write_csv(rooms().games(room), room.table.names), "text/csv", "csv")


def import_export(
    file: bytes, host_phone: str | None = None, *, once: str | None = None
) -> tuple[Room, str]:
    deadline = time.monotonic() + IMPORT_SECONDS
    entries, timeline = read_archive(file, lambda: time.monotonic() > deadline)
    return writing.adopt(rooms(), entries, timeline, host_phone, device(), once=once)


@blueprint.get("/import")
def import_page() -> Response:
    return page_with_form("import.html")


@blueprint.post("/import")
def import_table() -> ResponseReturnValue:
    try:
        site().throttle.count_new_table(client())
        file = request.files.get("file")
        if not file:
            raise Malformed(say("Choose a file first."))
        content = file.read()
        room, _ = import_export(content, this_phone(), once=request_id(content))
    except Refusal as refusal:
        return page_with_form("import.html", refusal.status, problem=refusal.reason)
    return seated_at(room)
