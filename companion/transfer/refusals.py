"""What several readers say of a file that they refuse."""

from companion.games.refusals import AgainstRules, Malformed
from companion.games.words import Phrase, say

__all__ = ()


def wrong_kind() -> Malformed:
    return Malformed(
        say(
            "That file is not a spreadsheet or an export. Choose a CSV, xlsx, xls or ods file, or "
            "an export from BG Stats or Paper Crown."
        )
    )


def empty_file() -> Malformed:
    return Malformed(say("That file is empty. Save or export it again."))


def no_games(cause: Phrase) -> AgainstRules:
    return AgainstRules(say("That file has no games in it. %(cause)s", cause=cause))
