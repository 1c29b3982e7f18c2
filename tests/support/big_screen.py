"""An evening as the big screen shows it, scene by scene."""

from tests.support.screens import AWKWARD

GUESTS = [
    *("Ada", "Ben", "Cleo", "Grandma Rosalind", "Esme", "Christopher A.", "Christopher B."),
    *("Dev", "Fatima", "Hugo", "Inès", "Jo", "Kwame", "Li Na", "Maximilian", "Noor", "Oscar"),
    *("Pia", "Quentin", "Uncle Theodore"),
]
LONG_NAMES = AWKWARD[::-1]
# Measures the letters themselves, whatever their boxes claim.
LOOK = """async () => {
    await new Promise(requestAnimationFrame);
    const all = (selector) => [...document.querySelectorAll(selector)];
    const box = (each) => each.getBoundingClientRect();
    const letters = (each) => {
        const range = document.createRange();
        range.selectNodeContents(each);
        const { left, right } = box(range);
        return { left, right, top: box(each).top, bottom: box(each).bottom };
    };
    const within = (inner, outer) => inner.left > outer.left - 2 && inner.right < outer.right + 2
        && inner.top > outer.top - 2 && inner.bottom < outer.bottom + 2;
    const screen = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
    const cut = [
        ...all('[data-fit] > *').filter((each) => !within(letters(each), box(each.parentNode))),
        ...all('[data-figure]').filter((each) => !within(letters(each), box(each.closest('li')))),
        ...all('[data-tiles] > *').filter((each) => !within(box(each), box(each.parentNode))),
        ...all('.chart text').filter((each) => !within(box(each), box(each.closest('.chart')))),
        ...all('[data-tiles], [data-fit], .chart, img').filter((e) => !within(box(e), screen)),
    ];
    const size = (each) => parseFloat(getComputedStyle(each).fontSize);
    const largest = {};
    for (const each of all('[data-name]')) {
        const name = each.textContent.replace(/[\\u2068\\u2069]/g, '');
        largest[name] = Math.max(largest[name] ?? 0, size(each));
    }
    const { scrollWidth, scrollHeight } = document.documentElement;
    return {
        cut: cut.map((each) => each.outerHTML.slice(0, 120)),
        scrolls: scrollWidth > innerWidth || scrollHeight > innerHeight,
        largest,
    };
}"""


def every_scene(table):
    """Plays on, and yields the name of each scene with the players that it must show."""
    everyone = [player["id"] for player in table.state["players"]]
    yield "lobby", everyone
    if len(everyone) >= 3:
        yield from _court(table, everyone)
        yield from _jester(table, everyone)
    table.start("scorepad", name="Rummy", wins="lowest")
    yield "pad-begun", everyone
    for number in (1, 2, 3):
        _score_round(table, lambda player, number=number: (player * 37 * number) % 61 - 20)
    yield "pad", everyone
    table.do("score", round=4, player=1, points=-99_999)
    yield "pad-long-number", everyone
    table.do("end")
    yield "pad-crowned", everyone
    table.start("scorepad", rounds=1)
    _score_round(table, lambda player: 7)
    yield "all-crowned", everyone


def _score_round(table, points_of):
    game = table.game
    for player in game["waiting_for"]:
        table.do("score", round=game["round"], player=player, points=points_of(player))


def _court(table, everyone):
    seated = everyone[:8]
    for player in everyone[8:]:
        table.do("leave", player=player)
    table.start("court")
    table.do("draw", player=1, attempt=1, card="10")
    table.do("draw", player=2, attempt=1, card="JOKER")
    yield "draw", seated
    for player, card in zip(seated[2:], ("10", "K", "4", "7", "9", "Q"), strict=False):
        table.do("draw", player=player, attempt=1, card=card)
    table.do("draw", player=1, attempt=2, card="A")
    yield "tie", seated
    table.do("draw", player=3, attempt=2, card="5")
    yield "ranks", seated
    for hand in (1, 2):
        table.steps()
        for place, player in enumerate(seated[:0:-1], 1):
            table.do("finish", hand=hand, place=place, player=player)
            if (hand, place) == (2, 1):
                yield "play", seated
        if hand == 1:
            yield "new-ranks", seated
    table.do("end")
    yield "court-crowned", seated
    for player in everyone[8:]:
        table.do("return", player=player)


def _jester(table, everyone):
    table.start("jester", mode="pacifist", rounds=3)
    yield "jester-begun", everyone
    table.do("jester", round=1, player=2)
    table.do("score", round=1, player=1, points=9)
    yield "fall", everyone
    _score_round(table, lambda player: player * 7 % 23)
    table.do("jester", round=2, player=1)
    _score_round(table, lambda player: player * 5 % 13)
    yield "after-fall", everyone
    table.do("jester", round=3, player=3)
    _score_round(table, lambda player: player * 3 % 11)
    yield "titles", everyone
    table.start("jester", forfeit="Sing a song about the King, while standing on one leg")
    table.do("jester", round=1, player=1)
    yield "forfeit", everyone
    table.do("end")
