"""The games on offer, in the order of the start screen. No other shared module names one."""

from companion.games.actions import Move
from companion.games.court import moves as court
from companion.games.court.game import Court
from companion.games.decks import AddDeck
from companion.games.game import Game
from companion.games.hearts.game import Hearts
from companion.games.jester.game import KillTheJester, NameJester
from companion.games.oh_hell.game import OhHell
from companion.games.scorepad.game import ScorePad
from companion.games.scores import ClearScore, Score
from companion.games.spades.game import Spades

GAMES: dict[str, type[Game]] = {
    game.kind(): game
    for game in (
        Court,
        KillTheJester,
        ScorePad,
        Hearts,
        Spades,
        OhHell,
    )
}
# The start screen always shows these first and that last, with what the table plays in between.
LEADING_KINDS = (Court.kind(), KillTheJester.kind())
CATCH_ALL_KIND = ScorePad.kind()

# Log format 1 did not say which game a move belongs to, so its names mean these. Add nothing.
FORMAT_1_MOVES: tuple[type[Move], ...] = (
    *(court.Draw, court.AppDraw, court.Order, court.Step, court.ConfirmSwap, court.Finish),
    *(court.CorrectHand, NameJester, Score, ClearScore, AddDeck),
)
