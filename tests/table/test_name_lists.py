import random

import pytest

from companion.games.refusals import AgainstRules
from companion.table.likeness import likenesses
from companion.table.name_lists import understand
from companion.table.names import checked_founders

THREE = "Ada|Ben|Cleo"
FULL = "Ada West|Ben North"


def read(text):
    readings, question = understand(text)
    return ["|".join(names) for names in readings], question and str(question)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        *((f"Ada, Ben {word} Cleo", THREE) for word in ("and", "And", "&", "und", "y", "e", "et")),
        ("Ada, Ben, and Cleo.", THREE),
        ("Ada and Ben and Cleo", THREE),
        ("Ada / Ben / Cleo", THREE),
        ("Ada, Ben", "Ada|Ben"),
        ("Ada,\r\nBen,\r\nand Cleo\r\n", THREE),
        ("Ada, Ben,\nCleo, Dev", f"{THREE}|Dev"),
        ("\ufeff Ada;Ben ；Cleo;;\n\n", THREE),
        ("Ada\tBen\tCleo", THREE),
        ("Ada\t\nBen\t\nCleo", THREE),
        ("1. Ada\n2) Ben\n(3) Cleo\n4.", THREE),
        ("1.Ada\n2 - Ben\n3: Cleo", THREE),
        ("1 Ada\n2 Ben\n3 Cleo", THREE),
        ("1. Ada 2. Ben, 3. Cleo", THREE),
        ("1. Ada", "Ada"),
        ("1. Ada\n• Ben\n- Cleo", THREE),
        ("-Ada\n-Ben\n*Cleo", THREE),
        ("• Ada • Ben • Cleo", THREE),
        ("•\tAda\n•\tBen\n•\tCleo", THREE),
        ("1.\tAda\n2.\tBen\n3.\tCleo", THREE),
        ("Players: Ada, ~ Ben, Cleo", THREE),
        ("Ada:\nBen:\nCleo:", THREE),
        ("Name\nAda\nBen\nCleo", THREE),
        ("\"Ada\", “Ben”, 'Cleo'", THREE),
        ('"Tom and Jerry"', "Tom and Jerry"),
        ('"West, Ada"\n"North, Ben"', "West, Ada|North, Ben"),
        ("To: Ada West <a@example.org>; Ben North <b@example.org>;", FULL),
        ('"West, Ada" <a@example.org>, "Ben North" <b@example.org>', FULL),
        ("West, Ada <a@example.org>; North, Ben <b@example.org>", FULL),
        ("Ada West (a@example.org) and Ben North (b@example.org)", FULL),
        ("Ada West - 07700 900123\nBen North +44 7700 900456", FULL),
        ("Ada West\ta@example.org", "Ada West"),
        ("Ada West\ta@example.org\r\nBen North\t\r\n", FULL),
        ("Ada West\ta@example.org\nBen North", FULL),
        ("a@example.org\tAda West\nb@example.org\tBen North", FULL),
        ("Ada West,a@example.org\nBen North,b@example.org", FULL),
        ("Ada\tWest\ta@example.org\nBen\tNorth\tb@example.org", FULL),
        ("West, Ada\ta@example.org\nNorth, Ben\tb@example.org", FULL),
        ("Name\tE-mail\nAda West\ta@example.org\nBen North\tb@example.org", FULL),
        ("First name\tSurname\nAda\tWest\nBen\tNorth", FULL),
        ("Ada\t12\nBen\t7\nCleo\t-3", THREE),
        ("Ada\ta@example.org\nBen\tb@example.org\nada\tA@example.org", "Ada|Ben"),
    ],
)
def test_a_list_that_leaves_no_doubt(text, names):
    assert read(text) == ([names], None)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Friday:\n 1.\u2060 \u2060Ada\n 2.\u2060 \u2060Ben\n3\ufe0f\u20e3 Cleo", THREE),
        ("Ada West\t(555) 010-0123\tyes\nBen North\t555.010.0124\tno", FULL),
        ("Who\tEmail\nAda West\ta@example.org\nBen North\tb@example.org", FULL),
        ("Nr.;Name;Vorname\n1;West;Ada\n2;North;Ben", FULL),
        ("Nombre,Apellido,Equipo\nAda,West,Rojo\nBen,North,Azul", FULL),
        ("Ada West 07700 900123 (mobile)\nBen North 07700 900124 (home)", FULL),
        ("Ada West <a@example.org> yes\nBen North <b@example.org> no", FULL),
        ("West, Ada 07700 900123", "Ada West"),
        ("Ada,a@example.org\nBen,b@example.org\nCleo, Dev, Esme", THREE),
        ("Players,Ada,Ben\nCleo,Dev,Esme", "Cleo"),
        (
            "Ada\nChristopher Northcote and Alexandra Westbrook",
            "Ada|Christopher Northcote|Alexandra Westbrook",
        ),
    ],
)
def test_a_list_that_loses_words_or_needs_a_guess_is_shown_first(text, names):
    assert read(text) == ([names], "Are these the right names?")


def test_a_flood_of_phone_numbers_is_no_crash():
    assert read("+447700900123" * 800)[0] == ["+447700900123"]


REAL = [
    *("Mary-Ann", "3 Amigos", "Ortega y Gasset", "🦊", "👩‍👩‍👧‍👦", "李雷", "سلمى", "O'Neil", "M&M"),
    *("Ben K.", "Sammy Davis, Jr.", "007", "50 Cent", "E Street", "Andy", 'Ada "Ace" West'),
    *("Ada (mum, not gran)", "*Star*", "Ada +1", "2.0", "'t Hart", "John E Smith", "J. R."),
]


