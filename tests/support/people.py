"""People at human speed. Each decides on what they saw 0.3 to 1 s ago, and taps where it was."""

import heapq
import random
import time
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import Error

from tests.support.browser import BrowserPhone
from tests.support.relay import Relay

WITH_PHONES, WITHOUT = ("Ada", "Ben", "Cleo"), ("Dev", "Esme")
GAMES = (
    ("court", {}),
    ("jester", {"mode": "pacifist", "rounds": 9}),
    ("scorepad", {}),
    ("court", {"confirm": "both"}),
    ("jester", {"mode": "normal"}),
)
# How likely each kind of control is to be tapped, if it is in view.
WEIGHTS = {"notice": 12, "due": 10, "aim": 8, "card": 8, "cell": 1.5, "not due": 0.5, "undo": 0.4}
TELLING_FIELDS = ("kind", "hand", "step", "round", "player", "attempt", "place", "card", "points")


def gist(action, started):
    """What a person would say that they did."""
    told = {name: str(action[name]) for name in (*TELLING_FIELDS, "of") if name in action}
    return str(started), action["type"], *sorted(told.items())


class Meant(NamedTuple):
    gist: tuple
    key: str | None
    refused_at_once: bool


class Person:
    def __init__(self, browser, server, table, name, seed, cdn):
        self.rng, self.table, self.player = random.Random(f"{seed} {name}"), table, table.id(name)
        self.relay, self.meant, self.taps = Relay(server.port), [], 0
        self.phone = BrowserPhone(browser, self.relay.port, cdn, (390, 664), has_touch=True)
        self.phone.open(table.page).be(name)
        self.phone.context.add_init_script(path=Path(__file__).with_suffix(".js"))
        self.phone.open(table.page)
        network = random.Random(seed)
        self.relay.delay = lambda: network.uniform(0, 0.2)

    def look(self):
        """A stray tap may have followed a link, and then the person goes back."""
        page = self.phone.page
        try:
            if page.url.endswith(self.table.page):
                return page.evaluate("look()")
        except Error:
            page.wait_for_load_state()
        return self.phone.open(self.table.page).page.evaluate("look()")

    def tap(self, control, actions):
        self.phone.page.touchscreen.tap(*control["spot"])
        try:
            made = self.phone.page.evaluate("lastTap")
        except Error:  # it followed a link
            made = {}
        if made.get("wasTooLate"):
            return False
        self.taps += 1
        outcome = made.get("key"), made.get("wasNoted", False)
        self.meant += [Meant(gist(action, action["started"]), *outcome) for action in actions]
        return True

    def play(self):
        """Yields each time that passes, as between a look and the tap that it leads to."""
        while True:
            yield 0.17  # to lift the finger and look up
            seen = self.look()
            kinds = {control["kind"] for control in seen["controls"]}
            if "OK" in kinds and self.rng.random() < (0.3 if "notice" in kinds else 0.9):
                yield from self.type_a_score(seen)
                continue
            control = self.choose(seen)
            yield self.rng.uniform(0.3, 1)
            if not (control and self.tap(control, control["actions"])):
                continue
            # Did that work? People tap once more, without looking.
            if control["kind"] in ("due", "undo") and self.rng.random() < 0.2:
                yield self.rng.uniform(0.1, 0.3)
                self.tap(control, [])

    def choose(self, seen):
        by_kind = {}
        for control in seen["controls"]:
            # Nobody means to undo what they can't read yet, or a card for nobody.
            unread = control["kind"] == "undo" and seen["isWaiting"]
            unaimed = control["kind"] == "card" and "player" not in control["actions"][0]
            if control["kind"] in WEIGHTS and not (unread or unaimed):
                by_kind.setdefault(control["kind"], []).append(control)
        weights = [WEIGHTS[kind] for kind in by_kind]
        if "card" in by_kind and by_kind["card"][0]["actions"][0].get("was"):
            weights[list(by_kind).index("card")] = 0.5
        (among,) = self.rng.choices([*by_kind.values(), [None]], [*weights, 1])
        return self.rng.choice(among)

    def type_a_score(self, first):
        """The name is read once. After that the person only finds the keys, unless refused."""
        points, seen = str(self.rng.randint(1, 40)), first
        for key in ["Backspace"] * len(first["pad"]["points"]) + [*points, "OK"]:
            control = next((each for each in seen["controls"] if each["kind"] == key), None)
            yield self.rng.uniform(0.3, 1 if seen is first else 0.5)
            if not control or seen["notes"] != first["notes"]:
                return
            if not self.tap(control, [first["pad"] | {"points": points}] if key == "OK" else []):
                return
            seen = self.look()


