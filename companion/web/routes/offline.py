"""What a phone keeps of its last table, to open it with no signal. See js/service_worker.js."""

from flask import Blueprint, Response, jsonify, request, session, url_for

from companion.store import codes
from companion.store.room import Room
from companion.web.rendering.assets import STAMP
from companion.web.rendering.languages import current_language
from companion.web.rendering.templating import page
from companion.web.routes.learn import lesson_addresses
from companion.web.security.access import open_table, visitor

__all__ = ()

blueprint = Blueprint("offline", __name__)


@blueprint.after_app_request
def answer_the_worker(response: Response) -> Response:
    is_for_a_copy = "HTTP_X_OFFLINE_COPY" in request.environ
    if is_for_a_copy:
        # A late answer must not bring back the cookie from before, say, a change of language.
        session.modified = False
    if is_for_a_copy or (request.is_secure and response.mimetype == "text/html"):
        response.headers["X-Release"] = STAMP
    return response


@blueprint.get("/t/<code>/offline.json")
def pages(code: str) -> Response:
    """Each page has an edition, and is fetched again only when that has changed."""
    room, who = open_table(code), visitor()
    table, notice = (url_for(name, code=room.code) for name in ("table.show", ".no_signal"))
    shows = {table: (room.revision, room.table.version), notice: None, **_help_pages(room)}
    reader = (who.phone, who.hosts(room), current_language())
    editions = [
        {"address": address, "edition": codes.hashed(repr((reader, shown)))[:12]}
        for address, shown in shows.items()
    ]
    return jsonify(table=table, notice=notice, pages=editions)


def _help_pages(room: Room) -> dict[str, object]:
    """The addresses of the latest game's help, each with what its page depends on."""
    code, game = room.code, room.table.game
    shortcut = url_for("learn.lesson_for_now", code=code)
    if game is None:
        return {shortcut: None}
    played = (room.table.game_number, game.kind(), game.rules, game.over)
    return {
        url_for("learn.rules", code=code, kind=game.kind()): (played, game.topic),
        **dict.fromkeys(lesson_addresses(code, game.kind()), played),
        shortcut: played,
        url_for("learn.rules_for_now", code=code): played,
    }


@blueprint.get("/t/<code>/offline")
def no_signal(code: str) -> Response:
    """It stands in for any page that was not kept."""
    return page("no_signal.html", code=open_table(code).code)
