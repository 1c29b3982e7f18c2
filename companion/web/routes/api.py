"""The JSON face. It reads no cookie, so it needs no CSRF token."""

from functools import partial
from typing import Any

import msgspec
from flask import Blueprint, Response, request, url_for
from msgspec import Struct

from companion.games.refusals import Malformed
from companion.games.words import say
from companion.store import hosting, writing
from companion.store.room import Room
from companion.table.league import between, league, title_key
from companion.table.reading import checked_id, convert, read_action, read_json
from companion.web.routes import import_api
from companion.web.routes.league_choices import read_dates
from companion.web.security.access import (
    Visitor,
    check_may_start_tables,
    client,
    open_as_host,
    open_table,
    open_to_act,
    open_to_import,
    visitor,
)
from companion.web.security.cookies import csrf
from companion.web.site import rooms, site

blueprint = Blueprint("api", __name__, url_prefix="/api")
csrf.exempt(blueprint)


class _NewTable(Struct):
    players: list[str]


class _Lock(Struct):
    locked: bool


class _NewHost(Struct):
    phone: int


def _bearer() -> Visitor:
    who = visitor()
    return Visitor(owner=who.owner, host_key=who.host_key)


def _body() -> bytes:
    if not request.is_json:
        raise Malformed(say("Send JSON, with the content type application/json."))
    return request.get_data()


def _json(value: Any, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, mimetype="application/json")


def _state(room: Room) -> dict[str, object]:
    return {"code": room.code, **room.table.public_for_json()}


def _created(room: Room, host_key: str, **more: object) -> Response:
    site().throttle.trust(client(), room.code)
    return _json({**_state(room), "host_key": host_key, **more}, 201)


def _access(room: Room) -> Response:
    phones = [
        {**phone._asdict(), "player": room.player_on(key), "host": key == room.host_phone}
        for key, phone in room.phones.items()
    ]
    watch = url_for("screen.watch", key=room.watch_key)
    return _json({"code": room.code, "locked": room.locked, "watch": watch, "phones": phones})


@blueprint.post("/tables")
def create() -> Response:
    check_may_start_tables()
    site().throttle.count_new_table(client())
    return _created(*writing.create_table(rooms(), convert(read_json(_body()), _NewTable).players))


@blueprint.post("/imports")
def import_table() -> Response:
    check_may_start_tables()
    site().throttle.count_new_table(client())
    room, host_key, report = import_api.make_table()
    return _created(room, host_key, imported=report)


@blueprint.post("/tables/<code>/imports")
def import_into(code: str) -> Response:
    room, report = import_api.add_to_table(partial(open_to_import, code, _bearer()))
    return _json({**_state(room), "imported": report})


@blueprint.get("/tables/<code>")
def state(code: str) -> Response:
    return _json(_state(open_table(code, _bearer())))


@blueprint.get("/tables/<code>/games")
def games(code: str) -> Response:
    past = rooms().past(open_table(code, _bearer()))
    return _json({"games": [game.public() for game in past.by_date()]})


@blueprint.get("/tables/<code>/league")
def league_rows(code: str) -> Response:
    room = open_table(code, _bearer())
    first, last = read_dates(request.args)
    counted = [past for past in between(rooms().past(room).by_date(), first, last) if past.counts]
    if wanted := title_key(request.args.get("title", "")):
        counted = [past for past in counted if title_key(str(past.game.title)) == wanted]
    return _json({"rows": [row.public() for row in league(counted)]})


@blueprint.post("/tables/<code>/actions")
def act(code: str) -> Response:
    who = _bearer()
    room, reopen = open_to_act(code, who), partial(open_table, code, who)
    sent = read_json(_body())
    action, action_id = read_action(sent), checked_id(sent.get("id"))
    response = _json(_state(writing.record(rooms(), room, action_id, action, reopen=reopen)))
    # This also spares it from being compressed, which takes longer than the action itself.
    response.headers["Cache-Control"] = "no-store"
    return response


@blueprint.get("/tables/<code>/access")
def access(code: str) -> Response:
    return _access(open_as_host(code, _bearer()))


@blueprint.post("/tables/<code>/lock")
def lock(code: str) -> Response:
    room = open_as_host(code, _bearer())
    locked = convert(read_json(_body()), _Lock).locked
    return _access(hosting.set_lock(rooms(), room, locked=locked))


@blueprint.post("/tables/<code>/code")
def change_code(code: str) -> Response:
    room = hosting.change_code(rooms(), open_as_host(code, _bearer()), keep_phone=None)
    site().throttle.trust(client(), room.code)
    return _access(room)


@blueprint.post("/tables/<code>/host")
def hand_over(code: str) -> Response:
    room = open_as_host(code, _bearer())
    return _access(hosting.hand_over(rooms(), room, convert(read_json(_body()), _NewHost).phone))


@blueprint.delete("/tables/<code>/phones/<int:number>")
def remove_phone(code: str, number: int) -> Response:
    room = open_as_host(code, _bearer())
    return _access(hosting.set_removed(rooms(), room, number, removed=True))


@blueprint.delete("/tables/<code>")
def delete(code: str) -> Response:
    hosting.delete_table(rooms(), open_as_host(code, _bearer()))
    return Response(status=204)
