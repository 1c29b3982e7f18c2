"""The home page, and the other pages that belong to no table."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from weakref import WeakKeyDictionary

from flask import Blueprint, Response, redirect, request, session, url_for
from flask.typing import ResponseReturnValue

from companion.games.refusals import AgainstRules, NotAllowed, Refusal, Unavailable
from companion.games.words import Phrase, say
from companion.store import codes, writing
from companion.store.room import Room
from companion.table.dates import When
from companion.table.name_lists import Reading, understand
from companion.table.stored import FromNewerRelease
from companion.web.rendering.languages import LANGUAGES
from companion.web.rendering.templating import page
from companion.web.security.access import (
    NOT_THE_OWNER,
    ShutOut,
    admit_owner,
    check_may_start_tables,
    client,
    device,
    may_start_tables,
    open_table,
    this_phone,
    visitor,
)
from companion.web.security.once import page_with_form, request_id
from companion.web.site import rooms, site

TABLES_A_PAGE = 30
_OWN_PATH = re.compile(r"/([\w-][\w/.-]*)?", re.ASCII)
# Finding it may mean reading a whole import. Any change to a table makes a new room.
_last_played: WeakKeyDictionary[Room, When | None] = WeakKeyDictionary()

blueprint = Blueprint("home", __name__)
blueprint.add_app_template_global(may_start_tables)


class _InDoubt(AgainstRules):
    def __init__(self, question: Phrase, readings: dict[str, Reading]) -> None:
        super().__init__(question)
        self.readings = readings


@blueprint.get("/")
def front(refusal: Refusal | None = None, about: str = "") -> Response:
    try:
        mine = _listed(rooms().listed(this_phone(), 0, TABLES_A_PAGE))
    except Unavailable:
        if refusal is None:
            raise
        mine = []
    return page_with_form(
        "home.html",
        refusal.status if refusal else 200,
        problems={about: refusal.reason} if refusal else {},
        readings=refusal.readings if isinstance(refusal, _InDoubt) else {},
        mine=mine,
        owner=visitor().owner,
    )


def _listed(tables: Sequence[Room]) -> list[tuple[Room, When | None]]:
    """Each with the date on which it last played."""
    tomorrow = datetime.now(UTC) + timedelta(days=1)
    for room in tables:
        if room not in _last_played:
            # One table whose past can't be read must not hide the others.
            with suppress(FromNewerRelease):
                _last_played[room] = rooms().past(room).last_played(until=tomorrow)
    return [(room, _last_played.get(room)) for room in tables]


def seated_at(room: Room) -> ResponseReturnValue:
    site().throttle.trust(client(), room.code)
    return redirect(url_for("table.show", code=room.code), 303)


@blueprint.post("/")
def start_table() -> ResponseReturnValue:
    try:
        check_may_start_tables()
        names = _names_meant()
        site().throttle.count_new_table(client())
        once = request_id(repr(names).encode())
        room, _ = writing.create_table(rooms(), names, this_phone(), device(), once=once)
    except Refusal as refusal:
        return front(refusal, "names")
    return seated_at(room)


def _names_meant() -> Reading:
    """A reading is chosen by its digest, so no choice passes over a change to the text."""
    readings, question = understand(request.form.get("names", ""))
    if question is None:
        return readings[0]
    by_digest = {codes.hashed(repr(names))[:12]: names for names in readings}
    if chosen := by_digest.get(request.form.get("reading", "")):
        return chosen
    raise _InDoubt(question, by_digest)


@blueprint.get("/join")
def join() -> ResponseReturnValue:
    try:
        return seated_at(open_table(codes.code_in(request.args.get("code", ""))))
    except ShutOut:
        raise  # the code is right, and there is a page to wait on
    except Refusal as refusal:
        return front(refusal, "code")


@blueprint.get("/owner/<key>")
def become_owner(key: str) -> ResponseReturnValue:
    admit_owner(key)
    return redirect(url_for("home.front"), 303)


@blueprint.get("/owner")
def all_tables() -> Response:
    if not visitor().owner:
        raise NotAllowed(NOT_THE_OWNER)
    skip = min(max(request.args.get("skip", 0, type=int), 0), 10**9)
    tables = rooms().listed(None, skip, TABLES_A_PAGE + 1)
    further = skip + TABLES_A_PAGE if len(tables) > TABLES_A_PAGE else None
    return page("owner.html", tables=_listed(tables[:TABLES_A_PAGE]), further=further)


def _way_back() -> str:
    path = request.values.get("back", "/")
    return path if _OWN_PATH.fullmatch(path) else "/"


@blueprint.get("/settings")
def settings() -> Response:
    return page("settings.html", back=_way_back())


@blueprint.post("/settings")
def choose_language() -> ResponseReturnValue:
    if request.form.get("language") not in LANGUAGES:
        raise AgainstRules(say("Paper Crown doesn’t speak that language yet."))
    this_phone()
    session["language"] = request.form["language"]
    return redirect(_way_back(), 303)


@blueprint.get("/healthz")
def health() -> Response:
    rooms().by_id(0)  # no table has this id, but the database must answer
    return Response("ok\n", mimetype="text/plain")
