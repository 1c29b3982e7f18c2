"""The pages and the JSON routes: two thin faces on the same actions and checks."""

from flask import Flask

from companion.web import errors
from companion.web.rendering import assets, boards, templating
from companion.web.routes import (
    api,
    connection,
    corrections,
    history,
    home,
    host,
    invite,
    league,
    learn,
    notepad,
    offline,
    paper_games,
    people,
    pickers,
    print_shop,
    screen,
    setting_up,
    table,
    transfer,
)
from companion.web.security import cookies, guard
from companion.web.site import Site

_PARTS = (
    *(api, assets, connection, corrections, history, home, host, invite, league, learn),
    *(notepad, offline, paper_games, people, pickers, print_shop, screen, setting_up),
    *(table, transfer),
)


def install(app: Flask, site: Site) -> None:
    app.extensions["companion"] = site
    app.url_map.strict_slashes = False
    templating.install(app)
    boards.install(app)
    guard.install(app, assets.inline_styles().values())
    cookies.install(app)
    errors.install(app)
    for part in _PARTS:
        app.register_blueprint(part.blueprint)
