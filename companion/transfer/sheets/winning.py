"""Whether the highest or the lowest total wins each of a sheet's games."""

from msgspec.structs import replace

from companion.games.recorded import Wins
from companion.games.won_by_lowest import has_other_words, names_such_a_game
from companion.games.words import say
from companion.transfer.findings import FoundGame
from companion.transfer.gathering import identity, quoted
from companion.transfer.sheets.reader import Reader

__all__ = ()


def with_wins(reader: Reader, games: list[tuple[int, FoundGame]]) -> tuple[FoundGame, ...]:
    """Each game comes with its row. Where it doesn't show which way it goes, its title may."""
    losers = _named_losers(reader)
    shown = [_shown_to_win(game) or _shown_by_loser(game, losers.get(row)) for row, game in games]
    by_title: dict[str, set[Wins]] = {}
    for (_, game), wins in zip(games, shown, strict=True):
        by_title.setdefault(game.title, set()).update([wins] if wins else [])
    undecided = {game.title for _, game in games if not _is_decided(game)}
    unshown = [title for title, ways in by_title.items() if title in undecided and not ways]
    low = {title for title in unshown if _sounds_lowest(reader, title)}
    # With a single title, this is the guess that people see and can change.
    is_lowest = list(by_title.values()) == [{"lowest"}] or 0 < len(low) == len(by_title)
    answer = reader.settle("wins", "lowest" if is_lowest else "usual" if low else "highest")
    finished = []
    for (row, game), wins in zip(games, shown, strict=True):
        others = by_title[game.title]
        if not wins and len(others) == 1 and (len(by_title) > 1 or answer == "usual"):
            (wins,) = others
        if len(others) > 1 and not _is_decided(game):
            question = say("Does the highest or the lowest total win in row %(row)s?", row=row)
            reader.settle("wins", answer, question)
        usual: Wins = "lowest" if game.title in low else "highest"
        finished.append(replace(game, wins=wins or (usual if answer == "usual" else answer)))
    return tuple(finished)


def _is_decided(game: FoundGame) -> bool:
    return game.winners is not None or any(each.place for each in game.results)


def _sounds_lowest(reader: Reader, title: str) -> bool:
    """With other words around it, as in “Golf club rummy”, a game's name is only a doubt."""
    name = title or reader.sheet.name
    found = names_such_a_game(name)
    if found and has_other_words(name):
        question = say(
            "Does the highest or the lowest total win in “%(title)s”?", title=quoted(name)
        )
        reader.settle("wins", "lowest", question)
    return found


def _shown_to_win(game: FoundGame) -> Wins | None:
    """What the sheet's own winners or first places say about the points."""
    first = game.winners or [each.name for each in game.results if each.place == 1]
    points = {each.points for each in game.results if each.points is not None}
    won_with = {each.points for each in game.results if each.name in first}
    if len(points) < 2:
        return None
    return (
        "lowest" if won_with == {min(points)} else "highest" if won_with == {max(points)} else None
    )


def _named_losers(reader: Reader) -> dict[int, str]:
    """By the number of their row."""
    return {
        row.number: identity(row.at(column.index))
        for block in reader.blocks
        for column in block.fields
        if column.meaning == "loser" and column.role == "left_out"
        for row in block.layout.body
    }


def _shown_by_loser(game: FoundGame, loser: str | None) -> Wins | None:
    # Beside rounds, the name is that of the first round's loser.
    if not loser or any(each.rounds for each in game.results):
        return None
    points = {identity(e.name): e.points for e in game.results if e.points is not None}
    if loser not in points or len(set(points.values())) < 2:
        return None
    if points[loser] == max(points.values()):
        return "lowest"
    return "highest" if points[loser] == min(points.values()) else None
