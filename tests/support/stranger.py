"""Someone who knows no game's rules, and plays any of them by tapping what its pages offer."""

from collections import defaultdict
from urllib.parse import parse_qs, urljoin, urlsplit

from bs4 import BeautifulSoup

from companion.games.registry import GAMES
from tests.support.chance import NAMES
from tests.support.phone import Phone, words

# A tap may be refused, but only with a reason that a person can act on.
REFUSED = (409, 422)
TRIES = 40


class Stranger:
    def __init__(self, app, kind, rng, names="A B C D"):
        self.phone, self.kind, self.rng = Phone(app), kind, rng
        self.table = self.phone.start_table(names)
        self.corrections, self.last_refusal = 0, None
        self._mishaps = 2 * [self.come_or_go, self.undo, self.correct, self.correct]
        self._mishaps.append(self.change_a_rule)

    def open(self, address):
        self.address = urljoin(self.table.page, address)
        answer = self.phone.get(self.address)
        assert answer.status_code == 200, (self.address, words(answer))
        return BeautifulSoup(answer.text, "html.parser")

    def press(self, page, button, **typed):
        """Sends the button's form as a browser does. True if the table has moved on."""
        form = page.find(id=button["form"]) if button.get("form") else button.find_parent("form")
        inputs = form.select("input[name]") + page.select(f"input[form='{form.get('id')}']")
        fields = {
            each["name"]: each.get("value", "on" if each.get("type") == "checkbox" else "")
            for each in inputs
            if each.get("type") not in ("radio", "checkbox") or each.has_attr("checked")
        }
        radios = [each for each in inputs if each.get("type") == "radio"]
        if unanswered := [each for each in radios if each["name"] not in fields]:
            chosen = self.rng.choice(unanswered)
            fields[chosen["name"]] = chosen["value"]
        numbers = [each["name"] for each in inputs if each.get("type") == "number"]
        fields |= {name: self._some_number() for name in numbers}
        before = self.table.state["version"]
        fields |= {"do": button["value"], **typed}
        answer = self.phone.client.post(form.get("action", self.address), data=fields)
        assert answer.status_code in (303, *REFUSED), (fields, words(answer))
        self.last_page = BeautifulSoup(answer.text, "html.parser")
        if said := self.last_page.select_one(".problem"):
            self.last_refusal = said.get_text(" ")
        return self.table.state["version"] > before

    def play(self, steps, trouble=0.0):
        for _ in range(steps):
            if self.rng.random() < trouble:
                self.rng.choice(self._mishaps)()
            else:
                self.go_on()

    def go_on(self):
        """Does what the table is waiting for. It fails if nothing on offer is accepted."""
        for _ in range(TRIES):
            if self._take_turn() if self.running else self._start():
                return
        raise AssertionError(f"The game is stuck: {self.last_refusal} {self.table.state}")

    @property
    def running(self):
        game = self.table.game
        return bool(game) and not game["over"]

    def _take_turn(self):
        page = self.open("")
        buttons = page.select("#board .dock button[name=do]")
        if page.select("#pad:not([hidden])") and not page.select("[data-before-keypad=open]"):
            buttons.append(None)
        # Mostly what is due, though a done or a later step must do no harm either.
        due = [each for each in buttons if each is None or "main" in each.get("class", ())]
        if buttons and not page.select(".dock a.main"):
            button = self.rng.choice(due if due and self.rng.random() < 0.8 else buttons)
            return self.press(page, button) if button else self._type_a_score(page)
        # With nothing to tap, the only way on is for someone to come, and then there must be.
        self._bring_someone()
        return False

    def _some_number(self):
        return self.rng.choice([0, self.rng.randint(-5, 13), self.rng.randint(0, 30)])

    def _type_a_score(self, page):
        most = self._largest_key(page)
        points = self._some_number() if most is None else self.rng.randint(0, most // 2 + 1)
        if self.press(page, page.select_one("#pad .main"), points=points):
            return True
        # Only one number may fit a round that must add up, so a way out beats guessing.
        ways_out = self.last_page.select("#notices button[name=do]")
        return bool(ways_out) and self.press(self.last_page, self.rng.choice(ways_out))

    def _largest_key(self, page):
        """Where each number has a key, the latest cell's link says how far they go."""
        links = page.select("#stage td > a[href*='most=']")
        return int(parse_qs(urlsplit(links[-1]["href"]).query)["most"][0]) if links else None

    def _some_rules(self, page):
        """A value for each house rule on the page."""
        values = defaultdict(list)
        for field in page.select("#setup input[name^='rule.']"):
            is_choice = field.get("type") == "radio"
            values[field["name"]] += [field["value"]] if is_choice else ["", "", "2", "4", "40"]
        return {name: self.rng.choice(each) for name, each in values.items()}

    def change_a_rule(self):
        if not self.running:
            return
        page = self.open(f"{self.table.page}/house-rules")
        if watchers := page.select("#watchers button"):
            self.press(page, self.rng.choice(watchers))
        elif rules := list(self._some_rules(page).items()):
            self.press(page, page.select_one("#setup .main"), **dict([self.rng.choice(rules)]))

    def _start(self):
        games = self.open(f"{self.table.page}/games")
        if not games.select(f"#start-{self.kind}"):
            games = self.open(games.select_one("#more-games")["href"])
        page = self.open(games.select_one(f"#start-{self.kind} a")["href"])
        chosen = self._some_rules(page)
        if (ticks := page.select("#setup [type=checkbox]")) and self.rng.random() < 0.2:
            chosen[self.rng.choice(ticks)["name"]] = ""
        # Not all rules go together, and each try leaves more of them as they were.
        while chosen:
            if self.press(page, self.rng.choice(page.select("#setup .main")), **chosen):
                return True
            chosen = dict(self.rng.sample(list(chosen.items()), len(chosen) // 2))
        if self.press(page, self.rng.choice(page.select("#setup .main"))):
            return True
        here = sum(player["present"] for player in self.table.state["players"])
        if here > min(GAMES[self.kind].most_players, max(GAMES[self.kind].fewest_players, 6)):
            self._tap_under_players("leave")
        else:
            self._bring_someone()
        return False

    def _bring_someone(self):
        if not self._tap_under_players("return"):
            self._add(f"Guest {self.table.state['version']}")

    def _add(self, name):
        page = self.open(f"{self.table.page}/players")
        self.press(page, page.select_one("#add button"), name=name)

    def _tap_under_players(self, action):
        page = self.open(f"{self.table.page}/players")
        buttons = page.select(f"button[value^='type={action};']")
        return bool(buttons) and self.press(page, self.rng.choice(buttons))

    def come_or_go(self):
        action = self.rng.choice(["leave", "leave", "return", "return", "style", "add"])
        self._add(self.rng.choice(NAMES)) if action == "add" else self._tap_under_players(action)

    def undo(self):
        page = self.open("")
        if button := page.select_one(".undo button:not([hidden])"):
            assert self.press(page, button), "undo was refused"

    def end(self):
        if self.running:
            page = self.open("")
            if not self.press(page, page.select_one("button[value='type=end']")):
                answers = self.last_page.select("#notices button")
                assert self.press(self.last_page, self.rng.choice(answers))

    def correct(self):
        """Taps anything on the score sheet, and changes it as far as the page that opens allows."""
        sheet = f"{self.table.page}/sheet"
        links = self.open(sheet).select("#sheet a[href*='round='], #stage a[href*='/fix']")
        if not links:
            return
        page = self.open(urljoin(sheet, self.rng.choice(links)["href"]))
        while picks := page.select(".picks a"):
            page = self.open(self.rng.choice(picks)["href"])
        if buttons := page.select(":is(.picks, #question) button[name=do]"):
            self.corrections += self.press(page, self.rng.choice(buttons))
        elif self.rng.random() < 0.3:
            self.press(page, page.select_one("#pad .main"), points="")
            if remove := self.last_page.select_one("#notices button"):
                self.corrections += self.press(self.last_page, remove)
        else:
            self.corrections += self._type_a_score(page)

    def play_an_evening(self, games=3, steps=35):
        for _ in range(games):
            self.play(steps, trouble=0.35)
            self.play(steps // 3)
            self.end()
        return self
