"""The lessons, checked against the rules themselves, and the help tools at a table."""

from itertools import product

import pytest
from bs4 import BeautifulSoup

from companion.games.cards import POINTS
from companion.games.court.referee import cards_to_give, judge
from tests.support.phone import Phone, words
from tests.support.tables import Evening

NAMES = "Ada Ben Cleo Dev Esme"
ELEVEN = "5,K,4,9,9,A,JOKER,10,Q,7,3"


@pytest.fixture
def host(app):
    return Phone(app)


@pytest.fixture
def table(host):
    return host.start_table(NAMES)


@pytest.fixture
def phones(app, table):
    return {name: Phone(app).be(table, name) for name in NAMES.split()}


def step_of(phone, table, kind, step):
    answer = phone.get(f"{table.page}/learn/{kind}?step={step}")
    return BeautifulSoup(answer.text, "html.parser").main


def cards_in(part):
    return [card.text.strip().upper() for card in part.select(".fan > b")]


def quiz(phone, table, kind, step):
    """The cards shown, and for each answer its cards or words and whether it is called right."""
    page = step_of(phone, table, kind, step)
    right = ["right" in each["class"] for each in page.select(".quiz input")]
    reasons = page.select(".reasons p:not(.hint)")
    assert right.count(True) == 1
    assert ["Yes!" in reason.text for reason in reasons] == right
    assert all(len(reason.text.split()) > 6 for reason in reasons)
    answers = [cards_in(label) or label.text.strip() for label in page.select(".quiz label")]
    return cards_in(page.select_one(".lesson-stage")), list(zip(answers, right, strict=True))


def test_the_way_to_a_lesson(table, host):
    for address in ("/learn", f"{table.page}/learn"):
        offers = BeautifulSoup(host.get(address).text, "html.parser").select(".lesson-offer")
        assert [offer["href"] for offer in offers] == [f"{address}/court", f"{address}/jester"]
    table.start("jester")
    assert host.get(f"{table.page}/learn").location == f"{table.page}/learn/jester"
    table.do("end")
    assert host.get(f"{table.page}/learn").status_code == 200
    table.start("scorepad")
    assert host.get(f"{table.page}/learn").location == f"{table.page}/rules/scorepad#round"
    assert host.get("/learn/scorepad").location == "/rules/scorepad"


@pytest.mark.parametrize("address", ["/learn/poker", "/learn/court?step=4", "/learn/court?step="])
def test_a_lesson_that_does_not_exist(host, address):
    answer = host.get(address)
    assert (answer.status_code, "nothing at this address" in words(answer)) == (404, True)


def test_the_trick_that_is_shown_is_legal(table, host):
    turns = step_of(host, table, "court", "watch").select(".lesson-turns li")
    plays = [played for played in map(cards_in, turns) if played]
    assert len(plays) == 3
    assert all(judge(last, play).allowed for last, play in zip([[], *plays], plays, strict=False))


@pytest.mark.parametrize(
    ("joker", "king_gets"), list(product(["transparent", "unbeatable"], ["dealt", "best"]))
)
def test_the_referee_agrees_with_every_answer(table, host, joker, king_gets):
    table.court(joker=joker, king_gets=king_gets)
    for step in (1, 2):
        shown, answers = quiz(host, table, "court", step)
        for play, right in answers:
            if play != "I pass":
                assert judge(shown, play, unbeatable=joker == "unbeatable").allowed == right
    hand, answers = quiz(host, table, "court", 3)
    assert [given for given, right in answers if right] == [cards_to_give(hand, "king")]
    reason = step_of(host, table, "court", 3).select_one(".reasons .right").text
    assert ("two strongest" in reason) == (king_gets == "best")


def test_the_draws_that_are_shown_are_counted_rightly(table, host):
    one, three, last = step_of(host, table, "jester", "watch").select(".lesson-turns li")[:3]
    assert (len(cards_in(one)), len(cards_in(three)), cards_in(last)) == (1, 3, ["JOKER"])
    assert f"{sum(POINTS[card] for card in cards_in(three))} points" in three.text
    assert ("One or three", True) in quiz(host, table, "jester", 1)[1]


