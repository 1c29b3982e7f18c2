"""Whether a table accepts a change to who is at it, their names, shields or seats."""

from itertools import count

from companion.games.actions import Action, in_order
from companion.games.refusals import AgainstRules, Conflict, disagreement
from companion.games.text import comparable
from companion.games.words import say
from companion.table.actions import (
    ChooseArms,
    Rename,
    Return,
    Seat,
)
from companion.table.arms import COLOURS, PICTURES
from companion.table.joining import AddPlayers
from companion.table.names import (
    check_room_for,
    checked_free_name,
    checked_name,
)
from companion.table.state import Player, Table

__all__ = ()


def decide_several(table: Table, action: AddPlayers) -> Action:
    """Those who are here already are left out."""
    check_room_for(len(action.names))
    names = [checked_name(name) for name in action.names or [""]]
    new_ids = count(table.next_player_id)
    coming: dict[str, Player] = {}
    for name in names:
        known = table.roster.called(name)
        if comparable(name) not in coming and not (known and known.present):
            coming[comparable(name)] = known or Player(next(new_ids), name)
    check_room_for(len(table.by_id.keys() | {player.id for player in coming.values()}))
    if not coming:
        raise AgainstRules(say("Everyone on that list is here already."))
    return AddPlayers(
        names=tuple(player.name for player in coming.values()),
        players=tuple(player.id for player in coming.values()),
    )


def decide_return(table: Table, player: int) -> Return | None:
    if not table.by_id[player].present:
        return Return(player=player)
    if not table.running or table.is_chosen(player):
        return None
    if not table.may_join(player):
        name = table.names[player]
        raise AgainstRules(say("%(name)s can’t join this game now, only the next.", name=name))
    return Return(player=player, from_watching=True)


def decide_rename(table: Table, action: Rename) -> Rename | None:
    held = table.by_id[action.player].name
    name = checked_free_name(action.name, table, besides=action.player)
    if name == held:
        return None
    accepted = Rename(player=action.player, name=name, was=held)
    if action.was not in (None, held):
        raise disagreement(say("The name"), held, name, accepted)
    return accepted


def decide_arms(table: Table, action: ChooseArms) -> ChooseArms | None:
    wanted = action.applied_to(table.arms[action.player])
    if wanted.colour not in COLOURS:
        raise AgainstRules(say("There is no such colour. There are %(all)s.", all=list(COLOURS)))
    if wanted.picture not in PICTURES:
        raise AgainstRules(say("There is no such picture. There are %(all)s.", all=list(PICTURES)))
    if wanted == table.arms[action.player]:
        return None
    if holder := table.holder_of(wanted, besides=action.player):
        raise Conflict(say("%(name)s has that shield. Pick another.", name=table.names[holder]))
    return action


def decide_seat(table: Table, action: Seat) -> Seat | None:
    """Those who are here must all be seated; absent players may be left out."""
    given = set(action.players)
    if len(given) != len(action.players) or not set(table.present) <= given <= set(table.by_id):
        everyone = [table.names[player] for player in table.present]
        raise AgainstRules(say("Name each of these exactly once: %(names)s.", names=everyone))
    held = tuple(player.id for player in table.players if player.id in given)
    if action.players == held:
        return None
    if action.was not in (None, held):
        raise disagreement(
            say("The seating"),
            in_order(held, table.names),
            in_order(action.players, table.names),
            Seat(players=action.players, was=held),
        )
    return Seat(players=action.players)
