import pytest
from playwright.sync_api import expect

from tests.support.screens import AWKWARD, USUAL, every_screen
from tools.browser_files import AXE

# axe takes whatever is passing beneath a sticky foot for a small target, so the foot goes to its
# place at the end of the page.
VIOLATIONS = """async () => {
    for (const foot of document.querySelectorAll('.setup .foot')) foot.style.position = 'static';
    const { violations } = await axe.run({
        resultTypes: ['violations'], preload: false, rules: { 'target-size': { enabled: true } },
    });
    return violations.map((found) => `${found.id}: ${found.nodes[0].html.slice(0, 120)}`);
}"""
# Only colours differ in the dark.
TOO_FAINT = """async () => (await axe.run({runOnly: ['color-contrast', 'link-in-text-block']}))
    .violations.flatMap(({nodes}) => nodes.map(({html}) => `in the dark: ${html}`))"""
# Only the score sheet and a pile of tapped cards may scroll sideways, within their frames.
# The header's own lines end in an ellipsis.
CUT_OFF = """() => [...document.querySelectorAll('html, body, body *')].filter((each) => {
    if (!each.checkVisibility() || each.closest('.sheet *, .pile *, svg *, .unseen')) return false;
    const { left, right } = each.getBoundingClientRect();
    const mayScroll = each.matches('.sheet, .pile, #masthead *, input, select, textarea');
    const spills = each.clientWidth && each.scrollWidth > each.clientWidth + 1 && !mayScroll;
    return spills || left < -1 || right > innerWidth + 1;
}).map((each) => each.outerHTML.slice(0, 100))"""
TOO_SMALL = """() => [...document.querySelectorAll('a, button, summary, select, input')]
    .filter((each) => {
        if (!each.checkVisibility() || each.matches('.unseen')) return false;
        const { width, height } = (each.closest('label') ?? each).getBoundingClientRect();
        return Math.min(width, height) < 47.5;
    }).map((each) => each.outerHTML.slice(0, 100))"""


def found_on_each(screens, look, more_than=40):
    found = {screen: look() for screen in screens}
    assert len(found) > more_than
    return {screen: problems for screen, problems in found.items() if problems}


def test_axe_finds_nothing_and_targets_are_48_pixels(server, new_phone):
    phone = new_phone(reduced_motion="reduce", size=(360, 740))
    phone.context.add_init_script(path=AXE)

    def look():
        found = phone.page.evaluate(VIOLATIONS) + phone.page.evaluate(TOO_SMALL)
        phone.page.emulate_media(color_scheme="dark")
        found += phone.page.evaluate(TOO_FAINT)
        phone.page.emulate_media(color_scheme="light")
        return found

    assert found_on_each(every_screen(server, phone, USUAL), look) == {}


@pytest.mark.parametrize("text_size", [16, 32], ids=["100%", "200%"])
def test_nothing_is_cut_off_at_320_in_german_with_twenty_long_names(server, new_phone, text_size):
    phone = new_phone(size=(320, 640), locale="de-DE", reduced_motion="reduce")
    phone.set_text_size(text_size)
    screens = every_screen(server, phone, AWKWARD)
    assert found_on_each(screens, lambda: phone.page.evaluate(CUT_OFF)) == {}
    assert (
        phone.page.evaluate("getComputedStyle(document.documentElement).fontSize")
        == f"{text_size}px"
    )
    assert phone["html"].get_attribute("lang") == "de"


def test_both_games_by_keyboard_alone(new_phone):
    phone = new_phone().open("/")
    keys = phone.page.keyboard

    def tab_to(target):
        target.wait_for()
        for _ in range(80):
            if target.evaluate("each => each === document.activeElement"):
                return
            keys.press("Tab")
        pytest.fail(f"Tab never reaches {target}")

    def choose(label, within="body"):
        tab_to(phone.control(label, within))
        keys.press("Enter")
        phone.page.wait_for_load_state()
        phone.settled()

    tab_to(phone["#names"])
    keys.type("Ada, Ben, Cleo")
    keys.press("Tab")
    keys.press("Enter")
    choose("Start", "#start-court")
    for card in "K4A":
        choose(card, ".deck")
    for step in ("Cards dealt", "King’s swap"):
        choose(step)
    choose("Ben", "#finish")
    # The focus moves on to the next action by itself.
    expect(phone["#finishers :focus"]).to_have_count(1)
    keys.press("Enter")
    choose("End the game")
    phone.sees("Long live Ben!")
    tab_to(phone.control("Another game"))
    keys.press("Enter")
    tab_to(phone.control("Normal"))
    keys.press("Enter")
    for jester, scores in (("Ben", (12, 40, 7)), ("Cleo", (15, 20))):
        choose(jester, ".dock")
        for points in scores:
            keys.type(f"{points}\n")
    phone.sees("Ben rises as the Ghost King!")
