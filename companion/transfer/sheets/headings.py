"""What the words at the head of a column, or at the start of a row, mean in our languages."""

import re
from functools import lru_cache
from typing import Literal, TypeAlias

from companion.games.text import folded
from companion.transfer.sheets.numbers import number_in

__all__ = ()

Meaning: TypeAlias = Literal[
    "date",
    "title",
    "game",
    "round",
    "player",
    "points",
    "total",
    "running",
    "place",
    "winner",
    "loser",
    "figure",  # sums up other cells, as an average does
    "aside",  # is about the game, and is no player even if it holds numbers
]

# English, German, Spanish and French, a line each, without accents.
_WORDS: dict[Meaning, str] = {
    "date": """date, day, when, played, played on, played at, night, started, timestamp, week,
        datum, tag, wann, spieltag, spieldatum, abend, spielabend, woche, kw,
        fecha, dia, cuando, semana, jornada,
        jour, quand, soiree, horodateur, semaine""",
    "title": """title, game name, name of game, game title, game type, board game, card game,
        titel, spielname, spielart, kartenspiel, brettspiel,
        titulo, nombre del juego,
        titre, nom du jeu""",
    "game": """game, match, session, play,
        spiel, partie, spielnummer,
        juego, partida,
        jeu""",
    "round": """round, rounds, rnd, rd, hand, deal, turn, hole, leg,
        runde, runden, durchgang,
        ronda, mano, turno, vuelta,
        manche, tour, donne, main""",
    "player": """player, players, name, names, player name, who, person, participant, nickname,
        spieler, spielerin, spieler in, spielername, teilnehmer, mitspieler, wer, vorname,
        jugador, jugadora, jugador a, jugadores, nombre, tu nombre, participante, quien,
        joueur, joueuse, joueurs, nom, prenom, nom du joueur, ton nom, ton prenom, qui""",
    "points": """score, scores, points, point, pts, result, vp, round score, round points,
        punkte, punkt, pkt, punktzahl, ergebnis, siegpunkte,
        puntos, ptos, puntuacion, puntaje, resultado, tantos,
        resultat, marque""",
    "total": """total, totals, sum, grand total, subtotal, overall, final score, final total,
        game score, summe, gesamt, gesamtpunkte, gesamtsumme, insgesamt, endstand, endergebnis,
        zwischensumme, totales, suma, puntuacion final, resultado final,
        totaux, somme, score final, total general, sous total""",
    "running": """running, cumulative, cum, so far, balance,
        laufend, laufende, kumuliert, zwischenstand, stand, spielstand, punktestand,
        acumulado, acumulados, acumulada,
        cumul, cumule, cumules, cumulatif""",
    "place": """place, rank, position, pos, ranking, placing, placement, finish, standing,
        standings, leaderboard, platz, rang, platzierung, rangliste, tabelle,
        puesto, posicion, lugar, clasificacion,
        classement""",
    "winner": """winner, winners, won, win, won by, is winner,
        sieger, siegerin, gewinner, gewinnerin, gewonnen, sieg,
        ganador, ganadora, ganadores, gano,
        gagnant, gagnante, gagnants, vainqueur, gagne""",
    "loser": "loser, losers, verlierer, verliererin, perdedor, perdedora, perdant, perdante",
    "figure": """average, avg, mean, median, maximum, minimum, highest, lowest,
        wins, count, diff, difference, margin, games, check, checksum, both, combined, together,
        durchschnitt, schnitt, mittelwert, siege, anzahl, differenz, spiele, kontrolle,
        beide, zusammen,
        promedio, media, victorias, diferencia, partidas, ambos,
        moyenne, victoires, ecart, parties, ensemble""",
    "aside": """id, no, nr, num, number, index, row, year, month, season, time, duration,
        minutes, mins, hours, length, table, seat, team, dealer, cards, trump, trumps, bid, bids,
        tricks, bonus, penalty, stake, pot, rating, age, target, note, notes, comment, comments,
        location, venue, host, out, column, unnamed, kitty, cost, price, fee, qty, buy in,
        nummer, lfd, jahr, monat, saison, zeit, uhrzeit, dauer, minuten, tisch, geber,
        karten, trumpf, ansage, stiche, einsatz, spielwert, wert, bock, notiz, notizen, bemerkung,
        kommentar, ort, spalte, spielerzahl, kasse, kosten, preis,
        numero, ano, mes, temporada, hora, duracion, minutos, mesa, equipo, cartas, bazas,
        apuesta, nota, notas, comentario, comentarios, columna, bote, precio,
        annee, mois, heure, duree, equipe, donneur, cartes, atout, plis, annonce,
        contrat, mise, remarque, remarques, commentaire, lieu, colonne, cagnotte, caisse, prix""",
}
_MEANINGS = {word.strip(): kind for kind, words in _WORDS.items() for word in words.split(",")}
_SIGNS: dict[str, Meaning] = {"#": "aside", "N°": "aside", "Σ": "total", "∑": "total", "=": "total"}
_COUNTERS = {"id", "no", "nr", "n", "num", "number", "nummer", "numero"}
_BESIDE_COUNTERS = {"lfd", "table", "tisch", "mesa", "de"}
_JOINERS = {"of", "the", "s", "de", "del", "du", "la", "der", "des", "von", "and", "in", "for"}
# A form heads its columns with questions.
_JOINERS |= {"your", "my", "which", "what", "is", "was", "dein", "deine", "welches", "que", "cual"}
_JOINERS |= {"votre", "quel"}
# Of the words in one heading, the earlier here says what the column is.
_STRONGEST: tuple[Meaning, ...] = (
    *("running", "figure", "date", "total", "place", "winner", "loser"),
    *("aside", "points", "player", "title", "round", "game"),
)
BETWEEN_NAMES = re.compile(r" ?[,;/&+] ?| (?:and|und|y|et) ", re.I)
# These label a row of records, but are also people's names.
_RECORD = re.compile(
    r"(?:best|worst|top|high|low|record|rekord|beste[rs]?|bestwert|mejor|peor|meilleur|pire|ø|⌀)"
    r"(?: (?:score|game|result|ergebnis|resultado))?\W*"
)
_YES = {"true", "yes", "y", "x", "1", "w", "won", "win", "winner", "✓", "✔", "✅", "🏆", "👑", "*"}
_YES |= {"wahr", "ja", "j", "sieg", "verdadero", "si", "vrai", "oui"}
_NO = {"", "false", "no", "n", "0", "l", "lost", "loss", "falsch", "nein", "falso", "faux", "non"}


