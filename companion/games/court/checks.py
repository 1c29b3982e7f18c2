"""Whether a move of King's Court is allowed. Each check gives None for a mere repeat."""

from msgspec.structs import replace

from companion.games.actions import Move, Names
from companion.games.cards import card_name, check_decks, read_card
from companion.games.court import draw, fitting, orders
from companion.games.court.moves import (
    STEP_NAMES,
    AppDraw,
    ConfirmSwap,
    CorrectHand,
    Draw,
    Finish,
    Order,
    Step,
)
from companion.games.court.rules import MOST_DECKS
from companion.games.court.state import CourtState, with_place
from companion.games.decks import AddDeck
from companion.games.refusals import AgainstRules, Conflict, Offer, disagreement, game_over
from companion.games.words import say


def check(game: CourtState, move: Move, names: Names) -> Move | None:
    accepted: Move | None = None
    match move:
        case Draw():
            accepted = _check_draw(game, replace(move, card=read_card(move.card)), names)
        case AppDraw():
            accepted = _check_app_draw(game, move, names)
        case Order():
            accepted = _check_order(game, move, names)
        case Step():
            accepted = _check_step(game, move, names)
        case Finish():
            accepted = _check_finish(game, move, names)
        case CorrectHand():
            accepted = _check_correction(game, move, names)
        case AddDeck():
            accepted = _check_deck(game, move)
    if accepted and game.over and not isinstance(accepted, CorrectHand):
        raise game_over()
    return accepted


def _ranks_can_change(game: CourtState) -> bool:
    return game.hand == 1 and game.steps_done == 0


def _check_draw(game: CourtState, move: Draw, names: Names) -> Draw | None:
    name = names[move.player]
    cards = game.draws.get(move.player, ())
    held = cards[move.attempt - 1] if 1 <= move.attempt <= len(cards) else None
    if held == move.card:
        return None
    if held:
        open_to_change = game.drawing or (_ranks_can_change(game) and move.player in game.seats)
        if move.was != held or not open_to_change:
            overrule = replace(move, was=held) if open_to_change else None
            subject = say("%(name)s’s card", name=name)
            raise disagreement(subject, card_name(held), card_name(move.card), overrule)
    elif not game.drawing:
        raise AgainstRules(say("The ranks are already settled."))
    elif game.owed.get(move.player) != move.attempt:
        raise AgainstRules(say("That card of %(name)s is not due now.", name=name))
    others = draw.cards_in_group(game.draws, move.player, move.attempt)
    # Only this card counts: the others may have come from a deck that has since been put away.
    check_decks([move.card] * (others.count(move.card) + 1), game.decks)
    return replace(move, was=held)


def _check_app_draw(game: CourtState, move: AppDraw, names: Names) -> AppDraw | None:
    if not game.owed:
        return None
    for player, card in move.cards:
        attempt = game.owed.get(player)
        if attempt is None or card != read_card(card):
            raise AgainstRules(say("The ranks are already settled."))
        one = Draw(player=player, attempt=attempt, card=card)
        _check_draw(game, one, names)
        game = game.apply(one)
    return move


def _check_order(game: CourtState, move: Order, names: Names) -> Order | None:
    if game.drawing:
        _check_everyone_once(move.players, tuple(game.draws), names)
        _check_enough_players(game)
        return replace(move, was=None)
    held = game.hands[0].dealt if game.hands else game.seats
    if move.players == held:
        return None
    _check_everyone_once(move.players, held, names)
    if move.was != held or not _ranks_can_change(game):
        overrule = replace(move, was=held) if _ranks_can_change(game) else None
        raise disagreement(
            say("The ranks"),
            orders.differing(held, move.players, names),
            orders.differing(move.players, held, names),
            overrule,
        )
    return move


