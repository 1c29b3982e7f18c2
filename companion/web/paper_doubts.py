"""What is asked about a game's date or result before it is saved. An answer fills in fields."""

import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime, timedelta

from msgspec.structs import replace

from companion.games.game import Game
from companion.games.recorded import MOST_RESULTS, Recorded, Result, Rewrite
from companion.games.refusals import AgainstRules
from companion.games.text import comparable
from companion.games.won_by_lowest import names_such_a_game
from companion.games.words import Phrase, say
from companion.table.dates import day_of, read_when
from companion.table.state import Table
from companion.web import forms
from companion.web.name_questions import SOMEONE_NEW, is_it_known, it_is
from companion.web.paper_form import BY_PLACE, Row, rows_of, typed_rows

__all__ = ()

# The field which says that earlier places give way to the typed numbers.
BY_NUMBERS = "sure.numbers"
# The phone's clock may be that far ahead of UTC.
_EARLIEST_ZONE = timedelta(hours=14)
_THOUSANDS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:[.,]\d{3})+(?!\d)")
_NUMBER = re.compile(r"[-−–]?\d{1,9}(?:[.,]\d\d?)?")


class Doubt(AgainstRules):
    """A field `sure.X` holds what was confirmed, so a change to that is asked about afresh."""

    def __init__(self, question: Phrase, *answers: tuple[Phrase, Mapping[str, str]]) -> None:
        super().__init__(question)
        self.answers = [(label, forms.write_fields(**fields)) for label, fields in answers]


def answered(form: Mapping[str, str]) -> dict[str, str]:
    """The form, with the answer that was tapped."""
    return {**form, **(forms.pairs(form["answer"]) if form.get("answer") else {})}


def question_date(form: Mapping[str, str]) -> None:
    typed = form.get("at", "")
    latest = (datetime.now(UTC) + _EARLIEST_ZONE).date()
    if day_of(read_when(typed)) > latest and form.get("sure.at") != typed:
        question = say("That date is in the future. Is it right?")
        raise Doubt(question, (say("Yes, it is right"), {"sure.at": typed}))


def question_result(table: Table, form: Mapping[str, str], places: Sequence[Row] = ()) -> None:
    """`places` are those that the game has already, which are not doubted."""
    rows = [row for row in typed_rows(table, form) if not row.is_blank]
    for row in rows:
        _question_name(table, row, form)
    _question_thousands(rows)
    is_as_held = {row.figure for row in rows} <= {row.figure for row in places}
    if form.get("by") == BY_PLACE and not is_as_held:
        _question_places(rows, form)


def question_highest(form: Mapping[str, str], title: str, earlier: Iterable[Game]) -> None:
    """The form opens on the highest total, which is easily left standing."""
    ways = [
        game.wins
        for game in earlier
        if isinstance(game, Recorded)
        and comparable(str(game.title)) == comparable(title)
        and any(line.points is not None for line in game.lines)
    ]
    is_lowest = ways[-1] == "lowest" if ways else names_such_a_game(title)
    if is_lowest and form.get("by") == "highest" and form.get("sure.highest") != title:
        raise Doubt(
            say("Does the highest or the lowest total win in “%(title)s”?", title=title),
            (say("Totals, and the lowest wins"), {"by": "lowest"}),
            (say("Totals, and the highest wins"), {"sure.highest": title}),
        )


def question_crown(
    table: Table, form: Mapping[str, str], game: Recorded, typed: Rewrite, move: Rewrite
) -> None:
    """An earlier crown or place must not quietly overrule new numbers."""
    held, figures_are = rows_of(game, table)
    rows = [row for row in typed_rows(table, form) if not row.is_blank]
    has_new_crown = {row.key for row in rows if row.won} != {row.key for row in held if row.won}
    figures = " ".join([form.get("by", ""), *(row.figure for row in rows)])
    is_settled = (rows, form.get("by")) == (held, figures_are) or form.get("sure.crown") == figures
    if has_new_crown or is_settled:
        return
    best = game.apply(replace(typed, winners=None)).winners
    # A winner with no number is behind only someone who is given place 1.
    has_first = any(result.place == 1 for result in typed.results)
    behind = [
        player
        for player in game.apply(move).winners
        if player not in best and (has_first or Result(player) not in typed.results)
    ]
    if best and behind:
        unticked = {f"won.{row.key}": "" for row in rows if row.won}
        raise Doubt(
            say(
                "These numbers favour %(best)s, but the crown is still with %(names)s.",
                best=[table.names[player] for player in best],
                names=[table.names[player] for player in behind],
            ),
            (say("Go by the numbers"), unticked | {BY_NUMBERS: "on"}),
            (say("Leave the crown"), {"sure.crown": figures}),
        )


def _question_name(table: Table, row: Row, form: Mapping[str, str]) -> None:
    field = f"name.{row.key}"
    if row.name and form.get(f"sure.{field}") != row.name and (like := table.roster.like(row.name)):
        known = [(it_is(player), {field: player.name}) for player in like]
        raise Doubt(is_it_known(row.name), *known, (SOMEONE_NEW, {f"sure.{field}": row.name}))


def _question_thousands(rows: Sequence[Row]) -> None:
    grouped = [row for row in rows if _THOUSANDS.search(row.figure)]
    if grouped:
        meant = {f"figure.{row.key}": _ungrouped(row.figure) for row in grouped}
        typed = grouped[0].figure[:20]
        question = say("Does %(typed)s mean %(meant)s?", typed=typed, meant=_ungrouped(typed))
        raise Doubt(question, (say("Yes, it is right"), meant))


def _ungrouped(figure: str) -> str:
    return _THOUSANDS.sub(lambda number: re.sub("[.,]", "", number[0]), figure)


def _question_places(rows: Sequence[Row], form: Mapping[str, str]) -> None:
    figures = [row.figure for row in rows if row.figure]
    if not all(map(_NUMBER.fullmatch, figures)) or _are_places(figures, len(rows)):
        return
    if form.get("sure.places") == (typed := " ".join(figures)):
        return
    answers = [
        (say("Totals, and the highest wins"), {"by": "highest"}),
        (say("Totals, and the lowest wins"), {"by": "lowest"}),
    ]
    if _are_places(figures, MOST_RESULTS):
        answers.append((say("No, they are places"), {"sure.places": typed}))
    raise Doubt(say("These numbers don’t look like places. Are they totals?"), *answers)


def _are_places(figures: Sequence[str], last: int) -> bool:
    return all(figure.isdecimal() and 1 <= int(figure) <= last for figure in figures)
