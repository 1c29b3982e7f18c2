"""Keep what this release stores, for later ones to open: `python -m tools.keep_release NAME`.

Run it whenever the database schema or the log format gets a new version.
"""

import json
import sys
import tempfile
from pathlib import Path

from companion.app import close, create_app
from companion.games.registry import GAMES
from companion.settings import Settings
from companion.store import schema
from companion.table.actions import TABLE_ACTIONS
from companion.web.site import site_of
from tests.support.phone import Phone
from tests.support.tables import ApiTable

RELEASED = Path(__file__).resolve().parents[1] / "tests/released"


def play_every_kind_of_action(table: ApiTable) -> None:
    table.do("add_player", name="李雷")
    table.undo()
    table.do("add_player", name="سلمى")
    table.do("rename", player="B", name="Zoë")
    table.do("style", player="Zoë", queenly=True)
    table.do("arms", player="Zoë", colour="pink", picture="cat", pale=True)
    table.do("seat", players="C A Zoë سلمى")
    table.start("court", confirm="both").draws("A 9, C 9")
    table.do("app_draw")
    table.step("deal")
    king, *_, jester = table.ranked.split()
    for side in (king, jester):
        table.do("confirm_swap", hand=1, step="king_swap", player=side)
    table.do("end")
    table.court().hand("Zoë A C")
    table.do("correct_hand", hand=1, players="A Zoë C سلمى", was=table.game["hands"][0])
    table.do("leave", player="سلمى")
    table.hand("A C")
    table.do("end")
    table.start("jester", forfeit="Sing").round("A 12, Zoë 40, C 7", jester="A")
    table.do("add_deck", decks=2)
    table.round("C 20, Zoë 1", jester="C")
    table.do("jester", round=1, player="Zoë", was=table.id("A"))
    table.do("score", round=2, player="A", cards=["K", "5"])
    table.do("return", player="سلمى")
    table.do("start", kind="oh_hell", players="A Zoë C", rules={"cards": 1})
    table.do("set_dealer", round=1, player="A")
    for name in ("Zoë", "C", "A"):
        table.do("bid", round=1, player=name, tricks=0)
    table.do("took", round=1, player="C", tricks=1, fill=True)
    table.do("play_on")
    table.do("end")
    table.do("start", kind="scorepad", sides=[[1, 2], [3], [5]])
    table.do("score", round=1, player="Zoë", points=7.5, terms="5+2.5")
    table.do("rest_zero", round=1)
    table.do("crown", players="C")
    table.start("scorepad", name="Hearts", wins="lowest", target=100).round("A -5, C 9")
    table.do("clear_score", round=1, player="C", was=9)
    table.do("set_rules", rules={"target": 50})
    table.do("set_start", player="C", points=10)


def put_the_past_right(table: ApiTable) -> None:
    table.do("name_table", name="Friday cards")
    table.do("add_players", names=["Twice", "Mistyped"])
    table.do("remove_player", player="Mistyped")
    results = [{"player": table.id("Twice"), "points": 81}, {"player": 1, "points": 20}]
    table.do("record", title="Skat", at="2026-01-03", results=results)
    number = table.game["number"] + 1
    results[0]["points"] = 18
    table.do("amend", number=number, action={"type": "rewrite", "results": results})
    table.do("relabel", number=number, title="Rummy", at="2026-01-04")
    table.do("merge_players", player="Twice", into=table.id("C"))
    table.do("strike", number=1)
    table.do("crown_champion")


def main() -> None:
    folder = RELEASED / sys.argv[1]
    folder.mkdir()
    with tempfile.TemporaryDirectory() as data:
        app = create_app(Settings(data=Path(data)))
        phone = Phone(app)
        table = ApiTable(phone, "A B C")
        play_every_kind_of_action(table)
        put_the_past_right(table)
        sheet = b"Date,Game,A,Newcomer\n2026-02-01,Golf,7.5,3\n"
        phone.request("POST", f"{table.api}/imports", data=sheet, mimetype="text/csv")
        phone.be(table, "A").tap(table, "type=score;round=1;player=3;points=6")
        for name in ("export.json", "export.csv"):
            (folder / name).write_bytes(phone.get(f"{table.page}/{name}").data)
        log = json.loads((folder / "export.json").read_bytes())["log"]
        moves = {move.type_name() for game in GAMES.values() for move in game.moves}
        actions = [entry["action"] for entry in log]
        actions += [action["action"] for action in actions if action["type"] == "amend"]
        played = {action["type"] for action in actions}
        assert played >= {*TABLE_ACTIONS, *moves}, "play the new actions"
        expected = {"host_key": table.host_key, "state": table.state}
        (folder / "expected.json").write_text(json.dumps(expected, indent=1) + "\n")
        schema.back_up(site_of(app).rooms.database.engine, folder / "companion.sqlite3")
        close(app)


if __name__ == "__main__":
    main()
