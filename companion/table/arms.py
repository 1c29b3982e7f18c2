"""Coats of arms: which there are, who gets which, and when two are too alike."""

from collections.abc import Collection
from functools import cache

from msgspec import Struct

from companion.games.words import say

# The styles and the sprite know these by their positions, so add only at the end.
COLOURS = {
    "red": say("Red"),
    "blue": say("Blue"),
    "green": say("Green"),
    "orange": say("Orange"),
    "purple": say("Purple"),
    "teal": say("Sea green"),
    "pink": say("Pink"),
    "olive": say("Olive"),
    "grey": say("Grey"),
    "brown": say("Brown"),
}
PICTURES = {
    "star": say("Star"),
    "fish": say("Fish"),
    "tree": say("Tree"),
    "cat": say("Cat"),
    "moon": say("Moon"),
    "boat": say("Boat"),
    "heart": say("Heart"),
    "key": say("Key"),
    "lightning": say("Lightning"),
    "tower": say("Tower"),
}
# Each picture comes on a dark shield and on a pale one.
DESIGNS = 20
SHIELDS = DESIGNS * len(COLOURS)


class Arms(Struct, frozen=True):
    colour: str
    picture: str
    pale: bool = False

    @property
    def design(self) -> tuple[str, bool]:
        """What is left to tell it by without its colour."""
        return self.picture, self.pale


@cache
def usual_arms(earlier_players: int) -> Arms:
    """Twenty different designs, and then the same in other colours: 200 in all."""
    lap, position = divmod(earlier_players, 10)
    # The second ten are half-way round the colours, so none looks like the same picture's first.
    colour = (position + lap // 2 + lap % 2 * 5) % 10
    return Arms(list(COLOURS)[colour], list(PICTURES)[position], pale=lap % 2 == 1)


def unworn_arms(worn: Collection[Arms]) -> Arms | None:
    """Of a design that nobody wears, while there is one."""
    designs = {arms.design for arms in worn}
    free = [arms for arms in map(usual_arms, range(SHIELDS)) if arms not in worn]
    return min(free, key=lambda arms: arms.design in designs, default=None)


def too_alike(wanted: Arms, worn: Arms, players: int) -> bool:
    """Colour alone tells two apart only once the table has a player for every design."""
    return wanted == worn or (wanted.design == worn.design and players < DESIGNS)


def arms_instead(worn: Collection[Arms]) -> Arms | None:
    """For a new player, if someone has chosen the design that they would usually get."""
    usual, taken = usual_arms(len(worn)), {arms.design for arms in worn}
    if usual.design not in taken or len(worn) >= DESIGNS:
        return None
    free = next(arms for arms in map(usual_arms, range(DESIGNS)) if arms.design not in taken)
    return Arms(usual.colour, free.picture, free.pale)
