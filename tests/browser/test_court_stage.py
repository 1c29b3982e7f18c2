import pytest

from tests.support.big_screen import GUESTS
from tests.support.in_view import out_of_view
from tests.support.screens import AWKWARD

SPILLING = """() => [...document.querySelectorAll('.seats li *:not(.unseen, svg *)')]
    .filter((each) => {
        const [box, row] = [each, each.closest('li')].map((part) => part.getBoundingClientRect());
        return box.width && (box.left < row.left - 1 || box.right > row.right + 1);
    }).map((each) => each.outerHTML.slice(0, 80))"""
BROKEN_WORDS = """() => [...document.querySelectorAll('.seats-head small, .reign > :not(.unseen)')]
    .flatMap(({ firstChild: text }) => [...text.data.matchAll(/\\S+/g)].filter((word) => {
        const range = new Range();
        range.setStart(text, word.index);
        range.setEnd(text, word.index + word[0].length);
        return range.getClientRects().length > 1;
    }).map(String))"""
# The players from top to bottom, at the first moment of the animations.
AT_THE_START = """() => {
    for (const animation of document.getAnimations()) {
        animation.pause();
        animation.currentTime = 0;
    }
    const rows = [...document.querySelectorAll('.seats li')];
    const top = (each) => each.querySelector('div').getBoundingClientRect().top;
    return rows.sort((one, other) => top(one) - top(other)).map((row) => +row.dataset.player);
}"""


def each_phase(table, phone, latecomers=(), **rules):
    def reached(phase):
        phone[f"#undo[data-of='{table.state['undoable']}']"].wait_for(state="attached")
        return phase

    seated = [player["id"] for player in table.state["players"]]
    table.start("court", **rules)
    for name in latecomers:
        table.do("add_player", name=name)
    yield reached("draw")
    for player, card in zip(seated, "AKQJ9876", strict=False):
        table.do("draw", player=player, attempt=1, card=card)
    yield reached("first deal")
    while step := table.game["next_step"]:
        if step == "deal" or rules.get("confirm") != "both":
            table.step(step)
        else:
            for player in (seated[0], seated[-1]) if step == "king_swap" else seated[1:3]:
                table.do("confirm_swap", hand=1, step=step, player=player)
        yield reached(f"after {step}")
    for place, player in enumerate(seated[:0:-1], 1):
        table.do("finish", hand=1, place=place, player=player)
        yield reached(f"{place} out")


@pytest.mark.parametrize("confirm", ["anyone", "both"])
def test_five_rows_are_in_view_in_every_phase(new_phone, table, confirm):
    phone = new_phone(size=(390, 664), reduced_motion="reduce").open(table.page).keep_score()
    for phase in each_phase(table, phone, confirm=confirm):
        # Until the first deal, the drawn cards stand where the figures will.
        figure = ".cards" if phase in ("draw", "first deal") else ".reign"
        for part in ("> .emblem", ".arms", figure):
            assert phone[f".seats [data-player] {part}"].count() == 5, phase
            assert out_of_view(phone, f".seats [data-player] {part}") == [], phase


@pytest.mark.parametrize(
    ("players", "size", "text_size"),
    [(3, (667, 331), 16), (5, (320, 568), 32), (8, (320, 568), 16)],
)
def test_long_names_cut_no_figure_and_break_no_heading(new_phone, server, players, size, text_size):
    table = server.table(*AWKWARD[:players])
    phone = new_phone(size=size, locale="de-DE", reduced_motion="reduce")
    phone.set_text_size(text_size)
    phone.open(table.page).tap(phone["#who .names button"].first)
    # A full court has twelve more waiting for a seat.
    for phase in each_phase(table, phone, AWKWARD[8:] if players == 8 else ()):
        assert phone.page.evaluate(SPILLING) + phone.page.evaluate(BROKEN_WORDS) == [], phase
        for name in AWKWARD[:players]:
            phone.sees(name, ".seats")


