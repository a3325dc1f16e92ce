"""The everyday headings of a score sheet, and the role that each suggests."""

import re
from functools import lru_cache

from snap.exchange.spreadsheet.words import plain

_SEAT = r"(?:(?:player|name|team|side) ?(?:\d\d?|[a-l]|one|two|three|four)|p\d\d?|home|away)"
_ENGLISH = {
    "winner": r"(game |match |round |snap |the |name of (the )?)?(winners?|victors?|champ(ion)?s?)"
    r"( s| ?\d)?( names?)?|who (won|wins)|won by|winning (players?|team)|(1st|first)( place)?",
    "loser": r"(losers?|runners? up)( s| ?\d)?( names?)?|who lost|lost( by)?|loss|beat(en)?"
    r"|losing (players?|team)|others?( players?)?|(2nd|3rd|[4-9]th|second|third|last)( place)?"
    r"|defeated",
    "opponent": r"(opponents?|rivals?)( s| ?\d)?( names?)?|(played )?against|vs|versus",
    "player": r"(all )?(players?|participants?|names?)( s)?( names?| list| present)?|people|who"
    rf"|who (played|was playing)|played( by)?|playing|between|match ?up|{_SEAT}( name| player)?"
    rf"|{_SEAT} team|white|black|(first|second|1st|2nd) player|challenger",
    "result": rf"results?|outcome|({_SEAT} )?(won|win|winner|result)|w l( d)?|win loss|won lost"
    r"|is winner",
    "score": rf"({_SEAT} |final )?(scores?|points|pts|cards)( ?\d\d?| [a-l]| {_SEAT})?",
    "place": r"position|rank|placing|finish",
    "draw": r"draws?|drawn|ties?|tied|nobody",
    "date": r"(\w+ )?dates?( \w+){0,4}|day|when|played (on|at)|time ?stamp|datetime",
    "time": r"(start |end )?time( played| of day)?|start(ed)?",
    "year": r"year",
    "month": r"month",
    "game": r"(card |board |which )?games?( name| type| title| played)?|title",
    "number": r"((game|match|round|row|play) ?)?(#|no|nr|num|number)|round|match|hand|index|row",
    "id": r"((game|match|play|row|record) ?)?(uu|gu)?id",
    "skip": r"notes?|comments?|remarks?|location|place|where|venue|weekday|day of( the)? week|week"
    r"|(duration|length|time taken|minutes|mins|seconds)( \w+)?|.*\btotals?|totals? .*|sum|check"
    r"|sessions?|season|streak|margin|lead(er)?|diff(erence)?|dealer|pool|pack|rounds|turns|tally"
    r"|rating|count|(number|no) of \w+|games \w+|verified|checked|done|finished|unnamed \d+"
    r"|column ?\d+|wins|losses|win rate|carried wins|.*(deck|faction|character|colou?r)s?",
}
# Spanish, French and German. Any of them may have a number or a letter after it.
_OTHER_LANGUAGES = {
    "winner": r"ganador(a|es|as)?|vencedor(a|es)?|qui[eé]n gan[oó]|gagnante?s?|vainqueurs?"
    r"|qui a gagné|(gewinner|sieger)(in)?|wer hat gewonnen|vincitore|winnaar",
    "loser": r"perdedor(a|es|as)?|perdante?s?|verlierer(in)?",
    "opponent": r"rivales|oponentes?|contrincantes?|contra|adversaires?|contre|gegner(in)?|gegen",
    "player": r"jugador(a|es|as)?|participantes?|nombres?|joueu(rs?|ses?)|(pré)?noms?"
    r"|(mit)?spieler(in)?|teilnehmer|(equipo|[eé]quipe|mannschaft)(?= ?\d| [ab])",
    "result": r"resultado|r[eé]sultat|ergebnis",
    "score": r"puntos|puntuaci[oó]n|cartas|cartes|punkte|karten",
    "place": r"puesto|posici[oó]n|rang|classement|platz(ierung)?",
    "draw": r"empate|(match )?nul|[eé]galit[eé]|unentschieden|remis",
    "date": r"fecha|día|jour|datum|tag",
    "time": r"hora|heure|(uhr)?zeit",
    "year": r"año|année|jahr",
    "month": r"mes|mois|monat",
    "game": r"juego|partida|jeu|partie|spiel",
    "number": r"n[uú]mero|numéro|ronda|manche|nummer|runde",
    "skip": r"notas?|comentarios?|observaciones|lugar|duraci[oó]n|remarques?|commentaires?|lieu"
    r"|durée|notiz(en)?|bemerkung(en)?|kommentar|ort|dauer|gesamt|summe|victorias|victoires|siege",
}
_PATTERNS = [
    *((name, re.compile(words)) for name, words in _ENGLISH.items()),
    *((name, re.compile(rf"({it})( ?\d| [ab])?")) for name, it in _OTHER_LANGUAGES.items()),
]
_NUMBERS = (
    r"(?P<highest>scores?|points|pts|cards|puntos|punkte)|(?P<totals>(?:running )?total)"
    r"|(?P<wins>wins|won|victorias|victoires|siege)"
)
_GAP = r"(?<![ _:(-])[ _:(-]+|(?<=[^\W\d_A-Z])(?=[A-Z])|(?=score|SCORE)"
_NAME_FIRST = re.compile(rf"(?P<name>.+?)(?:['’]s)?(?:{_GAP})(?i:{_NUMBERS})[)?]?")
_NAME_LAST = re.compile(rf"(?i:{_NUMBERS})[ _:]+(?:(?:de|von) )?(?P<name>.+)")


@lru_cache(maxsize=4096)
def role(heading: str) -> str:
    """What a column with this heading holds. A remark in brackets does not change that."""
    for words in dict.fromkeys([plain(heading), plain(re.sub(r"\(.*\)", "", heading[:200]))]):
        for name, pattern in _PATTERNS:
            if pattern.fullmatch(words):
                return name
    return ""


def is_seat(words: str) -> bool:
    """Whether it is like `Player 1` or `White`, which may stand for a name."""
    return bool(re.fullmatch(rf"{_SEAT}.*|white|black|challenger|\w+ (player|\d|[ab])", words))


def is_english(heading: str) -> bool:
    return any(pattern.fullmatch(plain(heading)) for _, pattern in _PATTERNS[: len(_ENGLISH)])


def owner(heading: str) -> tuple[str, str]:
    """`Mia’s score` is Mia's column, and the other word says what its numbers are."""
    if match := _NAME_FIRST.fullmatch(heading[:200]) or _NAME_LAST.fullmatch(heading[:200]):
        return match["name"], next(it for it in ("highest", "totals", "wins") if match[it])
    return heading, ""