class Tally(NamedTuple):
    taps: int
    logged: Counter
    refused: int
    unmeant: list
    lost: list


def play_at_human_speed(browser, server, seed, taps, taps_a_game=60):
    table, rng = server.table(*WITH_PHONES, *WITHOUT), random.Random(seed)
    people = [
        Person(browser, server, table, name, seed, cdn=("works", "fails")[number % 2])
        for number, name in enumerate(WITH_PHONES)
    ]
    try:
        due = [(time.time(), number, person.play()) for number, person in enumerate(people)]
        games, deadline = 0, time.time() + 2 * taps
        while (so_far := sum(person.taps for person in people)) < taps:
            assert time.time() < deadline, "The machine is too busy to tap at human speed."
            if so_far >= games * taps_a_game:
                change_game(table, *GAMES[games % len(GAMES)])
                games += 1
            elif rng.random() < 0.01:
                table.send(rng.choice(["leave", "return", "return"]), player=WITHOUT[-1])
            at, number, playing = heapq.heappop(due)
            people[0].phone.page.wait_for_timeout(max(0, at - time.time()) * 1000)
            pause = next(playing)
            heapq.heappush(due, (time.time() + pause, number, playing))
        # A score for a round that never began is now refused, and no longer waits.
        table.send("end")
        for person in people:
            person.look()
            person.phone.settled()
        assert [error for person in people for error in person.phone.errors] == []
        return compare(server.http.get(f"{table.page}/export.json").json()["log"], people)
    finally:
        for person in people:
            person.phone.close()
            person.relay.close()


def change_game(table, kind, rules):
    """Someone at the table may tap Play again in between."""
    while table.send("start", kind=kind, rules=rules)[0] != 200:
        table.send("end")


def gists(log):
    """Who logged each entry, and each way in which it may have been meant."""
    standing = []
    for entry in log[1:]:
        action = entry["action"]
        starts = [each["version"] for each in standing if each["action"]["type"] == "start"]
        readings = [action]
        if action["type"] == "correct_hand":
            moved = enumerate(zip(action["players"], action["was"], strict=True), 1)
            finish = {"type": "finish", "hand": action["hand"]}
            readings = [finish | {"place": n, "player": p} for n, (p, was) in moved if p != was]
        yield entry.get("by"), [gist(each, max(starts, default=0)) for each in readings]
        standing.pop() if action["type"] == "undo" else standing.append(entry)


def drawn_by_the_app(log):
    """A first card that the app has just drawn too is in the log, under another name."""
    for entry, (_, readings) in zip(log[1:], gists(log), strict=True):
        if entry["action"]["type"] == "app_draw":
            started = readings[0][0]
            for player, card in dict(reversed(entry["action"]["cards"])).items():
                yield gist({"type": "draw", "player": player, "attempt": 1, "card": card}, started)


def compare(log, people):
    entries = list(gists(log))
    in_the_log = {each for _, readings in entries for each in readings}
    by_the_app = set(drawn_by_the_app(log))
    logged, refused, unmeant, lost = Counter(), 0, [], []
    for person in people:
        unmatched = list(person.meant)
        for readings in (readings for by, readings in entries if by == person.player):
            if match := next((each for each in unmatched if each.gist in readings), None):
                unmatched.remove(match)
                logged[match.gist[1]] += 1
            else:
                unmeant.append((person.player, readings[0]))
        refused_keys = set(person.look()["refusedKeys"]) - {None}
        for meant in unmatched:
            if meant.gist in in_the_log or meant.gist in by_the_app or is_last_place(meant):
                continue
            if meant.refused_at_once or meant.key in refused_keys:
                refused += 1
            else:
                lost.append((person.player, meant.gist))
    return Tally(sum(person.taps for person in people), logged, refused, unmeant, lost)


def is_last_place(meant):
    """The last to go out is worked out, not logged."""
    return ("place", str(len(WITH_PHONES + WITHOUT))) in meant.gist
