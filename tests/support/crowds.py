"""Tables with many names, nearly all of them away."""

from companion.games.recorded import Result
from companion.store import writing
from companion.table.revisions import ImportGames, Newcomer, Record
from companion.web.site import site_of


def crowded_table(phone, names, away):
    """The others come from an import, as "Guest 1" and so on. The phone is the first player."""
    table = phone.start_table(names)
    phone.be(table, names.split()[0])
    app, first = phone.client.application, len(names.split()) + 1
    guests = tuple(Newcomer(first + n, f"Guest {n + 1}") for n in range(away))
    results = [Result(player=guest.id, points=guest.id % 7) for guest in guests]
    games = tuple(
        Record(title="Rummy", at="2025-03-06", results=tuple(results[n : n + 5]))
        for n in range(0, away, 5)
    )
    if games:
        with app.app_context():
            rooms = site_of(app).rooms
            imported = ImportGames(newcomers=guests, games=games)
            writing.record(rooms, rooms.by_code(table.code), "import", imported)
    return table