@pytest.mark.parametrize(
    ("mode", "jester_scores"), list(product(["normal", "pacifist"], ["keep", "zero"]))
)
def test_a_played_round_agrees_with_every_answer(table, host, mode, jester_scores):
    table.start("jester", mode=mode, jester_scores=jester_scores)
    drawn, answers = quiz(host, table, "jester", 2)
    table.do("score", round=1, player="Ada", cards=drawn)
    table.round("Ben 1, Cleo 1, Dev 1, Esme 1", jester="Ada")
    assert (str(table.column("total")["Ada"]), True) in answers
    plays_on = "Ada" in table.waiting
    assert ("I play on", plays_on) in quiz(host, table, "jester", 3)[1]


def test_a_jester_who_is_out_can_still_win_as_the_lesson_says(table, host):
    assert "Ghost King" in step_of(host, table, "jester", 3).select_one(".reasons .right").text
    evening = Evening("A B C").start("jester")
    evening.round("A 18, B 1, C 1", jester="A")
    evening.round("B 1, C 1", jester="B")
    assert evening.column("title")["A"] == "ghost_king"
    assert evening.column("total")["C"] == 2 + 10


@pytest.mark.parametrize(
    ("kind", "rules", "said", "unsaid"),
    [
        ("court", {}, "cards under it still count", "second hand"),
        ("court", {"joker": "unbeatable"}, "nothing beats a joker", "under it"),
        ("court", {"first_hand_swaps": False}, "From the second hand on", "Before we play"),
        ("jester", None, "in a Pacifist game we all play on", "rounds"),
        ("jester", {}, "the last one left gets 10 more", "Pacifist"),
        ("jester", {"mode": "pacifist"}, "we play 4 rounds", "10 more"),
        ("jester", {"jester_scores": "zero"}, "all but the Jester", "we all get"),
        ("jester", {"forfeit": "<b>Sing</b>"}, "has to do this: <b>Sing</b>", "Pacifist"),
    ],
)
def test_five_sentences_follow_the_house_rules(table, host, kind, rules, said, unsaid):
    if rules is not None:
        table.start(kind, **rules)
    scroll = step_of(host, table, kind, "aloud").select_one(".lesson-scroll")
    assert len(scroll.select("li")) == 5
    assert (said in scroll.text, unsaid in scroll.text) == (True, False)


@pytest.mark.parametrize("kind", ["court", "jester"])
def test_a_lesson_can_be_read_in_a_minute(table, host, kind):
    read = ".lesson-stage h2, .lesson-turns p, .lesson-ending, label.words, .reasons .right"
    steps = [step_of(host, table, kind, step) for step in ("watch", 1, 2, 3)]
    text = " ".join(part.get_text(" ") for step in steps for part in step.select(read))
    assert 60 < sum(any(map(str.isalnum, word)) for word in text.split()) <= 140


@pytest.mark.parametrize("kind", ["court", "jester"])
def test_lesson_and_rules_are_one_tap_apart(host, kind):
    assert f'href="/rules/{kind}"' in host.get(f"/learn/{kind}?step=2").text
    rules = host.get(f"/rules/{kind}").text
    assert f'href="/learn/{kind}"' in rules
    assert "†" not in rules


@pytest.mark.parametrize(
    ("name", "told"),
    [
        ("Ada", "Give 3 4 to Esme They are your two weakest cards. Start"),
        ("Ben", "Give 3 to Cleo It is your weakest card. Wait for the King’s swap first."),
        ("Cleo", "Give Joker to Ben It is your strongest card."),
        ("Dev", "You keep your hand."),
        ("Esme", "deal Ada two cards face down"),
    ],
)
def test_each_rank_is_told_its_own_part(table, phones, name, told):
    table.court().step("deal")
    assert told in words(phones[name].post(f"{table.page}/swap", hand=ELEVEN))


