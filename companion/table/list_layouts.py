"""The shapes that a pasted list comes in: lines, bullets, addresses and a spreadsheet's rows."""

from collections.abc import Sequence
from itertools import takewhile, zip_longest
from typing import NamedTuple, TypeAlias

import regex

from companion.games.text import comparable, is_visible, tidy

__all__ = ()

# Chat apps put these around a list's marks and around phone numbers.
_UNSEEN = regex.compile(r"[\u2060\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]")
_BULLET = regex.compile(r"^(?:[•◦▪▫‣⁃●○■□☐☑✓✔·]\ufe0f?|[-–—*>~](?=\s|$)|\[[ xX]?\])\s*")
_NUMBER = r"(?:[(#]?(\d{1,4})(?:\.\)|[.):．、](?!\d)|\s[-–](?=\s))|(\d)\ufe0f?\u20e3)"
# These are marks only where other lines have marks too: "1. FC Köln" is a name.
_WEAK_MARK = regex.compile(rf"^(?:{_NUMBER}|[-–—*~@](?=\p{{L}})(?!.*[*~]))\s*")
_INNER_NUMBER = regex.compile(rf"(?<=^|[\s,;]){_NUMBER}")
_BARE_NUMBER = regex.compile(r"^#?(\d{1,4}) +(?=\S)")
_LABEL = regex.compile(
    r"^(?:to|cc|bcc|an|para|à|players|names|spieler|namen|jugadores|joueurs) ?:\s*", regex.I
)

_MAIL = r"(?:mailto:)?(?P<user>[\w.+'-]{1,64})@[\w-]{1,63}(?:\.[\w-]{1,63})+"
_PHONE = r"\+?\(?\d(?:[ ().\-/\xa0‑]{0,3}\d){6,14}"
_CONTACT = regex.compile(rf"(?<![\w+])(?:{_MAIL}|{_PHONE})(?!\w)")
_AROUND_CONTACT = " <>()[]-–—:"
_QUOTED = r"""(?:"(?:[^"]|""){1,200}"|[“„][^“”]{1,200}[”“]|«[^»]{1,200}»|'[^']{1,200}')"""
_ALL_QUOTED = regex.compile(_QUOTED)
_COMMAS, _SEMICOLONS = ",，、،", ";；؛•"
_NEXT_NAME = regex.compile(rf"[>)\] ]*(?:[{_COMMAS}{_SEMICOLONS}]|(?:and|und|et|y|&) )")
_SUFFIX = regex.compile(r"[JS]r\.")
_WORD = regex.compile(r"\p{L}{2,}")
# Wider rows are lists of names, not the columns of a register.
_MOST_COLUMNS = 30

_HEADINGS = {
    "name": "name|names|full name|player|players|player name|namen|spieler|teilnehmer"
    "|nombre|nombres|nombre completo|jugador|jugadores|nom|noms|nom complet|joueur|joueurs",
    "first": "first name|firstname|first|given name|forename|vorname|prénom|prenom",
    "last": "last name|lastname|last|surname|family name|nachname|familienname|apellido|apellidos"
    "|nom de famille",
    "other": "email|e-mail|mail|email address|e-mail address|e-mail-adresse|correo|courriel"
    "|correo electrónico|phone|phone number|mobile|tel|telefon|handy|teléfono|móvil|téléphone",
}
_MEANING = {word: meaning for meaning, words in _HEADINGS.items() for word in words.split("|")}
_KNOWN_WORDS = (*_MEANING, "and", "und", "et")


class Entry(NamedTuple):
    """A line, or what stands between two semicolons."""

    # What its commas divide it into.
    cells: tuple[str, ...]
    # Whether each cell is surely one name.
    is_literal: bool = False
    contact: str = ""
    # Whether it ends in a comma, as a list does that goes on in the next line.
    runs_on: bool = False
    # Whether it is best shown first, as a name that was made from an address is.
    is_guess: bool = False


Layout: TypeAlias = list[Entry]
Contact: TypeAlias = "regex.Match[str]"


def layouts(text: str) -> list[Layout]:
    """The ways to divide the text, the likeliest first. There is always one."""
    lines = [line for line in _UNSEEN.sub("", text).splitlines() if is_visible(line)]
    if tabular := _as_table(lines):
        return tabular
    lines = [_LABEL.sub("", line.strip()) for line in lines]
    if all(line.endswith(":") for line in lines):
        lines = [line.removesuffix(":") for line in lines]
    if len(lines) > 1 and (lines[0].endswith(":") or _meaning(lines[0]) in ("name", "first")):
        lines = lines[1:]
    lines = [part for line in lines for part in _split_at_numbers(line)]
    plain = _without_marks(lines)
    entries = _entries(plain)
    # Alone, a phone number is someone whose name is missing, or else an odd name.
    named = [entry for entry in entries if entry.cells != (entry.contact,)]
    marked = [bare for line, bare in zip(lines, plain, strict=True) if line != bare]
    if 1 < len(marked) < len(lines):
        return [_entries(marked), entries]  # the other lines may be headings or chat
    if len(plain) == 1 and _ALL_QUOTED.fullmatch(plain[0]) and plain[0].count(",") > 1:
        return [_entries([_unquoted(plain[0])]), entries]
    return [named, entries] if named and named != entries else [entries]


