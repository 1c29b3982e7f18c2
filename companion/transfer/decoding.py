"""Text from bytes whose encoding nobody has told us."""

import json
import re
from contextlib import suppress

from companion.games.refusals import Malformed
from companion.games.words import say
from companion.transfer.refusals import wrong_kind

__all__ = ()

_SAMPLE = 64 * 1024
_CONTROLS = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_FENCE = re.compile(r"\A\s*```\w*[ \t]*(?=[\r\n])|(?<=[\r\n])```\s*\Z")
_WESTERN = "àáâãäåæçèéêëíîïñóôõöøœùúûüß"
# What Excel writes on Windows, on a Mac and as "MS-DOS", with the letters that it does so for.
_CODE_PAGES = {
    "cp1252": _WESTERN,
    "mac_roman": _WESTERN,
    "cp850": _WESTERN,
    "cp1250": "áäąčćďéěęíłńňóöőřšśťúůüűýžźż",
    "cp1251": "абвгдеёжзийклмнопрстуфхцчшщъыьэюяіїє",
}
_MARKS = "\xa0–—…€°ºª«»“”„¿¡·"
_WORD = re.compile(r"[A-Za-z\x80-\U0010ffff]+")
_COMMONEST = set("äöüßéèçñáíóúëïÄÖÜÉÁ’\xa0")
_OUT_OF_PLACE = re.compile(
    r"[a-z][À-ÞŒŠŽ]|[A-Z][À-Þ][a-z]|^ç[^aou]|^ß|[À-ÿ]{4}"
    r"|[A-Za-z][Ѐ-ӿ]|[Ѐ-ӿ][A-Za-z]|\w[–—…€«»“”„·]\w|\w{3}’[aon]"
)


def decode(content: bytes) -> str:
    text = _decoded(content)
    sample = text[:_SAMPLE]
    if len(_CONTROLS.findall(sample)) > 2 + len(sample) // 100:
        raise wrong_kind()
    # Text that was copied from a chat may come with its code fence.
    return _FENCE.sub("", text) if "```" in text else text


def _decoded(content: bytes) -> str:
    # This knows byte-order marks, and UTF-16 without one.
    encoding = json.detect_encoding(content)
    with suppress(UnicodeError):
        return content.decode(encoding)
    leniently = content.decode(encoding, "replace")
    broken = leniently.count("\ufffd")
    sound = len(leniently) - len(leniently.encode("ascii", "ignore")) - broken
    if encoding == "utf-8" and sound <= broken:
        return content.decode(_code_page(content[:_SAMPLE] + _beyond_ascii(content)), "replace")
    if broken > 2 + len(leniently) // 100:
        raise wrong_kind()
    raise Malformed(
        say(
            "That file is damaged or cut off in line %(line)s. Save or export it again.",
            line=leniently.count("\n", 0, leniently.find("\ufffd")) + 1,
        )
    )


def _beyond_ascii(content: bytes) -> bytes:
    """The first stretch that tells code pages apart, if the start of the file doesn't."""
    found = re.search(rb"[\x80-\xff]", content)
    start = found.start() if found else 0
    return content[start - 80 : start + _SAMPLE] if start >= _SAMPLE else b""


def _code_page(sample: bytes) -> str:
    # A few names are too little for charset-normalizer, which takes Iñaki for Ińaki. So it is
    # asked only when no usual code page spells them as words.
    faults = {page: _share_of_odd_words(sample, page) for page in _CODE_PAGES}
    likeliest = min(faults, key=faults.__getitem__)
    if faults[likeliest] < 0.4:
        return likeliest
    from charset_normalizer import from_bytes

    match = from_bytes(sample).best()
    return match.encoding if match and match.multi_byte_usage else likeliest


def _share_of_odd_words(sample: bytes, page: str) -> float:
    letters = _CODE_PAGES[page]
    usual = {*letters, *letters.upper(), *_MARKS, "’"}
    words = {word for word in _WORD.findall(sample.decode(page, "replace")) if not word.isascii()}
    faults = 0.0
    for word in words:
        accents = {each for each in word if not each.isascii()}
        if _OUT_OF_PLACE.search(word) or not accents <= usual:
            faults += 1
        elif not accents <= _COMMONEST:
            faults += 0.1
    return faults / (len(words) or 1)
