"""One short line on what happens next, for a phone's own player or else for everyone."""

from companion.games.court.errands import STAY, errand, errand_after_deal
from companion.games.court.state import CourtState
from companion.games.game import Audience
from companion.games.words import Phrase, say


def prompt(game: CourtState, to: Audience) -> Phrase:
    if game.short_of_players:
        return say("It takes three players to go on.")
    if to.me in game.queue:
        return _waiting(game, game.queue.index(to.me))
    if game.drawing:
        return _draw(game, to)
    if game.next_step is None:
        return _play(game, to)
    if game.next_step == "deal":
        return _deal(game, to)
    high, low = (to.names[player] for player in game.sides(game.next_step))
    return _own_errand(game, to) or say("%(high)s and %(low)s swap cards.", high=high, low=low)


def _waiting(game: CourtState, ahead: int) -> Phrase:
    if ahead < game.free_seats:
        return say("You join the next hand.")
    if ahead > game.free_seats:
        return say("You are number %(number)s in line.", number=ahead + 1)
    if game.rules["full_table"] == "rotate":
        return say("You come in after this hand.")
    return say("You get the next free seat.")


def _own_errand(game: CourtState, to: Audience) -> Phrase | None:
    own = errand(game, to.me) if to.me else None
    if to.me and own is STAY:
        own = errand_after_deal(game, to.me) or own
    return own.told(to.names) if own else None


def _draw(game: CourtState, to: Audience) -> Phrase:
    is_tie = max(game.owed.values()) > 1
    if to.me in game.owed:
        return say("A tie! Draw again.") if is_tie else say("Draw a card and tap it.")
    if len(game.owed) == 1:
        (name,) = to.names_in_turn(game.owed)
        if is_tie:
            return say("A tie! %(name)s draws again.", name=name)
        return say("%(name)s draws a card.", name=name)
    if is_tie:
        return say("A tie! %(count)s players draw again.", count=len(game.owed))
    return say("%(count)s players each draw a card.", count=len(game.owed))


def _deal(game: CourtState, to: Audience) -> Phrase:
    king, jester = to.names[game.seats[0]], to.names[game.seats[-1]]
    if to.me == game.seats[-1]:
        if game.redealing:
            return say("New ranks! You deal again.")
        return say("You deal, starting with %(king)s.", king=king)
    if game.redealing:
        return say("New ranks! %(jester)s deals again.", jester=jester)
    return _own_errand(game, to) or say(
        "%(jester)s deals, starting with %(king)s.", jester=jester, king=king
    )


def _play(game: CourtState, to: Audience) -> Phrase:
    if to.me in game.gone_out:
        return say("You finished in place %(place)s.", place=game.gone_out.index(to.me) + 1)
    gone = [to.names[p] for p in game.dealt if p not in game.seats and p not in game.gone_out]
    if gone:
        return say("Put aside the cards of %(names)s.", names=gone)
    if game.gone_out:
        return say("%(count)s players still have cards.", count=len(game.still_in))
    if to.me == game.seats[0]:
        return say("You play first.")
    return say("%(name)s plays first.", name=to.names[game.seats[0]])
