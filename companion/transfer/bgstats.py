"""The export of the BG Stats app: players, games and plays, of which any value may be missing."""

import json
import re
from typing import Any, TypeAlias

from companion.games.points import MOST_POINTS, Points, add_up
from companion.games.recorded import MOST_RESULTS
from companion.games.refusals import Malformed
from companion.games.words import say
from companion.transfer import limits
from companion.transfer.findings import Doubt, Findings, FoundGame, FoundResult, Options
from companion.transfer.gathering import Keys, Notes, Roster, identity, plain_text, quoted, title_of
from companion.transfer.refusals import no_games, wrong_kind
from companion.transfer.sheets.dates import Calendar

__all__ = ()

Record: TypeAlias = dict[str, Any]
ANONYMOUS = "Anonymous"
_MOST_VALUES = 1_500_000
_TERM = re.compile(r"([-+]*)(\d{1,15}(?:\.\d*)?|\.\d+)")
_SUM = re.compile(r"[-+]*[\d.]+(?:[-+]+[\d.]+)*[-+]*")


def read_bgstats(text: str, options: Options) -> Findings:
    data = _parse(text)
    if not (isinstance(data, dict) and isinstance(data.get("plays"), list)):
        raise wrong_kind()
    limits.check_counts(games=len(data["plays"]))
    export = _Export(data, options)
    games = export.games()
    notes = export.notes.all()
    if not games:
        raise no_games(notes[0] if notes else say("Export again from BG Stats, with its plays."))
    doubts = []
    if question := export.calendar.question():
        doubts.append(Doubt("dates", question))
    untitled = any(not game.title or game.title == options.title for game in games)
    used = Options(dates=export.calendar.order_used, title=options.title if untitled else None)
    return Findings(games=games, used=used, doubts=tuple(doubts), left_out=notes)


def _parse(text: str) -> object:
    # Each of these marks costs about a hundred bytes once it is parsed.
    if sum(map(text.count, ",{[")) > _MOST_VALUES:
        raise limits.too_varied()
    try:
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        raise Malformed(
            say(
                "That file is damaged or cut off in line %(line)s, at character %(column)s. "
                "Export it again.",
                line=error.lineno,
                column=error.colno,
            )
        ) from None
    except (ValueError, RecursionError):
        raise wrong_kind() from None


def _records(value: object) -> list[Record]:
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []


