"""The games on offer, in the order of the start screen."""

from companion.games.court.game import Court
from companion.games.game import Game
from companion.games.jester.game import KillTheJester
from companion.games.scorepad.game import ScorePad

GAMES: dict[str, type[Game]] = {game.kind(): game for game in (Court, KillTheJester, ScorePad)}
