"""The print page: each item with its preview and its number of sheets."""

from dataclasses import replace
from typing import Any, NamedTuple

from flask import Response, url_for

from companion import network
from companion.games.refusals import Malformed
from companion.games.registry import GAMES
from companion.games.roles import ROLE_NAMES, hat_name
from companion.games.words import Phrase
from companion.printing import declared, documents, kit
from companion.printing.art.liveries import look_of, role_and_number
from companion.printing.documents import Sheet
from companion.printing.order import PrintOrder
from companion.store.room import Room
from companion.web.rendering.table_view import view_of
from companion.web.rendering.templating import page
from companion.web.routes.print_choices import Choices, NoFont, check_font_for_wearer, check_wearer
from companion.web.routes.print_results import latest_played, result_of
from companion.web.security.access import visitor
from companion.web.site import lasting_url, site, urls_to_print

__all__ = ()

_MARK_LENGTH = 10
# A larger party is counted by its table.
_OFFERED_COUNTS = range(1, 41)


class ShopItem(NamedTuple):
    """An item as the page shows it."""

    title: Phrase
    sheets: int
    pdf: str
    preview: str
    # Changes with whatever the preview shows, so that no browser takes an old one for it.
    mark: str = ""
    write_ins: tuple[str, ...] = ()


def sheets_of(item: str, choices: Choices, order: PrintOrder) -> list[Sheet]:
    if item == "scoresheet":
        order = replace(order, kind=choices.kind or choices.scores_for)
    return kit.ITEMS[item].sheets(order)


def shop_page(room: Room | None, choices: Choices, refusal: Malformed | None = None) -> Response:
    # The page offers every game and both sorts of hats, whichever the address asked for.
    choices = replace(choices, kind=None, named=False)
    main_kind = declared.main_kind()
    latest = latest_played(room) if room else None
    name_refusal = _refusal_of_name(choices.name)
    can_be_printed = name_refusal is None or isinstance(name_refusal, NoFont)
    shown = choices if can_be_printed else replace(choices, name="")
    offers = {item: _offer(item, shown, room) for item in kit.ITEMS if item != "proclamation"}
    # Without a result, the blank one is the same as where there is no table.
    offers["proclamation"] = _offer(
        "proclamation", choices, room if latest else None, latest.game_number if latest else None
    )
    if room and room.table.present:
        offers["named"] = _offer("hats", replace(choices, named=True), room)
    # The one hat's name has a sentence of its own.
    write_ins = (text for item in offers if item != "hat" for text in offers[item].write_ins)
    return page(
        "print/shop.html",
        400 if refusal else 200,
        table=view_of(room) if room else None,
        problem=refusal and refusal.reason,
        name_problem=name_refusal and name_refusal.reason,
        name_is_write_in=isinstance(name_refusal, NoFont),
        wifi_is_write_in=isinstance(refusal, NoFont),
        choices=choices,
        offers=offers,
        main_hats=declared.hats_by_kind()[main_kind],
        other_hats={
            kind: _offer("hats", replace(choices, kind=kind), room)
            for kind in declared.hats_by_kind()
            if kind != main_kind
        },
        player_counts=sorted({*_OFFERED_COUNTS, choices.players}),
        game_names=[(kind, game.name) for kind, game in GAMES.items()],
        single_hats=_single_hats(choices, room),
        preview_size=documents.PREVIEW_PIXELS,
        addresses=urls_to_print(),
        address_is_fixed=choices.address in (site().settings.public_url, lasting_url()),
        address_is_local=network.is_loopback_url(choices.address),
        is_owner=visitor().owner,
        write_ins=list(dict.fromkeys(write_ins)),
        latest=latest,
    )


def _refusal_of_name(name: str) -> Malformed | None:
    try:
        check_wearer(name)
        check_font_for_wearer(name)
    except Malformed as refusal:
        return refusal
    return None


def _single_hats(choices: Choices, room: Room | None) -> list[tuple[str, Phrase]]:
    """Every role, then this party's numbered ones."""
    ranks = choices.order(room).ranks_of(declared.main_kind())
    looks = [*ROLE_NAMES, *(look_of(rank.role, rank.number) for rank in ranks), choices.role]
    return [(look, hat_name(*role_and_number(look))) for look in dict.fromkeys(looks)]


def _offer(item: str, choices: Choices, room: Room | None, game: int | None = None) -> ShopItem:
    order, code = choices.order(room), room.code if room else None
    if room and game:
        order = replace(order, result=result_of(room, game, choices.offset))
    title, pdf = kit.ITEMS[item].title, url_for(".item_as_pdf", item=item, code=code)
    sheets = sheets_of(item, choices, order)
    if item == "kit":
        # It has no preview on the page, and its words are those of the other items.
        return ShopItem(title, len(sheets), pdf, "")
    job = documents.make_job(sheets, choices.style)
    mark = job.digest[:_MARK_LENGTH]
    preview = url_for(".item_as_preview", item=item, code=code, **_options(item, choices), v=mark)
    return ShopItem(title, len(sheets), pdf, preview, mark, job.write_ins)


def _options(item: str, choices: Choices) -> dict[str, Any]:
    """Only what the item depends on, so that one choice doesn't fetch every preview anew."""
    options: dict[str, Any] = {"paper": choices.paper, "ink": choices.ink, "kind": choices.kind}
    if item == "tent":
        options |= {"address": choices.address}
    elif item == "proclamation":
        options |= {"offset": choices.offset}
    elif choices.named:
        options |= {"named": "yes"}
    else:
        party = {"players": choices.players, "titles": choices.titles}
        options |= {name: party[name] for name in party if name not in choices.left_to_table}
    if item == "hat":
        options |= {"role": choices.role, "name": choices.name or None}
    elif item == "scoresheet":
        options |= {"scores_for": choices.scores_for}
    return {option: value for option, value in options.items() if value is not None}
