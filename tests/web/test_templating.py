"""Our shortcuts through Jinja and Flask-WTF change nothing that they promise."""

from flask import render_template_string
from markupsafe import Markup

from companion.games.words import say
from tests.support.phone import Phone


def test_every_value_is_escaped_once_and_phrases_are_translated(app):
    template = (
        "{% macro b(x) %}<b>{{ x }}</b>{% endmacro %}{{ b(text) }}{{ safe }}{{ 7 }}{{ phrase }}"
    )
    values = {"text": "<i>&", "safe": Markup("<br>"), "phrase": say("%(name)s left", name="<u>")}
    with app.test_request_context(headers={"Accept-Language": "de"}):
        shown = render_template_string(template, **values)
    assert shown.startswith("<b>&lt;i&gt;&amp;</b><br>7&lt;u&gt; ") and "left" not in shown


def test_a_name_that_spells_out_another_buttons_markup_stays_text(app):
    with app.test_request_context():
        template = "{{ action_button('<i>'|safe, 'a') }}{{ action_button('<i>', 'a') }}"
        shown = render_template_string(template)
    assert (shown.count("<i>"), shown.count("&lt;i&gt;")) == (1, 1)


def test_a_token_that_has_passed_is_no_good_on_another_phone(app):
    one, other = Phone(app), Phone(app)
    assert one.post("/", names="A").status_code == 303
    other.token = one.token
    assert other.post("/", names="A").status_code == 400
