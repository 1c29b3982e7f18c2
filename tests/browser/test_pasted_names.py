from playwright.sync_api import expect


def test_a_pasted_list_is_asked_about_and_never_lost(phone, table):
    field = phone.open(f"{table.page}/players")["#name"]
    text = "West, Finn\nNorth, Gus"
    field.fill(text)
    phone.tap("Add")
    phone.sees("Which did you mean?")
    phone.open(f"{table.page}/players").sees("Which did you mean?")
    expect(field).to_have_value(text)
    phone.tap("Add 2 players")
    phone.sees("Finn West and Gus North have joined")
    expect(field).to_have_value("")
    field.fill(text)
    phone.tap("Add")
    phone.tap("Add 2 players")
    phone.sees("here already")
    expect(field).to_have_value(text)
    field.fill("Hal, Ida")
    field.press("Enter")
    phone.sees("Hal and Ida have joined")
    field.fill("Hal 👍")
    field.press("Enter")
    phone.tap("Yes, it is Hal")
    expect(field).to_have_value("")
    assert len(table.state["players"]) == 9
