"""Seeded games of Hearts, Spades and Oh Hell, with every mishap, against a pencil."""

import random

import pytest

from companion.games.refusals import Refusal
from companion.transfer.archive import read_archive, write_archive
from tests.games import trick_pencils as pencil
from tests.support.tables import Evening, public

RULES = {
    "hearts": {"target": [50, 100, 150], "moon": ["others", "self"]},
    "spades": {"target": [150, 300, 500]},
    "oh_hell": {"hook": [True, False], "scoring": ["tricks", "exact", "penalty"]},
}
SEATS = {"hearts": (3, 6), "spades": (4, 4), "oh_hell": (3, 7)}


class Paper:
    """What the pencil has written: for each round its players, dealer, bids and entries."""

    def __init__(self, kind, seats, rules):
        self.kind, self.seats, self.rules, self.rounds = kind, seats, rules, []

    @property
    def hands(self):
        return pencil.oh_hell_hands(len(self.seats), self.rules.get("cards"))

    def sum_in(self, number):
        return {"hearts": 26, "spades": 13}.get(self.kind) or self.hands[number - 1]

    def next_dealer(self, playing):
        after = self.seats.index(self.rounds[-1]["dealer"]) + 1 if self.rounds else 0
        return next(p for p in self.seats[after:] + self.seats[:after] if p in playing)

    def scored(self):
        """The totals and bags, and the round that ends the game, if any does."""
        totals, bags, owed = (dict.fromkeys(self.seats, 0) for _ in range(3))
        for number, each in enumerate(self.rounds, 1):
            bids, took = each["bids"], each["took"]
            if self.kind == "hearts":
                gains = pencil.hearts_round(took, self.rules["moon"])
                for player in self.seats:
                    # A missed round costs its worst score, once you are back.
                    owed[player] += gains.get(player, max(gains.values()))
                    totals[player] = owed[player] if player in gains else totals[player]
                is_last = max(totals.values()) >= self.rules["target"]
            elif self.kind == "spades":
                for side in (self.seats[::2], self.seats[1::2]):
                    own = [bids[p] for p in side], [took[p] for p in side]
                    points, held = pencil.spades_side(*own, bags[side[0]])
                    totals |= dict.fromkeys(side, totals[side[0]] + points)
                    bags |= dict.fromkeys(side, held)
                both = [totals[player] for player in self.seats[:2]]
                is_last = pencil.spades_is_over(both, self.rules["target"])
            else:
                for player in took:
                    scoring = self.rules["scoring"]
                    totals[player] += pencil.oh_hell_points(bids[player], took[player], scoring)
                is_last = number == len(self.hands)
            if is_last:
                return totals, bags, number
        return totals, bags, None


