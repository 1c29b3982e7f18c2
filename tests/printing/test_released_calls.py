"""The released sheet functions give what the catalogue does."""

from dataclasses import replace

from companion.printing.kit import ITEMS, PrintOrder
from companion.printing.sheets import places, roles, rules, scores, wearables


def test_each_released_function_gives_the_items_sheets():
    names, court, jester = ("Ada", "Bo"), {"top_card": "two"}, {"mode": "pacifist", "rounds": 13}
    order = PrintOrder(
        "http://table.test",
        players=4,
        queenly=True,
        names=names,
        house_rules={"court": court, "jester": jester},
        role="jack",
        wearer="Cy",
    )
    ranks = roles.ranks(4, queenly=True)
    assert ranks == order.ranks == ["queen", "princess", "knight", "jester"]
    released = {
        "hats": wearables.hats(ranks),
        "hat": wearables.hats(["jack"], name="Cy"),
        "cards": places.role_cards(ranks, court),
        "seats": places.seat_signs(ranks),
        "rules": rules.court_rules(4, court) + rules.jester_rules(jester),
        "scoresheet": scores.court_score_sheet(names, 4)
        + scores.jester_score_sheet(names, 4, jester),
    }
    for item, sheets in released.items():
        # These two take no titles.
        asked = replace(order, queenly=item not in ("rules", "scoresheet"))
        # Later games' sheets follow these.
        assert ITEMS[item].sheets(asked)[: len(sheets)] == sheets != []


def test_any_list_of_roles_still_gets_its_sheets():
    mixed = ["jester", "ghost_king", "queen", "king"]
    (sheet,) = places.role_cards(mixed, {"king_gets": "best"})
    assert [card["swap"] is not None for card in sheet["cards"]] == [True, False, False, True]
    assert len(wearables.hats(mixed)) == 4 and len(wearables.regalia(mixed)) == 2
    assert str(wearables.hats(["queen"], "jester")[0]["role"]["duty"]).startswith("Second place.")
