"""Programs written against a release keep working. Never change the lists in `names/`."""

import inspect
import pkgutil
import subprocess
import sys
from pathlib import Path

import pytest

from companion._released.moved import MODULES, NAMES
from tests.support.machine import ROOT

RELEASES = sorted(Path(__file__).with_name("names").glob("*.txt"))
# These worked only inside our own templates, and are no part of the promise.
DRAWING_HELPERS = (
    "companion.web.pieces:",
    "companion.web.boards:",
    "companion.web.drawings:arrow",
    "companion.web.drawings:seat",
    "companion.web.drawings:shortened",
    "companion.web.keypad:",
    "companion.web.scene:",
    "companion.web.templating:",
)


def is_field(path):
    """Fields without a default are declared, but are no attribute of their class."""
    module, _, name = path.partition(":")
    owner, _, field = name.rpartition(".")
    classes = pkgutil.resolve_name(f"{module}:{owner}").__mro__ if owner else ()
    return any(field in inspect.get_annotations(each) for each in classes)


def fault(line):
    path, is_call, parameters = line.rstrip(")").partition("(")
    try:
        value = pkgutil.resolve_name(path)
    except (ImportError, AttributeError):
        return None if is_field(path) else "is gone"
    if not is_call:
        return None
    in_order, _, by_name = (part.replace(",", " ").split() for part in parameters.partition("*"))
    now = dict(inspect.signature(value).parameters)
    now.pop("self", None)
    required = {
        name
        for name, each in now.items()
        if each.default is each.empty and each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
    }
    fits = list(now)[: len(in_order)] == in_order and set(by_name) <= set(now)
    return None if fits and required <= {*in_order, *by_name} else f"now takes {list(now)}"


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.stem)
def test_every_released_name_takes_the_same_call(release):
    lines = [
        line for line in release.read_text().splitlines() if not line.startswith(DRAWING_HELPERS)
    ]
    assert len(lines) > 500
    assert {line: fault(line) for line in lines if fault(line)} == {}


def test_a_changed_call_is_noticed():
    assert fault("companion.games.cards:read_card(text)") is None
    assert fault("companion.games.cards:read_card(card)") == "now takes ['text']"
    assert fault("companion.games.cards:read_card()") == "now takes ['text']"
    assert fault("companion.games.cards:shuffle(cards)") == "is gone"


def test_every_moved_name_leads_somewhere():
    for old, new in MODULES.items():
        assert pkgutil.resolve_name(f"companion.{old}:") is pkgutil.resolve_name(
            f"companion.{new}:"
        )
    for module, names in NAMES.items():
        for old, new in names.items():
            former = pkgutil.resolve_name(f"companion.{module}:{old}")
            assert former == pkgutil.resolve_name(f"companion.{new}")


def test_an_old_import_works_as_a_programs_first():
    program = (
        "from companion.live.gate import Gate; from companion.web import api; import companion; "
        "print(Gate, companion.table.archive.read_archive)"
    )
    done = subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True)
    assert "companion.live.asgi.AsgiApp" in done.stdout, done.stderr
