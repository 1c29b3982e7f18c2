"""How a TV comes to follow a table: it shows a short code, and the host types that in.

A TV keeps its ticket, which is its code and when that was made, in its signed cookie. Confirming
the code lists the ticket among the table's phones. Nothing is stored for a TV that only waits, so
any process can serve any step, and a restart loses nothing.
"""

import secrets
import time
from typing import NamedTuple

from flask import session

from companion.games.refusals import AgainstRules
from companion.games.words import say
from companion.store import codes, hosting
from companion.store.room import Phone, Room
from companion.web.security.access import client
from companion.web.site import rooms, site

__all__ = ()

# A code is good in the period in which it was made, and in the next.
PERIOD_SECONDS = 600
# One for each random character. Being odd, they make any one typo change the check character.
_WEIGHTS = (3, 5, 7, 9, 11)


class Ticket(NamedTuple):
    code: str
    period: int

    @property
    def key(self) -> str:
        """Its name among a table's phones. No phone's own name has a space."""
        return f"{hosting.TV} {self.period} {self.code}"

    def opens(self, room: Room) -> bool:
        listed = room.phones.get(self.key)
        return listed is not None and not listed.removed

    def table(self) -> Room | None:
        return next(filter(self.opens, rooms().listed(self.key, 0, 1)), None)


def held_ticket() -> Ticket | None:
    return Ticket(*session["tv"]) if "tv" in session else None


def ticket_to_show() -> Ticket:
    """The ticket that this TV holds, or a new one if that is too old to be confirmed."""
    ticket = held_ticket()
    if ticket and ticket.period in _good_periods():
        return ticket
    site().throttle.count_new_tv_code(client())
    ticket = _new_ticket()
    while ticket.table():
        ticket = _new_ticket()
    session.permanent = True
    session["tv"] = list(ticket)
    return ticket


def confirm(room: Room, typed: str) -> None:
    """Let the TV that shows this code follow the table. Done twice, it acts once."""
    # Right ones count too: anyone can work out a code that some TV might be showing.
    site().throttle.count_typed_tv_code(client())
    ticket = _ticket_for(typed)
    followed = ticket and ticket.table()
    if ticket is None or (followed and followed.id != room.id):
        raise AgainstRules(say("That code is wrong or too old. Look at the TV and try again."))
    room = hosting.admit(rooms(), room, ticket.key, hosting.TV)
    if not ticket.opens(room):
        hosting.set_removed(rooms(), room, room.phones[ticket.key].number, removed=False)


def paired_with(room: Room) -> dict[str, Phone]:
    """The TVs that follow this table, by the codes that they showed."""
    return {
        key.rpartition(" ")[2]: phone
        for key, phone in room.phones.items()
        if phone.device == hosting.TV and not phone.removed
    }


def disconnect(room: Room, code: str) -> None:
    if tv := paired_with(room).get(code):
        hosting.set_removed(rooms(), room, tv.number, removed=True)


def give_up_ticket() -> None:
    ticket = held_ticket()
    if ticket and (room := ticket.table()):
        disconnect(room, ticket.code)
    session.pop("tv", None)


def _good_periods() -> tuple[int, int]:
    now = int(time.time() // PERIOD_SECONDS)
    return now, now - 1


def _new_ticket() -> Ticket:
    return _checked("".join(secrets.choice(codes.ALPHABET) for _ in _WEIGHTS), _good_periods()[0])


def _checked(start: str, period: int) -> Ticket:
    """Adds a last character, by which a typo or an old code is known without a look-up."""
    total = sum(codes.ALPHABET.index(c) * weight for c, weight in zip(start, _WEIGHTS, strict=True))
    return Ticket(start + codes.ALPHABET[(total + period) % len(codes.ALPHABET)], period)


def _ticket_for(typed: str) -> Ticket | None:
    # Padded to the length of a table's code, so that it is read just as forgivingly.
    padding = "0" * (codes.CODE_LENGTH - len(_WEIGHTS) - 1)
    padded = codes.read_code(typed + padding)
    if padded is None:
        return None
    code = padded.removesuffix(padding)
    possible = (_checked(code[: len(_WEIGHTS)], period) for period in _good_periods())
    return next((ticket for ticket in possible if ticket.code == code), None)
