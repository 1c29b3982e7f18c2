"""A table's games as they stand today: those played at it and those recorded, with corrections."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from msgspec.structs import replace

from companion.games.actions import Action
from companion.games.game import Game
from companion.games.outcome import Standing
from companion.games.refusals import NotFound
from companion.games.words import say
from companion.table.dates import When, in_order, read_when
from companion.table.lines import one_line_each
from companion.table.revisions import Amend, Correction, ImportGames, Record, Relabel, Strike
from companion.table.state import Table

__all__ = ()


@dataclass(frozen=True)
class PastGame:
    """`game` holds the ids of its day. All else here has today's, after any merging."""

    number: int
    # The version of the entry that began or recorded it. After an undo, a number is used again.
    entered: int
    at: When
    struck: bool
    # With its corrections, which may have left it unfinished. Further ones are made to this.
    corrected: Game
    # The table as the game left it, if it was played here.
    played_at: Table | None
    table_today: Table
    # As it was first written down, if it was not played here.
    record: Record | None = None
    # The minutes that the clock of whoever wrote down its date was ahead of UTC.
    offset: int | None = None

    @property
    def first_dated(self) -> When:
        """Before any correction."""
        if self.record:
            return read_when(self.record.at)
        assert self.played_at and self.played_at.started_at
        return self.played_at.started_at

    @cached_property
    def game(self) -> Game:
        """One that corrections have left unfinished counts as it stands."""
        is_running = self.number == self.table_today.game_number and self.table_today.running
        return self.corrected if self.corrected.over or is_running else self.corrected.ended()

    @property
    def counts(self) -> bool:
        """Whether it belongs in the records."""
        return not self.struck and self.game.over and self.game.outcome.played

    @property
    def state(self) -> Table:
        """The table that its pages and prints are drawn from."""
        return replace(
            self.played_at or replace(self.table_today, night=None),
            game=self.game,
            struck=self.struck,
            game_number=self.number,
            started=self.entered,
            started_at=in_order(self.at),
        )

    @property
    def evening(self) -> When:
        """When its night began, if it was played here and still has its own date."""
        table = self.played_at
        return table.night if table and table.night and table.started_at == self.at else self.at

    @cached_property
    def standings(self) -> list[Standing]:
        """Best first, with one line for each person who is still at the table."""
        today = self.table_today.today
        return [row._replace(player=today(row.player)) for row in self.game.outcome.standings]

    @cached_property
    def winners(self) -> tuple[int, ...]:
        return tuple(dict.fromkeys(map(self.table_today.today, self.game.winners)))

    @cached_property
    def took_part(self) -> frozenset[int]:
        return frozenset(map(self.table_today.today, self.game.took_part))

    @cached_property
    def named(self) -> frozenset[int]:
        return frozenset(map(self.table_today.today, self.game.named))

    def id_then(self, player: int) -> int:
        """The id that today's player has in `game`."""
        today = self.table_today.today
        ids = (row.player for row in self.game.outcome.standings if today(row.player) == player)
        return next(ids, player)

    def public(self) -> dict[str, object]:
        own = {row.player: row for row in self.game.outcome.standings}
        return {
            "number": self.number,
            "kind": self.game.kind(),
            "title": str(self.game.title),
            "at": self.at,
            "over": self.game.over,
            "struck": self.struck,
            "winners": self.winners,
            "standings": [
                {
                    "player": row.player,
                    "total": self.game.total_of(own[self.id_then(row.player)]),
                    "place": row.place,
                }
                for row in self.standings
            ],
        }


class Past:
    def __init__(
        self,
        table: Table,
        revisions: Iterable[Action],
        played: Callable[[Sequence[int]], list[Table]],
    ) -> None:
        """`revisions` are the actions at the versions of `table.revisions`.

        `played` gives the table as each of some games left it, all before its latest.
        """
        self._table = table
        self._played = played
        self._records: dict[int, Record] = {}
        self._recorded_at: dict[int, int] = {}
        self._corrections: defaultdict[int, list[Correction]] = defaultdict(list)
        for version, action in zip(table.revisions, revisions, strict=True):
            for each in action.games if isinstance(action, ImportGames) else [action]:
                if isinstance(each, Record):
                    self._records[each.number], self._recorded_at[each.number] = each, version
                elif isinstance(each, Correction):
                    self._corrections[each.number].append(each)

    @cached_property
    def keys(self) -> frozenset[str]:
        """Those of all imported games."""
        return frozenset(record.key for record in self._records.values() if record.key)

    @cached_property
    def imported(self) -> frozenset[int]:
        """The numbers of those games."""
        return frozenset(number for number, record in self._records.items() if record.key)

    def games(self, first: int = 1, last: int | None = None) -> list[PastGame]:
        """By number, with the running one."""
        table = self._table
        last = table.game_count if last is None else min(last, table.game_count)
        numbers = range(max(first, 1), last + 1)
        earlier = [n for n in numbers if n not in self._records and n != table.game_number]
        played = dict(zip(earlier, self._played(earlier) if earlier else (), strict=True))
        return [self._game(number, played.get(number, table)) for number in numbers]

    def by_date(self) -> list[PastGame]:
        return sorted(self.games(), key=lambda game: in_order(game.at))

    def game(self, number: int) -> PastGame:
        if not 1 <= number <= self._table.game_count:
            raise NotFound(say("This table has no game %(number)s.", number=number))
        return self.games(number, number)[0]

    def last_played(self, until: datetime | None = None) -> When | None:
        """Games that were played here are in order, so few of those need be read."""
        revised = self._records.keys() | self._corrections.keys()
        plain = (n for n in range(self._table.game_number, 0, -1) if n not in revised)
        games = map(self.game, {next(plain, 0), *revised} - {0})
        dates = (game.at for game in games if not game.struck)
        reached = (at for at in dates if until is None or in_order(at) <= until)
        return max(reached, key=in_order, default=None)

    def _game(self, number: int, left: Table) -> PastGame:
        game: Game
        if record := self._records.get(number):
            game, at, struck = record.as_game(), read_when(record.at), record.struck
        else:
            assert left.game is not None and left.started_at is not None
            game, at, struck = left.game_unended or left.game, left.started_at, False
        offset = record.offset if record else None
        for correction in self._corrections.get(number, ()):
            if isinstance(correction, Amend):
                game = game.apply(correction.move)
            elif isinstance(correction, Strike):
                struck = correction.struck
            elif isinstance(correction, Relabel):
                game = replace(game, given_title=correction.title or game.given_title)
                at = read_when(correction.at) if correction.at else at
                offset = offset if correction.offset is None else correction.offset
        # A recorded game names only those who played, so it has no line to spare.
        game = game if record else one_line_each(game, self._table)
        entered = self._recorded_at.get(number, left.started)
        played_at = None if record else left
        return PastGame(number, entered, at, struck, game, played_at, self._table, record, offset)
