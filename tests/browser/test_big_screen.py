import pytest
from playwright.sync_api import expect

from tests.browser.test_accessibility import VIOLATIONS
from tests.support.big_screen import GUESTS, LONG_NAMES, LOOK, every_scene
from tools.browser_files import AXE

SIZES = [(1920, 1080), (1280, 720), (1024, 768), (768, 1024)]
MOVING = "() => document.getAnimations().length"
HOLD_ANIMATIONS = """() => document.addEventListener('shown', () => {
    window.held = [...document.querySelectorAll('#standings li')].flatMap((e) => e.getAnimations());
    for (const each of held) each.pause();
})"""
# Winds the held animations through to their end.
OVERLAPS = """() => {
    const found = held.length ? [] : ['nothing moves'];
    for (let time = 0; time < 1200; time += 40) {
        for (const each of held) each.currentTime = time;
        const boxes = [...document.querySelectorAll('#standings li')]
            .map((row) => row.getBoundingClientRect()).filter(({ height }) => height);
        const touch = (a, b) => a !== b && a.left < b.right - 2 && b.left < a.right - 2
            && a.top < b.bottom - 2 && b.top < a.bottom - 2;
        if (boxes.some((a) => boxes.some((b) => touch(a, b)))) found.push(time);
    }
    for (const each of held) each.finish();
    return found;
}"""


def watch_path(server, table):
    return server.request("GET", f"{table.api}/access", headers=table.as_host)[1]["watch"]


def shows_latest(tv, table):
    version = table.state["version"]
    tv.page.wait_for_function(f"() => document.querySelector('#board').version === {version}")


def host_of(new_phone, table):
    host = new_phone().open(f"{table.page}/invite")
    host["details:has([name=key])"].evaluate("fold => fold.open = true")
    host["[name=key]"].fill(table.host_key)
    host["[name=key]"].press("Enter")
    host[".phones"].wait_for()
    return host.open(f"{table.page}/invite")


def connect(host, tv):
    host["#tv-code"].fill(tv["#tv-code-shown"].inner_text())
    host.tap("Connect")
    tv["#board"].wait_for()
    return tv


# `least` is the smallest that a name may be, in hundredths of the screen's shorter side.
@pytest.mark.parametrize(
    ("names", "least"),
    [
        *((GUESTS[:count], 2.2) for count in (1, 3, 5)),
        *((GUESTS[:count], 1.5) for count in (12, 20)),
        (LONG_NAMES, 0.9),
    ],
    ids=["1", "3", "5", "12", "20", "20 long"],
)
def test_every_scene_is_wholly_in_view_at_every_size(server, new_phone, names, least):
    table = server.table(*names)
    tv = new_phone(size=SIZES[0], reduced_motion="reduce").open("/tv")
    connect(host_of(new_phone, table), tv)
    for scene, players in every_scene(table):
        shows_latest(tv, table)
        for width, height in SIZES:
            tv.page.set_viewport_size({"width": width, "height": height})
            seen, where = tv.page.evaluate(LOOK), (scene, width, height)
            assert (seen["cut"], seen["scrolls"]) == ([], False), where
            assert set(seen["largest"]) == {names[player - 1] for player in players}, where
            assert min(seen["largest"].values()) >= least * min(width, height) / 100, where


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing(server, new_phone, scheme):
    table = server.table(*GUESTS[:10])
    tv = new_phone(size=(1280, 720), color_scheme=scheme, reduced_motion="reduce")
    tv.context.add_init_script(path=AXE)
    assert tv.open("/tv").page.evaluate(VIOLATIONS) == []
    connect(host_of(new_phone, table), tv)
    for scene, _ in every_scene(table):
        shows_latest(tv, table)
        assert (tv.page.evaluate(VIOLATIONS), tv.page.evaluate(MOVING)) == ([], 0), scene


def test_a_tv_is_paired_invites_guests_and_is_sent_away(new_phone, table):
    host = host_of(new_phone, table)
    tv = connect(host, new_phone(size=(1280, 720)).open("/tv"))
    new_phone().scan(tv).be("Ben")
    table.do("add_player", name="Fay")
    tv.sees("6 guests are here")
    host.tap("Disconnect")
    expect(tv["#tv-code-shown"]).to_be_visible()


def test_a_browser_that_cannot_run_the_live_board_still_follows(server, new_phone, table):
    tv = new_phone(size=(1280, 720))
    tv.context.route("**/js/screen.js", lambda route: route.abort())
    tv.open(watch_path(server, table)).sees("5 guests are here")
    table.do("add_player", name="Fay")
    tv.sees("6 guests are here")


def test_the_fall_takes_the_screen_once_and_rows_slide(server, new_phone, table):
    tv = new_phone(size=(1280, 720)).open(watch_path(server, table.start("jester")))
    tv.page.evaluate("""() => {
        window.moved = [];
        const { animate } = Element.prototype;
        Element.prototype.animate = function (...how) {
            moved.push(this.id || 'spotlight');
            return animate.apply(this, how);
        };
    }""")
    table.round("Ben 40", jester="Cleo")
    shows_latest(tv, table)
    table.round("Dev 3")
    shows_latest(tv, table)
    tv.sees("Cleo is the Jester, and is out!")
    moved = tv.page.evaluate("moved")
    assert (moved.count("spotlight"), "tv-row-2" in moved) == (1, True)


def test_rows_never_overlap_while_they_change_places(server, new_phone):
    table = server.table(*GUESTS[:14]).start("scorepad")
    tv = new_phone(size=(1280, 720)).open(watch_path(server, table))
    tv.page.evaluate(HOLD_ANIMATIONS)
    for player, points in ((14, 9), (3, 5), (1, -4)):
        table.do("score", round=1, player=player, points=points)
        shows_latest(tv, table)
        assert tv.page.evaluate(OVERLAPS) == []


def test_the_chart_fills_its_panel(server, new_phone, table):
    table.start("scorepad").round("Ada 50, Ben 1, Cleo 2, Dev 3, Esme 4")
    tv = new_phone().open(watch_path(server, table))
    for width, height in SIZES:
        tv.page.set_viewport_size({"width": width, "height": height})
        panel, line = tv[".chart"].bounding_box(), tv[".chart polyline"].first.bounding_box()
        assert line["width"] > 0.65 * panel["width"]
        assert line["height"] > 0.5 * panel["height"]


@pytest.mark.parametrize(("kind", "count"), [("spades", 4), ("scorepad", 20)])
def test_sides_are_wholly_in_view(server, new_phone, kind, count):
    table = server.table(*GUESTS[-count:])
    players = range(1, count + 1)
    table.do("start", kind=kind, sides=[list(players[::2]), list(players[1::2])])
    tv = new_phone(size=SIZES[0], reduced_motion="reduce").open(watch_path(server, table))
    expect(tv["#standings li"]).to_have_count(2)
    for width, height in SIZES:
        tv.page.set_viewport_size({"width": width, "height": height})
        seen = tv.page.evaluate(LOOK)
        assert (seen["cut"], seen["scrolls"], len(seen["largest"])) == ([], False, count)
