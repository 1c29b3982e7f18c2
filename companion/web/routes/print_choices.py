"""Reading the print shop's options from a request. A bad one is refused by name."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

from flask import request

from companion.games.refusals import Malformed
from companion.games.registry import GAMES
from companion.games.roles import ROLE_NAMES
from companion.games.text import fits, tidy
from companion.games.words import say
from companion.printing import declared
from companion.printing.art.liveries import LIVERIES
from companion.printing.documents import Paper, PrintStyle, paper_of
from companion.printing.lettering import Typed, can_set
from companion.printing.order import PrintOrder
from companion.printing.sheets.tent import WiFi
from companion.store import codes
from companion.store.room import Room
from companion.table.names import LONGEST_NAME, too_long
from companion.web.query import clock_offset, is_yes, one_of, whole_number
from companion.web.rendering.languages import current_language, translations
from companion.web.routes import print_party
from companion.web.site import urls_to_print

PAPERS: tuple[Paper, ...] = ("a4", "letter")
_LONGEST_NETWORK_BYTES = 32
_LONGEST_PASSWORD_BYTES = 64


@dataclass(frozen=True)
class Choices:
    players: int
    paper: Paper
    ink: str
    titles: str
    kind: str | None
    role: str
    name: str
    address: str
    # Whether the hats carry the names of those present.
    named: bool = False
    # Like `kind`, but for the score sheets alone: the page's one form serves every item.
    scores_for: str | None = None
    # How many minutes the viewer's clock is ahead of UTC.
    offset: int | None = None
    # Whether the viewer has been told that what they typed becomes a line to write on.
    write_in: bool = False
    # The options that were not chosen, and so change with the table.
    left_to_table: frozenset[str] = frozenset()

    @property
    def style(self) -> PrintStyle:
        return PrintStyle(self.paper, self.ink == "outline", translations(current_language()))

    def order(self, room: Room | None) -> PrintOrder:
        order = PrintOrder(
            url=self.address,
            players=self.players,
            queenly=self.titles == "queen",
            kind=self.kind,
            role=self.role,
            wearer=self.name,
        )
        if room is None:
            return order
        table = room.table
        is_for_those_here = self.named or self.players in (len(table.present), len(table.playing))
        return replace(
            order,
            url=f"{self.address}/t/{room.code}",
            code=codes.shown(room.code),
            names=tuple(table.names[player] for player in table.present),
            house_rules=print_party.house_rules(table),
            guests=print_party.guests(table) if self.named else (),
            running=print_party.running_kind(table) if is_for_those_here else None,
            seated=print_party.seated(table),
            playing=tuple(table.names[player] for player in table.playing),
        )


def read_choices(fields: Mapping[str, str], room: Room | None) -> Choices:
    addresses = urls_to_print()
    present = len(room.table.present) if room else 0
    players = whole_number(fields, "players", 1, declared.MOST_GUESTS)
    titles = one_of(fields, "titles", ("king", "queen"))
    ink = one_of(fields, "ink", ("colour", "color", "outline"))
    named = is_yes(fields, "named")
    if named and not present:
        raise Malformed(say("Hats with names need a table with someone at it."))
    unchosen = (name for name, value in (("players", players), ("titles", titles)) if not value)
    return Choices(
        players=players or present or declared.USUAL_PLAYERS,
        paper=one_of(fields, "paper", PAPERS) or paper_of(_region()),
        ink="outline" if ink == "outline" else "colour",
        titles=titles or (print_party.usual_titles(room.table) if room else "king"),
        kind=one_of(fields, "kind", GAMES),
        role=one_of(fields, "role", [*ROLE_NAMES, *LIVERIES]) or "king",
        name=tidy(fields.get("name", "")),
        address=one_of(fields, "address", addresses) or addresses[0],
        named=named,
        scores_for=one_of(fields, "scores_for", GAMES),
        offset=clock_offset(fields),
        write_in=is_yes(fields, "write_in"),
        left_to_table=frozenset(unchosen if present else ()),
    )


def read_good_choices(fields: Mapping[str, str], room: Room | None) -> Choices:
    """For a page that refuses one option, and keeps the others."""
    good = {}
    for option in fields.keys() & Choices.__dataclass_fields__.keys():
        with suppress(Malformed):
            read_choices({option: fields[option]}, room)
            good[option] = fields[option]
    return read_choices(good, room)


def check_wearer(name: str) -> None:
    if not fits(name, LONGEST_NAME):
        raise Malformed(too_long(name))


class NoFont(Malformed):
    """Sent again with `write_in`, the same text is printed as a line to write on."""


def check_font_for_wearer(name: str) -> None:
    if name and not can_set(name):
        raise NoFont(
            say(
                "The server has no font for “%(name)s”. Spell it another way, "
                "or print it as it is and get a line to write on.",
                name=name,
            )
        )


def check_font_for_wifi(wifi: WiFi) -> None:
    texts = filter(str.strip, (wifi.network, wifi.password))
    if not all(Typed(text, secret=True).lettered() for text in texts):
        raise NoFont(
            say(
                "The server has no font for the network’s name or its password. The QR code works "
                "all the same. Type the password again and print, to get a line to write on."
            )
        )


def read_wifi(form: Mapping[str, str]) -> WiFi:
    """Spaces count in a network's name and password, so neither is trimmed."""
    network, password = form.get("network", ""), form.get("password")
    if not network.strip() or not _is_line(network):
        raise Malformed(say("Type the network’s name, on one line."))
    if _bytes_in(network) > _LONGEST_NETWORK_BYTES:
        raise Malformed(
            say(
                "That is too long for a network’s name. The most is %(most)s characters, "
                "or fewer with accents or emoji.",
                most=_LONGEST_NETWORK_BYTES,
            )
        )
    # A form that is sent again from an error page has lost its password field.
    if password is None or not _is_line(password):
        raise Malformed(say("Type the password again, on one line."))
    if _bytes_in(password) > _LONGEST_PASSWORD_BYTES:
        raise Malformed(
            say(
                "That is too long for a Wi-Fi password. The most is %(most)s characters, "
                "or fewer with accents or emoji.",
                most=_LONGEST_PASSWORD_BYTES,
            )
        )
    return WiFi(network, password, hidden="hidden" in form)


def _is_line(text: str) -> bool:
    return not re.search("[\0-\x1f]", text)


def _bytes_in(text: str) -> int:
    return len(text.encode(errors="replace"))


def _region() -> str | None:
    """Of the first language only: many browsers list en-US further down wherever they are."""
    subtags = re.split("[-_]", request.accept_languages.best or "")[1:]
    return next((subtag for subtag in subtags if len(subtag) == 2), None)
