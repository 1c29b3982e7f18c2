"""Released view functions whose pages are now a game's help tools."""

from companion.games.court.game import Court
from companion.games.court.tools import REFEREE, SWAP_HELPER
from companion.web.routes.learn import tool_view

SWAPPING_RANKS = ("king", "prince", "knight", "jester")

can_i_play = tool_view(Court, REFEREE)
what_to_give = tool_view(Court, SWAP_HELPER)
