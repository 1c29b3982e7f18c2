"""A long name stays in one piece on the narrowest phone."""

NAMES = ["Maximiliane", "Konstantinos", "Wolfgang Amadeus", "Alessandrina", "Esme"]
# Those of the words that lie on more than one line.
BROKEN = """(words) => {
    const texts = document.createTreeWalker(document.querySelector('main'), NodeFilter.SHOW_TEXT);
    const broken = [];
    while (texts.nextNode()) {
        const text = texts.currentNode;
        for (const word of text.data.matchAll(new RegExp(words.join('|'), 'g'))) {
            const range = new Range();
            range.setStart(text, word.index);
            range.setEnd(text, word.index + word[0].length);
            if (range.getClientRects().length > 1) broken.push(word[0]);
        }
    }
    return broken;
}"""


def test_no_name_breaks_in_mid_word_at_320(new_phone, server):
    table = server.table(*NAMES).start("scorepad")
    for player in range(1, len(NAMES) + 1):
        table.do("score", round=1, player=player, points=10 - player)
    table.do("end")
    phone, words = new_phone(cdn="fails", size=(320, 568)), " ".join(NAMES).split()
    broken = {}
    for path in ("/who", "/players", "/start/court", "/seating", "/fame", "/fame/2", "/names/2"):
        phone.open(table.page + path).sees("Konstantinos")
        broken[path] = phone.page.evaluate(BROKEN, words)
    assert {path: found for path, found in broken.items() if found} == {}


def test_ticking_a_name_moves_no_other(new_phone, server):
    names = ["M" + "i" * length for length in range(12, 26)]
    phone = new_phone(cdn="fails").open(server.table(*names).page + "/start/scorepad")
    places = "labels => labels.map((label) => [label.offsetLeft, label.offsetTop])"
    before = phone[".people label"].evaluate_all(places)
    phone.tap("Nobody yet")
    assert phone[".people label"].evaluate_all(places) == before
