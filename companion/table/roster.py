"""All that follows from a table's names alone. It is handed on until one of them changes."""

import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property, lru_cache

import msgspec
from msgspec import Struct
from msgspec.structs import asdict

from companion.games.text import comparable
from companion.table.arms import SHIELDS, Arms, too_alike, usual_arms
from companion.table.likeness import likenesses

__all__ = ()

# The next roster has nearly the same names.
_comparable = lru_cache(maxsize=4096)(comparable)
_MOST_ALIKE = 3


class Player(Struct, frozen=True, omit_defaults=True):
    id: int
    name: str
    present: bool = True
    queenly: bool = False
    # None for the usual ones. `Table.arms` has everyone's.
    arms: Arms | None = None


@dataclass(frozen=True)
class Roster:
    """Its fields are the `Table`'s of the same names."""

    players: tuple[Player, ...]
    former: tuple[Player, ...]
    merged: dict[int, int]
    unadded: dict[int, str]

    @cached_property
    def by_id(self) -> dict[int, Player]:
        return {player.id: player for player in self.players}

    @cached_property
    def everyone(self) -> dict[int, Player]:
        return self.by_id | {player.id: player for player in self.former}

    @cached_property
    def present(self) -> tuple[int, ...]:
        return tuple(player.id for player in self.players if player.present)

    @cached_property
    def seats(self) -> dict[int, int]:
        """Everyone's place in the seating order."""
        return {player: seat for seat, player in enumerate(self.everyone)}

    @cached_property
    def names(self) -> dict[int, str]:
        names = self.unadded | {player.id: player.name for player in self.everyone.values()}
        return names | {player: names[into] for player, into in self.merged.items()}

    @cached_property
    def isolated_names(self) -> dict[int, str]:
        """To stand among other words."""
        if all(map(str.isascii, self.names.values())):
            return self.names
        return {player: _isolated(name) for player, name in self.names.items()}

    def called(self, name: str) -> Player | None:
        """Whatever the case, spacing or Unicode form."""
        return self._by_name.get(comparable(name))

    @cached_property
    def _by_name(self) -> dict[str, Player]:
        return {_comparable(player.name): player for player in self.players}

    @cached_property
    def known_as(self) -> dict[int, list[str]]:
        """Each player's name, and then those that were merged into it."""
        names = {player.id: [player.name] for player in self.players}
        for player, into in self.merged.items():
            if into in names:
                names[into].append(self.everyone[player].name)
        return names

    def like(self, name: str) -> list[Player]:
        """Who may be meant by a name that nobody is `called`."""
        if self.called(name):
            return []
        found = {p for key in likenesses(name) for p in self._by_likeness.get(key, ())}
        return [self.by_id[player] for player in sorted(found)[:_MOST_ALIKE]]

    @cached_property
    def _by_likeness(self) -> dict[str, list[int]]:
        players = defaultdict(list)
        for player, names in self.known_as.items():
            for key in {key for name in names for key in likenesses(name)}:
                players[key].append(player)
        return players

    @cached_property
    def arms(self) -> dict[int, Arms]:
        everyone = self.everyone
        as_joined = enumerate(sorted(everyone))
        arms = {player: everyone[player].arms or usual_arms(n) for n, player in as_joined}
        return arms | {player: arms[into] for player, into in self.merged.items()}

    @property
    def shares_shields(self) -> bool:
        """With more names than shields, only those who are here keep theirs to themselves."""
        return len(self.players) + len(self.former) > SHIELDS

    def holder_of(self, wanted: Arms, besides: int) -> int | None:
        others = (p for p in self._by_design.get(wanted.design, ()) if p != besides)
        return next((p for p in others if too_alike(wanted, self.arms[p], len(self.players))), None)

    @cached_property
    def _by_design(self) -> dict[tuple[str, bool], list[int]]:
        wearers = defaultdict(list)
        for player in sorted(self.present if self.shares_shields else self.by_id):
            wearers[self.arms[player].design].append(player)
        return wearers

    def public(self) -> dict[str, object]:
        return {
            "players": [
                {"id": player.id, "name": player.name, "present": player.present}
                for player in self.players
            ],
            "queenly": [player.id for player in self.players if player.queenly],
            "arms": [{"player": player, **asdict(self.arms[player])} for player in self.by_id],
        }

    @cached_property
    def public_encoded(self) -> dict[str, object]:
        return {key: msgspec.Raw(msgspec.json.encode(part)) for key, part in self.public().items()}


def _isolated(name: str) -> str:
    """A right-to-left name would otherwise pull the words around it out of order."""
    is_leftward = not name.isascii() and any(
        unicodedata.bidirectional(character) in ("R", "AL") for character in name
    )
    return f"\u2068{name}\u2069" if is_leftward else name
