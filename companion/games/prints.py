"""What a game prints, as plain data and pure functions. The print shop lays it out.

A role is a key of `roles.ROLE_NAMES`.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from companion.games.house_rules import Rules
from companion.games.words import Phrase


@dataclass(frozen=True)
class Party:
    """Whom a print is for: a number of players that the game takes, and all its house rules.

    `names` are those present at a table, less any who only watch this game. They may be more or
    fewer than `players`.
    """

    players: int
    rules: Rules
    queenly: bool = False
    names: tuple[str, ...] = ()
    # For hats with names, each wearer's own choice: the seats, from 0, of those who chose Queen.
    queenly_seats: frozenset[int] = frozenset()
    # Who sits where, if the table is in the middle of this game. Partners are opposite.
    seated: tuple[str, ...] = ()

    def is_queenly(self, seat: int) -> bool:
        return self.queenly or seat in self.queenly_seats


@dataclass(frozen=True)
class Swap:
    """`partner` is a role, which has a number if there are several of it."""

    partner: str
    give: Phrase
    get: Phrase
    partner_number: int | None = None
    note: Phrase | None = None


@dataclass(frozen=True)
class Rank:
    """One player's part: what their hat, role card and seat sign say."""

    role: str
    duty: Phrase
    # Tells several of one role apart. It counts from 1, which is the highest.
    number: int | None = None
    swap: Swap | None = None


@dataclass(frozen=True)
class CardOrder:
    """The row of cards at the foot of each role card."""

    cards: Sequence[str]
    caption: Phrase


@dataclass(frozen=True)
class Hats:
    """A game's ranks, and what is printed for each besides its hat."""

    # High to low, one for each hat.
    ranks: Callable[[Party], Sequence[Rank]]
    # For every role of the game, even one that this party lacks: any hat can be reprinted.
    duties: Callable[[Party], Mapping[str, Phrase]]
    # The print page's words for these hats, and the role whose colour goes with them.
    about: Phrase
    colour: str = "king"
    # With this, every guest gets a hat, and it is for those who are too many to have a rank.
    onlooker: Rank | None = None
    # Given the running game, the players who hold its ranks, high to low.
    holders: Callable[[Any], Sequence[int]] | None = None
    role_cards: Callable[[Party], CardOrder] | None = None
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
    # Sentences that follow the note: who wins, and when the game ends.
    ending: Sequence[Phrase] = ()
    # For a game with a set end. The grid stops there.
    last_turn: int | None = None
    # What the players call the game, in place of its name.
    title: str | None = None


@dataclass(frozen=True)
class Ledger:
    """A score sheet the other way round: a line for each round, which also says who deals."""

    notes: Sequence[Phrase]
    rounds: int
    # What each player fills in every round, and in a game of sides, each side.
    boxes: Sequence[Phrase]
    side_boxes: Sequence[Phrase] = ()
    # A column of what is known beforehand, such as the hand's size: its heading, and its lines.
    fact: Phrase | None = None
    facts: Sequence[Phrase | int] = ()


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
    """One page. The print shop adds the game's name, its blurb and the changed house rules."""

    sections: Sequence[Section]
    # Shown by name and emblem above the rules. There is room for five.
    roles: Sequence[str] = ()
    # House rules that only the sections tell, by name.
    unlisted: Sequence[str] = ()
    # The game's own, for a card that shows no roles.
    emblem: str | None = None


@dataclass(frozen=True)
class Prints:
    """A game that leaves this empty gets a plain score sheet, and nothing else of its own."""

    hats: Hats | None = None
    score_sheet: Callable[[Party], ScoreSheet | Ledger] | None = None
    rules_card: Callable[[Party], RulesCard] | None = None
    # Among every game's prints, as in the kit, these come only for a table that has played it.
    only_once_played: bool = False
