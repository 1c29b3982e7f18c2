"""Putting the parts together."""

from flask import Flask

from companion import web
from companion.live.asgi import AsgiApp
from companion.settings import Settings, load_secret, prepare_data_folder
from companion.store import schema
from companion.store.database import Database, database_url, engine_options
from companion.store.models import db
from companion.store.rooms import Rooms
from companion.web.site import Site, site_of


def create_app(settings: Settings | None = None) -> Flask:
    """The Flask application, on a database that is ready. It serves all but live updates."""
    settings = settings or Settings()
    prepare_data_folder(settings.data)
    url = database_url(settings)
    app = Flask(
        "companion",
        static_folder=None,
        template_folder=None,
        instance_path=str(settings.data.resolve()),
    )
    app.config.update(SQLALCHEMY_DATABASE_URI=url, SQLALCHEMY_ENGINE_OPTIONS=engine_options(url))
    db.init_app(app)
    with app.app_context():
        database = Database(db.engine, app)
    try:
        schema.prepare(database.engine, settings.data / "backups")
        app.secret_key = load_secret(settings)
    except BaseException:
        database.engine.dispose()
        raise
    web.install(app, Site(settings, Rooms(database)))
    return app


def create_asgi_app(app: Flask) -> AsgiApp:
    """The ASGI application around it, which adds the event streams."""
    site = site_of(app)
    return AsgiApp(app, site.rooms, site.settings)


def close(app: Flask) -> None:
    site_of(app).rooms.database.engine.dispose()
