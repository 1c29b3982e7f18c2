"""Playing at a table in the words of a score sheet. Players are named by their names."""

import random
import uuid
from contextlib import suppress
from datetime import UTC, datetime, timedelta

import msgspec

from companion.games.refusals import Refusal
from companion.table.actions import CreateTable
from companion.table.decide import decide
from companion.table.reading import read_action
from companion.table.replay import Timeline
from tests.support.chance import anything


class Playing:
    """The verbs. A subclass says how an action is sent and how the state is read."""

    def id(self, name):
        return next(p["id"] for p in self.state["players"] if p["name"] == name)

    def name(self, player):
        return next(p["name"] for p in self.state["players"] if p["id"] == player)

    def written(self, action_type, fields):
        if isinstance(fields.get("player"), str):
            fields["player"] = self.id(fields["player"])
        if isinstance(fields.get("players"), str):
            fields["players"] = [self.id(name) for name in fields["players"].split()]
        return {"type": action_type, **fields}

    @property
    def game(self):
        return self.state["game"]

    @property
    def ranked(self):
        return " ".join(self.name(rank["player"]) for rank in self.game["ranks"])

    @property
    def waiting(self):
        return " ".join(map(self.name, self.game["waiting_for"]))

    def column(self, name):
        return {self.name(row["player"]): row[name] for row in self.game["standings"]}

    def start(self, kind, **rules):
        self.do("start", kind=kind, rules=rules)
        return self

    def court(self, **rules):
        """King's Court, with the ranks in the order of the names."""
        self.start("court", **rules)
        self.do("order", players=[p["id"] for p in self.state["players"] if p["present"]])
        return self

    def draws(self, cards, attempt=1):
        for pair in cards.split(", "):
            name, card = pair.split()
            self.do("draw", player=name, attempt=attempt, card=card)

    def step(self, step, **fields):
        self.do("step", hand=self.game["hand"], step=step, **fields)

    def steps(self):
        while step := self.game["next_step"]:
            self.step(step)

    def go_out(self, names):
        for name in names.split():
            place = len(self.game["gone_out"]) + 1
            self.do("finish", hand=self.game["hand"], place=place, player=name)

    def hand(self, names):
        self.steps()
        self.go_out(names)

    def round(self, scores, jester=None):
        number = self.game["round"]
        if jester:
            self.do("jester", round=number, player=jester)
        for pair in filter(None, scores.split(", ")):
            name, points = pair.split()
            self.do("score", round=number, player=name, points=int(points))

    def undo(self):
        self.do("undo", of=self.state["undoable"])


class Evening(Playing):
    """The rules alone, with no database or web. A refusal is raised."""

    def __init__(self, names):
        self.timeline, self.log = Timeline(), []
        self.now = datetime(2026, 3, 6, 19, tzinfo=UTC)
        self.enter(CreateTable(names=tuple(names.split())))

    def enter(self, action):
        version = len(self.log)
        self.now += timedelta(seconds=30)
        self.log.append(self.table.next_entry(action, str(version or ""), self.now))
        self.timeline.add(self.log[-1])

    def do(self, action_type, **fields):
        action = read_action(self.written(action_type, fields))
        accepted = decide(self.table, action, self.timeline.past)
        if accepted:
            self.enter(accepted)
        return accepted

    def attempt(self, action):
        """Like `do`, but a refusal gives None."""
        with suppress(Refusal):
            return self.do(action["type"], **action)

    @property
    def table(self):
        return self.timeline.table

    @property
    def state(self):
        return public(self.table)


def public(table):
    return msgspec.json.decode(msgspec.json.encode(table.public()))


class ApiTable(Playing):
    """A table played through the JSON routes of a Server or a Phone."""

    def __init__(self, via, *names, code=None):
        self.via, self.code = via, code
        if code is None:
            players = " ".join(names).split() if len(names) == 1 else list(names)
            status, created = via.request("POST", "/api/tables", json={"players": players})
            assert status == 201, created
            self.code, self.host_key = created["code"], created["host_key"]
            self.as_host = {"Authorization": f"Bearer {self.host_key}"}
        self.api, self.page = f"/api/tables/{self.code}", f"/t/{self.code}"

    @property
    def state(self):
        status, state = self.via.request("GET", self.api)
        assert status == 200, state
        return state

    def send(self, action_type, **fields):
        action = {"id": uuid.uuid4().hex, **self.written(action_type, fields)}
        return self.via.request("POST", f"{self.api}/actions", json=action)

    def do(self, action_type, **fields):
        status, state = self.send(action_type, **fields)
        assert status == 200, state
        return state


def random_evening(seed, actions, trouble=0.3):
    rng, evening = random.Random(seed), Evening("A B C D E")
    for _ in range(actions):
        evening.attempt(anything(evening.state, rng, trouble))
    return evening
