"""Names are merged and removed during and after games of every kind."""

import csv
import io
import random
from collections import Counter
from itertools import count

import pytest
from bs4 import BeautifulSoup

from companion.games.registry import GAMES
from companion.table.replay import replay
from companion.transfer.archive import read_archive
from companion.web.site import site_of
from tests.contract import toys
from tests.printing.paper import pages
from tests.support.stranger import Stranger

each_game = pytest.mark.parametrize(
    "game", [*GAMES.values(), toys.Partners], ids=lambda game: game.kind()
)
BOARDS = ("", "sheet", "screen", "fix", "starts")
# These tell what was done, and so do name who was removed.
TELLING = ".undo, [data-news], #just-done, script:not([type='application/json']), style"
# Within each of these, nobody may be named twice.
LISTS = ("#sheet tbody th [id^=name-]", "#standings > li", "#winners label", ".chart text")


class Muddler(Stranger):
    """Also mistypes names, adds people twice, and then puts that right."""

    def __init__(self, app, kind, rng):
        super().__init__(app, kind, rng, names="Name01 Name02 Name03 Name04")
        self.rooms, self.numbers = site_of(app).rooms, count(5)
        self.tidied = Counter()

    @property
    def room(self):
        return self.rooms.by_code(self.table.code)

    def _add(self, _name):
        super()._add(f"Name{next(self.numbers):02}")

    def newcomer(self):
        self._add(None)
        return max(self.room.table.by_id)

    def from_paper(self):
        """Someone who is away, and has played only in a game that was scored elsewhere."""
        player = self.newcomer()
        self.table.do("leave", player=player)
        results = [{"player": player, "points": 3}]
        self.table.do("record", title="Golf", at="2026-01-03", results=results)
        return player

    def anyone(self):
        return self.rng.choice(list(self.room.table.by_id))

    def tidy(self, action, **fields):
        when = "during" if self.running else "after"
        status, answer = self.table.send(action, **fields)
        assert status in (200, 422), answer
        self.tidied[action, when] += status == 200

    def muddle(self):
        self.tidy("remove_player", player=self.newcomer())
        self.tidy("merge_players", into=self.anyone(), player=self.newcomer())
        for other in (self.newcomer, self.from_paper, self.anyone):
            player, into = self.rng.sample([self.anyone(), other()], 2)
            self.tidy("merge_players", player=player, into=into)
        self.tidy("remove_player", player=self.anyone())

    def check_pages(self, *views):
        table = self.room.table
        gone = [player.name for player in table.former]
        for view in views:
            answer = self.phone.get(f"{self.table.page}/{view}".rstrip("/"), follow_redirects=True)
            assert answer.status_code == 200, view
            page = BeautifulSoup(answer.text, "html.parser")
            for each in page.select(TELLING):
                each.extract()
            shown = str(page)
            assert [name for name in gone if name in shown] == [], view
            for selector in LISTS:
                lines = " ".join(each.get_text(" ") for each in page.select(selector))
                assert [p.name for p in table.players if lines.count(p.name) > 1] == [], view

    def check_notepad(self):
        table = self.room.table
        if start := table.game.notepad_start():
            assert {player for side in start.sides for player in side} <= table.by_id.keys()

    def check_buttons(self):
        """One of each kind. It is done and undone, or else its refusal offers a way on."""
        page = self.open("")
        buttons = page.select("#stage button[name=do], #again button[name=do]")
        for button in {each["value"].partition(";")[0]: each for each in buttons}.values():
            if self.press(page, button):
                self.table.undo()
                page = self.open("")
            elif self.last_page.select(".problem"):
                assert self.last_page.select("#notices :is(button[name=do], a)"), self.last_refusal

    def check_files(self):
        table, page = self.room.table, self.table.page
        file = self.phone.get(f"{page}/export.csv").data.decode("utf-8-sig")
        rows = [(r["game"], r["round"], r["player"]) for r in csv.DictReader(io.StringIO(file))]
        assert len(set(rows)) == len(rows)
        assert {name for *_, name in rows} <= {player.name for player in table.players}
        printed = self.phone.get(f"{page}/print/proclamation.pdf?game={table.game_number}")
        (sheet,) = pages(printed.data)
        winners = [table.names[player] for player in table.game.winners]
        for player in table.everyone.values():
            most = (player.id in table.by_id) + (player.name in winners)
            assert sheet.text.count(player.name) <= most
        _, imported = read_archive(self.phone.get(f"{page}/export.json").data)
        assert imported.table == replay(self.rooms.entries(self.room)).table == table


def muddled_evening(app, kind, seed):
    muddler = Muddler(app, kind, random.Random(seed))
    muddler.phone.be(muddler.table, "Name01")
    seated = muddler.newcomer()
    muddler.play(1)
    muddler.tidy("remove_player", player=seated)
    muddler.play(muddler.rng.choice([0, 5, 11]))
    if not muddler.running:
        muddler.go_on()
    first = f"chronicle/{muddler.table.game['number']}"
    # Nobody thinks of these until the game is over, or the next has begun.
    late, later, last = muddler.newcomer(), muddler.newcomer(), muddler.newcomer()
    muddler.muddle()
    muddler.check_notepad()
    muddler.check_pages(*BOARDS)
    muddler.check_buttons()

    muddler.end()
    muddler.tidy("merge_players", player=muddler.anyone(), into=late)
    muddler.muddle()
    muddler.check_pages(*BOARDS, "hat", "games", first)
    muddler.check_buttons()

    muddler.play(1)
    muddler.end()
    muddler.tidy("merge_players", player=muddler.anyone(), into=later)
    muddler.tidy("remove_player", player=last)
    muddler.check_pages("", "chronicle", "fame", first)
    muddler.check_files()
    return muddler.tidied


@each_game
def test_nobody_is_shown_twice_or_after_being_removed(release, game):
    tidied = muddled_evening(release(game), game.kind(), seed=0)
    assert len(+tidied) == 4, "both actions, during a game and after one"
