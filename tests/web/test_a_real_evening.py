"""Several phones with stale screens, retries and crossed taps, on two processes' worth of cache."""

import html
import random
import re

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from companion.table.replay import replay
from companion.web.site import site_of
from tests.support import chance
from tests.support.machine import on_both_databases  # noqa: F401
from tests.support.phone import Phone
from tests.support.tables import ApiTable, public

PAGES = ("", "/players", "/games", "/sheet", "/hat", "/log", "/chronicle", "/fame", "/seating")
PAGES += ("/fix?n=1", "/fix?n=0", "/chronicle/1", "/rules/court", "/export.csv", "/print")
any_phone = st.integers(0, 2)
chances = st.integers(0, 10**6).map(random.Random)


class RealEvening(RuleBasedStateMachine):
    def __init__(self, apps):
        super().__init__()
        self.rooms = [site_of(app).rooms for app in apps]
        self.phones = [Phone(apps[number % 2]) for number in range(3)]
        self.table = ApiTable(self.phones[0], "A B C D")
        self.seen = [self.table.state] * 3
        self.boards = [""] * 3
        self.sent, self.accepted = [], set()

    def send(self, phone, action):
        before = self.table.state
        status, after = self.phones[phone].request("POST", f"{self.table.api}/actions", json=action)
        assert status in (200, 409, 422), after
        stale = action.get("game") not in (None, before["game"] and before["game"]["number"])
        if status != 200 or action["id"] in self.accepted or (stale and "round" in action):
            assert self.table.state == before
        if status == 200:
            assert after["version"] - before["version"] in (0, 1)
            self.accepted.add(action["id"])
        return status

    def act(self, phone, action):
        game = self.seen[phone]["game"]
        self.sent.append({"id": str(len(self.sent)), "game": game and game["number"], **action})
        return self.send(phone, self.sent[-1])

    @rule(phone=any_phone)
    def wake_up(self, phone):
        self.seen[phone] = self.table.state
        self.boards[phone] = self.phones[phone].get(self.table.page).text

    @rule(phone=any_phone, rng=chances, moves=st.integers(1, 9))
    def play_on(self, phone, rng, moves):
        for _ in range(moves):
            self.seen[phone] = self.table.state
            action = chance.onward(self.seen[phone], rng)
            assert self.act(phone, action) == 200 or action["type"] == "draw", "the game is stuck"

    @rule(phone=any_phone, rng=chances, fresh=st.booleans())
    def come_go_correct_or_undo(self, phone, rng, fresh):
        if fresh:
            self.seen[phone] = self.table.state
        self.act(phone, chance.mishap(self.seen[phone], rng))

    @rule(phone=any_phone, rng=chances)
    def act_on_a_stale_state(self, phone, rng):
        self.act(phone, chance.onward(self.seen[phone], rng))

    @rule(phone=any_phone, rng=chances)
    def retry(self, phone, rng):
        if self.sent:
            self.send(phone, rng.choice(self.sent))

    @rule(phone=any_phone, rng=chances, script=st.booleans())
    def double_tap_a_stale_page(self, phone, rng, script):
        board = self.boards[phone]
        if buttons := re.findall(r'name="do"[^>]* value="([^"]+)"', board):
            fields = {"seen": re.search(r'name="seen" value="([^"]*)"', board)[1], "points": "9"}
            fields["turn"] = rng.choice(re.findall(r'name="turn" value="([^"]*)"', board))
            do, versions = html.unescape(rng.choice(buttons)), []
            for _ in range(2):
                answer = self.phones[phone].tap(self.table, do, script=script, **fields)
                assert answer.status_code < 500
                versions.append(self.table.state["version"])
            assert versions[0] == versions[1]

    @rule(phone=any_phone, page=st.sampled_from(PAGES))
    def look_around(self, phone, page):
        assert self.phones[phone].get(self.table.page + page).status_code in (200, 303, 404)

    @invariant()
    def the_cache_equals_a_replay_of_the_log(self):
        rooms = self.rooms[len(self.sent) % 2]
        room = rooms.by_code(self.table.code)
        timeline = replay(rooms.entries(room))
        assert room.table == timeline.table
        assert self.table.state == {"code": room.code, **public(timeline.table)}
        past = [table for _, table in timeline.checkpoints()[1:]]
        assert rooms.games(room)[:-1] == past


def test_a_real_evening(make_app):
    apps = [make_app(), make_app()]
    run_state_machine_as_test(
        lambda: RealEvening(apps), settings=settings(max_examples=8, stateful_step_count=50)
    )
