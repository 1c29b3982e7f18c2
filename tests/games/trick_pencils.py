"""Hearts, Spades and Oh Hell as someone with a pencil would score them, from the rules alone.

Players are seats, counted from 0, and rounds are counted from 1. Nothing here uses the app.
"""


def hearts_round(taken, moon):
    if 26 not in taken.values():
        return dict(taken)
    if moon == "self":
        return {seat: -points for seat, points in taken.items()}
    return {seat: 26 - points for seat, points in taken.items()}


def hearts_pass(number, seats):
    turns = ["left", "right", "across", "none"] if seats == 4 else ["left", "right", "none"]
    return turns[(number - 1) % len(turns)]


def spades_side(bids, tricks, bags):
    """One side's points for a round, and the bags that it then holds."""
    points = helping = new_bags = 0
    for bid, took in zip(bids, tricks, strict=True):
        if bid > 0:
            helping += took
        elif took == 0:
            points += 100
        else:
            points -= 100
            new_bags += took
    if helping >= sum(bids):
        points += 10 * sum(bids)
        new_bags += helping - sum(bids)
    else:
        points -= 10 * sum(bids)
    points += new_bags
    bags += new_bags
    while bags >= 10:
        bags -= 10
        points -= 100
    return points, bags


def spades_is_over(totals, target):
    return totals[0] != totals[1] and (max(totals) >= target or min(totals) <= -200)


def oh_hell_hands(seats, cards=None):
    most = {6: 8, 7: 7}.get(seats, 10)
    most = min(most, cards or most)
    return list(range(most, 1, -1)) + list(range(1, most + 1))


def oh_hell_points(bid, took, scoring):
    if scoring == "penalty":
        return 20 + 10 * took if bid == took else -10 * abs(bid - took)
    if bid == took:
        return 10 + took
    return took if scoring == "tricks" else 0