def test_a_jester_chooses_by_the_house_rule(table, phones):
    table.court(king_gets="best")
    answer = words(phones["Esme"].post(f"{table.page}/swap", hand=ELEVEN[2:]))
    assert "Give Joker A to Ada They are your two strongest cards. Swap after the deal." in answer


def test_the_whole_hand_is_awaited(table, phones):
    def told(hand, **fields):
        return words(phones["Ada"].post(f"{table.page}/swap", hand=hand, **fields))

    table.court().step("deal")
    assert "2 of 11 cards Tap in all" in told("5,K")
    assert "2 of 11 cards That is not your whole hand yet." in told("5,K", finish="hand")
    assert "10 of 11 cards" in told(ELEVEN[2:])
    assert "Give 3 4" in told(ELEVEN[2:], finish="hand")
    assert "Give 2 3" in told(f"{ELEVEN},2")


def test_the_step_decides_whether_there_is_anything_to_give(table, phones):
    def told(name):
        return phones[name].reads(f"{table.page}/swap")

    table.court(first_hand_swaps=False, confirm="both")
    assert "The first hand has no swaps." in told("Ada")
    table.hand("Ada Ben Cleo Dev")
    table.step("deal")
    table.do("confirm_swap", hand=2, step="king_swap", player="Ada")
    assert "Your swap is done." in told("Ada")
    assert "deal Ada two cards" in told("Esme")
    table.do("confirm_swap", hand=2, step="king_swap", player="Esme")
    assert "Your swap is done." in told("Esme")
    assert "0 of 11 cards" in told("Ben")


def test_a_phone_that_is_nobodys_or_shared_asks_whose_cards(app, table, host):
    table.court()
    swap, only_phone = f"{table.page}/swap", Phone(app).be(table, "Dev")
    assert "Whose cards are they? Ada King" in host.reads(swap)
    assert "Whose cards are they? Dev Squire" in only_phone.reads(swap)
    assert "Cleo Knight Someone else" in only_phone.reads(f"{swap}?player=3")
    Phone(app).be(table, "Ada")
    assert "A Squire swaps with nobody." in only_phone.reads(swap)
    for nobody in ("", "99", "x"):
        assert "Whose cards are they?" in only_phone.reads(f"{swap}?player={nobody}")


def test_without_ranks_it_asks_for_the_hat(table, host, phones):
    assert "Which hat do you wear?" in host.reads("/swap")
    table.start("jester").do("jester", round=1, player="Ada")
    assert "Which hat do you wear?" in phones["Ada"].reads(f"{table.page}/swap")
    table.do("end")
    table.start("court")
    assert "Which hat do you wear?" in phones["Ada"].reads(f"{table.page}/swap")


def test_without_a_table_the_asker_says_when_the_hand_is_whole(host):
    fields = {"rank": "king", "as": "knight", "hand": "4,K,9"}
    assert "Give K" not in words(host.post("/swap", **fields))
    assert "Give K to the Prince" in words(host.post("/swap", finish="hand", **fields))
    assert "Give A" not in words(host.post("/swap", whole="hand", **fields, **{"hand+": "A"}))
    assert "Take back K" not in host.reads("/swap?rank=king&hand=4,K,9")
    assert "“duke” is not a rank." in words(host.get("/swap?rank=duke"))


@pytest.mark.parametrize(
    ("query", "told"),
    [
        ("table=JOKER", "What lies under the joker?"),
        ("table=JOKER&play=8", "What lies under the joker?"),
        ("table=JOKER&play=8&finish=table", "No. Only the other joker"),
        ("table=JOKER&whole=table&play%2B=8", "No. Only the other joker"),
        ("table=JOKER&whole=table&play=8&table%2B=5", "Yes! What lies under the joker counts."),
        ("table=JOKER&play=JOKER", "Yes!"),
    ],
)
def test_a_lone_joker(host, query, told):
    assert told in host.reads(f"/referee?{query}")


def test_nothing_is_asked_about_a_joker_that_takes_the_box(table, host):
    table.court(joker="unbeatable")
    assert "No. By your house rule" in host.reads(f"{table.page}/referee?table=JOKER&play=8")
