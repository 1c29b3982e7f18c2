"""One sentence on what happens next, for a phone's own player or else for everyone."""

from companion.games.court.state import CourtState
from companion.games.game import Audience
from companion.games.words import Phrase, say, say_count


def prompt(game: CourtState, to: Audience) -> Phrase:
    if game.short_of_players:
        return say("The next deal waits until three players are here.")
    if to.me in game.queue:
        if len(game.seats or game.draws) >= game.most_players:
            return say("All the seats are taken. You get the next one that is free.")
        return say("This hand began without you. You join the next one.")
    if game.drawing:
        return _draw(game, to)
    step = game.next_step
    if step is None:
        return _play(game, to)
    if step == "deal":
        deal = _deal(game.seats[0], game.seats[-1], to)
        if game.redealing:
            return say("The ranks have changed, so gather the cards. %(deal)s", deal=deal)
        return deal
    high, low = game.sides(step)
    if to.me in game.confirmed:
        other = to.names[low if to.me == high else high]
        return say("You have swapped. Waiting for %(name)s.", name=other)
    if step == "king_swap":
        swap = _king_swap(high, low, to, best=game.rules["king_gets"] == "best")
    else:
        swap = _prince_swap(high, low, to)
    if to.me and game.ranks.get(to.me) == "squire":
        return say("You keep your hand. %(swap)s", swap=swap)
    return swap


def _draw(game: CourtState, to: Audience) -> Phrase:
    names = to.names_in_turn(game.owed)
    if max(game.owed.values()) > 1:
        return say_count(
            "A tie! %(names)s draws again.", "A tie! %(names)s draw again.", len(names), names=names
        )
    if to.me not in game.owed:
        return say_count(
            "%(names)s draws a card for rank.",
            "%(names)s each draw a card for rank.",
            len(names),
            names=names,
        )
    if len(names) > 1:
        return say("Draw a card and tap it. Also waiting for %(names)s.", names=names[1:])
    return say("Draw a card and tap it.")


def _deal(king: int, jester: int, to: Audience) -> Phrase:
    if to.me == jester:
        return say("Deal the whole deck, starting with %(name)s.", name=to.names[king])
    return say(
        "%(jester)s deals the whole deck, starting with %(king)s.",
        jester=to.names[jester],
        king=to.names[king],
    )


def _king_swap(king: int, jester: int, to: Audience, *, best: bool) -> Phrase:
    if to.me == king and best:
        return say(
            "Give your two weakest cards to %(name)s, and take their two strongest.",
            name=to.names[jester],
        )
    if to.me == king:
        return say(
            "Put down your two weakest cards for %(name)s, who deals you two.",
            name=to.names[jester],
        )
    if to.me == jester and best:
        return say(
            "Give your two strongest cards to %(name)s, and take their two weakest.",
            name=to.names[king],
        )
    if to.me == jester:
        return say(
            "Shuffle your hand, deal %(name)s two cards face down, then take their two.",
            name=to.names[king],
        )
    both = {"king": to.names[king], "jester": to.names[jester]}
    if best:
        return say("%(king)s swaps their two weakest cards for %(jester)s’s two strongest.", **both)
    return say("%(king)s gives up their two weakest cards, and %(jester)s deals two back.", **both)


def _prince_swap(prince: int, knight: int, to: Audience) -> Phrase:
    if to.me == prince:
        return say("Give your weakest card to %(name)s.", name=to.names[knight])
    if to.me == knight:
        return say("Give your strongest card to %(name)s.", name=to.names[prince])
    return say(
        "%(prince)s swaps their weakest card for %(knight)s’s strongest.",
        prince=to.names[prince],
        knight=to.names[knight],
    )


def _play(game: CourtState, to: Audience) -> Phrase:
    still_in = [to.names[player] for player in game.still_in]
    if to.me in game.gone_out:
        place = game.gone_out.index(to.me) + 1
        return say(
            "You are out, in place %(place)s. Still playing: %(names)s.",
            place=place,
            names=still_in,
        )
    gone = [to.names[p] for p in game.dealt if p not in game.seats and p not in game.gone_out]
    if gone:
        return say("Put aside the cards of %(names)s, who left, and play on.", names=gone)
    if game.gone_out:
        return say("Still playing: %(names)s.", names=still_in)
    if to.me == game.seats[0]:
        return say("You lead. Be the first with no cards!")
    return say("%(name)s leads. Be the first with no cards!", name=to.names[game.seats[0]])