@pytest.mark.parametrize(
    ("motion", "order"), [("no-preference", [1, 2, 3, 4, 5]), ("reduce", [4, 2, 5, 1, 3])]
)
def test_names_move_from_their_old_seats_unless_motion_is_reduced(new_phone, table, motion, order):
    table.court().hand("Dev Ben Esme")
    phone = new_phone(reduced_motion=motion).open(table.page).keep_score()
    # An animation that has ended can't be wound back, so none may run.
    phone.context.new_cdp_session(phone.page).send("Animation.setPlaybackRate", {"playbackRate": 0})
    table.go_out("Ada")
    phone.sees("The crown passes from Ada to Dev!")
    assert phone.page.evaluate(AT_THE_START) == order


@pytest.mark.parametrize("size", [(390, 664), (320, 568), (667, 331)])
def test_the_app_draws_in_one_tap_however_many_play(new_phone, server, size):
    table = server.table(*GUESTS[:8]).start("court")
    phone = new_phone(size=size).open(table.page).keep_score()
    assert out_of_view(phone, "#other-ways > *, .deck button") == []
    assert phone["#steps"].count() == 0
    phone.tap("Let the app draw")
    phone.sees("Cards dealt")
    assert phone["#draw mark"].text_content() == ""
    assert not phone[".deck"].is_visible()


def test_a_hand_of_five_takes_five_taps_with_the_steps_together(new_phone, table):
    table.court(steps="together")
    phone = new_phone(size=(390, 664), reduced_motion="reduce").open(table.page).keep_score()
    assert phone[".seats p small"].count() == 10
    assert out_of_view(phone, ".seats p") == []
    phone.taps = 0
    phone.tap("Cards dealt · King’s swap · Prince’s swap")
    for name in ("Ben", "Ada", "Esme", "Dev"):
        phone.tap(phone.finisher(name))
    phone.sees("The crown passes from Ada to Ben!")
    assert (phone.taps, table.ranked) == (5, "Ben Ada Esme Dev Cleo")


@pytest.mark.parametrize("size", [(390, 664), (320, 568), (667, 331)])
def test_twelve_names_and_the_steps_are_in_view(new_phone, server, size):
    table = server.table(*GUESTS[:12]).court()
    phone = new_phone(size=size, reduced_motion="reduce").open(table.page).keep_score()
    for step in ("Cards dealt", "King’s swap", "Prince’s swap"):
        phone.tap(step)
    phone.sees("Who went out first?")
    for place in range(1, 12):
        assert phone["#finishers > :not(input)"].count() == 12
        assert out_of_view(phone, "#finishers > *, #steps button, #prompt") == []
        phone.tap(phone["#finishers button"].last)
        phone[f"#finishers a[data-place='{place}'], #finished"].wait_for()
    phone.sees("The crown passes from Ada to Jo!")
    phone.sees("Correct hand 1")
    assert phone.page.evaluate(SPILLING) == []


def test_one_tap_adds_a_deck_and_seats_the_ninth_player(new_phone, server):
    table = server.table(*GUESTS[:8]).court()
    table.do("add_player", name="Nina")
    phone = new_phone(size=(390, 664)).open(table.page).keep_score()
    assert out_of_view(phone, "#second-deck") == []
    phone.tap("Add a second deck")
    phone.sees("Nina Squire 5")
    table.hand("Ben")
    table.do("end")
    phone.sees("The longest reign: 1 win.")


@pytest.mark.parametrize("size", [(390, 664), (320, 568)])
def test_in_a_big_party_each_sees_their_own_row_without_scrolling(new_phone, server, size):
    names = "Ada Ben Cleo Dev Esme Finn Gus Hana Ivo Jo Kim"
    table = server.table(f"{names} Lea").court(full_table="rotate")
    table.do("add_player", name="Nina")
    table.hand(names)
    for name, errand in (("Kim", "Stay where you are."), ("Lea", "number 1 in line")):
        phone = new_phone(size=size, reduced_motion="reduce").open(table.page).be(name)
        phone.sees(errand, "[data-mine]")
        assert out_of_view(phone, "[data-mine] :is(.emblem, p, .reign)") == []
    table.step("deal")
    phone.sees("Which cards do I give?")
    assert out_of_view(phone, "#aid, [data-mine] :is(.emblem, p, .reign)") == []
