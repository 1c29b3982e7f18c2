"""Table codes and keys."""

import base64
import hashlib
import re
import secrets
import unicodedata
from urllib.parse import unquote

ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
CODE_LENGTH = 8
_LOOK_ALIKES = str.maketrans("OIL", "011")
_IN_A_LINK = re.compile(r"/t/([0-9a-z]{4}[^\w/?#]?[0-9a-z]{4})(?![0-9a-z])", re.IGNORECASE)


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(CODE_LENGTH))


def read_code(typed: str) -> str | None:
    """The code as it is stored, whatever the case, spaces and kind of dashes."""
    plain = unicodedata.normalize("NFKC", typed[:100]).upper().translate(_LOOK_ALIKES)
    code = "".join(c for c in plain if not c.isspace() and unicodedata.category(c) != "Pd")
    return code if len(code) == CODE_LENGTH and all(c in ALPHABET for c in code) else None


def code_in(pasted: str) -> str:
    """The code's part of a table's link, whatever stands around it. Other text is left as it is."""
    link = _IN_A_LINK.search(unquote(pasted))
    return link[1] if link else pasted.rpartition("/t/")[2].partition("/")[0]


def shown(code: str) -> str:
    return f"{code[:4]}-{code[4:]}"


def new_key() -> str:
    return secrets.token_urlsafe(16)


def key_from(secret: str) -> str:
    """Like a new key, but always the same one for the same secret."""
    return base64.urlsafe_b64encode(bytes.fromhex(hashed(secret))[:16]).decode().rstrip("=")


def hashed(key: str) -> str:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()
