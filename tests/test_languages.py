import re

import pytest

from companion.web.rendering.languages import LANGUAGES
from tests.printing.paper import pages
from tests.support.machine import ROOT
from tests.support.phone import Phone, words
from tools import translations


def places(text):
    assert not re.search(r"%(?!\(\w+\)s)", text.replace("%%", "")), text
    return set(re.findall(r"%\((\w+)\)s", text))


def test_the_promised_languages_are_there():
    assert set(LANGUAGES) >= {"en", "es", "fr", "de"}


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_everything_is_translated_with_the_same_places(language):
    catalogue = translations.read(language)
    marked = {message.id for message in translations.marked_in_source()}
    assert {message.id for message in catalogue} == marked, "run python -m tools.translations"
    for message in filter(lambda message: message.id, catalogue):
        english = message.id[-1] if message.pluralizable else message.id
        forms = message.string if message.pluralizable else [message.string]
        assert all(forms) and not message.fuzzy, english
        assert all(places(form) == places(english) for form in forms), english


def test_no_template_holds_words_that_are_not_marked():
    for path in (ROOT / "templates").rglob("*.html"):
        source = re.sub(r"\{\{.*?\}\}|\{%.*?%\}|\{#.*?#\}", "", path.read_text("utf-8"), flags=re.S)
        labels = re.findall(r'(?:aria-label|placeholder|alt|title)="([^"]*)"', source)
        shown = " ".join([re.sub(r"<code>.*?</code>|<[^>]*>", "", source), *labels])
        shown = re.sub(
            r'Paper Crown|US Letter|CSV.*JSON|XXXX|/watch/|[\w-]+="[^"]*"|autofocus', "", shown
        )
        assert re.findall(r"[A-Za-z]{3,}", shown) == [], path


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("de-AT,en;q=0.8", "de"),
        ("it,FR-ca;q=0.9,en;q=0.1", "fr"),
        ("es;q=0,ja", "en"),
        (";;", "en"),
    ],
)
def test_the_browser_chooses_until_the_phone_does(app, header, language):
    phone = Phone(app, language=header)
    assert f'<html lang="{language}">' in phone.get("/").text
    phone.post("/settings", language="es")
    assert "¿Quién juega?" in phone.reads("/")


def test_one_table_in_three_languages(app):
    german, french, spanish = (Phone(app, language=language) for language in ("de", "fr", "es"))
    table = german.start_table("Ada Ben Cleo").court()
    assert german.prompt(table) == "Cleo gibt, zuerst an Ada."
    assert "Cleo distribue tout le paquet" in french.get(f"{table.page}/events").text
    assert "Primero va el reparto." in words(spanish.tap(table, "type=step;hand=1;step=king_swap"))
    assert "Rangs fixés" in french.reads(f"{table.page}/log")
    assert "KÖNIG" in pages(german.get("/print/hats.pdf").data)[0].text
