"""Whether scores are each round's own points or running totals."""

from itertools import pairwise

from companion.games.points import Points, add_up, exact
from companion.games.words import Phrase, say
from companion.transfer.sheets.drafts import Draft
from companion.transfer.sheets.reader import Reader

__all__ = ()


def settle_totals(reader: Reader, drafts: list[Draft], headed: str | None) -> None:
    """Turn running totals into each round's points. `headed` is what the headings call them."""
    # One title's totals say nothing about how another title is written down.
    unproven = {(each.title, each.caption) for each in drafts if not _is_summed(each)}
    # Where all add up, they are still put to the guess, which can be overruled.
    unsure = [each for each in drafts if (each.title, each.caption) in unproven] or drafts
    long = [(draft, p) for draft in unsure for p in draft.scores if len(draft.scores[p]) > 1]
    running = False
    if long:
        guess, question = _guess_totals(long, headed)
        running = reader.settle("totals", guess, question) == "running"
    for draft, player in long if running else ():
        rounds = sorted(draft.scores[player])
        steps = pairwise([0, *draft.series(player)])
        draft.scores[player] = {
            number: exact(after - before)
            for number, (before, after) in zip(rounds, steps, strict=True)
        }
    for draft in drafts:
        _check_stated(reader, draft)


def _is_summed(draft: Draft) -> bool:
    """Whether the sheet gives totals, and they are the sums of the rounds."""
    scored = [player for player in draft.stated if draft.scores.get(player)]
    return bool(scored) and all(draft.stated[p][0] == add_up(draft.series(p)) for p in scored)


def _guess_totals(long: list[tuple[Draft, str]], headed: str | None) -> tuple[str, Phrase | None]:
    if headed == "running":
        return "running", None
    sums = lasts = rises = falls = stays = longest = 0
    matters = False
    for draft, player in long:
        series = draft.series(player)
        if player in draft.stated:
            sums += draft.stated[player][0] == add_up(series)
            lasts += draft.stated[player][0] == series[-1]
        rises += sum(before < after for before, after in pairwise(series))
        falls += sum(before > after for before, after in pairwise(series))
        if len(set(series)) > 1:
            stays += sum(before == after != 0 for before, after in pairwise(series))
        longest = max(longest, len(series))
        matters |= any(series[:-1])
    if sums != lasts:
        return ("each" if sums > lasts else "running"), None
    # Each round's own points fall about as often as they rise.
    steadily = (matters and rises and longest >= 3 and not falls) or rises >= max(12, 4 * falls)
    question = say(
        "Are the scores from row %(row)s on each round’s own points, or running totals?",
        row=long[0][0].row,
    )
    if headed == "total":
        return "running", question if falls and not steadily else None
    if steadily:
        return "running", question
    drafts = list({draft.row: draft for draft, _ in long}.values())
    # Rows of a player, a round and its score, with the winners marked, say what they are.
    if headed == "points" and all(draft.winners for draft in drafts):
        return "each", None
    mostly_rise = longest >= 3 and rises >= max(5, 3 * falls)
    # Where one player scores in a round, the others' totals are written again.
    if mostly_rise or (rises > 1 and stays >= max(4, rises + falls)):
        return "running", question
    likelier = _guess_zero_sum(drafts)
    return likelier or "each", question if likelier else None


def _guess_zero_sum(drafts: list[Draft]) -> str | None:
    """Where the losers pay the winners, running totals add up to nothing just as rounds do.

    One round has few different amounts, and totals have more. None if there is no doubt.
    """
    as_written = as_steps = longest = 0
    for draft in drafts:
        rounds: dict[int, list[tuple[Points, Points]]] = {}
        for own in draft.scores.values():
            for (_, before), (number, after) in pairwise([(0, 0), *sorted(own.items())]):
                rounds.setdefault(number, []).append((after, exact(after - before)))
        for scores in rounds.values():
            written, steps = zip(*scores, strict=True)
            if add_up(written):
                return None
            as_written += len(set(written) - {0})
            as_steps += len(set(steps) - {0})
        longest = max(longest, len(rounds))
    if as_steps < as_written:
        return "running"
    return "each" if as_steps == as_written > 0 and longest >= 3 else None


def _check_stated(reader: Reader, draft: Draft) -> None:
    for player, (stated, row) in draft.stated.items():
        if not draft.scores.get(player):
            draft.scores[player] = {}
            draft.totals[player] = stated
        elif stated != (total := add_up(draft.scores[player].values())):
            note = say(
                "Row %(row)s gives %(name)s a total of %(stated)s, but their rounds come to "
                "%(total)s. Correct the file, or go by the rounds.",
                row=row,
                name=reader.roster.spelling(player),
                stated=stated,
                total=total,
            )
            reader.notes.add(note)
            reader.settle("totals", reader.used.get("totals", "each"), note)
