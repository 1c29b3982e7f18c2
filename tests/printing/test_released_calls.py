"""The released sheet functions give what the catalogue does."""

from companion.printing.kit import ITEMS, PrintOrder
from companion.printing.sheets import places, roles, rules, scores, wearables


def test_each_released_function_gives_the_items_sheets():
    names, court, jester = ("Ada", "Bo"), {"king_gets": "best"}, {"mode": "pacifist", "rounds": 13}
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
        # Later games' sheets follow these.
        assert ITEMS[item].sheets(order)[: len(sheets)] == sheets != []