def _text(value: object) -> str:
    """Numbers too, so that the ids 1, 1.0 and "1" are the same."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return plain_text(str(value)) if type(value) in (str, int, float) else ""


def _flag(value: object, unset: bool = False) -> bool:
    return unset if value in (None, "") else str(value).lower() in ("true", "1", "1.0")


def total_of(score: str) -> Points | None:
    """The value of a sum as it was left in the app, such as 86+84+ or 6.+8."""
    text = re.sub(r"(?<!\d) | (?!\d)", "", score).replace("−", "-").replace(",", ".")
    terms = _TERM.findall(text)
    # Two numbers with no sign between them, as in 1.2.3, are no sum.
    if not (_SUM.fullmatch(text) and terms and all(signs for signs, _ in terms[1:])):
        return None
    total = add_up(float(number) * (-1) ** signs.count("-") for signs, number in terms)
    return total if abs(total) <= MOST_POINTS else None


class _Export:
    def __init__(self, data: Record, options: Options) -> None:
        self.options = options
        self.notes, self.roster, self.keys = Notes(), Roster(), Keys()
        self.plays = [play if isinstance(play, dict) else {} for play in data["plays"]]
        self.titles = {_text(game.get("id")): game for game in _records(data.get("games"))}
        self.people = {_text(each.get("id")): each for each in _records(data.get("players"))}
        self.calendar = Calendar((_text(p.get("playDate")) for p in self.plays), options.dates)
        self.players: dict[str, str] = {}

    def games(self) -> tuple[FoundGame, ...]:
        seats = [_records(play.get("playerScores")) for play in self.plays]
        limits.check_counts(scores=sum(map(len, seats)))
        self._name_players({_text(seat.get("playerRefId")) for each in seats for seat in each})
        seated = [self._seated(number, each) for number, each in enumerate(seats, 1)]
        names = self.roster.names()
        games: dict[str, FoundGame] = {}
        for number, (play, players) in enumerate(zip(self.plays, seated, strict=True), 1):
            if players:
                game = self._game(number, play, {names[p]: seat for p, seat in players.items()})
                if games.setdefault(game.key, game) is not game:
                    self.notes.add(
                        say("Play %(play)s was left out: it repeats an earlier one.", play=number)
                    )
        return tuple(games.values())

    def _name_players(self, playing: set[str]) -> None:
        """Two people of one name stay two. The one with the lower id keeps it."""
        taken: set[str] = set()
        people = [(ref, self.people[ref]) for ref in playing & self.people.keys()]
        names = {
            ref: name
            for ref, person in sorted(people, key=lambda each: (len(each[0]), each[0]))
            if (name := _text(person.get("name"))) and not _flag(person.get("isAnonymous"))
        }
        limits.check_counts(names=len(names))
        own = set(map(identity, names.values()))
        for ref, name in names.items():
            repeated = identity(name) in taken
            player = self.roster.meet_another(name, own) if repeated else self.roster.meet(name)
            self.players[ref] = player
            taken.add(player)
            own.add(player)

    def _seated(self, number: int, seats: list[Record]) -> dict[str, Record]:
        if not seats:
            self.notes.add(say("Play %(play)s was left out: it has no players.", play=number))
            return {}
        if len(seats) > MOST_RESULTS:
            self.notes.add(
                say(
                    "Play %(play)s was left out: it has more than %(most)s players.",
                    play=number,
                    most=MOST_RESULTS,
                )
            )
            return {}
        refs = [_text(seat.get("playerRefId")) for seat in seats]
        taken = {self.players[ref] for ref in refs if ref in self.players}
        seated: dict[str, Record] = {}
        for ref, seat in zip(refs, seats, strict=True):
            player = self.players.get(ref)
            if player is None or player in seated:
                name = _text(seat.get("anonymousName")) or self._stand_in(ref)
                player = self.roster.meet_another(name, taken)
                taken.add(player)
            seated[player] = seat
        return seated

    def _stand_in(self, ref: str) -> str:
        person = self.people.get(ref, {})
        if name := _text(person.get("name")):
            return name
        return f"#{ref}" if ref and not _flag(person.get("isAnonymous")) else ANONYMOUS

    def _game(self, number: int, play: Record, seats: dict[str, Record]) -> FoundGame:
        about = self.titles.get(_text(play.get("gameRefId")), {})
        title = title_of(_text(about.get("name")))
        written = _text(play.get("playDate"))
        at = self.calendar.read(written)
        if written and not at:
            self.notes.add(
                say(
                    "Play %(play)s: “%(cell)s” is not a date, so the game has none.",
                    play=number,
                    cell=quoted(written),
                )
            )
        results = tuple(self._result(number, name, seat) for name, seat in seats.items())
        content = [(each.name, each.points) for each in results]
        return FoundGame(
            key=_text(play.get("uuid")).lower()[:64] or self.keys.of(title, at, content),
            title=title or title_of(self.options.title or ""),
            at=at,
            wins="highest" if _flag(about.get("highestWins"), unset=True) else "lowest",
            results=results,
            winners=tuple(name for name, seat in seats.items() if _flag(seat.get("winner"))),
            sides=_sides(about, play, seats),
            struck=_flag(play.get("ignored")),
        )

    def _result(self, number: int, name: str, seat: Record) -> FoundResult:
        score = _text(seat.get("score"))
        points = total_of(score)
        if points is None and score.strip("+-. "):
            self.notes.add(
                say(
                    "Play %(play)s: “%(cell)s” is not a score, so %(name)s has none.",
                    play=number,
                    cell=quoted(score),
                    name=name,
                )
            )
        rank = _text(seat.get("rank"))
        place = int(rank) if rank.isdecimal() else 0
        return FoundResult(name, points, place if 0 < place <= MOST_RESULTS else None)


def _sides(about: Record, play: Record, seats: dict[str, Record]) -> tuple[tuple[str, ...], ...]:
    teams: dict[object, list[str]] = {}
    if _flag(play.get("usesTeams")):
        for name, seat in seats.items():
            teams.setdefault(_text(seat.get("team")) or (name,), []).append(name)
    if 0 < len(teams) < len(seats):
        return tuple(map(tuple, teams.values()))
    # Where only some won a cooperative game, as against a traitor, they were not one side.
    together = len({_flag(seat.get("winner")) for seat in seats.values()}) == 1
    return (tuple(seats),) if together and _flag(about.get("cooperative")) else ()
