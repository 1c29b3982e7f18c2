"""The games of several sheets at once, as of a workbook with one for each night or year."""

from msgspec.structs import replace

from companion.games.words import Phrase, say
from companion.transfer.asking import QUESTIONS
from companion.transfer.findings import Doubt, Findings, FoundGame, Options
from companion.transfer.gathering import Notes
from companion.transfer.limits import check_counts
from companion.transfer.sheets.cells import Sheet
from companion.transfer.sheets.sheet import read_sheet

__all__ = ()


def read_together(sheets: list[Sheet], options: Options) -> Findings:
    """Each is read as if alone, so a game has the same key either way."""
    games: dict[str, FoundGame] = {}
    doubts: dict[str, Doubt] = {}
    readings, notes, names, scores = [], Notes(), set[str](), 0
    for sheet in sheets:
        found = read_sheet(sheet, options)
        readings.append(found)
        for doubt in found.doubts:
            doubts.setdefault(doubt.option, Doubt(doubt.option, _on(sheet, doubt.question)))
        for note in found.left_out:
            notes.add(_on(sheet, note))
        if any(game.key in games for game in found.games):
            notes.add(_on(sheet, say("Games that an earlier sheet has too were left out.")))
        games |= {game.key: game for game in found.games if game.key not in games}
        results = [result for game in found.games for result in game.results]
        names.update(result.name for result in results)
        scores += sum(len(result.rounds) or 1 for result in results)
        check_counts(games=len(games), names=len(names), scores=scores)
    return Findings(
        games=tuple(games.values()),
        used=_agreed([each.used for each in readings]),
        doubts=tuple(doubts.values()),
        left_out=notes.all(),
        year_may_lead=any(each.year_may_lead for each in readings),
    )


def _on(sheet: Sheet, sentence: Phrase) -> Phrase:
    return say("Sheet “%(sheet)s”: %(sentence)s", sheet=sheet.name, sentence=sentence)


def _agreed(used: list[Options]) -> Options:
    """A guess that differs from sheet to sheet can't be shown as one."""
    guesses = {
        option: {getattr(each, option) for each in used} - {None}
        for option in (*QUESTIONS, "title")
    }
    agreed = Options(**{option: own.pop() for option, own in guesses.items() if len(own) == 1})
    return replace(agreed, wins=agreed.wins or "usual")
