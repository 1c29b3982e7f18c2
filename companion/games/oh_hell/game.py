"""Oh Hell: the hands shrink and grow again, and only an exact bid is good."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Self

from msgspec.structs import replace

from companion.games.actions import Move, Names
from companion.games.game import Feat
from companion.games.house_rules import Choice, Number, Rules
from companion.games.notepad import NotepadRules, Worth
from companion.games.oh_hell.hands import hand_sizes, most_cards
from companion.games.oh_hell.prints import PRINTS
from companion.games.oh_hell.rules import lessons
from companion.games.points import Points
from companion.games.refusals import AgainstRules
from companion.games.totals import SetDealer
from companion.games.tricks import TrickGame, TrickRound
from companion.games.words import Phrase, say, say_count

__all__ = ()

EXACT_BIDS = Feat(say("Exact bids"), sum)


def _cards_told(cards: int) -> Phrase:
    return say_count("Hands of up to %(num)s card", "Hands of up to %(num)s cards", cards)


def _check_cards(players: int, rules: Rules) -> None:
    if int(rules["cards"] or 0) > most_cards(players):
        raise AgainstRules(
            say(
                "%(players)s players can have %(most)s cards each at most.",
                players=players,
                most=most_cards(players),
            )
        )


class OhHell(TrickGame, frozen=True, kw_only=True, tag="oh_hell"):
    name = say("Oh Hell")
    blurb = say("Bid exactly the tricks that you will take.")
    emblem = "oh_hell"
    prints = PRINTS
    has_notepad = True
    lessons = staticmethod(lessons)
    fewest_players = 3
    most_players = 7
    house_rules = (
        Number(
            "cards", say("Cards in the first hand"), 1, 10, is_automatic=True, telling=_cards_told
        ),
        Choice(
            "hook",
            say("The dealer"),
            {True: say("may not make the bids add up"), False: say("may bid anything")},
        ),
        Choice(
            "scoring",
            say("A missed bid"),
            {
                "tricks": say("scores 1 a trick"),
                "exact": say("scores nothing"),
                "penalty": say("costs 10 a trick"),
            },
        ),
    )

    @classmethod
    def check_start(cls, players: Sequence[int], given: Mapping[str, object]) -> Rules:
        rules = super().check_start(players, given)
        _check_cards(len(players), rules)
        return rules

    @classmethod
    def fitted(cls, players: int, rules: Rules) -> Rules:
        fits = int(rules["cards"] or 0) <= most_cards(players or 1)
        return rules if fits else rules | {"cards": None}

    def check_rules(self, changed: Rules, names: Names) -> None:
        _check_cards(len(self.players), self.rules | changed)
        if self.bids and self.with_rules(changed).hands != self.hands:
            raise AgainstRules(
                say(
                    "The cards can change only before the first bid. "
                    "Undo back to it, or start a new game."
                )
            )
        super().check_rules(changed, names)

    def joined(self, player: int) -> Self:
        """A newcomer waits for the next game, since the hands were sized without them."""
        return super().joined(player) if player in self.players else self

    @cached_property
    def hands(self) -> list[int]:
        return hand_sizes(len(self.players), self.rules)

    @property
    def last_round(self) -> int:
        return len(self.hands)

    def round_total(self, number: int) -> int:
        """A round that breaks a tie is as large as the last."""
        return self.hands[min(number, len(self.hands)) - 1]

    @property
    def may_deal(self) -> list[int]:
        return [] if self.bids.get(self.round) else super().may_deal

    def check(self, move: Move, names: Names) -> Move | None:
        round_ = self.open_round
        if isinstance(move, SetDealer) and round_ and round_.begun and move.round == self.round:
            if move.player == round_.dealer:
                return None
            raise AgainstRules(say("The dealer can change only before a round’s first bid."))
        return super().check(move, names)

    def is_made(self, number: int, player: int) -> bool:
        took = self.took_in(number)
        return player in took and took[player] == self.bids[number][player]

    def barred_bid(self, round_: TrickRound, player: int) -> int | None:
        others = [round_.bids.get(other) for other in round_.asked if other != player]
        if not self.rules["hook"] or None in others:
            return None
        barred = self.round_total(round_.number) - sum(filter(None, others))
        return barred if barred >= 0 else None

    def why_barred(self, round_: TrickRound, player: int, names: Names) -> Phrase:
        cards = self.round_total(round_.number)
        if player == round_.dealer or round_.dealer is None:
            return say("The dealer may not make the bids add up to %(cards)s.", cards=cards)
        return say(
            "The bids would add up to %(cards)s, so first change that of %(name)s, who deals.",
            cards=cards,
            name=names[round_.dealer],
        )

    def worth(
        self, number: int, bids: Mapping[int, int], took: Mapping[int, int]
    ) -> dict[int, Points]:
        return {player: self._score(bids[player], tricks) for player, tricks in took.items()}

    def notepad_rules(self) -> NotepadRules:
        rules, counts = super().notepad_rules(), range(max(self.hands) + 1)
        bids, tricks = rules.asks
        return replace(
            rules,
            asks=[replace(bids, sum="differ" if self.rules["hook"] else None), tricks],
            worth=[[Worth(self._score(bid, took)) for took in counts] for bid in counts],
        )

    def _score(self, bid: int, tricks: int) -> int:
        if self.rules["scoring"] == "penalty":
            return 20 + 10 * tricks if tricks == bid else -10 * abs(tricks - bid)
        if tricks == bid:
            return 10 + tricks
        return tricks if self.rules["scoring"] == "tricks" else 0

    def feats(self) -> Mapping[Feat, Mapping[int, Points]]:
        exact = Counter(
            player
            for each in self.rounds
            for player in each.gains
            if self.is_made(each.number, player)
        )
        return {**super().feats(), EXACT_BIDS: {player: exact[player] for player in self.players}}
