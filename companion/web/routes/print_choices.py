"""Reading the print shop's options from a request. A bad one is refused by name."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import TypeVar

from flask import request

from companion.games.house_rules import Rules
from companion.games.refusals import Malformed
from companion.games.roles import ROLE_NAMES
from companion.games.text import fits, tidy
from companion.games.words import say
from companion.printing import declared, kit
from companion.printing.documents import Paper, PrintStyle, paper_of
from companion.printing.sheets.tent import WiFi
from companion.store import codes
from companion.store.room import Room
from companion.table.names import LONGEST_NAME, too_long
from companion.table.state import Table
from companion.web.rendering.languages import current_language, translations
from companion.web.site import public_urls

PAPERS: tuple[Paper, ...] = ("a4", "letter")
_LONGEST_NETWORK_BYTES = 32
_LONGEST_PASSWORD_BYTES = 64

Option = TypeVar("Option", bound=str)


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

    @property
    def style(self) -> PrintStyle:
        return PrintStyle(self.paper, self.ink == "outline", translations(current_language()))

    def order(self, room: Room | None) -> kit.PrintOrder:
        return kit.PrintOrder(
            url=f"{self.address}/t/{room.code}" if room else self.address,
            players=self.players,
            queenly=self.titles == "queen",
            kind=self.kind,
            code=codes.shown(room.code) if room else "",
            names=tuple(p.name for p in room.table.players if p.present) if room else (),
            house_rules=_house_rules(room.table) if room else {},
            role=self.role,
            wearer=self.name,
        )


def read_choices(fields: Mapping[str, str], room: Room | None) -> Choices:
    kind = _one_of(fields, "kind", declared.kinds_that_print())
    addresses = public_urls()
    return Choices(
        players=_players(fields, room, declared.player_counts(kind)),
        paper=_one_of(fields, "paper", PAPERS) or paper_of(_region()),
        ink=_one_of(fields, "ink", ("colour", "color", "outline")) or "colour",
        titles=_one_of(fields, "titles", ("king", "queen")) or "king",
        kind=kind,
        role=_one_of(fields, "role", ROLE_NAMES) or "king",
        name=tidy(fields.get("name", "")),
        address=_one_of(fields, "address", addresses) or addresses[0],
    )


def check_wearer(name: str) -> None:
    if not fits(name, LONGEST_NAME):
        raise Malformed(too_long(name))


def read_wifi(form: Mapping[str, str]) -> WiFi:
    """Spaces count in a network's name and password, so neither is trimmed."""
    network, password = form.get("network", ""), form.get("password")
    if not network.strip() or not _is_line(network, _LONGEST_NETWORK_BYTES):
        raise Malformed(say("Type the network’s name. It is one line of at most 32 bytes."))
    # A form that is sent again from an error page has lost its password field.
    if password is None or not _is_line(password, _LONGEST_PASSWORD_BYTES):
        raise Malformed(say("Type the password again. It is one line of at most 64 bytes."))
    return WiFi(network, password, hidden="hidden" in form)


def whole_number(fields: Mapping[str, str], option: str, least: int, most: int) -> int | None:
    typed = fields.get(option, "").strip()
    if not typed:
        return None
    if not (typed.isdecimal() and len(typed) < 10 and least <= int(typed) <= most):
        raise Malformed(
            say(
                "“%(rule)s” must be a whole number from %(least)s to %(most)s.",
                rule=option,
                least=least,
                most=most,
            )
        )
    return int(typed)


def not_one_of(option: str, allowed: Collection[str]) -> Malformed:
    return Malformed(
        say("“%(rule)s” must be one of: %(allowed)s.", rule=option, allowed=", ".join(allowed))
    )


def _house_rules(table: Table) -> dict[str, Rules]:
    """The latest game's own come last, because a deck may have been added since its start."""
    return table.chosen_rules | ({table.game.kind(): table.game.rules} if table.game else {})


def _players(fields: Mapping[str, str], room: Room | None, counts: range) -> int:
    fewest, most = counts[0], counts[-1]
    present = len(room.table.present) if room else 0
    usual = min(present, most) if present >= fewest else declared.USUAL_PLAYERS
    return whole_number(fields, "players", fewest, most) or usual


def _one_of(fields: Mapping[str, str], option: str, allowed: Collection[Option]) -> Option | None:
    typed = re.sub(r"[\s_-]+", " ", fields.get(option, "").strip().lower())
    if not typed:
        return None
    for value in allowed:
        if re.sub(r"[_-]+", " ", value.lower()) == typed:
            return value
    raise not_one_of(option, allowed)


def _is_line(text: str, most_bytes: int) -> bool:
    return len(text.encode(errors="replace")) <= most_bytes and not re.search("[\0-\x1f]", text)


def _region() -> str | None:
    """Of the first language only: many browsers list en-US further down wherever they are."""
    subtags = re.split("[-_]", request.accept_languages.best or "")[1:]
    return next((subtag for subtag in subtags if len(subtag) == 2), None)
