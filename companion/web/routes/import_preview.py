"""What the import pages show of a file's games."""

from collections import Counter
from collections.abc import Container, Iterable, Mapping
from datetime import UTC, datetime
from typing import NamedTuple

from companion.games.points import Points
from companion.games.words import Phrase, say
from companion.table.dates import day_of, on_the_clock, read_when
from companion.table.past import Past
from companion.table.replay import apply
from companion.table.revisions import ImportGames, Record
from companion.table.state import Table
from companion.transfer.asking import QUESTIONS, Question, question_about
from companion.transfer.findings import Findings, FoundGame, Role
from companion.transfer.limits import column_letters
from companion.transfer.planning import Plan
from companion.web.rendering.languages import long_date
from companion.web.rendering.shields import Shield, shield_of
from companion.web.routes.import_form import as_shown, field_for

__all__ = ()

MOST_GAMES_SHOWN = 50
ROLES: dict[Role, Phrase] = {
    "scores": say("One player’s scores"),
    "date": say("Date"),
    "title": say("The game’s name"),
    "game": say("The game’s number"),
    "round": say("Round"),
    "player": say("Players’ names"),
    "points": say("Points"),
    "place": say("Place"),
    "winner": say("Winner"),
    "left_out": say("Leave it out"),
}


class Line(NamedTuple):
    name: str
    shield: Shield
    total: Points | None
    has_won: bool


class ShownGame(NamedTuple):
    title: Phrase | str
    day: str
    rounds: int
    struck: bool
    lines: list[Line]


class ShownName(NamedTuple):
    name: str
    field: str
    typed: str
    # Whom it stands for. Neither is known for a name whose games are all there already.
    player: str | None
    shield: Shield | None
    games: int


class Repeat(NamedTuple):
    game: FoundGame
    day: str
    is_added: bool


class Choice(NamedTuple):
    option: str
    question: Question
    doubt: Phrase | None
    answer: str | None


class OlderCopy(NamedTuple):
    number: int
    title: Phrase | str
    day: str


def older_copies(past: Past, numbers: Container[int]) -> list[OlderCopy]:
    """Those of these imported games that still count."""
    games = (past.game(number) for number in sorted(past.imported) if number in numbers)
    return [
        OlderCopy(each.number, each.game.title, long_date(day_of(each.at)))
        for each in games
        if not each.struck
    ]


class Arrivals:
    """An import's games, the latest first. `table` is one that has them."""

    def __init__(self, action: ImportGames, table: Table) -> None:
        records = sorted(action.games, key=lambda record: on_the_clock(read_when(record.at)))
        self.count = len(records)
        self.days = list(dict.fromkeys(_day(each.at) for each in records[:1] + records[-1:]))
        self.games = [_shown(record, table) for record in records[::-1][:MOST_GAMES_SHOWN]]
        self.players = len({each.player for record in records for each in record.results})


def _day(at: str) -> str:
    return long_date(day_of(read_when(at)))


def _shown(record: Record, table: Table) -> ShownGame:
    game = record.as_game()
    lines = [
        Line(
            table.names[row.player],
            shield_of(table.arms[row.player]),
            game.total_of(row),
            row.player in game.winners,
        )
        for row in game.standings
    ]
    return ShownGame(game.title, _day(record.at), game.round_count, record.struck, lines)


class Preview:
    def __init__(
        self,
        findings: Findings,
        plan: Plan,
        table: Table,
        matches: Mapping[str, str],
        anyway: Container[str],
    ) -> None:
        after = table
        if plan.action.games:
            after = apply(table, table.next_entry(plan.action, "", datetime.now(UTC)))
        self.findings, self.already_there = findings, plan.already_there
        self.was_imported = plan.was_imported
        self.arrivals = Arrivals(plan.action, after)
        latest = sorted(plan.repeats, key=lambda game: game.at or "")[::-1][:MOST_GAMES_SHOWN]
        self.repeats = [Repeat(g, _day(g.at) if g.at else "", g.key in anyway) for g in latest]
        self.undated = sum(game.at is None for game in findings.games)
        self.has_untitled = bool(findings.used.title) or not all(g.title for g in findings.games)
        self.known: list[ShownName] = []
        self.new: list[ShownName] = []
        played = Counter(result.name for game in findings.games for result in game.results)
        for name, games in played.most_common():
            player = plan.players[name]
            shield = shield_of(after.arms[player]) if player in after.by_id else None
            called = after.names[player] if player in after.by_id else None
            shown = ShownName(name, field_for(name), matches.get(name, ""), called, shield, games)
            if player in table.by_id:
                self.known.append(shown)
            # A name whose games are all there already brings nobody new.
            elif called or name in matches:
                self.new.append(shown)
        unmatched = (each.name for each in self.new if not each.typed)
        in_file = set(plan.players.values())
        self.lookalikes = {
            name: like
            for name in unmatched
            if (like := [each for each in table.roster.like(name) if each.id not in in_file])
        }
        self.suggestions = [player.name for player in after.players]
        choices = list(_choices(findings))
        self.doubts = [choice for choice in choices if choice.doubt]
        self.guesses = [choice for choice in choices if not choice.doubt]
        self.columns = [(column_letters(each.number - 1), each) for each in findings.columns]


def _choices(findings: Findings) -> Iterable[Choice]:
    doubts = {doubt.option: doubt.question for doubt in findings.doubts}
    shown = as_shown(findings)
    for option in ("sheet", *QUESTIONS):
        answer = getattr(shown, option)
        if option in doubts or answer is not None:
            question = question_about(option, findings)
            yield Choice(option, question, doubts.get(option), answer and str(answer))
