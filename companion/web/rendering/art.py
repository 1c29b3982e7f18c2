"""Pictures from the sprite. A board has dozens, so each one's markup is made only once."""

from functools import cache

from markupsafe import Markup

from companion.web.rendering.assets import sprite_with
from companion.web.rendering.shields import Shield
from companion.web.rendering.table_view import TableView

__all__ = ()

_PICTURE = Markup('<svg class="{look}" aria-hidden="true"><use href="{sprite}#{symbol}"/></svg>')


@cache
def emblem(role: str) -> Markup:
    return _picture("emblem", role)


@cache
def shield(look: Shield) -> Markup:
    return _picture(f"arms {look.colour}{' pale' if look.pale else ''}", look.symbol)


def arms(table: TableView, player: int) -> Markup:
    """A decoration: the player's name always stands beside it."""
    return shield(table.shield(player))


def _picture(look: str, symbol: str) -> Markup:
    return _PICTURE.format(look=look, sprite=sprite_with(symbol), symbol=symbol)
