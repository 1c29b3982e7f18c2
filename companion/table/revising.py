"""Whether a table accepts an addition or a correction to its past."""

from collections.abc import Callable, Collection, Iterable
from itertools import count
from typing import TypeAlias

from msgspec.structs import asdict, replace

from companion.games.actions import Action, Move
from companion.games.recorded import Rewrite, check_decided, checked_results
from companion.games.refusals import (
    AgainstRules,
    Conflict,
    Malformed,
    NotFound,
    Offer,
    Refusal,
    game_over,
)
from companion.games.text import comparable, fits, is_visible, tidy
from companion.games.words import Phrase, say
from companion.table.dates import check_offset, is_instant, read_when
from companion.table.names import check_room_for, checked_name
from companion.table.past import Past, PastGame
from companion.table.reading import read_as
from companion.table.revisions import (
    Amend,
    Correction,
    ImportGames,
    MergePlayers,
    Newcomer,
    Record,
    Relabel,
    RemovePlayer,
    Strike,
)
from companion.table.state import LONGEST_ID, Player, Table

__all__ = ()

LONGEST_TITLE = 100
STRUCK_OUT = say("This game is struck out. It counts in no record.")
# Reading the past takes time, so it is asked for only by the actions that need it.
PastWhenNeeded: TypeAlias = Callable[[], Past]


class HasPlayed(AgainstRules):
    """A merge or a removal that a game stands in the way of."""

    def __init__(self, reason: Phrase, game: PastGame) -> None:
        super().__init__(reason)
        self.game = game


def decide_record(table: Table, record: Record, past: PastWhenNeeded) -> Record | None:
    if record.key and record.key in past().keys:
        return None
    record = replace(record, title=checked_title(record.title))
    record = _checked_record(record, table.by_id, table.game_count + 1)
    check_decided(record.results, record.winners)
    return record


def decide_import(table: Table, action: ImportGames, past: PastWhenNeeded) -> ImportGames | None:
    """Games that the table has already are dropped, and so are names that only those had."""
    known, fresh = set(past().keys), []
    for game in action.games:
        if game.key not in known:
            fresh.append(replace(game, title=game.title and checked_title(game.title)))
            known.update([game.key] if game.key else [])
    if not fresh:
        return None
    named = {result.player for game in fresh for result in game.results}
    newcomers = _checked_newcomers(table, [each for each in action.newcomers if each.id in named])
    players = table.by_id.keys() | {each.id for each in newcomers}
    numbered = zip(fresh, count(table.game_count + 1))
    games = tuple(_checked_record(game, players, number) for game, number in numbered)
    return ImportGames(newcomers=newcomers, games=games)


def _checked_newcomers(table: Table, newcomers: list[Newcomer]) -> tuple[Newcomer, ...]:
    """Nobody walks into a game by being imported."""
    check_room_for(len(table.players) + len(newcomers))
    ids, names = {each.id for each in newcomers}, {comparable(each.name) for each in newcomers}
    taken = {comparable(player.name) for player in table.players}
    are_distinct = len(ids) == len(names) == len(newcomers) and names.isdisjoint(taken)
    if not are_distinct or min(ids, default=table.next_player_id) < table.next_player_id:
        raise Conflict(say("The table’s players have changed meanwhile. Import the file again."))
    return tuple(
        Newcomer(each.id, checked_name(each.name), each.present and table.game is None)
        for each in newcomers
    )


def _checked_record(record: Record, players: Collection[int], number: int) -> Record:
    results = checked_results(record.results, record.winners)
    playing = {result.player for result in results}
    _check_known(playing, players)
    in_sides = [player for side in record.sides for player in side]
    each_once = len(set(in_sides)) == len(in_sides)
    if not (all(record.sides) and playing.issuperset(in_sides) and each_once):
        raise AgainstRules(
            say("Each side needs players of this game, and each can be on only one.")
        )
    if len(record.key or "") > LONGEST_ID:
        raise Malformed(say("A “key” can have at most %(most)s characters.", most=LONGEST_ID))
    check_offset(record.offset or 0)
    return replace(record, at=read_when(record.at).isoformat(), results=results, number=number)


def _check_known(named: Iterable[int], players: Collection[int]) -> None:
    if any(player not in players for player in named):
        raise AgainstRules(say("That player is not at this table."))


def checked_title(typed: str) -> str:
    title = tidy(typed)
    if not is_visible(title):
        raise AgainstRules(say("Give the game a name."))
    if not fits(title, LONGEST_TITLE):
        raise AgainstRules(
            say("A game’s name can have at most %(most)s characters.", most=LONGEST_TITLE)
        )
    return title


def must_stay_over(table: Table, move: Move) -> bool:
    """A correction may open the latest game again, but not once that has become history."""
    game = table.game
    if not (game and type(move) in game.moves and game.over):
        return False
    has_former = any(row.player not in table.by_id for row in game.standings)
    return table.struck or bool(move.can_amend and (has_former or table.game_unended))