def _words(text: str) -> list[str]:
    apart = re.sub(r"(?<=[a-z]{2})(?=[A-Z])", " ", re.sub(r"(?<=\w) ?[(\[].*?[)\]]", "", text))
    return re.findall(r"[^\W\d_]+", folded(apart))


@lru_cache(maxsize=4096)
def meaning_of(heading: str) -> Meaning | None:
    """None if any word of it is unknown, as a name is."""
    words = _words(heading)
    # A single letter is someone's initial.
    if heading in _SIGNS or len("".join(words)) < 2:
        return _SIGNS.get(heading)
    if whole := _MEANINGS.get(" ".join(words)):
        return whole
    words = [word for word in words if word not in _JOINERS]
    meanings = {_MEANINGS.get(word) for word in words if word not in _COUNTERS}
    if None in meanings or not words:
        return None
    if not _COUNTERS.isdisjoint(words):
        return "round" if meanings == {"round"} else "game" if meanings == {"game"} else "aside"
    return next(each for each in _STRONGEST if each in meanings)


def name_and_meaning(heading: str) -> tuple[str, Meaning | None]:
    """For “North total”, North and what is said of them."""
    name: list[str] = []
    meanings: set[Meaning] = set()
    for word in re.split(r"[ _()\[\]]+", heading):
        meaning = _MEANINGS.get(folded(word).strip(".:-")) if len(word) > 1 else None
        if meaning in ("points", "total", "running", "place", "figure", "aside", "winner"):
            meanings.add(meaning)
        else:
            name.append(word)
    strongest = next((each for each in _STRONGEST if each in meanings), None)
    rest = re.sub(r"['’]s$", "", " ".join(name).strip(" -:"))
    return (rest, strongest) if rest and strongest else (heading, None)


def is_counter(heading: str) -> bool:
    """“No.” and “Table No.” are, and “Team No.” is not."""
    words = [word for word in _words(heading) if word not in _BESIDE_COUNTERS]
    return _COUNTERS.issuperset(words) if words else _SIGNS.get(heading) == "aside"


def counted(label: str) -> tuple[Meaning | None, int] | None:
    """For “Round 3”, “R3” or “3.”, what is counted, if it says, and the number."""
    if (value := number_in(label)) is not None:
        return (None, int(value)) if value.is_integer() else None
    numbers = re.findall(r"\d+(?:[.,]0+\b)?", label)
    if len(numbers) != 1 or len(label) > 30:
        return None
    number = int(re.split("[.,]", numbers[0])[0])
    words = [word for word in _words(label) if word not in _COUNTERS]
    if not words:
        return None, number
    meaning = "round" if words == ["r"] else "game" if words == ["g"] else meaning_of(label)
    return (meaning, number) if meaning in ("round", "game") else None


@lru_cache(maxsize=4096)
def sums_up(label: str) -> bool:
    """Whether a row that is labelled so is about the rows above it."""
    if len(label) > 30 or any(map(str.isdigit, label[:1])):
        return False
    return meaning_of(label) in ("total", "running", "figure", "place") or folded(label) in (
        *("winner", "sieger", "gewinner", "ganador", "gagnant", "vainqueur"),
        *("result", "ergebnis", "resultado", "resultat", "score", "points", "punkte", "puntos"),
    )


@lru_cache(maxsize=4096)
def is_record(label: str) -> bool:
    return len(label) <= 30 and _RECORD.fullmatch(folded(label)) is not None


def is_total(label: str) -> bool:
    return meaning_of(label) in ("total", "running", "points")


def yes_or_no(cell: str) -> bool | None:
    word = folded(cell).strip(".\ufe0f")
    return True if word in _YES else False if word in _NO else None
