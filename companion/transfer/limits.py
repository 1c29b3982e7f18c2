"""How much of someone else's file is read. All are far above what a real group has."""

from companion.games.refusals import TooLarge
from companion.games.words import say
from companion.table.names import MOST_PLAYERS

__all__ = ()

MEGABYTE = 1024 * 1024
MOST_BYTES = 20 * MEGABYTE
MOST_UNPACKED = 100 * MEGABYTE
MOST_ROWS = 200_000
MOST_COLUMNS = 2_100
# Blanks between others count too.
MOST_CELLS = 4_000_000
MOST_DIFFERENT_CELLS = 250_000
MOST_GAMES = 20_000
# Scores, of rounds and of whole games.
MOST_SCORES = 500_000
LONGEST_CELL = 500


def check_bytes(size: int) -> None:
    if size > MOST_BYTES:
        raise TooLarge(
            say(
                "That file is larger than %(most)s MB. Split it, and import each part.",
                most=MOST_BYTES // MEGABYTE,
            )
        )


def check_extent(rows: int, columns: int, cells: int) -> None:
    if rows > MOST_ROWS or columns > MOST_COLUMNS or cells > MOST_CELLS:
        raise TooLarge(
            say(
                "That file reaches row %(row)s and column %(column)s. An import takes at most "
                "%(rows)s rows, %(columns)s columns and %(cells)s cells. Delete any stray cells, "
                "or split the file.",
                row=rows,
                column=column_letters(columns - 1),
                rows=MOST_ROWS,
                columns=MOST_COLUMNS,
                cells=MOST_CELLS,
            )
        )


def too_varied() -> TooLarge:
    return TooLarge(say("That file holds too many values. Split it, and import each part."))


def check_counts(*, games: int = 0, names: int = 0, scores: int = 0) -> None:
    if games > MOST_GAMES or names > MOST_PLAYERS or scores > MOST_SCORES:
        raise TooLarge(
            say(
                "An import takes at most %(games)s games, %(names)s names and %(scores)s scores, "
                "and that file has more. Split it, and import each part.",
                games=MOST_GAMES,
                names=MOST_PLAYERS,
                scores=MOST_SCORES,
            )
        )


def column_letters(index: int) -> str:
    """A for 0 and AA for 26, as a spreadsheet heads its columns."""
    before, last = divmod(max(index, 0), 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)
