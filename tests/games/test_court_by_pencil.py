"""Random evenings of King's Court under any house rules, checked by someone with a pencil."""

import random
from collections import Counter

import pytest

from tests.support.chance import court_rules, onward
from tests.support.tables import Evening


class Pencil:
    """Knows only the rules, the actions that were accepted, and the first ranks."""

    def __init__(self, players, rules):
        self.rules = dict(rules)
        self.room = 12 if rules["decks"] == 2 else 8
        self.seats, self.line = players[: self.room], players[self.room :]
        self.everyone = set(players)
        self.hands, self.dealt, self.out, self.steps_left = [], [], [], 0
        # Who was away when this hand was dealt; how many hands were finished when each left.
        self.without = set()
        self.away = {}

    def steps(self):
        no_swaps = self.rules["swaps"] == "none"
        if no_swaps or not (self.hands or self.rules["first_hand_swaps"]):
            return 1
        return 1 if self.rules["steps"] == "together" else min(len(self.seats) - 1, 3)

    def step(self):
        if not self.dealt:
            self.dealt, self.steps_left = list(self.seats), self.steps()
            self.without = set(self.away)
        self.steps_left -= 1

    def finish(self, player):
        self.out.append(player)
        self.settle()

    def settle(self):
        holding = [player for player in self.seats if player not in self.out]
        if len(holding) > 1:
            return
        order = self.out + holding
        if self.out:
            self.hands.append({"dealt": self.dealt, "order": order, "without": self.without})
            self.seats = [player for player in order if player in self.seats]
        finished, self.dealt, self.out = bool(self.out), [], []
        self.let_in()
        if finished and self.line and self.rules["full_table"] == "rotate":
            self.line.append(self.seats.pop())
            self.seats.append(self.line.pop(0))

    def let_in(self):
        entering = [] if self.dealt else self.line[: self.room - len(self.seats)]
        at = len(self.seats) - (len(self.seats) > 1)
        self.seats[at:at], self.line = entering, self.line[len(entering) :]

    def come(self, player):
        self.everyone.add(player)
        self.away.pop(player, None)
        self.line.append(player)
        self.let_in()

    def go(self, player):
        self.away[player] = len(self.hands)
        # Someone who was back for a part of this hand has not missed it.
        if self.dealt:
            self.without.discard(player)
        if player in self.line:
            self.line.remove(player)
            return
        self.seats.remove(player)
        if self.dealt and not self.steps_left:
            self.settle()
        else:
            self.dealt = []
            self.let_in()

    def counted(self):
        if not self.out:
            return self.hands
        return [*self.hands, {"dealt": self.dealt, "order": self.out, "without": self.without}]

    def scores(self, hands):
        wins, reigns, points, run = Counter(), Counter(), Counter(), []
        for hand in hands:
            order = hand["order"]
            run = [*run, order[0]] if order[0] in run else order[:1]
            wins[order[0]] += 1
            reigns[order[0]] = max(reigns[order[0]], len(run))
            later = len({*order, *self.seats}) if order is self.out else len(order)
            for player in order:
                later -= 1
                points[player] += later
        return wins, reigns, points

    def over(self):
        wins, _, points = self.scores(self.hands)
        best = max((points if self.rules["scoring"] == "points" else wins).values(), default=0)
        enough = len(self.hands) == self.rules["hands"] or best >= (self.rules["target"] or 1e9)
        return enough and not self.out

    def standings(self):
        hands = self.counted()
        wins, reigns, points = self.scores(hands)
        by_points = self.rules["scoring"] == "points"
        placed = {player for hand in hands for player in hand["dealt"]} | set(self.dealt)
        placed = placed or self.everyone - set(self.away)
        for player, since in self.away.items():
            if any(player in hand["without"] for hand in hands[since:]):
                placed.discard(player)
        merit = {p: points[p] if by_points else (reigns[p], wins[p]) for p in placed}
        return {
            p: {"player": p, "wins": wins[p], "longest_reign": reigns[p]}
            | {"place": 1 + sum(m > merit[p] for m in merit.values()) if p in placed else None}
            | ({"points": points[p]} if by_points else {})
            for p in self.everyone
        }


def come_or_go(evening, pencil, rng):
    player = rng.choice(evening.state["players"])
    if rng.random() < 0.2 and len(pencil.everyone) < 18:
        pencil.come(evening.do("add_player", name=f"P{len(pencil.everyone)}").player)
    elif player["present"]:
        evening.do("leave", player=player["id"])
        pencil.go(player["id"])
    else:
        evening.do("return", player=player["id"])
        pencil.come(player["id"])


def correct(evening, pencil, rng):
    """Any hand that no longer decides the seats."""
    settled = pencil.hands if evening.game["phase"] == "play" else pencil.hands[:-1]
    if settled:
        number = rng.randrange(len(settled))
        was = settled[number]["order"]
        order = settled[number]["order"] = rng.sample(was, len(was))
        evening.do("correct_hand", hand=number + 1, players=order, was=was)


def change_rules(evening, pencil, rng):
    rules = rng.choice([{"decks": 2}, {"scoring": rng.choice(["reign", "points"])}])
    if "decks" in rules:
        assert bool(evening.attempt({"type": "set_rules", "rules": rules})) == (
            pencil.room == 8 and not pencil.dealt
        )
        pencil.room = pencil.room if pencil.dealt else 12
        pencil.let_in()
    elif not pencil.rules["target"]:
        evening.do("set_rules", rules=rules)
        pencil.rules |= rules


def play_on(evening, pencil, rng):
    action = onward(evening.state, rng, hands=99)
    accepted = evening.do(action["type"], **action)
    if action["type"] == "add_player":
        pencil.come(accepted.player)
    elif action["type"] == "finish":
        pencil.finish(action["player"])
    elif not evening.game["confirmed"]:
        pencil.step()


@pytest.mark.parametrize("seed", range(60))
def test_the_app_agrees_with_a_pencil(seed):
    rng = random.Random(seed)
    players = list(range(1, rng.randint(3, 14) + 1))
    rules = court_rules(rng) | {
        "decks": rng.choice([1, 2]),
        "hands": rng.choice([None, None, 4]),
        "target": rng.choice([None, None, 3, 20]),
    }
    if len(players) > 4 + 4 * rules["decks"]:
        rules["full_table"] = "rotate"
    evening = Evening(" ".join(f"Guest{n}" for n in players)).start("court", **rules)
    pencil = Pencil(players, rules)
    evening.do("order", players=list(pencil.seats))
    for _ in range(120):
        turn = rng.choices([play_on, come_or_go, correct, change_rules], [40, 6, 2, 1])[0]
        turn(evening, pencil, rng)
        game = evening.game
        assert [rank["player"] for rank in game["ranks"]] == pencil.seats
        assert game["queue"] == pencil.line
        assert (game["phase"] == "play") == bool(pencil.dealt and not pencil.steps_left)
        assert {row["player"]: row for row in game["standings"]} == pencil.standings()
        assert game["over"] == pencil.over()
        if game["over"]:
            assert evening.table.game.winners
            break
