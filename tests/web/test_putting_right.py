"""Earlier games, corrected from their pages without scripts."""

from urllib.parse import urljoin

import pytest
from bs4 import BeautifulSoup

from tests.support.phone import Phone, words


class Reader:
    """Follows links and sends forms, as a browser without scripts does."""

    def __init__(self, phone):
        self.phone = phone

    def show(self, answer):
        if answer.status_code == 303:
            return self.open(answer.location)
        self.status, self.text = answer.status_code, words(answer)
        self.page = BeautifulSoup(answer.text, "html.parser")
        return self

    def open(self, path):
        self.path = path
        return self.show(self.phone.get(path))

    def _labelled(self, tag, label):
        found = self.page.main.find_all(tag)
        return next(each for each in found if each.get_text(" ", strip=True).startswith(label))

    def follow(self, label):
        return self.open(urljoin(self.path, self._labelled("a", label)["href"]))

    def press(self, label, typed=()):
        button = self._labelled("button", label)
        form = button.find_parent("form")
        fields = {
            field["name"]: field.get("value", "on")
            for field in form.select("input[name]")
            if field.get("type") not in ("radio", "checkbox") or field.has_attr("checked")
        }
        if button.has_attr("name"):
            fields[button["name"]] = button["value"]
        self.path = urljoin(self.path, form.get("action", ""))
        self.again = lambda path=self.path: self.show(
            self.phone.client.post(path, data=fields | dict(typed))
        )
        return self.again()

    def value(self, name):
        return self.page.find("input", attrs={"name": name})["value"]


@pytest.fixture
def table(app):
    table = Phone(app).start_table("A B C D")
    table.reader = Reader(table.via)
    table.at = lambda path="": table.reader.open(f"{table.page}/chronicle{path}")
    return table


def games(table):
    return {g["number"]: g for g in table.via.request("GET", f"{table.api}/games")[1]["games"]}


def result(table, number):
    rows = games(table)[number]["standings"]
    return ", ".join(f"{table.name(r['player'])} {r['total']} {r['place']}" for r in rows)


def move_on(table):
    table.do("end")
    table.start("scorepad").round("A 1")


def test_81_becomes_18_in_an_earlier_game_and_undo_brings_it_back(table):
    table.start("scorepad", target=50).round("A 81, B 20, C 3, D 4")
    move_on(table)
    running = table.game
    page = table.at("/1").follow("81")
    assert page.value("points") == "81"
    assert "as a number" in page.press("Save", {"points": "1x"}).text
    assert page.value("points") == "1x"
    page.press("Save", {"points": "10+8"})
    assert "A scored 18, not 81" in page.text
    assert "It counts as it stands" in page.text
    assert result(table, 1) == "B 20 1, A 18 2, D 4 3, C 3 4"
    assert table.game == running
    assert "Long live B!" in table.at().text
    table.at("/1").press("Undo")
    assert games(table)[1]["winners"] == [1]


def test_a_hearts_round_that_no_longer_adds_up_offers_a_way_out(table):
    table.start("hearts").round("A 13, B 10, C 3, D 0")
    move_on(table)
    page = table.at("/1").open(f"{table.page}/chronicle/1?round=1&player=1&was=13")
    page.press("Save", {"points": "12"})
    assert page.status == 422
    offer = page.page.select("form.problem button")[-1].get_text(strip=True)
    assert page.press(offer).status == 200
    totals = {row["player"]: row["total"] for row in games(table)[1]["standings"]}
    assert (totals[1], sum(totals.values())) == (12, 26)


def test_a_bid_a_jester_and_a_hand_are_corrected_on_their_own_games_pages(table):
    table.start("oh_hell")
    for move, first in (("bid", 0), ("took", 10)):
        for player, tricks in enumerate((first, 0, 0, 0), 1):
            table.do(move, round=1, player=player, tricks=tricks)
    table.do("end")
    table.start("jester").round("B 1, C 2, D 3", jester="A")
    table.do("end")
    table.court().hand("A B C")
    move_on(table)

    page = table.at("/1?round=1&player=2&was=0&type=bid").press("Save", {"points": "2"})
    assert "Game 1 was corrected" in page.text
    assert result(table, 1) == "A 10 1, C 10 1, D 10 1, B 0 4"
    page = table.at("/2/fix?n=1").press("B")
    assert "Game 2 was corrected" in page.text
    table.at("/3").follow("Hand 1").follow("1 A").press("C")
    assert games(table)[3]["winners"] == [3]


