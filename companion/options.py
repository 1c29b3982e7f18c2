"""The command line, where each option also has a COMPANION_ environment variable."""

import argparse
import os
import re
from collections.abc import Callable, Sequence
from dataclasses import fields
from importlib.metadata import version
from ipaddress import ip_network
from pathlib import Path
from typing import Any, NoReturn
from urllib.parse import urlsplit

from companion.settings import Settings

COMMANDS = {
    "serve": "serve game nights (the default)",
    "backup": "copy the database to FILE; safe while serving",
    "import": "bring in an export, a spreadsheet or a BG Stats file from FILE",
    "owner-link": "print the secret link that lists all tables",
}
_NEED_A_FILE = ("backup", "import")


def _port(text: str) -> int:
    if not (text.strip().isdecimal() and int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(text)


def _count(text: str) -> int:
    if not (text.strip().isdecimal() and int(text) > 0):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def _public_url(text: str) -> str:
    problem = f"{text!r} must look like https://games.example.org, with no path"
    try:
        url = urlsplit(text.strip() if "://" in text else f"http://{text.strip()}")
        fine = url.scheme in ("http", "https") and url.hostname and url.port != 0
    except ValueError:
        fine = False
    if not fine or url.path.strip("/") or url.query or url.username or " " in url.netloc:
        raise argparse.ArgumentTypeError(problem)
    return f"{url.scheme}://{url.netloc.lower()}"


def _names(text: str) -> tuple[str, ...]:
    return tuple(filter(None, re.split(r"[,;\s]+", text.lower())))


def _networks(text: str) -> tuple[str, ...]:
    for name in _names(text):
        try:
            ip_network(name)
        except ValueError:
            raise argparse.ArgumentTypeError(f"{name!r} is not an address or a network") from None
    return _names(text)


def _secret(text: str) -> str:
    if len(text) < 16:
        raise argparse.ArgumentTypeError("the secret needs at least 16 characters")
    return text


def _path(text: str) -> Path:
    return Path(text).expanduser()


def _file(text: str) -> Path:
    if not _path(text).is_file():
        raise argparse.ArgumentTypeError(f"there is no file {text}")
    return _path(text).resolve()


_OPTIONS: list[tuple[str, str, Callable[[str], Any], str]] = [
    ("host", "ADDRESS", str.strip, "the address to listen on (0.0.0.0, which is all of them)"),
    ("port", "PORT", _port, "the port to listen on (8420); 0 takes any free one"),
    ("data", "DIR", _path, "the folder for the database and the secret (your data directory)"),
    ("public-url", "URL", _public_url, "the address to put in QR codes"),
    ("database-url", "URL", str.strip, "a PostgreSQL database to use in place of SQLite"),
    ("secret", "TEXT", _secret, "the secret that several processes share (else generated)"),
    ("allowed-hosts", "NAMES", _names, "further public names that may reach this server"),
    ("trusted-proxies", "ADDRESSES", _networks, "proxies whose X-Forwarded- headers count"),
    ("htmx-file", "FILE", _file, "a local copy of htmx to serve in place of the CDN's"),
    ("import-megabytes", "N", _count, "the largest file that may be imported (32)"),
    ("new-tables-per-minute", "N", _count, "for each address (500)"),
    ("wrong-codes-per-minute", "N", _count, "for each address (100)"),
    ("streams-per-address", "N", _count, "open pages for each address (2000)"),
    ("streams", "N", _count, "open pages in all (5000)"),
]
_SWITCHES = {
    "closed": "let only the owner start tables, and only a table's host import into it",
    "no-browser": "don't open a browser",
    "quiet": "print nothing at start, which keeps the owner's link out of a service's log",
}
# What may be said about a file that is imported. These have no environment variables.
_ABOUT_THE_FILE = {
    "dates": ("dmy|mdy|ymd", "whether a date has its day, its month or its year first"),
    "rows": ("rounds|games", "what each row of scores is"),
    "totals": ("each|running", "whether scores are each round's own, or running totals"),
    "wins": ("highest|lowest|usual", "which total wins (the usual one for the game's name)"),
    "decimals": ("point|comma", "the mark before decimals"),
    "sums": ("player|skip", "what a named column is that adds up others"),
    "typos": ("skip", "leave out scores and dates that can't be read"),
    "title": ("TEXT", "the name of games that the file doesn't name"),
    "sheet": ("N|NAME|all", "the workbook's sheet, by its name or counted from 1"),
    "header": ("N", "the row that has the headings"),
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"companion: {message} (see companion --help)\n")


def _from_environment(option: str) -> str | None:
    return os.environ.get("COMPANION_" + option.upper().replace("-", "_")) or None


def parse(arguments: Sequence[str] | None) -> tuple[argparse.Namespace, Settings]:
    parser = _Parser(
        prog="companion",
        description="Paper Crown: a companion for game nights played with real cards.",
        epilog="All but import's options have environment variables, as in COMPANION_PUBLIC_URL.",
        allow_abbrev=False,
    )
    about = "; ".join(f"{name}: {meaning}" for name, meaning in COMMANDS.items())
    parser.add_argument("command", nargs="?", default="serve", choices=COMMANDS, help=about)
    parser.add_argument("file", nargs="?", type=_path, metavar="FILE")
    parser.add_argument("--version", action="version", version=version("companion"))
    for name, value, read, meaning in _OPTIONS:
        default = _from_environment(name)
        parser.add_argument(f"--{name}", metavar=value, type=read, default=default, help=meaning)
    for name, meaning in _SWITCHES.items():
        on = (_from_environment(name) or "0").strip().lower() not in ("0", "no", "false", "off")
        parser.add_argument(f"--{name}", action="store_true", default=on, help=meaning)
    importing = parser.add_argument_group("options of import")
    importing.add_argument("--table", metavar="CODE", help="add to this table, not to a new one")
    importing.add_argument("--preview", action="store_true", default=None, help="store nothing")
    for name, (value, meaning) in _ABOUT_THE_FILE.items():
        importing.add_argument(f"--{name}", metavar=value, help=meaning)
    chosen = parser.parse_intermixed_args(arguments)
    for name in ("table", "preview", *_ABOUT_THE_FILE):
        if chosen.command != "import" and getattr(chosen, name) is not None:
            parser.error(f"--{name} goes only with import")
    if (chosen.command in _NEED_A_FILE) != (chosen.file is not None):
        parser.error(f"{chosen.command} takes {'no' if chosen.file else 'a'} FILE")
    given = {each.name: getattr(chosen, each.name) for each in fields(Settings)}
    return chosen, Settings(**{name: value for name, value in given.items() if value is not None})
