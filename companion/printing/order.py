"""Whom and what a print is for."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from companion.games.house_rules import Rules
from companion.games.prints import Party, Rank
from companion.games.registry import GAMES
from companion.printing import declared
from companion.printing.sheets.proclamation import ProclaimedGame
from companion.printing.sheets.tent import WiFi


class Guest(NamedTuple):
    name: str
    queenly: bool = False
    # Whether they are waiting for a seat in a running game.
    waiting: bool = False


@dataclass(frozen=True)
class PrintOrder:
    """Everything that the sheets depend on. `kind` narrows an item to one game."""

    url: str
    players: int = declared.USUAL_PLAYERS
    queenly: bool = False
    kind: str | None = None
    code: str = ""
    names: tuple[str, ...] = ()
    house_rules: Mapping[str, Rules] = field(default_factory=dict)
    result: ProclaimedGame | None = None
    wifi: WiFi | None = None
    # For one hat: a role, or a numbered one such as `squire_3`.
    role: str = "king"
    wearer: str = ""
    # For hats with names, high to low. They take the place of `players` and `queenly`.
    guests: tuple[Guest, ...] = ()
    # The game that these players are in the middle of. Its rules are printed as they stand.
    running: str | None = None
    # The names of its players, in their seats.
    seated: tuple[str, ...] = ()
    # Those of `names` who take part in it. The others watch.
    playing: tuple[str, ...] = ()

    @property
    def ranks(self) -> list[str]:
        """The roles of the main game, high to low."""
        return [rank.role for rank in self.ranks_of(declared.main_kind())]

    def rules_of(self, kind: str) -> Rules:
        return self.house_rules.get(kind, {})

    @property
    def kinds(self) -> list[str]:
        """The game that was asked for, or else all that this table is likely to want."""
        if self.kind:
            return [self.kind]
        return [
            kind
            for kind, game in GAMES.items()
            if kind in self.house_rules or not game.prints.only_once_played
        ]

    def names_for(self, kind: str) -> tuple[str, ...]:
        return self.playing if kind == self.running and self.playing else self.names

    def players_of(self, kind: str) -> int:
        if kind == self.running and self.playing:
            return min(self.players, len(self.playing))
        return self.players

    def party(self, kind: str) -> Party:
        players = declared.nearest_count(kind, self.players_of(kind))
        rules = declared.with_defaults(kind, self.rules_of(kind))
        if kind != self.running:
            rules = GAMES[kind].fitted(max(players, self.players), rules)
        return Party(
            players=players,
            rules=rules,
            queenly=self.queenly and not self.guests,
            names=self.names_for(kind),
            seated=self.seated if kind == self.running else (),
            queenly_seats=frozenset(seat for seat, g in enumerate(self.guests) if g.queenly),
        )

    def ranks_of(self, kind: str) -> list[Rank]:
        """High to low. Guests who are too few to play get the highest, then the lowest."""
        hats = GAMES[kind].prints.hats
        if hats is None:
            return []
        ranks, players = list(hats.ranks(self.party(kind))), self.players_of(kind)
        if hats.onlooker and players < len(ranks):
            return [ranks[0], *ranks[len(ranks) - players + 1 :]]
        return ranks
