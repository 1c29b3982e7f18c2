"""Where released modules and names are now. Paths are relative to `companion`."""

_ROUTES = "api history home host invite learn pickers screen table transfer"
_ROUTES += " print_choices print_results print_shop"
_SECURITY = "access cookies guard throttle"
_RENDERING = "assets drawings languages"

MODULES = {
    "live.gate": "live.asgi",
    "printing.press": "printing.typesetter",
    "table.archive": "transfer.archive",
    "table.fame": "_released.fame",
    "table.spreadsheet": "transfer.spreadsheet",
    **{f"web.{name}": f"web.routes.{name}" for name in _ROUTES.split()},
    **{f"web.{name}": f"web.security.{name}" for name in _SECURITY.split()},
    **{f"web.{name}": f"web.rendering.{name}" for name in _RENDERING.split()},
}

# By the module's present path: each former name, and the `module:name` that answers to it.
NAMES = {
    "app": {"create_gate": "app:create_asgi_app"},
    "games.game": {"Result": "games.game:RoundResult", "places": "games.outcome:places"},
    "games.jester.limits": {"AddDeck": "games.decks:AddDeck"},
    "games.roles": {"court_ranks": "games.court.ranks:court_ranks"},
    "games.rounds": {
        "Round": "games.jester.rounds:JesterRound",
        "all_set_aside": "games.jester.rounds:all_set_aside",
    },
    "games.scorepad": {
        "MOST_POINTS": "games.points:MOST_POINTS",
        "MOST_ROUNDS": "games.totals:MOST_ROUNDS",
        "ScorePad": "games.scorepad.game:ScorePad",
    },
    "live.asgi": {"Gate": "live.asgi:AsgiApp"},
    "live.connection": {"Connection": "live.connection:LimitedProtocol"},
    "store.log": {
        "add_checkpoints": "store.checkpoints:add",
        "drop_checkpoints": "store.checkpoints:drop",
        "latest_game": "_released.calls:latest_game",
        "past_games": "_released.calls:past_games",
        "shape": "store.checkpoints:versions_for",
    },
    "store.writing": {"found": "store.writing:create_table"},
    "table.actions": {"Found": "table.actions:CreateTable"},
    "table.reading": {"Shape": "table.reading:Wanted", "shaped": "_released.calls:shaped"},
    "web.rendering.assets": {
        "HTMX_INTEGRITY": "resources:HTMX_INTEGRITY",
        "HTMX_URL": "resources:HTMX_URL",
    },
    "web.rendering.drawings": {"Line": "web.rendering.drawings:PlotLine"},
    "web.routes.history": {"hall_of_fame": "web.routes.league:table"},
    "web.routes.learn": {
        "SWAPPING_RANKS": "_released.views:SWAPPING_RANKS",
        "can_i_play": "_released.views:can_i_play",
        "what_to_give": "_released.views:what_to_give",
    },
    # Printing
    "printing.documents": {"Style": "printing.documents:PrintStyle"},
    "printing.kit": {
        "FEWEST_PLAYERS": "_released.printing:FEWEST_PLAYERS",
        "MOST_AT_COURT": "_released.printing:MOST_AT_COURT",
        "MOST_PLAYERS": "_released.printing:MOST_PLAYERS",
        "Order": "printing.kit:PrintOrder",
    },
    "printing.sheets.places": {
        "ORDER_NOTE": "games.court.rules_card:ORDER_NOTE",
        "role_cards": "_released.printing:role_cards",
        "seat_signs": "_released.printing:seat_signs",
    },
    "printing.sheets.proclamation": {
        "Result": "printing.sheets.proclamation:ProclaimedGame",
        "Standing": "printing.sheets.proclamation:ProclaimedPlayer",
    },
    "printing.sheets.roles": {
        "CARD_ORDER": "_released.printing:CARD_ORDER",
        "JESTER_TITLES": "games.jester.prints:TITLES",
        "ranks": "_released.printing:ranks",
    },
    "printing.sheets.rules": {
        "court_rules": "_released.printing:court_rules",
        "jester_rules": "_released.printing:jester_rules",
    },
    "printing.sheets.scores": {
        "CARD_VALUES": "games.jester.prints:CARD_VALUES",
        "court_score_sheet": "_released.printing:court_score_sheet",
        "jester_score_sheet": "_released.printing:jester_score_sheet",
    },
    "printing.sheets.wearables": {"hats": "_released.printing:hats"},
    "printing.typesetter": {
        "PRESS": "printing.typesetter:TYPESETTER",
        "Press": "printing.typesetter:Typesetter",
        "PressBusy": "printing.typesetter:TypesetterBusy",
        "PressFailed": "printing.typesetter:TypesetterFailed",
    },
    "web.routes.print_choices": {"Option": "web.query:Option"},
    "web.routes.print_shop": {"Offer": "web.routes.print_page:ShopItem"},
}

# A moved module also stays an attribute of its former package.
for _old, _new in MODULES.items():
    _package, _, _module = _old.rpartition(".")
    NAMES.setdefault(_package, {})[_module] = f"{_new}:"
