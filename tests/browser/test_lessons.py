import pytest
from playwright.sync_api import expect

from tests.browser.test_accessibility import CUT_OFF, TOO_SMALL, VIOLATIONS, found_on_each
from tests.support.screens import AWKWARD, USUAL
from tools.browser_files import AXE

KINDS = ("court", "jester")
WAYS = {
    "htmx": {"cdn": "works"},
    "no htmx": {"cdn": "fails"},
    "no scripts": {"java_script_enabled": False},
}
MOVING = "document.getAnimations().map((each) => each.effect.getComputedTiming().endTime)"


def places(phone):
    return [each.bounding_box() for each in phone[".quiz label, .reasons"].all()]


@pytest.mark.parametrize("way", WAYS)
def test_a_lesson_from_the_choice_to_the_table(new_phone, table, way):
    phone = new_phone(size=(390, 664), **WAYS[way]).open(f"{table.page}/learn")
    phone[".lesson-offer"].first.click()
    phone.tap("Now you try")
    for number, onward in enumerate(("Next question", "Next question", "Now tell the others"), 1):
        expect(phone["[aria-current=step]"]).to_have_text(str(number))
        phone["input.wrong"].first.click()
        phone.sees("Not quite.", ".reasons")
        expect(phone.control(onward)).to_be_hidden()
        phone["input.right"].click()
        expect(phone[".reasons p:visible"]).to_contain_text("Yes!")
        phone.tap(onward)
    expect(phone[".lesson-scroll li"]).to_have_count(5)
    phone.tap("Let’s play!")
    phone.page.wait_for_url(f"**{table.page}")


@pytest.mark.parametrize("size", [(390, 664), (320, 568), (667, 331)])
def test_an_answer_moves_nothing_and_its_reason_is_in_view(new_phone, size):
    phone = new_phone(size=size, reduced_motion="reduce")
    for kind in KINDS:
        for step in "123":
            before = places(phone.open(f"/learn/{kind}?step={step}"))
            for answer in phone[".quiz input"].all():
                answer.click()
                expect(phone[".reasons p:visible"]).to_be_in_viewport(ratio=1)
                assert places(phone) == before


def test_a_question_by_keyboard(new_phone):
    phone = new_phone().open("/learn/court?step=1")
    phone.control("Read aloud").focus()
    for key in ("Tab", "ArrowRight", "ArrowRight", "Tab", "Enter"):
        phone.page.keyboard.press(key)
    phone.sees("A joker goes on anything. What now?")


def test_the_trick_is_over_in_five_seconds_and_still_for_those_who_ask(new_phone):
    moving = new_phone()
    moving.page.add_init_script(
        f"addEventListener('animationstart', () => window.ends ??= {MOVING})"
    )
    moving.open("/learn/court").page.wait_for_function("() => window.ends")
    assert 0 < max(moving.page.evaluate("ends")) < 5000
    assert new_phone(reduced_motion="reduce").open("/learn/court").page.evaluate(MOVING) == []


def learning_screens(server, phone, names):
    phone.open("/learn")
    yield "choice"
    for kind in KINDS:
        for step in ("watch", "1", "2", "3", "aloud"):
            phone.open(f"/learn/{kind}?step={step}")
            if step.isdigit():
                phone["input.right" if step == "3" else "input.wrong"].first.click()
            yield f"{kind} {step}"
    table = server.table(*names[:5]).court(joker="unbeatable")
    for path in ("/swap", "/swap?rank=jester", "/referee?table=JOKER"):
        phone.open(path)
        yield path
    for path in ("learn/court?step=2", "swap", "swap?player=4", "swap?player=1"):
        phone.open(f"{table.page}/{path}")
        yield path
    for card in "23456789JQK":
        phone[f"#hand-{card}"].click()
    phone[".answer.yes"].wait_for()
    yield "advice"


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_and_targets_are_48_pixels(server, new_phone, scheme):
    phone = new_phone(color_scheme=scheme, reduced_motion="reduce", size=(320, 568))
    phone.context.add_init_script(path=AXE)

    def look():
        return phone.page.evaluate(VIOLATIONS) + phone.page.evaluate(TOO_SMALL)

    assert found_on_each(learning_screens(server, phone, USUAL), look, more_than=15) == {}


@pytest.mark.parametrize("text_size", [16, 32], ids=["100%", "200%"])
def test_nothing_is_cut_off_at_320_in_german(server, new_phone, text_size):
    phone = new_phone(size=(320, 568), locale="de-DE", reduced_motion="reduce")
    phone.set_text_size(text_size)
    screens = learning_screens(server, phone, AWKWARD)
    assert found_on_each(screens, lambda: phone.page.evaluate(CUT_OFF), more_than=15) == {}
