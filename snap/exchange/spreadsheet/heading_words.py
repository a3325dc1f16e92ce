"""The everyday headings of a score sheet, and the role that each suggests."""

import re
from functools import lru_cache

from snap.exchange.spreadsheet.words import plain

_SEAT = r"(?:(?:player|name|team|side) ?(?:\d\d?|[a-l]|one|two|three|four)|p\d\d?|home|away)"
_OWNER = r"(?:winner|winning|loser|losing|player|opponent|my|our|their)"
_PARTNER = r"partner(in)?|team ?mate|compañer[oa]|partenaire"
_ENGLISH = {
    "winner": r"(game |match |round |snap |the |name of (the )?)?(winners?|victors?|champ(ion)?s?)"
    r"( s| ?\d)?( names?)?|who (won|wins)|won by|winning (players?|team)|(1st|first)( place)?",
    "loser": r"(losers?|runners? up)( s| ?\d)?( names?)?|who lost|lost( by)?|loss|beat(en)?"
    r"|losing (players?|team)|others?( players?)?|(2nd|3rd|[4-9]th|second|third|last)( place)?"
    r"|defeated",
    "opponent": r"(opponents?|rivals?)( s| ?\d)?( names?)?|(played )?against|vs|versus",
    "player": r"(all )?(players?|participants?|names?)( s)?( names?| list| present)?|people|who"
    rf"|who (played|was playing)|played( by)?|playing|between|match ?up|{_SEAT}( name| player)?"
    rf"|{_SEAT} team|white|black|(first|second|1st|2nd) player|challenger"
    rf"|{_PARTNER}",
    "result": rf"results?|outcome|({_SEAT} )?(won|win|winner|result)|w l( d)?|win loss|won lost"
    r"|is winner",
    "score": rf"({_SEAT} |{_OWNER}( s)? |final )?(scores?|points|pts|cards)"
    rf"( ?\d\d?| [a-l]| {_SEAT})?",
    "place": r"place|position|rank|placing|finish",
    "draw": r"draws?|drawn|ties?|tied|nobody",
    "date": r"(\w+ )?dates?( \w+){0,4}|day|when|played (on|at)|time ?stamp|datetime",
    "time": r"(start |end )?time( played| of day)?|start(ed)?",
    "year": r"year",
    "month": r"month",
    "game": r"(card |board |which )?games?( name| type| title| played)?|title",
    "number": r"((game|match|round|row|play) ?)?(#|no|nr|num|number)|round|match|hand|index|row",
    "id": r"((game|match|play|row|record) ?)?(uu|gu)?id",
    "skip": r"(\w+ )?(notes?|comments?|remarks?)|memo|details|description|location|where|venue"
    r"|weekday|day of( the)? week|week|weather|mood|snacks?|event|occasion|sessions?|season"
    r"|(duration|length|time taken|minutes|mins|seconds)( \w+)?|.*\btotals?|totals? .*|sum|check"
    r"|streak|margin|lead(er)?|diff(erence)?|dealer|dealt( by)?|referee|scorer|pool|pack|rounds"
    r"|turns|rating|verified|checked|unnamed \d+|win rate|.*(deck|faction|character|colou?r)s?"
    r"|(bonus|penalty|max|high|top|target) (scores?|points)",
}
# Spanish, French and German. Any of them may have a number or a letter after it.
_OTHER_LANGUAGES = {
    "winner": r"ganador(a|es|as)?|vencedor(a|es)?|qui[eé]n gan[oó]|gagnante?s?|vainqueurs?"
    r"|qui a gagné|(gewinner|sieger)(in)?|wer hat gewonnen|vincitore|winnaar",
    "loser": r"perdedor(a|es|as)?|perdante?s?|verlierer(in)?",
    "opponent": r"rivales|oponentes?|contrincantes?|contra|adversaires?|contre|gegner(in)?|gegen",
    "player": r"jugador(a|es|as)?|participantes?|nombres?|joueu(rs?|ses?)|(pré)?noms?"
    r"|(mit)?spieler(in)?|teilnehmer"
    r"|(equipo|[eé]quipe|mannschaft)(?= ?\d| [ab])",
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
    r"|durée|notiz(en)?|bemerkung(en)?|kommentar|ort|dauer|gesamt|summe",
}
_PATTERNS = [
    *((name, re.compile(words)) for name, words in _ENGLISH.items()),
    *((name, re.compile(rf"({it})( ?\d| [ab])?")) for name, it in _OTHER_LANGUAGES.items()),
]
_SEATS = "a one first home white", "b two second away black", "c three", "d four"
_SIDES = "winner winning player my our", "loser losing opponent their"
_MAY_CHANGE_A_RESULT = re.compile(
    r"((number|no) of )?(wins|losses|games|times)( \w+)?|count(s|ed)?|tally|status|void|cancell?ed"
    r"|done|finished|victorias|victoires|siege|veces|fois|anzahl"
)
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


def seat(heading: str) -> int:
    """2 for `Player 2`, `Score B` or `Away`, and 0 if the heading names no seat."""
    words = re.findall(r"\d{1,2}|[^\W\d]+", plain(heading))
    found = [int(word) for word in words if word.isdecimal()]
    for names in (_SEATS, _SIDES):
        found += [n for n, its in enumerate(names, start=1) if set(its.split()) & set(words)]
    return found[0] if found else 0


def is_partner(heading: str) -> bool:
    return bool(re.search(_PARTNER, plain(heading)))


def may_change_a_result(heading: str) -> bool:
    """Whether it is like `Wins` or `Void`, by which a row may be several games, or none."""
    return bool(_MAY_CHANGE_A_RESULT.fullmatch(plain(heading)))


def is_english(heading: str) -> bool:
    return any(pattern.fullmatch(plain(heading)) for _, pattern in _PATTERNS[: len(_ENGLISH)])


def owner(heading: str) -> tuple[str, str]:
    """`Mia’s score` is Mia's column, and the other word says what its numbers are."""
    if match := _NAME_FIRST.fullmatch(heading[:200]) or _NAME_LAST.fullmatch(heading[:200]):
        return match["name"], next(it for it in ("highest", "totals", "wins") if match[it])
    return heading, ""
