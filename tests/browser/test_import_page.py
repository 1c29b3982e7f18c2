import pytest
from playwright.sync_api import expect

CELLS = "Date\tGame\tNorth\tEast\n1/2/2025\tWhist\t5\t8\n7/8/2025\tWhist\t9\t4\n"


@pytest.mark.parametrize("scripts", [True, False])
def test_pasting_cells_answering_a_doubt_and_undoing(new_phone, server, scripts):
    table = server.table("North Osten")
    phone = new_phone(java_script_enabled=scripts).open(f"{table.page}/import")
    if scripts:
        phone.page.wait_for_function("() => window.htmx")
    phone["#pasted"].fill(CELLS)
    phone.tap("Show a preview")
    if scripts:
        expect(phone[".foot button"]).to_have_css("opacity", "0.45")
        phone.page.go_back()
        expect(phone["[type=file]"]).to_be_visible()
        expect(phone["#pasted"]).to_have_value(CELLS)
        phone.tap("Show a preview")
    phone["#new-names input"].fill("osten")
    for choice, outcome in (("#dates-mdy", "January 2, 2025"), ("#wins-lowest", "Osten 4")):
        phone.tap(phone[choice])
        if not scripts:
            phone.tap("Update the preview")
        phone.sees(outcome, "#games")
    expect(phone[".won"].first).to_contain_text("Osten")
    if scripts:
        expect(phone["#wins-lowest"]).to_be_focused()
        expect(phone["#wins-lowest"]).to_be_in_viewport()
    phone.tap("Import 2 games")
    phone.sees("2 games were imported")
    phone.tap("Undo")
    phone.sees("The import was undone")


def test_a_slow_file_shows_progress_and_a_failure_keeps_what_was_pasted(new_phone):
    phone, waiting = new_phone().open("/import"), []
    phone.page.wait_for_function("() => window.htmx")
    phone.page.route("**/import", lambda route: waiting.append(route))
    phone["#pasted"].fill(CELLS)
    phone.tap("Import a table", "main")
    expect(phone["progress"]).to_be_visible()
    waiting[0].abort()
    expect(phone["progress"]).to_be_hidden()
    expect(phone["#pasted"]).to_have_value(CELLS)
