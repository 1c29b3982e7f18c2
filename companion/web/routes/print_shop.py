"""The print page, its PDFs and their previews. Each is there with a table and without."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from flask import Blueprint, Response, request, url_for

from companion import network
from companion.games.refusals import Malformed, Unavailable
from companion.games.words import Phrase, say
from companion.printing import declared, documents, kit
from companion.printing.documents import Sheet
from companion.printing.lettering import can_set
from companion.printing.sheets.proclamation import ProclaimedGame, proclamation
from companion.printing.typesetter import TypesetterBusy, TypesetterFailed
from companion.store.room import Room
from companion.web.rendering.table_view import view_of
from companion.web.rendering.templating import page
from companion.web.routes.print_choices import (
    Choices,
    check_wearer,
    not_one_of,
    read_choices,
    read_wifi,
    whole_number,
)
from companion.web.routes.print_results import latest_finished, result_of
from companion.web.security.access import open_table
from companion.web.site import public_urls, site

_ITEM = f"<any({','.join(kit.ITEMS)}):item>"
_HIGHEST_GAME = 999_999

blueprint = Blueprint("print_shop", __name__)


class ShopItem(NamedTuple):
    """An item as the page shows it."""

    title: Phrase
    sheets: int
    pdf: str
    preview: str


@blueprint.get("/print")
@blueprint.get("/t/<code>/print")
def shop(code: str | None = None) -> Response:
    room = _room(code)
    try:
        choices = read_choices(request.args, room)
    except Malformed as refusal:
        return _shop_page(room, read_choices({}, room), refusal.reason)
    try:
        check_wearer(choices.name)
    except Malformed as refusal:
        return _shop_page(room, choices, refusal.reason)
    return _shop_page(room, choices)


@blueprint.get(f"/print/{_ITEM}.pdf")
@blueprint.get(f"/t/<code>/print/{_ITEM}.pdf")
def item_as_pdf(item: str, code: str | None = None) -> Response:
    if "password" in request.args:
        raise Malformed(say("A password doesn’t belong in an address. Use the print page’s form."))
    room = _room(code)
    choices = read_choices(request.args, room)
    try:
        sheets = _sheets(item, choices, room)
    except Malformed as refusal:
        return _shop_page(room, choices, refusal.reason)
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
    choices = read_choices(request.form, room)
    try:
        wifi = read_wifi(request.form)
    except Malformed as refusal:
        return _shop_page(room, choices, refusal.reason)
    response = _pdf(
        "tent", kit.ITEMS["tent"].sheets(replace(choices.order(room), wifi=wifi)), choices
    )
    response.headers["Cache-Control"] = "no-store"
    return response


@blueprint.get("/t/<code>/print/result.png")
def result_as_picture(code: str) -> Response:
    room = open_table(code)
    style = read_choices(request.args, room).style
    with _typesetting():
        return _file(
            documents.picture(proclamation(_result(room)), style), "result.png", "image/png"
        )


def _room(code: str | None) -> Room | None:
    return None if code is None else open_table(code)


def _result(room: Room) -> ProclaimedGame:
    return result_of(room, whole_number(request.args, "game", 1, _HIGHEST_GAME))


def _sheets(item: str, choices: Choices, room: Room | None) -> list[Sheet]:
    order = choices.order(room)
    if item == "hat":
        check_wearer(choices.name)
    if item == "proclamation" and room:
        order = replace(order, result=_result(room))
    sheets_for = kit.ITEMS[item].sheets
    if sheets := sheets_for(order):
        return sheets
    kinds = [kind for kind in declared.kinds_that_print() if sheets_for(replace(order, kind=kind))]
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


def _shop_page(room: Room | None, choices: Choices, problem: Phrase | None = None) -> Response:
    # The page offers every game, whichever one the address asked for.
    main_kind = declared.main_kind()
    players = declared.nearest_count(main_kind, choices.players)
    choices = replace(choices, kind=None, players=players)
    order = choices.order(room)
    other_hats = {
        kind: _offer("hats", replace(choices, kind=kind), room)
        for kind in declared.hats_by_kind()
        if kind != main_kind
    }
    with _typesetting():
        write_ins = [name for name in (*order.names, choices.name) if name and not can_set(name)]
    return page(
        "print/shop.html",
        400 if problem else 200,
        table=view_of(room) if room else None,
        problem=problem,
        choices=choices,
        offers={item: _offer(item, choices, room) for item in kit.ITEMS},
        main_hats=declared.hats_by_kind()[main_kind],
        other_hats=other_hats,
        player_counts=declared.player_counts(),
        preview_size=documents.PREVIEW_PIXELS,
        addresses=public_urls(),
        address_is_fixed=choices.address == site().settings.public_url,
        address_is_local=network.is_loopback(urlsplit(choices.address).hostname or ""),
        write_ins=write_ins,
        has_result=bool(room and latest_finished(room)),
    )


def _offer(item: str, choices: Choices, room: Room | None) -> ShopItem:
    if item == "proclamation" and room and not latest_finished(room):
        room = None
    code = room.code if room else None
    return ShopItem(
        title=kit.ITEMS[item].title,
        sheets=len(kit.ITEMS[item].sheets(choices.order(room))),
        pdf=url_for(".item_as_pdf", item=item, code=code),
        preview=url_for(".item_as_preview", item=item, code=code, **_options(item, choices)),
    )


def _options(item: str, choices: Choices) -> dict[str, Any]:
    """Only what the item depends on, so that one choice doesn't redraw every preview."""
    options = {"paper": choices.paper, "ink": choices.ink, "kind": choices.kind}
    same_hats = choices.kind and declared.hats_by_kind()[choices.kind].same_for_any_party
    if item == "hat":
        options |= {"role": choices.role, "name": choices.name}
    elif item == "tent":
        options |= {"address": choices.address}
    elif item != "proclamation" and not same_hats:
        options |= {"players": str(choices.players), "titles": choices.titles}
    return {option: value for option, value in options.items() if value}
