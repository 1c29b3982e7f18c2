"""Actions made up from a table's public state, as a script could."""

from companion.games.cards import CARDS

NAMES = ("Zoë", "Ngozi", "李雷", "سلمى", "O'Neil", "<b>x</b>", "=1+1", "Ivo", "Pia", "Raj", "Uma")


def present(state):
    return [player["id"] for player in state["players"] if player["present"]]


def onward(state, rng, kinds=("court", "jester", "scorepad"), hands=3):
    """The action that the table is waiting for. Only a draw may be refused, for a fifth card."""
    game, here = state["game"], present(state)
    if game is None or game["over"]:
        if len(here) < 3:
            return {"type": "add_player", "name": f"Guest {state['version']}"}
        if len(here) > 8:
            return {"type": "leave", "player": rng.choice(here)}
        kind = rng.choice(kinds)
        return {"type": "start", "kind": kind, "rules": _rules(kind, rng)}
    return _onward_in_court(state, rng, hands) if game["kind"] == "court" else _score(state, rng)


def _rules(kind, rng):
    if kind == "court":
        return court_rules(rng)
    if kind == "jester":
        mode = rng.choice(["normal", "pacifist"])
        return {"mode": mode, "jester_scores": rng.choice(["keep", "zero"])}
    return {"name": "Rummy", "wins": rng.choice(["highest", "lowest"]), "rounds": rng.randint(1, 3)}


def court_rules(rng):
    confirm, steps = rng.choice([("anyone", "each"), ("both", "each"), ("anyone", "together")])
    return {
        "confirm": confirm,
        "steps": steps,
        "first_hand_swaps": rng.random() < 0.7,
        "swaps": rng.choice(["court", "court", "president", "none"]),
        "king_gets": rng.choice(["dealt", "best"]),
        "scoring": rng.choice(["reign", "points"]),
        "full_table": rng.choice(["wait", "rotate"]),
        "top_card": rng.choice(["ace", "two"]),
        "revolution": rng.random() < 0.3,
    }


def _onward_in_court(state, rng, hands):
    game = state["game"]
    seats = [rank["player"] for rank in game["ranks"]]
    where = {"hand": game["hand"]}
    if game["hand"] > hands:
        return {"type": "end"}
    if game["phase"] != "play" and len(present(state)) < 3:
        return {"type": "add_player", "name": f"Guest {state['version']}"}
    if game["phase"] == "draw":
        player = rng.choice(game["waiting_for"])
        attempt = next(len(d["cards"]) for d in game["draws"] if d["player"] == player) + 1
        return {"type": "draw", "player": player, "attempt": attempt, "card": rng.choice(CARDS)}
    if game["phase"] == "play":
        player = rng.choice([seat for seat in seats if seat not in game["gone_out"]])
        return {"type": "finish", **where, "place": len(game["gone_out"]) + 1, "player": player}
    step = {**where, "step": game["next_step"], "deal": game["deal"]}
    if game["rules"]["confirm"] == "anyone" or game["next_step"] == "deal":
        return {"type": "step", **step}
    second = seats[-2] if game["rules"]["swaps"] == "president" else seats[2]
    sides = (seats[0], seats[-1]) if game["next_step"] == "king_swap" else (seats[1], second)
    player = next(side for side in sides if side not in game["confirmed"])
    return {"type": "confirm_swap", **step, "player": player}


def _score(state, rng):
    game = state["game"]
    number = game["round"]
    if game["waiting_for"]:
        points = rng.randint(-30 if game["kind"] == "scorepad" else 0, 30)
        player = rng.choice(game["waiting_for"])
        return {"type": "score", "round": number, "player": player, "points": points}
    if game["kind"] == "scorepad":
        return {"type": "end"}
    placed = {row["player"] for row in game["standings"] if row["place"]}
    scored = [s["player"] for s in game["rounds"][number - 1]["scores"] if s["player"] in placed]
    return {"type": "jester", "round": number, "player": rng.choice(scored)}


def mishap(state, rng):
    """Something that happens on a real evening. It may well be refused."""
    player = rng.choice(state["players"])["id"]
    everyone = [each["id"] for each in state["players"]]
    choices = [
        {"type": "undo", "of": state["undoable"]},
        {"type": "undo", "of": state["undoable"]},
        {"type": "leave", "player": player},
        {"type": "return", "player": player},
        {"type": "return", "player": rng.choice(everyone)},
        {"type": "add_player", "name": rng.choice(NAMES)},
        {"type": "rename", "player": player, "name": rng.choice(NAMES)},
        {"type": "style", "player": player, "queenly": rng.random() < 0.5},
        {"type": "seat", "players": rng.sample(everyone, len(everyone))},
    ]
    if game := state["game"]:
        choices += [{"type": "end"}] * (rng.random() < 0.3) + 2 * _slips(game, player, rng)
    return rng.choice(choices)


def _slips(game, player, rng):
    if game["kind"] == "court":
        entrants = [draw["player"] for draw in game["draws"]]
        slips = [{"type": "order", "players": rng.sample(entrants, len(entrants))}]
        for draw in game["draws"]:
            if draw["player"] == player and draw["cards"]:
                card = {"card": rng.choice(CARDS), "was": draw["cards"][0]}
                slips.append({"type": "draw", "player": player, "attempt": 1, **card})
        for number, order in enumerate(game["hands"], 1):
            players = rng.sample(order, len(order))
            slips.append({"type": "correct_hand", "hand": number, "players": players, "was": order})
        for was in game["gone_out"][:1]:
            place = {"hand": game["hand"], "place": 1}
            slips.append({"type": "finish", **place, "player": player, "was": was})
        return slips
    if not game["rounds"]:
        return []
    number = rng.randint(1, len(game["rounds"]))
    entered = game["rounds"][number - 1]
    was = next((s["points"] for s in entered["scores"] if s["player"] == player), None)
    cell = {"round": number, "player": player}
    return [
        {"type": "score", **cell, "points": rng.randint(0, 30), "was": was},
        {"type": "clear_score", **cell, "was": was},
        {"type": "jester", **cell, "was": entered["jester"]},
    ]


def anything(state, rng, trouble=0.3):
    return mishap(state, rng) if rng.random() < trouble else onward(state, rng)