def test_a_game_is_retitled_redated_struck_out_and_counted_again(table):
    table.start("scorepad").round("A 1, B 2, C 3, D 4")
    move_on(table)
    began = games(table)[1]["at"]
    table.at("/1").follow("Change the name").press("Save", {"title": "<Skat>"})
    assert (games(table)[1]["title"], games(table)[1]["at"]) == ("<Skat>", began)
    page = table.at("/1/label").press("Save", {"title": "Golf", "at": "soon"})
    assert (page.status, page.value("title")) == (422, "Golf")
    page.press("Save", {"at": "2020-02-29"})
    assert (games(table)[1]["title"], games(table)[1]["at"]) == ("Golf", "2020-02-29")
    assert "It counts in no record" in page.press("Strike it out").text
    assert "Struck out" in table.at().text
    assert "Save as a picture" not in table.at("/1").text
    table.at("/1").press("Count it again")
    assert not games(table)[1]["struck"]


def test_a_stale_page_does_not_touch_the_game_that_took_its_number(table):
    def record(title):
        table.do("record", title=title, at="2026-01-03", results=[{"player": 1, "points": 1}])

    record("Golf")
    page = table.at("/1")
    table.undo()
    record("Skat")
    assert page.press("Strike it out").status == 409
    assert not games(table)[1]["struck"]


def test_a_paper_game_with_a_guest_counts_once_and_one_undo_takes_it_back(table):
    table.start("scorepad")
    typed = {"title": "Golf", "at": "2026-01-03", "by": "lowest", "figure.1": "7,5"}
    page = table.at().follow("Add a game").press("Save", typed | {"figure.new0": "3"})
    assert "Whose is the 3?" in page.text
    assert page.value("figure.1") == "7,5"
    page.press("Save", {"name.new0": "Guest"})
    page.again()
    assert result(table, 2) == "Guest 3 1, A 7.5 2"
    assert list(games(table)) == [2, 1]
    assert table.waiting == "A B C D"
    for path in ("print/result.png?game=2", "more-games", "log", "export.csv", "print"):
        assert table.via.get(f"{table.page}/{path}").status_code == 200, path
    page.press("Undo")
    assert list(games(table)) == [1]
    assert len(table.state["players"]) == 4


def test_changing_a_result_keeps_what_the_form_does_not_show(table):
    results = [
        {"player": 1, "rounds": [10, 20]},
        {"player": 2, "rounds": [5, None]},
        {"player": 3},
    ]
    table.do("record", title="Skat", at="2026-01-03", results=results, winners=[2])
    page = table.at("/1/result").press("Save", {"won.1": "on"})
    assert games(table)[1]["winners"] == [1, 2]
    page.follow("20").press("Save", {"points": "2"})
    assert result(table, 1) == "A 12 1, B 5 1, C None 3"


@pytest.mark.parametrize(("answer", "winner"), [("Go by the numbers", 2), ("Leave the crown", 1)])
@pytest.mark.parametrize(
    ("first", "second", "winners", "figures"),
    [
        ({}, {}, [1], "21"),
        ({"place": 1}, {"place": 2}, [1], "21"),
        ({"points": 5}, {"points": 5}, [1], "59"),
        ({"points": 5, "place": 1}, {"points": 5, "place": 2}, None, "59"),
    ],
)
def test_new_numbers_are_not_quietly_overruled(
    table, first, second, winners, figures, answer, winner
):
    results = [{"player": 1, **first}, {"player": 2, **second}]
    table.do("record", title="Skat", at="2026-01-03", results=results, winners=winners)
    page = table.at("/1/result").press("Save", {"figure.1": figures[0], "figure.2": figures[1]})
    assert "These numbers favour B, but the crown is still with A." in page.text
    assert page.press(answer).status == 200
    assert games(table)[1]["winners"] == [winner]


def test_a_winner_with_no_number_stays_ahead_of_second_place(table):
    results = [{"player": player} for player in (1, 2, 3)]
    table.do("record", title="Skat", at="2026-01-03", results=results, winners=[1])
    table.at("/1/result").press("Save", {"figure.2": "3", "figure.3": "2"})
    assert [row["player"] for row in games(table)[1]["standings"]] == [1, 3, 2]


def test_the_highest_total_is_doubted_where_the_lowest_is_usual(table):
    def save(title, **more):
        typed = {"title": title, "at": "2026-01-03", "figure.1": "101", "figure.2": "20"}
        return table.at("/new").press("Save", typed | more)

    save("Skyjo").press("Totals, and the lowest")
    save("Nap", by="lowest")
    save("nap").press("Totals, and the highest")
    save("Nap")
    assert [games(table)[number]["winners"] for number in (1, 2, 3, 4)] == [[2], [2], [1], [1]]
    save("Skyjo", by="place", **{"figure.1": "1", "figure.2": "2"})
    save("Skyjo").press("Totals, and the lowest")
    assert [games(table)[number]["winners"] for number in (5, 6)] == [[1], [2]]


