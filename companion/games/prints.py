"""What a game prints, as plain data and pure functions. The print shop lays it out.

A role is a key of `roles.ROLE_NAMES`.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from companion.games.house_rules import Rules
from companion.games.words import Phrase, say

OUR_READING = say("† The traditional rules are silent or unclear here; this is our reading.")


@dataclass(frozen=True)
class Party:
    """Whom a print is for: a number of players that the game takes, and all its house rules.

    `names` are those present at a table, who may be more or fewer than `players`.
    """

    players: int
    rules: Rules
    queenly: bool = False
    names: tuple[str, ...] = ()


@dataclass(frozen=True)
class Swap:
    """`partner` is a role."""

    partner: str
    give: Phrase
    get: Phrase


@dataclass(frozen=True)
class RoleCards:
    """Each card shows its role's swap, if it has one, above a row of cards and its caption."""

    swaps: Callable[[Party], Mapping[str, Swap]]
    cards: Sequence[str]
    caption: Phrase


@dataclass(frozen=True)
class Hats:
    """A game's roles, and what is printed for each besides its hat."""

    # High to low, one for each hat.
    roles: Callable[[Party], Sequence[str]]
    # For every role of the game, even one that this party lacks: any hat can be reprinted.
    duties: Callable[[Party], Mapping[str, Phrase]]
    # The print page's words for these hats, and the role whose colour goes with them.
    about: Phrase
    colour: str = "king"
    # If players and titles make no difference, the page keeps its preview when they change.
    same_for_any_party: bool = False
    role_cards: RoleCards | None = None
    regalia: bool = False
    seat_signs: bool = False


@dataclass(frozen=True)
class ScoreSheet:
    """A grid for a pencil: a row for each player, and a column for each turn and each sum."""

    note: Phrase
    turn: Phrase
    sums: Sequence[Phrase]
    # The last sheet is filled up with further turns, so most games need not say how many.
    fewest_turns: int = 1
    fewest_rows: int = 10
    # Their emblems decorate the sheet. There is room for five.
    roles: Sequence[str] = ()


@dataclass(frozen=True)
class Example:
    """Whether the cards `play` may go `on` those."""

    on: Sequence[str]
    play: Sequence[str]
    allowed: bool


@dataclass(frozen=True)
class Section:
    """A numbered step of the rules. A row of cards, or examples, may follow its sentences."""

    heading: Phrase
    sentences: Sequence[Phrase]
    cards: Sequence[str] = ()
    caption: Phrase | str = ""
    examples: Sequence[Example] = ()


@dataclass(frozen=True)
class RulesCard:
    """One page. The print shop adds the game's name, its blurb and the house rules in force."""

    sections: Sequence[Section]
    # Shown by name and emblem above the rules. There is room for five.
    roles: Sequence[str] = ()
    footnote: Phrase | None = None


@dataclass(frozen=True)
class Prints:
    """A game that leaves this empty has nothing of its own in the print shop."""

    hats: Hats | None = None
    score_sheet: Callable[[Party], ScoreSheet] | None = None
    rules_card: Callable[[Party], RulesCard] | None = None
