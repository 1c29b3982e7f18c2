"""The rules, the referee and the help with swaps."""

from collections.abc import Mapping

from flask import Blueprint, Response, abort, redirect, request
from flask.typing import ResponseReturnValue

from companion.games.cards import COPIES, read_card
from companion.games.court import referee
from companion.games.court.game import Court
from companion.games.game import Game
from companion.games.house_rules import Rules, complete
from companion.games.registry import GAMES
from companion.web.rendering.table_view import TableView, scene
from companion.web.rendering.templating import page
from companion.web.security.access import open_table

SWAPPING_RANKS = ("king", "prince", "knight", "jester")

blueprint = Blueprint("learn", __name__)


def _scene(code: str | None) -> TableView | None:
    return scene(open_table(code)) if code else None


def _rules_in_force(v: TableView | None, game: type[Game]) -> Rules:
    if v and isinstance(v.game, game):
        return v.game.rules
    chosen = v.table.chosen_rules.get(game.kind()) if v else None
    return chosen or complete(game.house_rules, {})


@blueprint.get("/rules")
@blueprint.get("/t/<code>/rules")
def rules_for_now(code: str | None = None) -> ResponseReturnValue:
    v = _scene(code)
    part = f"{v.game.kind()}#{v.game.topic}" if v and v.game else next(iter(GAMES))
    return redirect(f"{v.home if v else ''}/rules/{part}")


@blueprint.get("/rules/<kind>")
@blueprint.get("/t/<code>/rules/<kind>")
def rules(kind: str, code: str | None = None) -> Response:
    v, game = _scene(code), GAMES.get(kind) or abort(404)
    now = v.game.topic if v and isinstance(v.game, game) else None
    return page(f"games/{kind}/rules.html", v=v, game=game, rules=_rules_in_force(v, game), now=now)


def _pile(form: Mapping[str, str], name: str) -> list[str]:
    """The cards tapped so far, changed by the tap that sent this form."""
    cards = [read_card(card) for card in form.get(name, "").split(",")[:54] if card.strip()]
    if added := form.get(f"{name}+"):
        cards.append(read_card(added))
    if (taken := form.get(f"{name}-")) in cards:
        cards.remove(str(taken))
    if form.get("clear") in (name, "all"):
        return []
    return [card for at, card in enumerate(cards) if cards[:at].count(card) < COPIES[card]]


@blueprint.get("/referee")
@blueprint.get("/t/<code>/referee")
def can_i_play(code: str | None = None) -> Response:
    v = _scene(code)
    unbeatable = _rules_in_force(v, Court)["joker"] == "unbeatable"
    table, play = _pile(request.args, "table"), _pile(request.args, "play")
    verdict = referee.judge(table, play, unbeatable=unbeatable) if play else None
    return page("games/court/referee.html", v=v, table=table, play=play, verdict=verdict)


# The hand travels by POST, so that it is in no address, history or log.
@blueprint.route("/swap", methods=["GET", "POST"])
@blueprint.route("/t/<code>/swap", methods=["GET", "POST"])
def what_to_give(code: str | None = None) -> Response:
    v = _scene(code)
    best = _rules_in_force(v, Court)["king_gets"] == "best"
    own = v.game.role_of(v.me) if v and v.game and v.me else None
    wanted = (request.form.get("as"), request.form.get("rank"), own, "king")
    rank = next(rank for rank in wanted if rank in SWAPPING_RANKS)
    hand = _pile(request.form, "hand")
    give = referee.cards_to_give(hand, str(rank), king_gets_best=best) if len(hand) > 1 else None
    values = {"ranks": SWAPPING_RANKS, "rank": rank, "hand": hand, "give": give}
    response = page("games/court/swap.html", 200, v=v, **values)
    response.headers["Cache-Control"] = "no-store"
    return response