def leaves_words_out(text: str, layout: Layout) -> bool:
    """Whether anything but headings and contacts is missing from the layout."""
    kept = " ".join([*(cell for entry in layout for cell in entry.cells), *_KNOWN_WORDS])
    lines = (_LABEL.sub("", line.strip()) for line in _CONTACT.sub(" ", text).splitlines())
    written = _WORD.findall(comparable(tidy(" ".join(lines))))
    return not set(_WORD.findall(comparable(kept))).issuperset(written)


def _meaning(heading: str) -> str | None:
    return _MEANING.get(comparable(_unquoted(heading)).rstrip(":."))


def _split_at_numbers(line: str) -> list[str]:
    """As in "1. Ada 2. Ben"."""
    marks = list(_INNER_NUMBER.finditer(line))
    if len(marks) < 2 or not _counts_up([mark[1] or mark[2] for mark in marks]):
        return [line]
    starts = sorted({0, *(mark.start() for mark in marks)})
    return [line[start:end].strip(" ,;") for start, end in zip_longest(starts, starts[1:])]


def _counts_up(numbers: Sequence[str]) -> bool:
    return all(int(number) == due for due, number in enumerate(numbers, 1))


def _without_marks(lines: list[str]) -> list[str]:
    numbers = [found[1] for line in lines if (found := _BARE_NUMBER.match(line))]
    if len(numbers) > 1 and _counts_up(numbers):
        return [_BARE_NUMBER.sub("", line) for line in lines]
    marked = sum(bool(_BULLET.match(line) or _WEAK_MARK.match(line)) for line in lines)
    plain = [_BULLET.sub("", line) for line in lines]
    if marked > 1 or marked == len(lines):
        return [_WEAK_MARK.sub("", line) for line in plain]
    return plain


def _split(text: str, separators: str) -> list[str]:
    """Not inside quotes or brackets."""
    part = rf"(?:^|[{separators}])( *{_QUOTED}?(?:\([^()]{{0,60}}\)|[^{separators}])*)"
    return regex.findall(part, text)


def _unquoted(cell: str) -> str:
    cell = tidy(cell)
    return tidy(cell[1:-1].replace('""', '"')) if _ALL_QUOTED.fullmatch(cell) else cell


def _entries(lines: Sequence[str]) -> Layout:
    entries: Layout = []
    for line in lines:
        entries += _addressed(line) if _CONTACT.search(line) else _plain_entries(line)
    return entries


def _plain_entries(text: str) -> Layout:
    return [entry for entry in map(_entry, _split(text, _SEMICOLONS)) if entry.cells]


def _entry(text: str) -> Entry:
    cells: list[str] = []
    written = [tidy(cell) for cell in _split(text, f"{_COMMAS}\t") if is_visible(cell)]
    for cell in written:
        if cells and _SUFFIX.fullmatch(cell):
            cells[-1] += f", {cell}"
        elif is_visible(name := _unquoted(_BULLET.sub("", cell))):
            cells.append(name)
    is_quoted = all(map(_ALL_QUOTED.fullmatch, written))
    # A tab, like a last comma, shows that this is no "West, Ada".
    runs_on = "\t" in text.strip() or text.rstrip().endswith(tuple(_COMMAS))
    return Entry(tuple(cells), is_literal=is_quoted, runs_on=runs_on or is_quoted)


def _addressed(line: str) -> Layout:
    """A line with addresses or phone numbers. Each belongs to the name before it."""
    entries: Layout = []
    start, has_loose_contact = 0, False
    for contact in _CONTACT.finditer(line):
        before, start = line[start : contact.start()], contact.end()
        is_loose = before.rstrip(" <(").endswith(tuple(f"{_COMMAS}{_SEMICOLONS}"))
        has_loose_contact |= is_loose
        named = _plain_entries(_between_contacts(before))
        if named:
            entries += [*named[:-1], *_with_contact(named[-1], contact, before, is_loose=is_loose)]
        elif not entries or before.startswith(">") or _is_like(entries[-1].contact, contact):
            entries.append(_from_contact(contact))
    # Anything else that follows the last contact is a remark.
    if not entries or _NEXT_NAME.match(line, start):
        entries += _plain_entries(_between_contacts(line[start:]))
    if has_loose_contact and not all(entry.contact for entry in entries):
        # As in a chat's list of members, where it stands for someone whose name is not known.
        return [entry._replace(is_guess=True) for entry in entries]
    return entries


