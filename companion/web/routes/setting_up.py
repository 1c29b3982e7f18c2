"""Choosing who plays and by which house rules: before a game, and while it runs."""

from collections.abc import Callable, Mapping

from flask import Blueprint, Response, abort, redirect, request, url_for
from flask.typing import ResponseReturnValue

from companion.games.game import Game
from companion.games.house_rules import Rules, complete
from companion.games.refusals import AgainstRules, Conflict, Refusal
from companion.games.registry import GAMES
from companion.games.words import say
from companion.store.room import Room
from companion.table.actions import typed_rules
from companion.web import forms, tapping
from companion.web.rendering.starting import further_offers
from companion.web.rendering.table_view import view_of
from companion.web.rendering.templating import page
from companion.web.security.access import open_table
from companion.web.site import rooms

__all__ = ()

blueprint = Blueprint("setting_up", __name__, url_prefix="/t/<code>")

# A form's fields, such as `rule.decks` and `player.3`.
Fields = Mapping[str, str]


@blueprint.get("/more-games")
def more_games(code: str) -> Response:
    room = open_table(code)
    played = [game.played_at for game in rooms().past(room).games() if game.played_at]
    offers = further_offers(room.table, played)
    return page("more_games.html", table=view_of(room), offers=offers)


@blueprint.route("/start/<kind>", methods=["GET", "POST"])
def start(code: str, kind: str) -> ResponseReturnValue:
    room, game = open_table(code), GAMES.get(kind) or abort(404)
    linked = typed_rules(request.args)
    chosen = game.rules_from_form(linked) if request.args else room.table.setup_for(game).rules

    def fitted(players: int) -> dict[str, str]:
        return _rule_fields(game.fitted(players, complete(game.house_rules, chosen)))

    shown = fitted(len(room.table.present))

    def meant(typed: Fields) -> Fields:
        """Rules that were left as shown are fitted again, to those who are ticked."""
        ticked = _ticked(typed)
        refitted = {
            n: value for n, value in fitted(len(ticked)).items() if typed.get(n) == shown[n]
        }
        return _with_players({**typed, **refitted}, ticked)

    everyone = {f"player.{player}": "on" for player in room.table.present}
    return _form("start.html", room, game, request.args.to_dict() | shown | everyone, meant)


@blueprint.route("/house-rules", methods=["GET", "POST"])
def house_rules(code: str) -> ResponseReturnValue:
    room = open_table(code)
    game = room.table.game
    if game is None or (game.over and request.method != "POST"):
        return redirect(url_for("table.show", code=room.code), 303)
    fields = _rule_fields(game.rules)
    fields["shown"] = forms.write_fields(**fields)
    return _form("house_rules.html", room, type(game), fields, _without_unchanged)


def _form(
    template: str, room: Room, game: type[Game], fields: Fields, meant: Callable[[Fields], Fields]
) -> ResponseReturnValue:
    """Shows the form, or carries it out. A `fill` button sets several fields at once."""
    refusal: Refusal | None = None
    if request.method == "POST":
        fields = request.form.to_dict() | forms.pairs(request.form.get("fill", ""))
        try:
            if "do" in fields:
                tapping.send_form(room, meant(fields))
                return redirect(url_for("table.show", code=room.code), 303)
        except (AgainstRules, Conflict) as error:
            refusal, room = error, open_table(room.code)
    status, problem = (refusal.status, refusal.reason) if refusal else (200, None)
    return page(template, status, table=view_of(room), game=game, fields=fields, problem=problem)


def _rule_fields(rules: Rules) -> dict[str, str]:
    return {f"rule.{name}": "" if value is None else str(value) for name, value in rules.items()}


def _ticked(fields: Fields) -> list[str]:
    ticked = [p for p in fields.get("offered", "").split(",") if fields.get(f"player.{p}")]
    if not ticked:
        raise AgainstRules(say("Tick who plays."))
    return ticked


def _with_players(fields: Fields, ticked: list[str]) -> Fields:
    """If everyone was ticked, and there are no sides, so is anyone who has arrived since."""
    offered = fields["offered"].split(",")
    left_out = {f"side.{player}" for player in offered if player not in ticked}
    meant = {name: value for name, value in fields.items() if name not in left_out}
    has_sides = any(meant.get(f"side.{player}") for player in ticked)
    return meant | {"players": ",".join(ticked)} if left_out or has_sides else meant


def _without_unchanged(fields: Fields) -> Fields:
    """So that this form takes back nothing that another phone has changed meanwhile."""
    shown = forms.pairs(fields.get("shown", ""))
    return {name: value for name, value in fields.items() if shown.get(name) != value}
