from playwright.sync_api import expect

# As the notepad's is, once the server is back.
ANOTHER_TABLE = "main => main.insertAdjacentHTML('afterbegin', '<table hidden><tr><th></table>')"


def test_a_score_that_is_half_under_the_names_is_blanked(new_phone, server):
    table = server.table("Ada Ben").start("scorepad")
    for _ in range(7):
        table.round("Ada -40, Ben 40")
    table.do("end")
    phone = new_phone(cdn="fails", size=(320, 568)).open(f"{table.page}/chronicle/1")
    phone["main"].evaluate(ANOTHER_TABLE)
    scores = phone["#row-1 td"]
    phone["#sheet"].evaluate("sheet => sheet.scrollLeft = -sheet.scrollWidth")
    phone["#sheet"].evaluate("sheet => sheet.scrollLeft += 20")
    expect(scores.first).to_contain_class("cut")
    expect(scores.nth(1)).not_to_contain_class("cut")