def test_a_blank_takes_out_a_player_who_had_no_number(table):
    results = [{"player": player} for player in (1, 2, 3)]
    table.do("record", title="Skat", at="2026-01-03", results=results, winners=[1])
    table.at("/1/result").press("Save", {"figure.2": ""})
    assert [row["player"] for row in games(table)[1]["standings"]] == [1, 3]


def test_the_chronicle_goes_by_date_and_no_day_has_two_headings(table):
    for number in range(25):
        at = f"2026-01-{number % 5 + 1:02}"
        table.do("record", title=f"G{number}", at=at, results=[{"player": 1, "place": 1}])
    page = table.at()
    days = [heading.get_text(strip=True) for heading in page.page.select("#paged h2")]
    assert days == ["2026-01-05", "2026-01-04", "2026-01-03", "2026-01-02"]
    assert len(page.follow("Earlier").page.select("#paged li")) == 5


@pytest.mark.parametrize(
    ("results", "winners"),
    [
        ([{"player": 1}, {"player": 2}], [1, 2]),
        ([{"player": 1}, {"player": 2}], []),
        ([{"player": 1, "place": 2}, {"player": 2, "place": 1}], None),
        ([{"player": 1, "points": 9, "place": 2}, {"player": 2, "points": 1, "place": 1}], None),
    ],
)
def test_a_result_that_is_saved_untouched_stays_as_it_is(table, results, winners):
    table.do("record", title="Skat", at="2026-01-03", results=results, winners=winners)
    assert table.at("/1/result").press("Save").status == 200
    assert table.state["version"] == 1


def test_a_result_that_another_phone_has_changed_is_shown_before_it_is_overruled(table):
    results = [{"player": 1, "points": 81}, {"player": 2, "points": 20}]
    table.do("record", title="Skat", at="2026-01-03", results=results)
    other = Reader(table.via).open(f"{table.page}/chronicle/1/result")
    table.at("/1/result").press("Save", {"figure.1": "18"})
    assert "changed this result to A 18 and B 20" in other.press("Save", {"figure.2": "25"}).text
    other.press("Save", {"figure.1": "18"})
    assert result(table, 1) == "B 25 1, A 18 2"


def test_each_doubt_about_a_paper_game_is_asked_once(table):
    typed = {"title": "Golf", "at": "2962-01-20", "by": "place", "figure.1": "1,250"}
    typed |= {"figure.2": "40", "name.new0": "c (late)", "figure.new0": "20"}
    page = table.at("/new").press("Save", typed)
    assert "Does 1,250 mean 1250?" in page.press("Yes, it is C").text
    assert "Are they totals?" in page.press("Yes, it is right").text
    assert "in the future" in page.press("Totals, and the lowest").text
    assert not games(table)
    page.press("Yes, it is right")
    assert result(table, 1) == "C 20 1, B 40 2, A 1250 3"
    assert "Last played" not in table.via.reads("/")


def test_what_was_doubted_on_paper_can_be_kept_and_is_not_doubted_again(table):
    typed = {"title": "Cup", "at": "2026-01-03", "by": "place", "figure.1": "50"}
    page = table.at("/new").press("Save", typed | {"name.new0": "Á", "figure.new0": "40"})
    page.press("No, it is someone new").press("No, they are places")
    assert [row["player"] for row in games(table)[1]["standings"]] == [table.id("Á"), 1]
    assert page.follow("Change the result").press("Save").status == 200


def test_a_new_date_in_the_future_is_asked_about_and_then_shown(table):
    table.do("record", title="Skat", at="2026-01-03", results=[{"player": 1, "points": 1}])
    page = table.at("/1/label").press("Save", {"at": "2962-01-20"})
    assert games(table)[1]["at"] == "2026-01-03"
    page.press("Yes, it is right")
    assert page.page.select_one("#just-done time")["datetime"].startswith("2962-01-20")


def test_only_a_running_game_is_ended_by_saying_who_won(table):
    table.start("scorepad").round("A 1, B 2, C 3, D 4")
    assert "This ends the game" in table.via.reads(f"{table.page}/fix")
    table.do("end")
    assert "This ends the game" not in table.at("/1").follow("Who won?").text
