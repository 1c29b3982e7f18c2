"""Coats of arms as templates draw them."""

from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from companion.games.words import Phrase, say
from companion.table.arms import COLOURS, PICTURES, Arms
from companion.table.state import Table

__all__ = ()

_FIELDS = {False: say("Dark shield"), True: say("Pale shield")}


class Shield(NamedTuple):
    """Its names are short because a live update repeats them for every player."""

    # A class, which sets `--player`.
    colour: str
    # Its id in the sprite.
    symbol: str
    pale: bool


@cache
def shield_of(arms: Arms) -> Shield:
    colour, picture = list(COLOURS).index(arms.colour), list(PICTURES).index(arms.picture)
    return Shield(f"c{colour}", f"a{picture}", arms.pale)


class Choice(NamedTuple):
    label: Phrase
    shield: Shield
    # The fields of the action that chooses it.
    change: dict[str, object]
    is_worn: bool
    # Whoever has such a shield already.
    holder: int | None


class Choices(NamedTuple):
    pictures: list[Choice]
    fields: list[Choice]
    colours: list[Choice]

    @property
    def next_picture(self) -> Choice | None:
        return _next_free(self.pictures)

    @property
    def next_colour(self) -> Choice | None:
        return _next_free(self.colours)


def _next_free(choices: list[Choice]) -> Choice | None:
    """The first that nobody has, going round from the one that is worn."""
    worn = next(index for index, choice in enumerate(choices) if choice.is_worn)
    return next((each for each in choices[worn + 1 :] + choices[:worn] if not each.holder), None)


def choices(table: Table, player: int) -> Choices:
    """Each is the player's arms with one part changed."""
    worn = table.arms[player]

    def choice(label: Phrase, **change: object) -> Choice:
        arms = replace(worn, **change)
        holder = None if arms == worn else table.holder_of(arms, besides=player)
        return Choice(label, shield_of(arms), change, arms == worn, holder)

    def with_picture(label: Phrase, picture: str) -> Choice:
        """A picture that someone has may still be free on the other field."""
        same_field = choice(label, picture=picture)
        return (
            choice(label, picture=picture, pale=not worn.pale) if same_field.holder else same_field
        )

    return Choices(
        [with_picture(label, picture) for picture, label in PICTURES.items()],
        [choice(label, pale=pale) for pale, label in _FIELDS.items()],
        [choice(label, colour=colour) for colour, label in COLOURS.items()],
    )
