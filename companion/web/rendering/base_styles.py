"""The styles that every page carries in its head, so that its first answer can be painted."""

import base64
import hashlib

from markupsafe import Markup

from companion.web.rendering.assets import text_of

__all__ = ()

BASE_STYLES = Markup(text_of("css/base.css"))
# The content policy allows these and no other inline styles.
BASE_STYLES_HASH = (
    "sha256-" + base64.b64encode(hashlib.sha256(BASE_STYLES.encode()).digest()).decode()
)
