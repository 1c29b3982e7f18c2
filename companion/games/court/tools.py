"""The pages of the referee and of the help with swaps."""

from companion.games.court.referee import cards_to_give, judge
from companion.games.tools import Question, Tool
from companion.games.words import say

SWAPPING_RANKS = ("king", "prince", "knight", "jester")


def _can_i_play(question: Question) -> dict[str, object]:
    last_play, play = question.pile("table"), question.pile("play")
    unbeatable = question.rules["joker"] == "unbeatable"
    verdict = judge(last_play, play, unbeatable=unbeatable) if play else None
    return {"last_play": last_play, "play": play, "verdict": verdict}


def _what_to_give(question: Question) -> dict[str, object]:
    wanted = (question.fields.get("as"), question.fields.get("rank"), question.role, "king")
    rank = next(str(rank) for rank in wanted if rank in SWAPPING_RANKS)
    hand, best = question.pile("hand"), question.rules["king_gets"] == "best"
    give = cards_to_give(hand, rank, king_gets_best=best) if len(hand) > 1 else None
    return {"ranks": SWAPPING_RANKS, "rank": rank, "hand": hand, "give": give}


REFEREE = Tool("referee", say("Can I play this?"), _can_i_play, in_menu=True)
SWAP_HELPER = Tool("swap", say("Which cards do I give?"), _what_to_give, private=True)
