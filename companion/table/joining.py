"""Several players joining at once."""

from collections.abc import Mapping

from companion.games.actions import Action, Names
from companion.games.words import Phrase, say_count

__all__ = ()

_MOST_TOLD = 6


class AddPlayers(Action, frozen=True, kw_only=True, tag="add_players"):
    """One entry, so that one undo takes all back. A name that is away comes back."""

    names: tuple[str, ...]
    # Given by the table: the id of each name, new or not.
    players: tuple[int, ...] = ()

    @classmethod
    def read_typed(cls, fields: Mapping[str, object]) -> Mapping[str, object]:
        """A name may hold a comma, so a form has one a line."""
        return {**fields, "names": str(fields.get("names", "")).splitlines()}

    def told(self, names: Names, by: int | None) -> Phrase:
        count = len(self.names)
        if count > _MOST_TOLD:
            return say_count("%(num)s player joined", "%(num)s players joined", count)
        joined = [names[player] for player in self.players]
        return say_count("%(names)s has joined", "%(names)s have joined", count, names=joined)
