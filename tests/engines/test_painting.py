"""WebKit can paint something other than the document says."""

import pytest
from PIL import ImageChops

# Without the frame, where scrollbars come and go.
BOX_OF_NAMES_AND_TOTALS = """
    const cells = [...document.querySelectorAll("#sheet tbody th:has(b)")];
    const [first, last] = [cells[0], cells.at(-1)].map((cell) => cell.getBoundingClientRect());
    return [first.left, first.top, last.right, last.bottom].map(Math.round);
"""
# Smoothing differs a little between a fresh layer and a repainted one.
FAINTEST_INK = 64


def painted_totals(phone):
    """Once the news has passed and nothing moves."""
    phone.until("return !document.querySelector('#news p') && !document.getAnimations().length")
    phone.find("#sheet")
    phone.driver.execute_async_script(
        "requestAnimationFrame(() => requestAnimationFrame(arguments[0]))"
    )
    return phone.picture().crop(phone.run(BOX_OF_NAMES_AND_TOTALS)).convert("L")


@pytest.mark.parametrize("engine", ["webkit"])
def test_a_last_score_that_reorders_the_rows_is_painted(server, new_phone, tmp_path):
    """The top row's total goes from 28 to 90, and WebKit keeps 28 if the text is changed in place.

    It takes this very game: Ada is out, so her row has no link to lose and keeps its elements.
    """
    table = server.table("Ada Ben Cleo Dev Esme").start("jester")
    table.round("Ada 12, Ben 90, Cleo 7, Dev 0, Esme 3", jester="Ben")
    table.round("Ada 16, Cleo 20, Dev 1, Esme 2", jester="Ada")
    table.round("Cleo 1, Dev 2, Esme 3", jester="Dev")
    table.round("Esme 5", jester="Esme")
    phone = new_phone().open(table.page)
    phone.tap("Ben", "#who")
    phone.sees("28", "#sheet tbody th")
    painted_totals(phone)

    table.round("Cleo 4")
    phone.sees("90", "#sheet tbody th")
    live = painted_totals(phone)
    phone.driver.refresh()
    phone.sees("90", "#sheet tbody th")
    reloaded = painted_totals(phone)

    live.save(tmp_path / "live.png")
    reloaded.save(tmp_path / "reloaded.png")
    assert live.size == reloaded.size
    assert ImageChops.difference(live, reloaded).getextrema()[1] < FAINTEST_INK, f"See {tmp_path}"
