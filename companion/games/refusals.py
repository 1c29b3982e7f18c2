"""The ways of saying no. A refusal changes nothing, and says why in a sentence."""

from collections.abc import Sequence
from typing import ClassVar, NamedTuple

from companion.games.actions import Action
from companion.games.words import Phrase, say

# The key in a request's ASGI scope under which the server leaves a refusal for Flask to word.
REFUSAL = "companion.refusal"


class Offer(NamedTuple):
    """A way out of a refusal: actions to send in turn, behind one button."""

    label: Phrase
    actions: tuple[Action, ...]


class Refusal(Exception):
    status: ClassVar[int]
    # The label of the button that takes no offer, where the usual one would mislead.
    way_back: Phrase | None = None

    def __init__(self, reason: Phrase, offers: Sequence[Offer] = ()) -> None:
        super().__init__(reason)
        self.reason = reason
        self.offers = tuple(offers)


class Malformed(Refusal):
    status = 400


class NotAllowed(Refusal):
    status = 403


class NotFound(Refusal):
    status = 404


class Conflict(Refusal):
    """Someone else got there first."""

    status = 409


class TooLarge(Refusal):
    status = 413


class AgainstRules(Refusal):
    status = 422


class TooFast(Refusal):
    status = 429


class Unavailable(Refusal):
    """The server can't do it just now; the same request may work later."""

    status = 503


class TooSlow(Refusal):
    status = 408


class HeadTooLarge(Refusal):
    status = 431


def game_over() -> AgainstRules:
    return AgainstRules(say("This game is over. Start a new one, or undo to go back."))


def disagreement(subject: Phrase, held: object, sent: object, overrule: Action | None) -> Conflict:
    """Two phones entered different things: name both, and offer to use the later one."""
    reason = say(
        "%(subject)s: the table has %(held)s, and you entered %(sent)s.",
        subject=subject,
        held=held,
        sent=sent,
    )
    offers = [Offer(say("Use %(sent)s", sent=sent), (overrule,))] if overrule else []
    return Conflict(reason, offers)
