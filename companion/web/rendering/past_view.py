"""What templates see of one of a table's earlier games."""

from typing import Any

from msgspec.structs import replace

from companion.store.room import Room
from companion.table.past import PastGame
from companion.web.rendering.languages import current_language
from companion.web.rendering.table_view import TableView, Viewer
from companion.web.security.access import visitor

__all__ = ()

_OWN_PAGES = {
    "table.show": "history.one_game",
    "table.tap": "corrections.correct",
    "pickers.fix": "corrections.fix",
    "pickers.starts": "corrections.starts",
}


class PastView(TableView):
    """A game's sheet and its pages for corrections work on this as they do on the running game."""

    def __init__(self, room: Room, past: PastGame, *, to_correct: bool = False) -> None:
        """`to_correct`: a round that corrections have left unfinished shows its blanks."""
        has_blanks = to_correct and past.corrected.unfinished(room.table.names)
        state = replace(past.state, game=past.corrected) if has_blanks else past.state
        super().__init__(room, Viewer.of(visitor(), room, current_language()), state)
        self.past = past

    @property
    def seen(self) -> str:
        return f"{self.room.table.version}.{self.past.number}.{self.past.entered}"

    def address(self, endpoint: str, **values: Any) -> str:
        return super().address(
            _OWN_PAGES.get(endpoint, endpoint), number=self.past.number, **values
        )