def _with_contact(entry: Entry, contact: Contact, written: str, *, is_loose: bool) -> Layout:
    if len(entry.cells) > 2 or (len(entry.cells) == 2 and is_loose):
        return [entry, _from_contact(contact)] if is_loose else [entry]
    name = " ".join(entry.cells) if "\t" in written.strip() else _turned(", ".join(entry.cells))
    # Mail programs write "West, Ada", but beside a phone number those may be two people.
    is_guess = len(entry.cells) == 2 and not contact["user"]
    return [Entry((name,), is_literal=True, contact=contact[0], is_guess=is_guess)]


def _is_like(earlier: str, contact: Contact) -> bool:
    """A second address is another person's, but a phone number after an address is not."""
    return ("@" in earlier) == bool(contact["user"])


def _turned(name: str) -> str:
    """One person's, who may be written as "West, Ada"."""
    surname, comma, first = name.partition(", ")
    is_surname_first = comma and "," not in first and not _SUFFIX.fullmatch(first)
    return f"{first} {surname}" if is_surname_first else name


def _between_contacts(text: str) -> str:
    text = text.lstrip(f"{_AROUND_CONTACT}{_COMMAS}{_SEMICOLONS}").rstrip(" <([-–—:")
    return regex.sub(r"^(?:and|und|et|y|&) ", "", text)


def _from_contact(contact: Contact) -> Entry:
    user = tidy(regex.sub(r"[._+]", " ", contact["user"] or "")).title()
    name = user if is_visible(user) else contact[0]
    return Entry((name,), is_literal=True, contact=contact[0], is_guess=name == user)


def _as_table(lines: Sequence[str]) -> list[Layout]:
    """Nothing, unless these are rows with a heading, or with tabs, or with a contact each."""
    if len(lines) < 2:
        return []
    for separator in "\t;,":
        if not any(separator in line.strip() for line in lines):
            continue
        rows = [[_unquoted(cell) for cell in _split(line, separator)] for line in lines]
        if max(map(len, rows)) > _MOST_COLUMNS:
            continue
        is_grid = separator == "\t" or len(set(map(len, rows))) == 1
        headings = [_meaning(cell) for cell in rows[0]]
        if len(headings) > 1 and sum(map(bool, headings)) >= (1 if is_grid else 2):
            columns = _headed_columns(headings)
            return [_people(rows[1:], columns)] if columns else _unheaded(rows[1:])
        with_contact = sum(any(map(_CONTACT.fullmatch, row[1:])) for row in rows)
        with_tab = sum(len(row) > 1 for row in rows) if separator == "\t" else 0
        if 2 * max(with_contact, with_tab) > len(rows) or (with_contact and with_tab):
            return _unheaded(rows)
    return []


def _headed_columns(meanings: Sequence[str | None]) -> list[int]:
    """Those that make up the name."""
    # Beside "Vorname", "Name" is the surname. Beside "Apellido", "Nombre" is the first name.
    found = [meanings.index(each) for each in ("first", "name", "last") if each in meanings]
    return found[::2] if len(found) == 3 else found


def _unheaded(rows: Sequence[Sequence[str]]) -> list[Layout]:
    columns = list(zip_longest(*rows, fillvalue=""))
    with_words = [n for n, column in enumerate(columns) if _holds_names(column)]
    if not with_words:
        return []
    contacts = [n for n, column in enumerate(columns) if any(map(_CONTACT.fullmatch, column))]
    # What comes after an address is a remark, unless it may have an address of its own.
    named = list(takewhile(lambda n: not any(with_words[0] < c < n for c in contacts), with_words))
    if others := [n for n in with_words if n not in named and n < contacts[-1]]:
        side_by_side = [each for n in others for each in _people(rows, [n])]
        return [_people(rows, named), _people(rows, named) + side_by_side]
    if len(named) == 1 or (len(named) == 2 and contacts):
        return [_people(rows, named)]
    each_cell = [person for row in rows for n in named for person in _people([row], [n])]
    return [_people(rows, named[:2]), each_cell, _people(rows, named[:1])]


def _holds_names(column: Sequence[str]) -> bool:
    filled = [cell for cell in column if cell]
    names = [cell for cell in filled if _is_wordy(_CONTACT.sub("", cell))]
    return 2 * len(names) > len(filled)


def _is_wordy(cell: str) -> bool:
    return not _BULLET.fullmatch(cell) and bool(regex.search(r"[\p{L}\p{So}]", cell))


def _people(rows: Sequence[Sequence[str]], columns: Sequence[int]) -> Layout:
    """One for each row."""
    people = []
    names = [tidy(" ".join(row[n] for n in columns if n < len(row))) for row in rows]
    for row, name in zip(rows, _without_marks(names), strict=True):
        contact = _CONTACT.search("\t".join(row))
        name = _turned(_between_contacts(_CONTACT.split(name)[0]))
        if is_visible(name):
            people.append(Entry((name,), is_literal=True, contact=contact[0] if contact else ""))
        elif contact and contact["user"]:
            people.append(_from_contact(contact))
    return people
