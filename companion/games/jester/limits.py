"""Scores that the decks on the table can't hold."""

from companion.games.actions import Move, Names
from companion.games.cards import COPIES, DECK_POINTS, one_too_many
from companion.games.refusals import AgainstRules, Offer
from companion.games.rounds import Entered, SheetRound
from companion.games.scores import ClearScore, Score
from companion.games.words import Phrase, say, say_count

MOST_DECKS = 4


class AddDeck(Move, frozen=True, kw_only=True, tag="add_deck"):
    """`decks` is the new number, so that two phones adding the same deck add one."""

    decks: int

    def told(self, names: Names, by: int | None) -> Phrase:
        return say("Now playing with %(decks)s decks", decks=self.decks)


def check_possible(move: Score, points: int, round_: SheetRound, decks: int, names: Names) -> None:
    if points < 0:
        raise AgainstRules(say("A score can’t be less than 0 in this game."))
    scores = {**round_.scores, move.player: Entered(points, move.cards or ())}
    problem = _problem(list(scores.values()), decks)
    # Scores that come back after a correction can overfill a round; lowering one must work.
    lowers = move.was is not None and points < move.was and not move.cards
    if problem is None or lowers:
        return
    largest = max(scores, key=lambda player: scores[player].points)
    suspect = {"name": names[largest], "points": scores[largest].points}
    offers = []
    if largest != move.player:
        clear = ClearScore(round=move.round, player=largest, was=scores[largest].points)
        label = say("Enter the score of %(name)s again", name=names[largest])
        offers.append(Offer(label, (clear, move)))
    if _problem(list(scores.values()), MOST_DECKS) is None:
        offers.append(Offer(say("Add a deck"), (AddDeck(decks=decks + 1), move)))
    raise AgainstRules(
        say(
            "%(problem)s The largest score of the round is %(points)s, for %(name)s. "
            "Correct the slip, or add a deck if one was forgotten.",
            problem=problem,
            **suspect,
        ),
        offers,
    )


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
            card=card,
        )
    return None
