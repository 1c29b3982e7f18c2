"""The pages of the referee and of the help with swaps."""

from functools import partial

from companion.games.cards import DECK, JOKER
from companion.games.court.ranks import EACH_RANK
from companion.games.court.referee import (
    hangs_on_what_is_under,
    judge,
    pick,
    shows_a_revolution,
    turns_the_order,
)
from companion.games.court.rules import card_order
from companion.games.court.state import CourtState
from companion.games.court.swaps import Swap, swap_of_player, swap_of_rank
from companion.games.refusals import AgainstRules
from companion.games.tools import Question, Tool
from companion.games.words import say

_LARGEST_HAND = len(DECK) // CourtState.fewest_players
# A real hand may be off by a card, if the deal began at another seat or a joker is lost.
_MISDEAL = 1


def _can_i_play(question: Question) -> dict[str, object]:
    last_play, play = question.pile("table"), question.pile("play")
    decks, order = question.decks, card_order(question.rules)
    revolutions = bool(question.rules["revolution"])
    unbeatable = question.rules["joker"] == "unbeatable"
    only_jokers = set(last_play) == {JOKER} and not unbeatable
    was_led = only_jokers and question.is_whole("table")
    asks = only_jokers and not was_led and hangs_on_what_is_under(last_play, play, decks)
    hand = _hand_in_play(question) if revolutions else ""
    # A revolution ends with its hand, even if the page has stayed open.
    is_same_hand = question.fields.get("hand", hand) == hand
    turned = revolutions and is_same_hand and bool(question.fields.get("turned"))
    judged = partial(judge, last_play, play, unbeatable=unbeatable, decks=decks, order=order)
    verdict = judged(turned=turned) if play and not asks else None
    # The four alike on the table have turned the order, but only the players know which way.
    doubts_switch = (
        revolutions
        and verdict is not None
        and shows_a_revolution(last_play)
        and verdict.allowed != judged(turned=not turned).allowed
        and not (turned and verdict.allowed)
    )
    return {
        "keys": order,
        "decks": decks,
        "revolutions": revolutions,
        "turned": turned,
        "hand": hand,
        "doubts_switch": doubts_switch,
        "turns": revolutions and verdict and verdict.allowed and turns_the_order(play),
        "last_play": last_play,
        "play": play,
        "only_jokers": only_jokers,
        "was_led": was_led,
        "asks_what_is_under": asks,
        "verdict": verdict,
    }


def _hand_in_play(question: Question) -> str:
    court = _seated_court(question)
    return f"{court.hand}.{court.deal}" if court else ""


def _seated_court(question: Question) -> CourtState | None:
    """The game in play, once it has its ranks."""
    game = question.game
    if not isinstance(game, CourtState) or game.over or game.drawing or game.short_of_players:
        return None
    return game


def _whose_swap(question: Question, court: CourtState | None) -> Swap | None:
    """That of the chosen player or rank, or else of the phone's own player. None: ask."""
    fields = question.fields
    if court and "player" in fields:
        chosen = next((each for each in court.seats if str(each) == fields["player"]), None)
        return swap_of_player(court, chosen) if chosen else None
    if rank := fields.get("as") or fields.get("rank"):
        if rank not in EACH_RANK:
            raise AgainstRules(say("“%(text)s” is not a rank.", text=rank[:20]))
        holders = [p for p in court.seats if court.ranks[p] == rank] if court else []
        if len(holders) > 1 and question.rules["swaps"] == "president":
            return None  # Only one of these Squires swaps.
        if court and len(holders) == 1:
            return swap_of_player(court, holders[0])
        return swap_of_rank(rank, question.rules)
    if court and question.me and question.me in court.seats:
        return swap_of_player(court, question.me)
    return None


def _is_whole_hand(held: int, size: int | None, *, said_so: bool) -> bool:
    if size is None:
        return said_so and held > 1
    return held >= (size - _MISDEAL if said_so else size)


def _what_to_give(question: Question) -> dict[str, object]:
    court = _seated_court(question)
    swap = _whose_swap(question, court)
    asker: dict[str, object] = {
        "ranks": EACH_RANK,
        "court": court,
        "swap": swap,
        "rules": question.rules,
    }
    if court and swap is None:
        # Those who swap come first. Sorting keeps the ranks' order otherwise.
        return asker | {"candidates": sorted(court.seats, key=lambda p: not court.swap_of(p))}
    if swap is None or swap.duty != "choose":
        return asker
    hand, said_so = question.pile("hand"), question.is_whole("hand")
    whole = _is_whole_hand(len(hand), swap.hand_size, said_so=said_so)
    order, strongest = card_order(question.rules), swap.gives == "strongest"
    # Whoever gives cards back may have picked up the others already.
    spare = _MISDEAL + (swap.cards if swap.gives == "any" else 0)
    return asker | {
        "keys": order,
        "decks": question.decks,
        "hand": hand,
        "room": swap.hand_size + spare if swap.hand_size else _LARGEST_HAND * question.decks,
        "said_whole": said_so,
        "give": pick(hand, swap.cards, order, strongest=strongest) if whole else None,
    }


REFEREE = Tool("referee", say("Can I play this?"), _can_i_play, in_menu=True)
SWAP_HELPER = Tool(
    "swap",
    say("Which cards do I give?"),
    _what_to_give,
    in_menu=True,
    private=True,
    in_address=("player", "rank"),
)