class Night:
    def __init__(self, kind, seed):
        rng = self.rng = random.Random(seed)
        self.kind, self.table, self.away = kind, Evening("A B C D E F G H"), set()
        rules = {name: rng.choice(values) for name, values in RULES[kind].items()}
        rules |= {"cards": rng.choice([None, 1, 3, 5])} if kind == "oh_hell" else {}
        seats = sorted(rng.sample(range(1, 9), rng.randint(*SEATS[kind])))
        start = {"kind": kind, "rules": rules, "players": list(seats)}
        if kind == "spades":
            # The first seat's partner moves opposite, if they are not there yet.
            seats.insert(2, seats.pop(rng.randint(1, 3)))
            start["sides"] = rng.sample([rng.sample(seats[n::2], 2) for n in (0, 1)], 2)
        self.table.do("start", **start)
        self.paper = Paper(kind, seats, rules)
        self.entry, self.field = ("score", "points") if kind == "hearts" else ("took", "tricks")

    def enter(self, number, player, amount, **more):
        self.table.do(self.entry, round=number, player=player, **{self.field: amount}, **more)

    def come_or_go(self):
        player = self.rng.choice(self.paper.seats)
        self.table.do("return" if player in self.away else "leave", player=player)
        self.away ^= {player}

    def play_round(self):
        rng, table, paper = self.rng, self.table, self.paper
        number = len(paper.rounds) + 1
        while self.kind != "spades" and len(paper.seats) - len(self.away) < 3:
            assert table.game["waiting_for"] == []
            table.do("return", player=self.away.pop())
        playing = [p for p in paper.seats if p not in self.away or self.kind == "spades"]
        dealer, whole = paper.next_dealer(playing), paper.sum_in(number)
        assert (table.game["round"], table.game["dealer"]) == (number, dealer)
        assert table.game["waiting_for"] == playing
        if rng.random() < 0.15:
            dealer = rng.choice(playing)
            table.do("set_dealer", round=number, player=dealer)
        bids = {} if self.kind == "hearts" else self.bid(number, playing, whole)
        if self.kind == "hearts":
            assert table.game["pass"] == pencil.hearts_pass(number, len(playing))
        takers = rng.choices(rng.sample(playing, rng.choice([1, 2, 3, 3, len(playing)])), k=whole)
        took, fill = {player: takers.count(player) for player in playing}, rng.random() < 0.5
        for player in rng.sample(playing, len(playing)):
            if table.game["over"] or table.game["round"] > number:
                break
            if table.game["waiting_for"] == [player]:
                with pytest.raises(Refusal):
                    self.enter(number, player, (took[player] + 1) % (whole + 1))
            self.enter(number, player, took[player], fill=fill)
            if rng.random() < 0.05 and table.game["round"] == number and not table.game["over"]:
                self.come_or_go()
        paper.rounds.append({"dealer": dealer, "bids": bids, "took": took})

    def bid(self, number, playing, whole):
        bids = {}
        for player in self.rng.sample(playing, len(playing)):
            bids[player] = self.rng.randint(0, min(whole, 4))
            if len(bids) == len(playing) and self.is_hooked(bids, whole):
                with pytest.raises(Refusal):
                    self.table.do("bid", round=number, player=player, tricks=bids[player])
                bids[player] += -1 if bids[player] else 1
            self.table.do("bid", round=number, player=player, tricks=bids[player])
            if self.rng.random() < 0.05:
                self.come_or_go()
        return bids

    def is_hooked(self, bids, whole):
        return self.paper.rules.get("hook") and sum(bids.values()) == whole

    def correct(self):
        number = self.rng.randint(1, len(self.paper.rounds))
        bids, took = (self.paper.rounds[number - 1][name] for name in ("bids", "took"))
        giver = self.rng.choice([player for player in took if took[player]])
        taker = self.rng.choice([player for player in took if player != giver])
        how = self.rng.choice(["balance", "clear", "bid" if bids else "clear"])
        if how == "bid":
            new = {giver: self.rng.randint(0, 1)}
            if not self.is_hooked(bids | new, self.paper.sum_in(number)):
                self.table.do("bid", round=number, player=giver, tricks=new[giver], was=bids[giver])
                bids |= new
            return
        if how == "balance":
            self.enter(number, giver, took[giver] - 1, was=took[giver], balance=taker)
        else:
            self.table.do("clear_score", round=number, player=taker, was=took[taker])
            self.enter(number, giver, took[giver] - 1, was=took[giver], fill=True)
        took |= {giver: took[giver] - 1, taker: took[taker] + 1}

    def change_a_rule(self):
        name = self.rng.choice(list(RULES[self.kind]))
        new = max(RULES[self.kind][name]) if name == "target" else RULES[self.kind][name][1]
        if self.table.attempt({"type": "set_rules", "rules": {name: new}}):
            self.paper.rules[name] = new

    def undo_a_leaving(self):
        before = self.table.game
        if self.table.do("leave", player=self.rng.choice(self.paper.seats)):
            self.table.undo()
        assert self.table.game == before

    def compare(self):
        game, (totals, bags, last) = self.table.game, self.paper.scored()
        assert game["over"] == bool(last)
        # Someone who is back owes their missed rounds before the pencil has written the next.
        settled = self.paper.rounds[(last or 0) - 1]["took"] if self.paper.rounds else totals
        rows = [r for r in game["standings"] if r["player"] in settled or self.kind != "hearts"]
        assert {r["player"]: r["total"] for r in rows} == {
            r["player"]: totals[r["player"]] for r in rows
        }
        if self.kind == "spades":
            assert {row["player"]: row["bags"] for row in game["bags"]} == bags
        if last and not self.away and len(settled) == len(totals):
            best = (min if self.kind == "hearts" else max)(totals.values())
            assert set(self.table.table.game.winners) == {p for p in totals if totals[p] == best}
        return bool(last)


@pytest.mark.parametrize("kind", RULES)
@pytest.mark.parametrize("seed", range(15))
def test_the_app_agrees_with_a_pencil(kind, seed):
    night = Night(kind, seed)
    mishaps = [night.correct] * 3 + [night.come_or_go, night.change_a_rule, night.undo_a_leaving]
    for _ in range(19):
        night.play_round()
        if night.compare():
            break
        night.rng.choice(mishaps)()
        if night.compare():
            break
    _, imported = read_archive(write_archive(night.table.log))
    assert public(imported.table) == night.table.state
