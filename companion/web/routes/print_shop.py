"""The print page, its PDFs and their previews. Each is there with a table and without."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace

from flask import Blueprint, Response, request

from companion.games.refusals import Malformed, Unavailable
from companion.games.registry import GAMES
from companion.games.words import say
from companion.printing import documents, kit
from companion.printing.documents import Sheet
from companion.printing.sheets.proclamation import ProclaimedGame, proclamation
from companion.printing.typesetter import TypesetterBusy, TypesetterFailed, can_print
from companion.store.room import Room
from companion.web.query import not_one_of, whole_number
from companion.web.rendering.table_view import view_of
from companion.web.rendering.templating import page
from companion.web.routes.print_champion import champion_of
from companion.web.routes.print_choices import (
    Choices,
    check_font_for_wearer,
    check_font_for_wifi,
    check_wearer,
    read_choices,
    read_good_choices,
    read_wifi,
)
from companion.web.routes.print_page import sheets_of, shop_page
from companion.web.routes.print_results import result_of
from companion.web.security.access import open_table

_ITEM = f"<any({','.join(kit.ITEMS)}):item>"
_HIGHEST_GAME = 999_999

blueprint = Blueprint("print_shop", __name__)


@blueprint.before_request
def _explain_missing_typst() -> Response | None:
    if can_print():
        return None
    room = _room((request.view_args or {}).get("code"))
    # Whoever asked for a file must not take this page for it.
    status = 200 if request.endpoint == "print_shop.shop" else 501
    return page("print/no_typst.html", status, table=view_of(room) if room else None)


@blueprint.get("/print")
@blueprint.get("/t/<code>/print")
def shop(code: str | None = None) -> Response:
    room = _room(code)
    # An open page asks whether the table has changed since it was drawn.
    if room and request.args.get("since") == str(room.revision):
        return Response(status=204)
    try:
        choices = read_choices(request.args, room)
        check_wearer(choices.name)
    except Malformed as refusal:
        return _refused(request.args, room, refusal)
    with _typesetting():
        return shop_page(room, choices)


@blueprint.get(f"/print/{_ITEM}.pdf")
@blueprint.get(f"/t/<code>/print/{_ITEM}.pdf")
def item_as_pdf(item: str, code: str | None = None) -> Response:
    if "password" in request.args:
        raise Malformed(say("A password doesn’t belong in an address. Use the print page’s form."))
    room = _room(code)
    try:
        choices = read_choices(request.args, room)
        sheets = _sheets(item, choices, room)
        if item == "hat" and not choices.write_in:
            with _typesetting():
                check_font_for_wearer(choices.name)
    except Malformed as refusal:
        return _refused(request.args, room, refusal)
    return _pdf(item, sheets, choices)


@blueprint.get(f"/print/{_ITEM}.png")
@blueprint.get(f"/t/<code>/print/{_ITEM}.png")
def item_as_preview(item: str, code: str | None = None) -> Response:
    room = _room(code)
    choices = read_choices(request.args, room)
    with _typesetting():
        png = documents.preview(_sheets(item, choices, room), choices.style)
    response = Response(png, mimetype="image/png")
    response.add_etag()
    response.make_conditional(request)
    return response


@blueprint.post("/print/tent.pdf")
@blueprint.post("/t/<code>/print/tent.pdf")
def tent_with_wifi(code: str | None = None) -> Response:
    room = _room(code)
    try:
        choices, wifi = read_choices(request.form, room), read_wifi(request.form)
        if not choices.write_in:
            with _typesetting():
                check_font_for_wifi(wifi)
    except Malformed as refusal:
        return _refused(request.form, room, refusal)
    response = _pdf(
        "tent", kit.ITEMS["tent"].sheets(replace(choices.order(room), wifi=wifi)), choices
    )
    response.headers["Cache-Control"] = "no-store"
    return response


@blueprint.get("/t/<code>/print/result.png")
def result_as_picture(code: str) -> Response:
    room = open_table(code)
    choices = read_choices(request.args, room)
    with _typesetting():
        picture = documents.picture(proclamation(_result(room, choices)), choices.style)
    return _file(picture, "result.png", "image/png")


def _room(code: str | None) -> Room | None:
    return None if code is None else open_table(code)


def _refused(fields: Mapping[str, str], room: Room | None, refusal: Malformed) -> Response:
    with _typesetting():
        return shop_page(room, read_good_choices(fields, room), refusal)


def _result(room: Room, choices: Choices) -> ProclaimedGame:
    if request.args.get("game") == "tonight":
        return champion_of(room, choices.offset)
    return result_of(room, whole_number(request.args, "game", 1, _HIGHEST_GAME), choices.offset)


def _sheets(item: str, choices: Choices, room: Room | None) -> list[Sheet]:
    order = replace(choices, named=choices.named and item == "hats").order(room)
    if item == "hat":
        check_wearer(choices.name)
    if item == "proclamation" and room:
        order = replace(order, result=_result(room, choices))
    if sheets := sheets_of(item, choices, order):
        return sheets
    kinds = [kind for kind in GAMES if kit.ITEMS[item].sheets(replace(order, kind=kind))]
    raise not_one_of("kind", kinds)


def _pdf(item: str, sheets: list[Sheet], choices: Choices) -> Response:
    with _typesetting():
        document = documents.pdf(sheets, choices.style, kit.ITEMS[item].title)
    return _file(document, f"{item}.pdf", "application/pdf")


def _file(content: bytes, name: str, mimetype: str) -> Response:
    disposition = f"inline; filename=paper-crown-{name}"
    return Response(content, mimetype=mimetype, headers={"Content-Disposition": disposition})


@contextmanager
def _typesetting() -> Iterator[None]:
    try:
        yield
    except TypesetterBusy:
        raise Unavailable(say("The print shop is busy. Try again in a moment.")) from None
    except TypesetterFailed:
        raise Unavailable(say("That print was interrupted. Try again in a moment.")) from None
