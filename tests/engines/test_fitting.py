"""The big screen sizes itself by measuring, which each engine does in its own way."""

from tests.support.big_screen import GUESTS, LOOK


def test_twenty_players_fit_at_their_coronation(server, new_phone, engine):
    table = server.table(*GUESTS).start("scorepad", rounds=1)
    watch = server.request("GET", f"{table.api}/access", headers=table.as_host)[1]["watch"]
    tv = new_phone()
    if engine == "firefox":
        window, size = tv.driver.current_window_handle, {"width": 1280, "height": 720}
        tv.driver.browsing_context.set_viewport(context=window, viewport=size)
    else:
        tv.driver.set_window_size(800, 700)
    tv.open(watch)
    for player in range(1, 21):
        table.do("score", round=1, player=player, points=player * 111)
    tv.until("return document.body.innerText.includes('Long live')")
    tv.run("for (const each of document.getAnimations()) each.finish()")
    seen = tv.driver.execute_async_script(f"({LOOK})().then(arguments[0])")
    assert (seen["cut"], seen["scrolls"], set(seen["largest"])) == ([], False, set(GUESTS))
