"""Scores that the decks on the table can't hold."""

from collections.abc import Iterable

from companion.games.actions import Names
from companion.games.cards import COPIES, DECK_POINTS, card_name, one_too_many
from companion.games.decks import AddDeck
from companion.games.points import Points
from companion.games.refusals import AgainstRules, Offer
from companion.games.rounds import Entered, SheetRound
from companion.games.scores import ClearScore, Score
from companion.games.words import Phrase, say, say_count

MOST_DECKS = 4
# More decks bring more jokers too, so a round is no longer with them.
WILD_POINTS = DECK_POINTS // 2


def check_possible(
    move: Score, points: Points, round_: SheetRound, decks: int, names: Names
) -> None:
    if points < 0:
        raise AgainstRules(say("A score can’t be less than 0 in this game."))
    scores = {**round_.scores, move.player: Entered(points, move.cards or ())}
    problem = _problem(list(scores.values()), decks)
    # Scores that come back after a correction can overfill a round; lowering one must work.
    lowers = move.was is not None and points < move.was and not move.cards
    if problem is None or lowers:
        return
    offers = []
    if decks < MOST_DECKS and not _problem(list(scores.values()), decks + 1):
        offers.append(Offer(say("Add a deck"), (AddDeck(decks=decks + 1), move)))
    largest = max(scores, key=lambda player: scores[player].points)
    suspect = {"name": names[largest], "points": scores[largest].points}
    # Someone else's score is in doubt only if it is wild, and this one would fit without it.
    others = [entry for player, entry in scores.items() if player != largest]
    if largest == move.player or scores[largest].points <= WILD_POINTS or _problem(others, decks):
        reason = say(
            "%(problem)s Count again, or add a deck if one was forgotten.", problem=problem
        )
        raise AgainstRules(reason if offers else problem, offers)
    clear = ClearScore(round=move.round, player=largest, was=scores[largest].points)
    label = say("Take away the %(points)s of %(name)s", **suspect)
    raise AgainstRules(
        say(
            "%(problem)s The largest score of the round is %(points)s, for %(name)s. "
            "Correct the slip, or add a deck if one was forgotten.",
            problem=problem,
            **suspect,
        ),
        [Offer(label, (clear, move)), *offers],
    )


def check_enough_decks(rounds: Iterable[SheetRound], decks: int) -> None:
    for each in rounds:
        if problem := _problem(list(each.scores.values()), decks):
            reason = say(
                "Round %(round)s needs more decks. %(why)s", round=each.number, why=problem
            )
            raise AgainstRules(reason)


def _problem(scores: list[Entered], decks: int) -> Phrase | None:
    total = sum(entry.points for entry in scores)
    if total > DECK_POINTS * decks:
        return say_count(
            "That makes %(total)s points, and %(num)s deck holds only %(most)s.",
            "That makes %(total)s points, and %(num)s decks hold only %(most)s.",
            decks,
            total=total,
            most=DECK_POINTS * decks,
        )
    if card := one_too_many((card for entry in scores for card in entry.cards), decks):
        return say(
            "A round can hold only %(copies)s of the card %(card)s.",
            copies=COPIES[card] * decks,
            card=card_name(card),
        )
    return None