def _check_step(game: CourtState, move: Step, names: Names) -> Step | None:
    if move.step not in STEP_NAMES:
        raise AgainstRules(say("The steps are %(steps)s.", steps=list(STEP_NAMES)))
    _check_hand_exists(game, move.hand)
    if move.hand < game.hand:
        return None
    _check_ranks_settled(game)
    if move.deal is not None and move.deal != game.deal:
        refusal = Conflict if 0 <= move.deal < game.deal else AgainstRules
        raise refusal(say("This hand has started again. Look at what is due now."))
    if move.step in game.steps[: game.steps_done]:
        return None
    if move.step not in game.due:
        _check_steps_done(game)
        raise AgainstRules(say("This hand has no such step. Play on."))
    _check_enough_players(game)
    needs_both = game.rules["confirm"] == "both" and move.step != "deal"
    if isinstance(move, ConfirmSwap) and not needs_both:
        raise AgainstRules(say("This step needs no confirming by both sides."))
    if needs_both:
        sides = game.sides(move.step)
        if not isinstance(move, ConfirmSwap) or move.player not in sides:
            both = [names[player] for player in sides]
            raise AgainstRules(say("%(names)s must each confirm this swap.", names=both))
        if move.player in game.confirmed:
            return None
    return replace(move, together=game.together)


def _check_finish(game: CourtState, move: Finish, names: Names) -> Move | None:
    _check_hand_exists(game, move.hand)
    name = names[move.player]
    past = move.hand < game.hand
    if not past:
        _check_ranks_settled(game)
        _check_steps_done(game)
    order = game.hands[move.hand - 1].order if past else game.gone_out
    held = order[move.place - 1] if 1 <= move.place <= len(order) else None
    if held == move.player:
        return None
    if held is None and (past or move.place != len(order) + 1):
        raise AgainstRules(say("Place %(place)s is not due now.", place=move.place))
    if move.player not in order and (past or move.player not in game.seats):
        raise AgainstRules(say("%(name)s is not in this hand.", name=name))
    if held is None:
        if move.player in order:
            raise AgainstRules(say("%(name)s has already gone out.", name=name))
        return replace(move, was=None)
    if move.was != held:
        subject = say("Place %(place)s of hand %(hand)s", place=move.place, hand=move.hand)
        conflict = disagreement(subject, names[held], name, replace(move, was=held))
        if move.player not in order:
            # Two who go out together are tapped on two phones for the same place.
            after = replace(move, place=len(order) + 1, was=None)
            label = say("Give %(name)s place %(place)s", name=name, place=after.place)
            conflict.offers = (Offer(label, (after,)), *conflict.offers)
        raise conflict
    if past:
        players = with_place(order, move.place, move.player)
        return CorrectHand(hand=move.hand, players=players, was=order)
    return move


def _check_correction(game: CourtState, move: CorrectHand, names: Names) -> CorrectHand | None:
    if not 1 <= move.hand < game.hand:
        raise AgainstRules(say("Hand %(hand)s is not finished yet.", hand=move.hand))
    held = game.hands[move.hand - 1].order
    if move.players == held:
        return None
    _check_everyone_once(move.players, held, names)
    if move.was != held:
        raise disagreement(
            say("Hand %(hand)s", hand=move.hand),
            orders.differing(held, move.players, names),
            orders.differing(move.players, held, names),
            replace(move, was=held),
        )
    return move


def _check_deck(game: CourtState, move: AddDeck) -> AddDeck | None:
    if move.decks == game.decks:
        return None
    if not game.decks < move.decks <= MOST_DECKS:
        raise AgainstRules(say("Decks can only be added, up to %(most)s.", most=MOST_DECKS))
    if not game.over:
        fitting.check_change(game, {"decks": move.decks})
    return move


def _check_hand_exists(game: CourtState, hand: int) -> None:
    if not 1 <= hand <= game.hand:
        raise AgainstRules(say("The table is at hand %(hand)s.", hand=game.hand))


def _check_ranks_settled(game: CourtState) -> None:
    if game.drawing:
        raise AgainstRules(say("First comes the draw for ranks."))


def _check_steps_done(game: CourtState) -> None:
    if game.next_step:
        raise AgainstRules(say("First comes %(step)s.", step=STEP_NAMES[game.next_step]))


def _check_enough_players(game: CourtState) -> None:
    if game.short_of_players:
        raise AgainstRules(say("The next deal waits until three players are here."))


def _check_everyone_once(given: tuple[int, ...], expected: tuple[int, ...], names: Names) -> None:
    if sorted(given) != sorted(expected):
        everyone = [names[player] for player in expected]
        raise AgainstRules(say("Name each of these exactly once: %(names)s.", names=everyone))
