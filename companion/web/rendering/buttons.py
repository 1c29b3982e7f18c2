"""The button that sends an action. A board has a dozen, mostly the same as on the board before."""

from functools import lru_cache

from markupsafe import Markup

from companion.games.words import Phrase
from companion.web.rendering.languages import spoken

__all__ = ()


def action_button(
    label: Phrase | str,
    do: str,
    form: str | None = "act",
    repeats: bool = False,
    current: bool = False,
    **attributes: object,
) -> Markup:
    """`do` comes from `action()`. It goes with the page's one shared form, unless `form` is None.

    `repeats`: it may be tapped again before the server has answered.
    """
    attributes = {
        "form": form,
        "name": "do",
        "value": do,
        **attributes,
        "data-repeats": "" if repeats else None,
        "aria-current": "true" if current else None,
    }
    return _button(spoken(label) if isinstance(label, Phrase) else label, **attributes)


# Typed, because text and markup can be equal and yet must not give the same button.
@lru_cache(maxsize=1024, typed=True)
def _button(label: str, /, **attributes: object) -> Markup:
    given = (pair for pair in attributes.items() if pair[1] is not None)
    written = (Markup(' {}="{}"').format(*pair) for pair in given)
    return Markup("<button{}>{}</button>").format(Markup().join(written), label)