@pytest.mark.parametrize("name", [*REAL, "1. FC Köln", "@da"])
def test_a_real_name_on_its_own_line_stays_as_it_is(name):
    assert read(f"Ada\n{name}\nBen") == ([f"Ada|{name}|Ben"], None)


@pytest.mark.parametrize("name", REAL)
def test_a_real_name_alone_is_always_on_offer(name):
    assert name in read(name)[0]


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("Tom and Jerry", ["Tom|Jerry", "Tom and Jerry"]),
        ("Ada\nTom & Jerry", ["Ada|Tom & Jerry", "Ada|Tom|Jerry"]),
        ("Ada, Ortega y Gasset, Ben", ["Ada|Ortega y Gasset|Ben", "Ada|Ortega|Gasset|Ben"]),
        ("Ada, Ortega y Gasset and Ben", ["Ada|Ortega|Gasset|Ben", "Ada|Ortega y Gasset|Ben"]),
        ("Ada, John E Smith", ["Ada|John|Smith", "Ada|John E Smith"]),
        ("West, Ada\nNorth, Ben", [FULL, "West|Ada|North|Ben"]),
        ("West, Ada; North, Ben", [FULL, "West|Ada|North|Ben"]),
        ("West, Ada\nBen North", [FULL, "West|Ada|Ben North"]),
        ("Ada\tWest\nBen\tNorth", [FULL, "Ada|West|Ben|North", "Ada|Ben"]),
        ("Cards on Friday\n1. Ada\n2. Ben", ["Ada|Ben", "Cards on Friday|Ada|Ben"]),
        (
            "*Friday* 🃏\nWho's in?\n1. Ada\n2. Ben\n3.",
            ["Ada|Ben", "*Friday* 🃏|Who's in?|Ada|Ben"],
        ),
        ("Friday\n1 Ada\n2 Ben\nSee you", ["Ada|Ben", "Friday|Ada|Ben|See you"]),
        ("Ada Ben Cleo", [THREE, "Ada Ben Cleo"]),
        ("Ada Ben", ["Ada Ben", "Ada|Ben"]),
        ("Ada, Ben, Cleo, +44 7700 900123", [THREE, f"{THREE}|+44 7700 900123"]),
        ("A,a@example.org,B,b@example.org\nC,c@example.org,D,d@example.org", ["A|C", "A|C|B|D"]),
        ('"Ada, Ben, Cleo"', [THREE, "Ada, Ben, Cleo"]),
    ],
)
def test_where_there_is_doubt_each_reading_is_offered(text, readings):
    assert read(text) == (readings, "Which did you mean?")


def test_a_name_that_comes_twice_may_be_two_people():
    readings, question = read("Ada, Ben, ada, Ada 2")
    assert readings == ["Ada|Ben|Ada 2", "Ada|Ben|ada 3|Ada 2"]
    assert question.startswith("Ada is on the list twice")


def test_names_that_were_made_from_addresses_are_shown_first():
    text = "ada.west@example.org, ben_north@example.org"
    assert read(text) == ([FULL], "Are these the right names?")


def test_a_number_among_names_may_be_someone_who_is_missing():
    assert read("Ada, +44 7700 900123, Ben, Cleo") == ([THREE], "Are these the right names?")


def test_what_is_too_long_for_one_name_is_two():
    text = "Christopher Northcote and Alexandra Westbrook"
    assert read(text) == (["Christopher Northcote|Alexandra Westbrook"], None)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (" ,;\n•\n", "Type a name first"),
        ("Ada, " + "x" * 31, "is too long"),
        (",".join(f"P{n}" for n in range(2001)), "at most 2000"),
    ],
    ids=["empty", "long", "many"],
)
def test_refusals(text, words):
    with pytest.raises(AgainstRules, match=words):
        understand(text)


def test_any_text_is_refused_or_gives_names_that_can_start_a_table():
    pieces = [
        *"\n\n\t\t,,;\"'()<>•-. \0\u0301\u200d",
        "Ada",
        "Ben",
        " and ",
        " y ",
        "Name",
        "1. ",
        "2",
    ]
    pieces += ["a@example.org", "07700 900123", "Jr.", "Vorname", "٣. ", "&", "Email"]
    rng, understood = random.Random(1), 0
    for _ in range(2000):
        try:
            readings, question = understand("".join(rng.choices(pieces, k=rng.randint(1, 12))))
        except AgainstRules:
            continue
        understood += 1
        assert question or len(readings) == 1
        assert all(names and checked_founders(names) == names for names in readings)
    assert understood > 1000


def test_two_words_are_one_name_where_one_is_usual():
    assert understand("Ada West", may_be_one=True) == ([("Ada West",)], None)


def test_a_long_name_never_turns_into_several_unasked():
    assert read("Maria del Carmen Fernández Torres")[1] == "Are these the right names?"


@pytest.mark.parametrize(
    ("one", "other", "are_alike"),
    [
        ("Jose Garcia", "José García", True),
        ("O’Neil", "O'Neil [host]", True),
        ("Mueller", "Müller 👩‍👩‍👧‍👦", True),
        ("Soren", "Søren", True),
        ("Ada", "Ada 2", False),
        ("Ada", "Ada W.", False),
        ("🦊", "🐻", False),
    ],
)
def test_which_names_are_alike(one, other, are_alike):
    assert bool(likenesses(one) & likenesses(other)) == are_alike
