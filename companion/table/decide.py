"""Whether a table accepts an action."""

from msgspec.structs import replace

from companion.games import house_rules
from companion.games.actions import Action, Move, Names
from companion.games.game import Game, Shuffle
from companion.games.refusals import AgainstRules, Conflict, Malformed, game_over
from companion.games.registry import GAMES
from companion.games.words import say
from companion.table import people_checks, revising
from companion.table.actions import (
    AddPlayer,
    ChooseArms,
    End,
    Leave,
    NameTable,
    Rename,
    Return,
    Seat,
    SetRules,
    Start,
    Style,
    Undo,
    UnreadMove,
)
from companion.table.champion import CrownChampion
from companion.table.joining import AddPlayers
from companion.table.names import (
    check_room_for,
    checked_free_name,
    checked_table_name,
)
from companion.table.past import Past
from companion.table.reading import read_as
from companion.table.revising import PastWhenNeeded
from companion.table.revisions import (
    Amend,
    Correction,
    ImportGames,
    MergePlayers,
    Record,
    RemovePlayer,
)
from companion.table.state import Table
from companion.table.stored import game_class
from companion.table.tonight import decide_champion


def with_chance(table: Table, action: Action, shuffle: Shuffle) -> Action:
    if table.game and isinstance(action, Move):
        return table.game.with_chance(_as_move_of_game(table, action), shuffle)
    return action


def _unknown_past() -> Past:
    raise TypeError("This action can be decided only with the table's past.")


def decide(table: Table, action: Action, past: PastWhenNeeded = _unknown_past) -> Action | None:
    """The action as it is to be logged, or None if it only repeats what holds. May refuse."""
    if isinstance(action, AddPlayer):
        name = checked_free_name(action.name, table)
        check_room_for(len(table.players) + 1)
        return AddPlayer(name=name, player=table.next_player_id)
    if isinstance(action, Move):
        action = _as_move_of_game(table, action)
        if revising.must_stay_over(table, action):
            action = Amend.of(table.game_number, action)
    _check_player_exists(table, action)
    match action:
        case AddPlayers():
            return people_checks.decide_several(table, action)
        case Rename():
            return people_checks.decide_rename(table, action)
        case Leave():
            return action if table.by_id[action.player].present else None
        case Return():
            return people_checks.decide_return(table, action.player)
        case Style():
            return None if table.by_id[action.player].queenly == action.queenly else action
        case ChooseArms():
            return people_checks.decide_arms(table, action)
        case Seat():
            return people_checks.decide_seat(table, action)
        case Start():
            return _decide_start(table, action, _game_of_kind(action.kind))
        case Undo():
            return _decide_undo(table, action)
        case NameTable():
            name = checked_table_name(action.name)
            return None if name == table.name else NameTable(name=name)
        case CrownChampion():
            return decide_champion(table, action, past)
        case Record():
            return revising.decide_record(table, action, past)
        case ImportGames():
            return revising.decide_import(table, action, past)
        case Correction():
            return revising.decide_correction(table, action, past)
        case RemovePlayer():
            return revising.decide_removal(table, action, past)
        case MergePlayers():
            return revising.decide_merge(table, action, past)
        case Move():
            return _decide_move(table, action)
    raise Malformed(say("That action can’t be sent to a table."))


def decide_again(
    table: Table, logged: Action, past: PastWhenNeeded = _unknown_past
) -> Action | None:
    """Like `decide`, for an action from a log, which is held to the rules of its own day."""
    if isinstance(logged, MergePlayers):
        _check_player_exists(table, logged)
        merge = revising.decide_merge(table, logged, past)
        return replace(merge, with_style=logged.with_style, with_arms=logged.with_arms)
    if not isinstance(logged, Start):
        return decide(table, logged, past)
    given = logged.rules or {}
    game = game_class(logged.kind, logged.rules_version, given)
    start = _decide_start(table, replace(logged, rules=game.with_added_rules(given)), game)
    rules = {name: value for name, value in (start.rules or {}).items() if name in given}
    return replace(start, rules=rules, rules_version=logged.rules_version)


