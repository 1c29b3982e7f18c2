"""The least that a tap can cost on this stack: commit one row, push a fixed 4 KB.

It uses the product's own server, streams and database settings, and nothing else of it.
For browsers it has a bare page, whose button changes one number on every copy of it.
"""

import sys
from dataclasses import replace
from itertools import count
from types import SimpleNamespace

from flask import Flask, Response, request
from sqlalchemy import Column, Integer, MetaData, Table, Text, create_engine

from companion import options
from companion.live import server
from companion.live.asgi import AsgiApp
from companion.store.database import Database, database_url, engine_options
from companion.store.feed import FEED, Board, Feed
from companion.store.models import Base

ROWS = Table("rows", MetaData(), Column("id", Integer, primary_key=True), Column("body", Text))
PAGE = """<!doctype html><meta name="viewport" content="width=device-width">
<button>OK</button><p>0</p>
<script>
document.querySelector("button").onclick = () => fetch("/", { method: "POST", body: "7" });
new EventSource("/events").addEventListener("board", ({ lastEventId }) => {
  document.querySelector("p").textContent = lastEventId;
  document.dispatchEvent(new Event("shown"));
});
</script>"""


def room_at(version):
    return SimpleNamespace(id=1, revision=version, table=SimpleNamespace(version=version))


def main():
    _, settings = options.parse(sys.argv[1:])
    url = database_url(settings)
    database = Database(create_engine(url, **engine_options(url)))
    with database.writing() as connection:
        if not database.shared:
            connection.exec_driver_sql("PRAGMA journal_mode=WAL")
        ROWS.create(connection)
        # The server looks in these for changes by other processes.
        Base.metadata.create_all(connection)
    rooms = SimpleNamespace(database=database, signature="floor", by_id=lambda _: room_at(0))
    app, versions, insert = Flask("floor"), count(1), ROWS.insert()

    @app.get("/")
    def page():
        return PAGE

    @app.post("/")
    def tap():
        with database.writing() as connection:
            connection.execute(insert, {"body": request.get_data(as_text=True)})
        rooms.on_change(1, room_at(next(versions)))
        return "ok"

    @app.get("/events")
    def events():
        feed = Feed(room_at(0), lambda room: Board(b"x" * 4096, str(room.revision)))
        request.environ["asgi.scope"][FEED] = feed
        return Response(mimetype="text/event-stream")

    with server.listen(settings) as listener:
        port = listener.getsockname()[1]
        ready = f"127.0.0.1:{port} Press Ctrl-C to stop."
        asgi_app = AsgiApp(app, rooms, replace(settings, port=port))
        server.serve(asgi_app, listener, settings, lambda: print(ready, flush=True))


if __name__ == "__main__":
    main()
