"""King's Court on a phone that has lost the server: only who went out, hand after hand."""

from collections import Counter
from collections.abc import Mapping
from itertools import groupby

from companion.games.actions import Move
from companion.games.court import tally
from companion.games.court.moves import ConfirmSwap, Finish, Step
from companion.games.court.ranks import court_ranks
from companion.games.court.state import CourtState
from companion.games.notepad import Ask, NotepadRules, NotepadStart
from companion.games.roles import ROLE_NAMES
from companion.games.words import Phrase, say

__all__ = ()


def _worth(game: CourtState, order: tuple[int, ...]) -> Mapping[int, int]:
    return tally.points_in(order) if game.rules["scoring"] == "points" else {order[0]: 1}


def rules(game: CourtState, longest_reign: Phrase) -> NotepadRules:
    sizes = range(1, game.most_players + 1)
    hands, target = game.rules["hands"], game.rules["target"]
    told = say("%(name)s went out in place %(place)s", name="{name}", place="{place}")
    return NotepadRules(
        asks=[Ask(Finish.type_name(), say("Who goes out next?"), "order", told)],
        round_field="hand",
        round_label=say("Hand"),
        steps=[Step.type_name(), ConfirmSwap.type_name()],
        not_yet=say("The ranks come from the draw, and the server has not saved all of it."),
        last_round=int(hands) if hands else None,
        fewest=game.fewest_players,
        bounds=(None, int(target) if target else None),
        place_worth={size: list(_worth(game, tuple(range(size))).values()) for size in sizes},
        place_names={size: [ROLE_NAMES[rank] for rank in court_ranks(size)] for size in sizes},
        run_label="" if game.rules["scoring"] == "points" else longest_reign,
    )


def start(game: CourtState, unplaced: list[int]) -> NotepadStart | None:
    if game.over or game.short_of_players:
        return None
    listed = dict.fromkeys(game.seats + game.everyone)
    sides = tuple((player,) for player in listed if player not in game.forgotten)
    if game.drawing:
        return NotepadStart(round=game.hand, sides=sides, totals={}, asked=())
    totals = Counter(dict.fromkeys(game.everyone, 0))
    for hand in game.hands:
        totals.update(_worth(game, hand.order))
    # Without the hand in play, whose first place may yet be corrected.
    runs = [(king, len(list(run))) for king, run in groupby(hand.order[0] for hand in game.hands)]
    room, in_hand = max(game.free_seats, 0), game.gone_out + game.still_in
    asked = [player for player in game.dealt or game.seats if player in in_hand]
    later = game.seats + game.queue[:room]
    return NotepadStart(
        round=game.hand,
        sides=sides,
        totals=totals,
        asked=asked,
        later=None if set(later) == set(asked) else later,
        entered=[(Finish.type_name(), p, place) for place, p in enumerate(game.gone_out, 1)],
        unplaced=unplaced,
        gone=list(game.departures),
        longest_runs={king: max(n for each, n in runs if each == king) for king in dict(runs)},
        run=runs[-1] if runs else None,
        queue=game.queue[room:] if game.rules["full_table"] == "rotate" else (),
    )


def skipped_before(game: CourtState, move: Move) -> Move | None:
    """Whoever has gone out was dealt cards, and has swapped."""
    step = game.next_step
    if not (step and isinstance(move, Finish) and move.hand == game.hand) or game.over:
        return None
    if game.rules["confirm"] == "both" and step != "deal":
        player = next(each for each in game.sides(step) if each not in game.confirmed)
        return ConfirmSwap(hand=game.hand, step=step, player=player)
    return Step(hand=game.hand, step=step)
