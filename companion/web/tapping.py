"""Carrying out what was tapped on a page. A person gets more help than a program does."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from companion.games.actions import Action, Move
from companion.games.refusals import AgainstRules, Conflict, Offer, Refusal
from companion.games.text import comparable, tidy
from companion.games.words import say
from companion.store import hosting, writing
from companion.store.room import NOBODY, Room
from companion.table.actions import AddPlayer, Start, Undo
from companion.table.decide import decide
from companion.table.names import NameTaken
from companion.table.state import Table
from companion.web.forms import IAm, Tap
from companion.web.security.access import device
from companion.web.site import rooms

__all__ = ()


class Sender(NamedTuple):
    phone: str
    form: Mapping[str, str]
    # Gives the table as it is now, or refuses a phone that has been shut out.
    reopen: Callable[[], Room]


def carry_out(room: Room, taps: Sequence[Tap], sender: Sender) -> Room:
    action = taps[0].action
    if isinstance(action, IAm):
        return _introduce(sender.reopen(), action.player, sender)
    if "points" in sender.form:
        _question_if_wild(room, action, sender)
    actions = {tap.id: _as_meant(tap.action, sender) for tap in taps}
    by = room.player_on(sender.phone)
    try:
        room = writing.record_together(rooms(), room, actions, by, sender.reopen)
    except Conflict:
        room = sender.reopen()
        if not _has_just_begun(room.table, action):
            raise
    if isinstance(action, AddPlayer) and "claim" in sender.form:
        name = comparable(tidy(action.name))
        for player in room.table.players:
            if comparable(player.name) == name:
                return _introduce(room, player.id, sender)
    return room


def would_count(tap: Tap, sender: Sender) -> bool:
    """False if the table already has it. Refuses as `carry_out` would, but writes nothing."""
    room = sender.reopen()
    if "points" in sender.form:
        _question_if_wild(room, tap.action, sender)
    return decide(room.table, _as_meant(tap.action, sender)) is not None


def offer_to_claim(refusal: Refusal, sender: Sender) -> None:
    """Someone who types a name that is taken may be that player."""
    if isinstance(refusal, NameTaken) and "claim" in sender.form:
        refusal.offers = (Offer(say("That’s me"), (IAm(player=refusal.holder.id),)),)


def _introduce(room: Room, player: int, sender: Sender) -> Room:
    if player != NOBODY and player not in room.table.by_id:
        raise AgainstRules(say("That player is not at this table."))
    return hosting.admit(rooms(), room, sender.phone, device(), player)


def _as_meant(action: Action, sender: Sender) -> Action:
    """An undo of a tap that had not been answered yet names the tap, not its version."""
    if isinstance(action, Undo) and "of_tap" in sender.form:
        last = sender.reopen().table.last_standing
        return Undo(of=last.version if last and last.id == sender.form["of_tap"] else None)
    return action


def _question_if_wild(room: Room, action: Action, sender: Sender) -> None:
    game = room.table.game
    question = game.doubt(action) if game and isinstance(action, Move) else None
    if question and decide(sender.reopen().table, action):
        raise AgainstRules(question, [Offer(say("Yes, it is right"), (action,))])


def _has_just_begun(table: Table, action: Action) -> bool:
    """Whether someone else has started the very game that this asks for."""
    if not (isinstance(action, Start) and table.game and action.after == table.game_number - 1):
        return False
    if not table.running or table.game.kind() != action.kind:
        return False
    return table.game.check_start(table.present, action.rules or {}) == table.chosen_rules.get(
        action.kind
    )
