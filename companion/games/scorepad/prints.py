"""What the score pad prints."""

from companion.games.prints import Party, Prints, ScoreSheet
from companion.games.words import Phrase, say


def score_sheet(party: Party) -> ScoreSheet:
    rules = party.rules
    ending: list[Phrase] = []
    if rules["start"]:
        ending.append(say("Everyone starts with %(start)s.", start=rules["start"]))
    if rules["count"] == "down":
        ending.append(say("Take each score off."))
    if rules["round_total"] is not None:
        ending.append(say("Each round adds up to %(total)s.", total=rules["round_total"]))
    if rules["target"] is not None:
        ending.append(say("Stop when a total reaches %(target)s.", target=rules["target"]))
    if rules["rounds"]:
        ending.append(say("The last round is round %(round)s.", round=rules["rounds"]))
    lowest_wins = rules["wins"] == "lowest"
    ending.append(say("The lowest total wins.") if lowest_wins else say("The highest total wins."))
    return ScoreSheet(
        note=say("Write down each round’s scores."),
        turn=say("Round"),
        sums=[say("Total")],
        roles=("jack",),
        ending=ending,
        last_turn=int(rules["rounds"] or 0) or None,
        title=str(rules["name"] or "") or None,
    )


PRINTS = Prints(score_sheet=score_sheet)
