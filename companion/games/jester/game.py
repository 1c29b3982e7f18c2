"""Kill the Jester: its moves, comings and goings, and titles."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Self

from msgspec.structs import replace

from companion.games.actions import Move, Names
from companion.games.decks import AddDeck
from companion.games.game import Audience, Feat, Game
from companion.games.house_rules import Choice, Line, Number, Rules, RuleValue, rounds_told
from companion.games.jester.limits import (
    MOST_DECKS,
    WILD_POINTS,
    check_enough_decks,
    check_possible,
)
from companion.games.jester.prints import PRINTS
from companion.games.jester.rounds import JesterRound
from companion.games.jester.tally import Departure, JesterSheet
from companion.games.notepad import Ask, NotepadRules, NotepadStart
from companion.games.points import Points
from companion.games.refusals import AgainstRules, disagreement
from companion.games.rounds import SheetRound
from companion.games.scores import ClearScore, Score
from companion.games.sheet import not_in_round
from companion.games.words import Phrase, say, say_count

GHOST_KINGS = Feat(say("Ghost Kings"), sum)
TIMES_AS_JESTER = Feat(say("Times as Jester"), sum)
BEST_ROUND = Feat(say("Best round"), max)
_PACIFIST_TITLES = {1: "king", 2: "queen", 3: "jack"}
_MODES: Mapping[RuleValue, Phrase] = {
    "normal": say("Whoever draws the joker is out."),
    "pacifist": say("Nobody is ever out."),
}


def _decks_told(decks: int) -> Phrase:
    return say_count("%(num)s deck", "%(num)s decks", decks)


def _check_rounds(mode: RuleValue, rounds: RuleValue) -> None:
    if mode == "normal" and rounds is not None:
        raise AgainstRules(say("Only a Pacifist game has a set number of rounds."))


def _with_rounds(rules: Rules, players: int) -> Rules:
    rounds = rules["rounds"] or players - 1
    return rules | {"rounds": rounds if rules["mode"] == "pacifist" else None}


class NameJester(Move, frozen=True, kw_only=True, tag="jester"):
    player_fields = ("player", "was")

    round: int
    player: int
    was: int | None = None

    def told(self, names: Names, by: int | None) -> Phrase:
        values = {"round": self.round, "name": names[self.player]}
        if self.was is None:
            return say("Round %(round)s: %(name)s drew the joker", **values)
        return say(
            "Round %(round)s: %(name)s drew the joker, not %(was)s", was=names[self.was], **values
        )


class KillTheJester(JesterSheet, frozen=True, kw_only=True, tag="jester"):
    name = say("Kill the Jester")
    blurb = say("Draw one card or three for points, and dodge the joker.")
    emblem = "jester"
    prints = PRINTS
    has_notepad = True
    fewest_players = 3
    most_players = 20
    rules_version = 2
    takes_cards = True
    moves = (NameJester, Score, ClearScore, AddDeck)
    variant_rule = "mode"
    house_rules = (
        Choice(
            "mode",
            say("Rules"),
            {"normal": say("Normal"), "pacifist": say("Pacifist")},
            meanings=_MODES,
            telling=lambda mode: say("%(mode)s rules", mode=mode),
        ),
        Number("rounds", say("Pacifist rounds"), 1, 50, is_automatic=True, telling=rounds_told),
        Number("decks", say("Decks"), 1, MOST_DECKS, usual=1, telling=_decks_told),
        Choice(
            "jester_scores",
            say("The Jester’s points"),
            {"keep": say("count"), "zero": say("don’t count")},
        ),
        Line("forfeit", say("The Jester’s forfeit"), 120),
    )

    @classmethod
    def earlier_versions(cls) -> tuple[type[Game], ...]:
        return (_Version1,)

    @classmethod
    def check_start(cls, players: Sequence[int], given: Mapping[str, object]) -> Rules:
        rules = super().check_start(players, given)
        _check_rounds(rules["mode"], rules["rounds"])
        return rules

    @classmethod
    def rules_from_form(cls, fields: Mapping[str, str]) -> Rules:
        # Both start buttons share one form, and Enter in one of its fields names no mode.
        rules = super().rules_from_form(fields)
        if rules.get("mode") == "":
            if rules.get("rounds") is None:
                raise AgainstRules(say("Tap Normal or Pacifist to start."))
            rules["mode"] = "pacifist"
        return rules if rules.get("mode") == "pacifist" else rules | {"rounds": None}

    @classmethod
    def begin(cls, players: tuple[int, ...], rules: Rules) -> Self:
        return cls(rules=_with_rounds(rules, len(players)), players=players)

    def check_rules(self, changed: Rules, names: Names) -> None:
        rules = self.rules | changed
        _check_rounds(rules["mode"], changed.get("rounds"))
        super().check_rules(changed, names)
        if (decks := int(rules["decks"] or 1)) < self.decks:
            check_enough_decks(self.rounds, decks)

    def with_rules(self, changed: Rules) -> Self:
        return replace(self, rules=_with_rounds(self.rules | changed, len(self.players)))

    def wound_up(self, *, count: bool) -> Self:
        return replace(super().wound_up(count=count), leaves_out=not count)

    def rules_again(self, chosen: Rules) -> Rules:
        rounds = chosen.get("rounds") if self.pacifist else None
        return chosen | {"decks": self.decks, "rounds": rounds}

    @property
    def decks(self) -> int:
        return int(self.rules["decks"] or 1)

    @property
    def mode_told(self) -> Phrase:
        return _MODES[self.rules["mode"]]

    @property
    def may_add_deck(self) -> bool:
        return self.decks < MOST_DECKS

    @property
    def shuffler(self) -> int | None:
        return self.tally.rounds[self.round - 2].jester if self.round > 1 else None

    @property
    def latest_fall(self) -> JesterRound | None:
        """Shown into the next round, or a Jester who is named last would never be seen."""
        return next((each for each in reversed(self.rounds[: self.round]) if each.jester), None)

    def prompt(self, to: Audience) -> Phrase:
        round_ = self.tally.rounds[self.round - 1]
        if round_.jester or not self.takes_part(to.me):
            return super().prompt(to)
        if not round_.blank:
            return say("Who drew the joker in round %(round)s?", round=round_.number)
        shuffler = self.shuffler or to.first_shuffler
        if shuffler is None or shuffler == to.me or shuffler in self.departures:
            return say("Shuffle. Draw one card or three.")
        return say("%(name)s shuffles. Draw one card or three.", name=to.names[shuffler])

    def verdict(self, names: Names) -> Phrase:
        if len(self.winners) == 1 and self.role_of(self.winners[0]) == "ghost_king":
            return say("%(name)s rises as the Ghost King!", name=names[self.winners[0]])
        return super().verdict(names)

    def queenly(self, role: str) -> str:
        # Among Pacifists, Queen means second place.
        return role if self.pacifist else super().queenly(role)

    def check(self, move: Move, names: Names) -> Move | None:
        if isinstance(move, NameJester):
            return self._check_jester(move, names)
        if isinstance(move, AddDeck):
            if not self.decks <= move.decks <= MOST_DECKS:
                raise AgainstRules(say("Decks can only be added, up to %(most)s.", most=MOST_DECKS))
            return None if move.decks == self.decks else move
        return super().check(move, names)

    def _check_jester(self, move: NameJester, names: Names) -> NameJester | None:
        blank = move.round < 1 or not self.named_in(move.round)
        round_ = self.reachable_round(move.round, filling_blank=blank)
        held, name = round_.jester, names[move.player]
        if held == move.player:
            return None
        if move.player not in round_.may_be_jester:
            raise AgainstRules(not_in_round(name, move.round))
        saw_one_set_aside = held is None and move.was in round_.jesters_set_aside
        if move.was != held and not saw_one_set_aside:
            raise disagreement(
                say("The Jester of round %(round)s", round=move.round),
                names[held] if held else say("nobody"),
                name,
                replace(move, was=held),
            )
        return replace(move, was=held)

    def check_points(self, move: Score, points: Points, round_: SheetRound, names: Names) -> None:
        check_possible(move, points, round_, self.decks, names)

    def doubt(self, move: Move) -> Phrase | None:
        if isinstance(move, Score) and not move.cards and (move.points or 0) > WILD_POINTS:
            return say("That is a lot for one round. Is it right?")
        return None

    def apply(self, move: Move) -> Self:
        if isinstance(move, AddDeck):
            return replace(self, rules=self.rules | {"decks": move.decks})
        if not isinstance(move, NameJester):
            return super().apply(move)
        jesters = list(self.jesters) + [()] * (move.round - len(self.jesters))
        named = [move.player if each == move.was else each for each in jesters[move.round - 1]]
        jesters[move.round - 1] = tuple(dict.fromkeys([*named, move.player]))
        return replace(self, jesters=tuple(jesters))

    def notepad_rules(self) -> NotepadRules:
        rules = super().notepad_rules()
        told = say("%(name)s drew the joker", name="{name}")
        jester = Ask(NameJester.type_name(), say("Who drew the joker?"), "pick", told)
        rules = replace(
            rules,
            asks=[jester, *rules.asks],
            wild_above=WILD_POINTS,
            pick_scores_nothing=self.rules["jester_scores"] == "zero",
        )
        if self.pacifist:
            return replace(rules, last_round=int(self.rules["rounds"] or 0))
        return replace(rules, pick_is_out=True, fewest=2, last_bonus=self.survivor_bonus)

    def notepad_start(self) -> NotepadStart | None:
        start = super().notepad_start()
        return start and replace(start, out=sorted(self.tally.killed.difference(start.asked)))

    def asked_next(self, asked: Sequence[int]) -> list[int]:
        return [player for player in asked if player not in self.departures]

    def held_in(self, round_: JesterRound) -> Iterator[tuple[str, int, Points]]:
        yield from super().held_in(round_)
        if round_.jester:
            yield NameJester.type_name(), round_.jester, 1

    def joined(self, player: int) -> Self:
        if player in self.players:
            if not self._may_resume(player):
                return self
            departures = {p: left for p, left in self.departures.items() if p != player}
            return replace(self, departures=departures)
        in_first_round = not self.over and self.round == 1 and len(self.rounds) <= 1
        if in_first_round and len(self.players) - len(self.departures) < self.most_players:
            return replace(self, players=(*self.players, player))
        return self

    def _may_resume(self, player: int) -> bool:
        if player not in self.tally.dropouts:
            return True
        since = self.tally.rounds[self.departures[player].round - 1 :]
        return not self.over and all(player in each.scores for each in since if each.complete)

    def left(self, player: int) -> Self:
        if player not in self.players or player in self.departures:
            return self
        return replace(self, departures=self.departures | {player: self._departure(player)})

    def _departure(self, player: int) -> Departure:
        if self.over:
            return Departure(self.round + 1, after_game=True)
        if player in self.tally.killed:
            killed_in = next(each.number for each in self.rounds if each.jester == player)
            return Departure(max(self.round, killed_in + 1))
        number = self.first_round_after(player)
        missed = [each for each in self.tally.rounds[number - 1 :] if each.asked]
        if not missed:
            return Departure(number, after_game=True)
        return Departure(number, mid_round=missed[0].begun)

    def title_for(self, player: int, place: int) -> str | None:
        if not any(each.scores for each in self.rounds):
            return None
        if self.pacifist:
            return _PACIFIST_TITLES.get(place)
        if place != 1 or not self.tally.played_out:
            return None
        return "ghost_king" if player in self.tally.killed else "king"

    def role_of(self, player: int) -> str | None:
        if self.open_round is None:
            return super().role_of(player)
        wears_bells = player in self.tally.killed or player == self.open_round.jester
        return "jester" if wears_bells else None

    def feats(self) -> Mapping[Feat, Mapping[int, Points]]:
        jesters = Counter(each.jester for each in self.rounds if not self.is_left_out(each))
        return {
            GHOST_KINGS: {row.player: int(row.title == "ghost_king") for row in self.standings},
            TIMES_AS_JESTER: {player: jesters[player] for player in self.players},
            BEST_ROUND: self.best_rounds(),
        }


class _Version1(KillTheJester, frozen=True, kw_only=True):
    """Whoever left had no place, and whoever stayed had one."""

    rules_version = 1

    @cached_property
    def unplaced(self) -> frozenset[int]:
        return self.tally.dropouts
