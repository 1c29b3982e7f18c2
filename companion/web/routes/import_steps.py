"""The steps of an import on the page: choose a file, look at the preview, see what came in."""

from collections.abc import Callable, Sequence
from functools import partial

from flask import Response, abort, redirect, request, url_for
from flask.typing import ResponseReturnValue

from companion.games.refusals import AgainstRules, Conflict, Refusal, TooFast, Unavailable
from companion.games.words import say
from companion.store import codes, importing, writing
from companion.store.room import Room
from companion.table.actions import Undo
from companion.table.revisions import ImportGames
from companion.transfer.any_file import Reading
from companion.transfer.asking import check_has_games
from companion.transfer.findings import Findings, Options
from companion.transfer.planning import Plan, plan_import
from companion.web.clock import viewers_offset, viewers_today
from companion.web.rendering.table_view import view_of
from companion.web.rendering.templating import page
from companion.web.routes import import_form
from companion.web.routes.import_preview import ROLES, Arrivals, Preview, older_copies
from companion.web.security.access import client, device, open_table, this_phone
from companion.web.security.once import page_with_form, request_id
from companion.web.site import rooms, site

__all__ = ()

_MOST_IN_AN_ADDRESS = 200


def first_page(room: Room | None, refusal: Refusal | None = None) -> Response:
    if isinstance(refusal, TooFast | Unavailable) and import_form.is_second_step():
        # Nothing is wrong with what was sent, so it is offered for sending again.
        return page("importing/again.html", refusal.status, **_about(room, refusal))
    status = refusal.status if refusal else 200
    return page_with_form("importing/choose.html", status, **_about(room, refusal))


def _about(room: Room | None, refusal: Refusal | None) -> dict[str, object]:
    return {"table": room and view_of(room), "problem": refusal and refusal.reason}


def preview_or_import(
    room: Room | None, file: bytes, read: Callable[[bytes, Options], Reading]
) -> ResponseReturnValue:
    refusal = None
    try:
        said = import_form.said_now()
        findings, warning = read(file, said)
    except Refusal as unreadable:
        if isinstance(unreadable, TooFast | Unavailable) or not import_form.is_second_step():
            raise
        said, refusal = import_form.said_before(), unreadable
        findings, warning = read(file, said)
    if not findings.columns:
        # With no columns to put right, a preview would lead nowhere.
        check_has_games(findings)
    # Reading takes time, and the table may have moved on.
    room = room and open_table(room.code)
    table, past = importing.destination(rooms(), room)
    matches, are_names_refused = import_form.typed_matches(findings), False
    anyway = import_form.added_anyway()
    log = partial(rooms().entries, room) if room else tuple
    planned = partial(
        plan_import, findings.games, table, past, viewers_today(), log=log, offset=viewers_offset()
    )
    try:
        plan = planned(matches=matches, anyway=anyway)
    except AgainstRules as wrong_name:
        plan = planned(anyway=anyway)
        refusal, are_names_refused = refusal or wrong_name, True
    if refusal is None and import_form.agrees(said):
        try:
            return _store(room, file, findings, plan)
        except Refusal as refused:
            refusal = refused
    return page_with_form(
        "importing/preview.html",
        refusal.status if refusal else 200,
        **_about(room, refusal),
        preview=Preview(findings, plan, table, matches, anyway),
        older=older_copies(past, plan.earlier_copies),
        warning=warning,
        are_names_refused=are_names_refused,
        roles=ROLES,
        pasted=import_form.pasted_cells(),
        packed=import_form.packed(file),
        said=import_form.written(said),
        shown=import_form.written(import_form.as_shown(findings)),
    )


def _store(room: Room | None, file: bytes, findings: Findings, plan: Plan) -> ResponseReturnValue:
    check_has_games(findings)
    if findings.doubts:
        raise AgainstRules(say("Answer the question below first."))
    # The same form with other answers is another import.
    once = request_id(file + repr([*request.form.items()]).encode())
    if room is None:
        room, _ = importing.new_table(rooms(), plan, this_phone(), device(), once=once)
        site().throttle.trust(client(), room.code)
        return _to_last_page(room, 1)
    action_id = codes.key_from(once) if once else codes.new_key()
    before = room.table.version
    if plan.action.games:
        by, reopen = room.player_on(this_phone()), partial(open_table, room.code)
        room = writing.record(rooms(), room, action_id, plan.action, by, reopen)
    # The first of two taps has stored it, perhaps before this one looked at the table.
    latest = [version for version in room.table.revisions if version <= before][-1:]
    for entry in rooms().entries(room, min(latest, default=before)):
        if entry.id == action_id and entry.version in room.table.revisions:
            return _to_last_page(room, entry.version, plan.earlier_copies)
    raise Conflict(say("Nothing was added. Look at the preview again."))


def _to_last_page(room: Room, version: int, older: Sequence[int] = ()) -> ResponseReturnValue:
    shown = older[-_MOST_IN_AN_ADDRESS:]
    return redirect(url_for("transfer.imported", code=room.code, number=version, older=shown), 303)


def _import_at(room: Room, version: int) -> ImportGames:
    entries = rooms().entries(room, version, version) if version <= room.table.version else []
    if not (entries and isinstance(entries[0].action, ImportGames)):
        abort(404)
    return entries[0].action


def last_page(room: Room, version: int, refusal: Refusal | None = None) -> Response:
    action, older = _import_at(room, version), request.args.getlist("older", type=int)
    return page(
        "importing/done.html",
        refusal.status if refusal else 200,
        **_about(room, refusal),
        arrivals=Arrivals(action, room.table) if version in room.table.revisions else None,
        older=older_copies(rooms().past(room), older) if older else [],
        can_undo=room.table.undoable == version,
    )


def take_back(room: Room, version: int) -> ResponseReturnValue:
    _import_at(room, version)
    by, reopen = room.player_on(this_phone()), partial(open_table, room.code)
    try:
        writing.record(rooms(), room, codes.new_key(), Undo(of=version), by, reopen)
    except Conflict as refusal:
        room = reopen()
        # After a double tap, it is gone already.
        if version in room.table.revisions:
            return last_page(room, version, refusal)
    return _to_last_page(room, version)
