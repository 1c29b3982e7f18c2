"""What a phone needs to keep a game's score while the server is away.

The phone knows no game. It asks for what `asks` lists, and looks up what that is worth.
static/js/models/notepad.js is the other half.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, NamedTuple, Self

from msgspec import Struct, field
from msgspec.structs import replace

from companion.games.points import Points
from companion.games.sides import Sides
from companion.games.words import Phrase

__all__ = ()


class Worth(NamedTuple):
    own: Points
    # What it gives each other side.
    others: Points = 0
    # Added to what the side carries, as bags are in Spades.
    carried: int = 0


class Ask(Struct, frozen=True, omit_defaults=True, rename="camel"):
    """One part of every round: a number from each player, one player, or all in an order."""

    move: str
    label: Phrase | str
    how: Literal["number", "pick", "order"] = "number"
    # What a pick or a place is called afterwards, with {name} and {place}.
    told: Phrase | str = ""
    # Whether the numbers must make the round's sum, or must not.
    sum: Literal["equal", "differ"] | None = None
    # Whether they answer in turn, and the last of them moves one seat on each round.
    rotates: bool = False


class NotepadRules(Struct, frozen=True, kw_only=True, omit_defaults=True, rename="camel"):
    """What stays the same from round to round."""

    asks: Sequence[Ask]
    # The moves' field for the round's number, and the word for a round.
    round_field: str = "round"
    round_label: Phrase | str
    # Moves that change no score.
    steps: Sequence[str] = ()
    # What to tell while a start asks nobody.
    not_yet: Phrase | str = ""
    lowest_wins: bool = False
    last_round: int | None = None
    # With fewer players than this, no round follows, and those who are left get the bonus.
    fewest: int = 1
    last_bonus: int = 0
    # The game may be over when a total has fallen to the first, or risen to the second.
    bounds: tuple[int | None, int | None] = (None, None)

    # Numbers. `sums` goes by round, and its last goes on for ever.
    sums: Sequence[int] = ()
    sum_is_most: bool = False
    # The move that gives 0 to all who have no number yet.
    rest_move: str = ""
    # A number above this is asked about.
    wild_above: int | None = None
    sign: int = 1
    # Without this, a number is worth itself. Nested lists of `Worth`, with one level for each of
    # a side's numbers: ask by ask, and within each, player by player.
    worth: Sequence[Any] | None = None
    # Each time that a side carries this many, it loses them, and so many points.
    penalty: tuple[int, int] | None = None

    # A pick.
    pick_is_out: bool = False
    pick_scores_nothing: bool = False

    # An order. Both go by the number of players, and then by the place.
    place_worth: Mapping[int, Sequence[int]] = field(default_factory=dict)
    place_names: Mapping[int, Sequence[Phrase | str]] = field(default_factory=dict)
    # If given, the longest run of first places comes before the total.
    run_label: Phrase | str = ""

    def spoken(self, speak: Callable[[Phrase | str], str]) -> Self:
        return replace(
            self,
            asks=[replace(ask, label=speak(ask.label), told=speak(ask.told)) for ask in self.asks],
            round_label=speak(self.round_label),
            not_yet=speak(self.not_yet),
            place_names={size: list(map(speak, each)) for size, each in self.place_names.items()},
            run_label=speak(self.run_label),
        )


class NotepadStart(Struct, frozen=True, kw_only=True, omit_defaults=True, rename="camel"):
    """Where the game stands. Every board carries this, so it must be small and quick to make."""

    round: int
    sides: Sides
    # By each side's first player, before this round. None if only the server can tell.
    totals: Mapping[int, Points | None]
    # Nobody, while something has to be saved first.
    asked: Sequence[int]
    # Who is asked from the next round on, if those are others.
    later: Sequence[int] | None = None
    # What the round holds already: the move, the player, and their number or place.
    entered: Sequence[tuple[str, int, Points]] = ()
    unplaced: Sequence[int] = ()
    # Those who have left, and lose their place with the first round that they miss.
    gone: Sequence[int] = ()
    # Those whom the pick of an earlier round has put out.
    out: Sequence[int] = ()
    carried: Mapping[int, int] = field(default_factory=dict)
    longest_runs: Mapping[int, int] = field(default_factory=dict)
    # Who came first last time, and how often in a row.
    run: tuple[int, int] | None = None
    # After each round, the first of these takes the place of whoever came last.
    queue: Sequence[int] = ()
