"""Whether house rules fit a party, each other, and a game that has begun."""

from companion.games.cards import one_too_many
from companion.games.court import draw, tally
from companion.games.court.rules import SEATS_FOR_DECKS, decks_for, goal_of
from companion.games.court.state import CourtState
from companion.games.house_rules import Rules
from companion.games.refusals import AgainstRules
from companion.games.words import say

__all__ = ()


def fitted(players: int, rules: Rules) -> Rules:
    if _has_room(players, rules):
        return rules
    more_decks = rules | {"decks": None} if rules["decks"] == 1 else rules
    return more_decks if _has_room(players, more_decks) else more_decks | {"full_table": "rotate"}


def _has_room(players: int, rules: Rules) -> bool:
    return rules["full_table"] == "rotate" or players <= SEATS_FOR_DECKS[decks_for(players, rules)]


def check_start(players: int, rules: Rules) -> None:
    _check_confirming(rules)
    if _has_room(players, rules):
        return
    if players <= SEATS_FOR_DECKS[2]:
        raise AgainstRules(
            say(
                "One deck is enough for 8 players, and you are %(here)s. Play with two decks, "
                "take turns with the last one’s seat, or choose who plays.",
                here=players,
            )
        )
    raise AgainstRules(
        say(
            "Even two decks are only enough for 12 players, and you are %(here)s. "
            "Take turns with the last one’s seat, or choose who plays.",
            here=players,
        )
    )


def check_change(game: CourtState, changed: Rules) -> None:
    then = game.with_rules(changed)
    _check_confirming(then.rules)
    if then.decks != game.decks:
        _check_decks(game, then.decks)
    if then.swaps != game.swaps and _is_past_swapping(game):
        raise AgainstRules(
            say("It is too late to change this hand’s swaps. Change them when it is finished.")
        )
    # No hand that counts may come to lie after the end. A correction may have put one there
    # already, so only the end that is being changed is checked.
    counted = len(game.hands) + bool(game.gone_out)
    if "hands" in changed:
        _check_hands(then.rules, counted)
    if changed.keys() & {"target", "scoring"}:
        _check_target(game, then.rules, counted)


def _is_past_swapping(game: CourtState) -> bool:
    # Someone who has left with their cards can't swap them.
    lost_a_player = bool(game.dealt) and game.dealt != game.seats
    return game.steps_done > 1 or bool(game.confirmed or game.gone_out) or lost_a_player


def _check_confirming(rules: Rules) -> None:
    if rules["steps"] == "together" and rules["confirm"] == "both":
        raise AgainstRules(
            say(
                "With one tap for the deal and the swaps, both sides can’t confirm a swap. "
                "Let anyone confirm, or take a tap for each step."
            )
        )


def _check_decks(game: CourtState, decks: int) -> None:
    if game.dealt:
        raise AgainstRules(say("The cards are dealt. Change the decks when this hand is finished."))
    if len(game.playing) > SEATS_FOR_DECKS[decks]:
        raise AgainstRules(
            say(
                "One deck is enough for 8 players, and %(here)s are playing. "
                "Keep both decks, or let someone sit out first.",
                here=len(game.playing),
            )
        )
    if game.drawing and any(one_too_many(cards, decks) for cards in draw.piles(game.draws)):
        raise AgainstRules(
            say("These cards were drawn from two decks. Take one away after the draw.")
        )


def _check_hands(rules: Rules, counted: int) -> None:
    if rules["hands"] and int(rules["hands"]) < counted:
        raise AgainstRules(
            say(
                "%(hands)s hands count already. Choose at least that many, or end the game now.",
                hands=counted,
            )
        )


def _check_target(game: CourtState, rules: Rules, counted: int) -> None:
    last = tally.last_hand((hand.order for hand in game.hands), rules)
    if last and last < counted:
        raise AgainstRules(
            say(
                "Someone reached %(target)s in hand %(hand)s already. "
                "Choose a higher number to end at, or none.",
                target=goal_of(rules),
                hand=last,
            )
        )