def decide_correction(table: Table, action: Correction, past: PastWhenNeeded) -> Action | None:
    try:
        earlier = past().game(action.number)
    except NotFound as missing:
        raise AgainstRules(missing.reason) from None
    if isinstance(action, Amend):
        return _decide_amend(table, action, earlier)
    if not earlier.game.over:
        raise AgainstRules(say("That game is still being played. End it first."))
    if isinstance(action, Strike):
        return None if action.struck == earlier.struck else action
    assert isinstance(action, Relabel)
    title = None if action.title is None else checked_title(action.title)
    at = None if action.at is None else read_when(action.at).isoformat()
    title = None if title == str(earlier.game.title) else title
    at = None if at == earlier.at.isoformat() else at
    check_offset(action.offset or 0)
    offset = action.offset if at and not is_instant(read_when(at)) else None
    return Relabel(number=action.number, title=title, at=at, offset=offset) if title or at else None


def _decide_amend(table: Table, amend: Amend, earlier: PastGame) -> Action | None:
    game, name = earlier.corrected, amend.action.get("type")
    if not isinstance(name, str):
        raise Malformed(say("The correction needs a “type”."))
    meant = game.move_named(name)
    if meant is None or meant not in game.moves:
        raise AgainstRules(say("That is not a move in %(game)s.", game=game.title))
    if earlier.game.over and not meant.can_amend:
        raise _why_not_on(table, earlier)
    move = _with_ids_then(read_as(meant, amend.action, from_form=False), table, earlier)
    try:
        accepted = game.check(replace(move, game=None, started=None), table.names)
    except Refusal as refusal:
        refusal.offers = tuple(_as_amendments(offer, earlier) for offer in refusal.offers)
        raise
    if accepted is None or not earlier.game.over:
        return accepted
    return Amend.of(amend.number, accepted, game.kind())


def _why_not_on(table: Table, earlier: PastGame) -> Refusal:
    if not (earlier.struck and earlier.number == table.game_number):
        return game_over()
    counted = Strike(number=earlier.number, struck=False)
    return AgainstRules(STRUCK_OUT, [Offer(say("Count it again"), (counted,))])


def _as_amendments(offer: Offer, earlier: PastGame) -> Offer:
    moves = (action for action in offer.actions if isinstance(action, Move))
    kind = earlier.game.kind()
    return offer._replace(actions=tuple(Amend.of(earlier.number, move, kind) for move in moves))


def _with_ids_then(move: Move, table: Table, earlier: PastGame) -> Move:
    """A merged player may be named by either id."""

    def then(player: int) -> int:
        today = table.today(player)
        _check_known([today], table.by_id)
        return earlier.id_then(today)

    if isinstance(move, Rewrite):
        results = tuple(replace(each, player=then(each.player)) for each in move.results)
        return replace(
            move, results=results, winners=move.winners and tuple(map(then, move.winners))
        )
    changed = {
        name: tuple(map(then, value)) if isinstance(value, tuple) else then(value)
        for name, value in asdict(move).items()
        if name in move.player_fields and value is not None
    }
    return replace(move, **changed)


def games_of(player: int, past: Past) -> list[PastGame]:
    return [game for game in past.games() if player in game.named]


def decide_removal(table: Table, action: RemovePlayer, past: PastWhenNeeded) -> RemovePlayer:
    if played := games_of(action.player, past()):
        raise HasPlayed(
            say(
                "%(name)s has played, so can’t be removed. Merge the name, or let them sit out.",
                name=table.names[action.player],
            ),
            played[-1],
        )
    _check_not_needed(table, action.player)
    return action


def decide_merge(table: Table, action: MergePlayers, past: PastWhenNeeded) -> MergePlayers:
    _check_known([action.into], table.by_id)
    if action.player == action.into:
        raise AgainstRules(say("Choose two different names."))
    name, into = table.names[action.player], table.names[action.into]
    games = past().games()
    for earlier in games:
        if {action.player, action.into} <= earlier.named:
            raise HasPlayed(
                say(
                    "%(name)s and %(into)s both played in game %(number)s, so they are two people.",
                    name=name,
                    into=into,
                    number=earlier.number,
                ),
                earlier,
            )
    _check_not_needed(table, action.player)
    gone, stays = table.by_id[action.player], table.by_id[action.into]
    return MergePlayers(
        player=gone.id,
        into=stays.id,
        name=name,
        with_style=gone.queenly and not stays.queenly,
        with_arms=_claim_to_arms(gone, games) > _claim_to_arms(stays, games),
    )


def _claim_to_arms(player: Player, games: list[PastGame]) -> tuple[bool, int, bool]:
    """A chosen shield comes first, and then the one that the table has seen more of."""
    worn_in = sum(bool(game.played_at) and player.id in game.named for game in games)
    return player.arms is not None, worn_in, player.present


def _check_not_needed(table: Table, player: int) -> None:
    if table.game and table.running and (player in table.game.named or table.game.needs(player)):
        name = table.names[player]
        raise AgainstRules(
            say("%(name)s is in the middle of a game. Do this when it is over.", name=name)
        )
