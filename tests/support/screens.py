"""A walk through every screen and state of the app."""

USUAL = ["Ada", "Ben", "Cleo", "Dev", "Esme"]
AWKWARD = [f"{'W' * 28}{number:02}" for number in range(18)] + ["語" * 30, "سلمى عبد الرحمن"]


def _trick_games(table, at):
    def enter(move, number, tricks):
        for player, each in enumerate(tricks, 1):
            table.do(move, round=number, player=player, tricks=each)

    table.do("start", kind="hearts", players=[1, 2, 3, 4])
    table.do("score", round=1, player=2, points=26, fill=True)
    yield at() + "hearts"
    table.do("end")
    for kind, last in (("spades", 4), ("oh_hell", 1)):
        table.do("start", kind=kind, players=[1, 2, 3, 4])
        enter("bid", 1, [4, 0, 3, 2])
        enter("took", 1, [5, 1, 3, last])
        enter("bid", 2, [2, 2])
        yield at() + kind
        table.do("end")
    table.start("scorepad")


def _setting_up(table, at):
    for path in ("/house-rules", "/starts", "/dealer", "/fix"):
        yield at(path) + "-pad"
    table.do("end")
    for path in ("/start/court", "/start/scorepad", "/more-games"):
        yield at(path)
    table.start("scorepad")


def _putting_right(table, at):
    results = [{"player": 1, "rounds": [20, -5, 30]}, {"player": 2, "rounds": [0, 30, 8.5]}]
    table.do("record", title="Friday rummy", at="2026-01-03", results=results)
    number = table.game["number"] + 1
    for path in ("", "/result", "/label", "?round=1&player=1&was=20"):
        yield at(f"/chronicle/{number}{path}") + "-recorded"
    table.do("strike", number=number)
    yield at(f"/chronicle/{number}") + "-struck"
    yield at("/chronicle/new")


def _many_names(table, at):
    yield at("/names")
    yield at("/names/2")
    yield at("/names/2?other=3") + "-merge"


def every_screen(server, phone, names):
    """Brings up each screen in turn, and yields its name."""

    def at(path=""):
        phone.open(table.page + path)
        return path.strip("/").partition("?")[0].replace("/", "-")

    def fill_round(jester, first=1):
        number = table.game["round"]
        table.do("jester", round=number, player=jester)
        for points, player in enumerate(table.game["waiting_for"], first):
            table.do("score", round=number, player=player, points=points % 17)

    for path in ("", "settings", "import", "print", "t/AAAAAAAA", "join?code=x"):
        phone.open(f"/{path}")
        yield f"outside-{path[:4]}"
    for kind in ("court", "jester", "scorepad", "spades"):
        phone.open(f"/rules/{kind}")
        yield f"rules-{kind}"

    table = server.table(*names)
    yield at() + "who"
    yield at("/hat") + "-unclaimed"
    phone["#who .names button"].first.click()
    phone["#rank"].wait_for()
    at()
    for fold in phone["#stage details"].all()[1:]:
        fold.evaluate("fold => fold.open = true")
    yield "lobby"
    yield at("/invite") + "-guest"
    phone["details"].last.evaluate("fold => fold.open = true")
    phone["[name=key]"].fill(table.host_key)
    phone["[name=key]"].press("Enter")
    phone[".phones"].wait_for()
    yield "host"

    for player in range(9, len(names) + 1):
        table.do("leave", player=player)
    table.start("court", confirm="both", joker="unbeatable")
    table.do("draw", player=2, attempt=1, card="JOKER")
    yield at() + "draw"
    yield at("/fix?n=0&picked=2") + "-ranks"
    table.do("app_draw")
    yield at() + "deal"
    for hand in (1, 2):
        seats = [rank["player"] for rank in table.game["ranks"]]
        table.step("deal")
        for step, sides in (("king_swap", (seats[0], seats[-1])), ("prince_swap", seats[1:3])):
            for side in sides:
                table.do("confirm_swap", hand=hand, step=step, player=side)
                if (hand, side) == (1, seats[0]):
                    yield at() + "swap"
        for place, player in enumerate(seats[:0:-1], 1):
            table.do("finish", hand=hand, place=place, player=player)
            if (hand, place) == (1, 2):
                yield at() + "play"
                phone["#finishers a"].first.click()
                phone["#question"].wait_for()
                yield "question"
    yield at() + "new-seats"
    phone[".menu summary"].click()
    yield "menu"
    for path in ("/hat", "/games", "/sheet", "/fix?n=1", "/referee?table=5,5&play=4,4", "/swap"):
        yield at(path)
    table.do("end")
    yield at() + "court-over"

    for player in range(9, len(names) + 1):
        table.do("return", player=player)
    table.start("jester", mode="pacifist", rounds=6, jester_scores="zero", forfeit="Sing a song")
    yield at() + "who-drew"
    for number in range(1, 6):
        fill_round(number, first=number * 5)
    table.do("jester", round=6, player=2)
    yield at() + "keypad"
    phone["[data-key=Cards]"].click()
    phone["[data-card=K]"].click()
    yield "keypad-cards"
    phone["[data-key=Cards]"].click()
    phone["#points"].fill("999")
    phone["#pad .main"].click()
    phone["[data-again]"].wait_for()
    yield "refusal"
    phone.tap(phone["[data-again]"])
    phone.context.set_offline(True)
    phone["#points"].fill("5")
    phone.tap(phone["#pad .main"])
    yield "offline"
    phone.context.set_offline(False)
    phone.settled()
    yield at("/fix?n=1") + "-jester"
    fill_round(2)
    yield at() + "titles"

    table.start("jester")
    fill_round(1)
    fill_round(2)
    table.do("jester", round=1, player=2, was=1)
    yield at() + "set-aside"
    table.do("end")
    table.start("scorepad", name="Rummy", wins="lowest", target=500)
    table.do("score", round=1, player=2, points=-99_999)
    yield at() + "scorepad"
    table.do("end")
    yield from _trick_games(table, at)
    yield from _setting_up(table, at)
    yield from _putting_right(table, at)
    yield from _many_names(table, at)
    at("/players")
    phone["#player-2 summary"].click()
    yield "players"
    for path in ("/seating", "/invite", "/log", "/chronicle", "/chronicle/1", "/chronicle/2"):
        yield at(path)
    yield at("/fame?period=tonight")
    yield at("/fame/2?period=dates")
    yield at("/print") + "-table"
    yield at("/screen")
    phone.open(
        server.banner.rpartition("tables: ")[2].split()[0].replace("127.0.0.1", "crown.test")
    )
    yield "home-with-tables"
    phone.open("/owner")
    yield "owner"
    phone.open("/connection")
    yield "connection"