def _check_player_exists(table: Table, action: Action) -> None:
    player = getattr(action, "player", None)
    named = action.named_players() if isinstance(action, Move) else []
    names_former = any(each.id in named for each in table.former)
    if names_former or (player is not None and player not in table.by_id):
        raise AgainstRules(say("That player is not at this table."))


def _as_move_of_game(table: Table, move: Move) -> Move:
    """The move as the table's latest game means it, unless it was sent for another."""
    if move.game not in (None, table.game_number) or move.started not in (None, table.started):
        raise Conflict(say("That was meant for another game, so it was not counted."))
    if table.game and isinstance(move, UnreadMove):
        meant = table.game.move_named(move.fields["type"])
        return read_as(meant, move.fields, from_form=move.from_form) if meant else move
    return move


def _decide_move(table: Table, move: Move) -> Move | None:
    game = table.game
    if game is None:
        raise AgainstRules(say("Start a game first."))
    if isinstance(move, End):
        return _decide_end(game, move, table.names)
    if isinstance(move, SetRules):
        return _decide_rules(game, move, table.names)
    if type(move) not in game.moves:
        raise AgainstRules(say("That is not a move in %(game)s.", game=game.name))
    accepted = game.check(move, table.names)
    return accepted and replace(accepted, game=None, started=None)


def _decide_end(game: Game, end: End, names: Names) -> End | None:
    if game.over:
        return None
    unfinished = game.unfinished(names)
    if end.round is None and end.count:
        raise AgainstRules(say("Say which round is to count."))
    if end.round is None or unfinished is None:
        return End()
    if end.round != unfinished.round:
        raise Conflict(say("The game has gone on since. Look again, then end it."))
    if end.count and unfinished.to_count is None:
        raise AgainstRules(unfinished.question)
    return End(round=end.round, count=end.count)


def _decide_rules(game: Game, move: SetRules, names: Names) -> SetRules | None:
    wanted = house_rules.complete(game.house_rules, move.rules)
    changed = {
        n: value for n, value in wanted.items() if n in move.rules and value != game.rules[n]
    }
    if not changed:
        return None
    if game.over:
        raise game_over()
    game.check_rules(changed, names)
    return None if game.with_rules(changed) == game else SetRules(rules=changed, kind=game.kind())


def _game_of_kind(kind: str) -> type[Game]:
    if kind not in GAMES:
        raise AgainstRules(say("There is no such game. There are %(kinds)s.", kinds=list(GAMES)))
    return GAMES[kind]


def _decide_start(table: Table, action: Start, game: type[Game]) -> Start:
    if table.running:
        raise Conflict(say("A game is already running. End it before you start another."))
    if action.after not in (None, table.game_number):
        raise Conflict(say("Another game has been played since. Look again, then start."))
    players = _who_plays(table, action.players)
    return Start(
        kind=action.kind,
        rules=game.check_start(players, action.rules or {}),
        players=None if players == table.present else players,
        sides=game.check_sides(players, action.sides) or None,
        queue=tuple(player for player in dict.fromkeys(action.queue) if player in players),
        rules_version=game.rules_version,
    )


def _who_plays(table: Table, chosen: tuple[int, ...] | None) -> tuple[int, ...]:
    """In seating order."""
    if chosen is None:
        return table.present
    if not table.by_id.keys() >= set(chosen):
        raise AgainstRules(say("That player is not at this table."))
    if away := [p.name for p in table.players if p.id in chosen and not p.present]:
        raise AgainstRules(say("Only those who are here can play. Away: %(names)s.", names=away))
    if len(set(chosen)) < len(chosen):
        raise AgainstRules(say("Name each player only once."))
    return tuple(player for player in table.present if player in chosen)


def _decide_undo(table: Table, action: Undo) -> Undo:
    if table.last_standing is None:
        raise Conflict(say("There is nothing to undo."))
    if action.of != table.undoable:
        last = table.last_standing
        raise Conflict(
            say(
                "Nothing was undone, because the table has moved on. The latest is: %(latest)s.",
                latest=last.action.told(table.names, last.by),
            )
        )
    return action
