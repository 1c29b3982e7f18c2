"""Carrying out what was tapped on a page. A person gets more help than a program does."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from companion.games.actions import Action, Move
from companion.games.refusals import AgainstRules, Conflict, Offer, Refusal
from companion.games.text import tidy
from companion.games.words import say
from companion.store import hosting, writing
from companion.store.room import NOBODY, Room
from companion.table.actions import AddPlayer, End, Return, Start, Undo
from companion.table.decide import decide
from companion.table.joining import AddPlayers
from companion.table.names import NameTaken, checked_name
from companion.table.state import Table
from companion.web.forms import IAm, Tap, read_taps, write_action
from companion.web.name_questions import names_meant, question_own_name
from companion.web.security.access import device, open_table, this_phone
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
    _ask_first(room, action, sender)
    if "notepad" in sender.form and isinstance(action, Move):
        room = _with_skipped_steps(taps[0].id, action, sender)
    actions = {tap.id: _as_meant(tap.action, sender) for tap in taps}
    by = room.player_on(sender.phone)
    try:
        room = writing.record_together(rooms(), room, actions, by, sender.reopen)
    except Conflict:
        room = sender.reopen()
        if not _has_just_begun(room.table, action):
            raise
    if isinstance(action, AddPlayer) and "claim" in sender.form:
        player = room.table.roster.called(tidy(action.name))
        return _introduce(room, player.id, sender) if player else room
    return room


def _with_skipped_steps(tap_id: str, move: Move, sender: Sender) -> Room:
    """Each passes the usual checks, and only in the game that the move was made for."""
    room = sender.reopen()
    while room.table.game and (step := room.table.game.skipped_before(move)):
        step = replace(step, game=move.game, started=move.started)
        step_id, by = f"{tap_id}.{room.table.version}", room.player_on(sender.phone)
        room = writing.record(rooms(), room, step_id, step, by, sender.reopen)
    return room


def send_form(room: Room, fields: Mapping[str, str]) -> None:
    """For a page that is not live."""
    sender = Sender(this_phone(), fields, partial(open_table, room.code))
    carry_out(room, read_taps(fields, sender.phone), sender)


def would_count(tap: Tap, sender: Sender) -> bool:
    """False if the table already has it. Refuses as `carry_out` would, but writes nothing."""
    room = sender.reopen()
    _ask_first(room, tap.action, sender)
    action = _as_meant(tap.action, sender)
    return decide(room.table, action, lambda: rooms().past(room)) is not None


def offer_a_way_out(refusal: Refusal, sender: Sender) -> None:
    """Someone who types a name that is taken may be that player, or want them back."""
    if not isinstance(refusal, NameTaken):
        return
    holder = refusal.holder
    if "claim" in sender.form:
        refusal.offers = (Offer(say("That’s me"), (IAm(player=holder.id),)),)
    elif not holder.present and sender.form.get("do") == write_action(AddPlayer.type_name()):
        refusal.reason = say(
            "%(name)s is away. If this is someone else, add an initial or a nickname.",
            name=holder.name,
        )
        back = say("Bring %(name)s back", name=holder.name)
        refusal.offers = (Offer(back, (Return(player=holder.id),)),)


def _introduce(room: Room, player: int, sender: Sender) -> Room:
    if player != NOBODY and player not in room.table.by_id:
        raise AgainstRules(say("That player is not at this table."))
    return hosting.admit(rooms(), room, sender.phone, device(), player)


def _as_meant(action: Action, sender: Sender) -> Action:
    if isinstance(action, AddPlayer):
        return _as_typed_name(action, sender)
    # An undo of a tap that had not been answered yet names the tap, not its version.
    if isinstance(action, Undo) and "of_tap" in sender.form:
        last = sender.reopen().table.last_standing
        return Undo(of=last.version if last and last.id == sender.form["of_tap"] else None)
    return action


def _as_typed_name(action: AddPlayer, sender: Sender) -> Action:
    """A phone's own name is never a list."""
    roster, name = sender.reopen().table.roster, tidy(action.name)
    if roster.called(name) or sender.form.get("claim") == "new":
        return action
    if "claim" in sender.form:
        question_own_name(checked_name(name), roster)
        return action
    names = names_meant(action.name, roster)
    return AddPlayer(name=names[0]) if len(names) == 1 else AddPlayers(names=names)


def _ask_first(room: Room, action: Action, sender: Sender) -> None:
    if isinstance(action, End):
        _question_if_unfinished(sender.reopen().table, action)
    elif "points" in sender.form:
        _question_if_wild(room, action, sender)


def _question_if_unfinished(table: Table, end: End) -> None:
    game = table.game
    if not (game and decide(table, replace(end, round=None, count=False))):
        return
    unfinished = game.unfinished(table.names)
    if unfinished is None or unfinished.round == end.round:
        return
    ways = ((unfinished.to_count, True), (unfinished.to_leave_out, False))
    question = AgainstRules(
        unfinished.question,
        [
            Offer(label, (replace(end, round=unfinished.round, count=count),))
            for label, count in ways
            if label
        ],
    )
    question.way_back = say("Go back")
    raise question


def _question_if_wild(room: Room, action: Action, sender: Sender) -> None:
    game = room.table.game
    question = game.doubt(action) if game and isinstance(action, Move) else None
    if question and decide(sender.reopen().table, action):
        raise AgainstRules(question, [Offer(say("Yes, it is right"), (action,))])


def _has_just_begun(table: Table, action: Action) -> bool:
    """Whether someone else has started the very game that this asks for."""
    if not (isinstance(action, Start) and table.game and action.after == table.number_before):
        return False
    if not table.running or table.game.kind() != action.kind:
        return False
    players = action.players or table.present
    rules = table.game.check_start(players, action.rules or {})
    sides = table.game.check_sides(players, action.sides)
    is_same_party = set(players) == set(table.playing) and sides == table.game.all_sides
    return is_same_party and rules == table.chosen_rules.get(action.kind)
