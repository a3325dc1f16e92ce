"""The everyday words and marks of a score sheet, and what each means."""

import re
import unicodedata
from enum import Enum
from functools import lru_cache
from typing import Literal

Role = Literal[
    "winner", "loser", "opponent", "players", "seat", "result", "score", "place", "draw",
    "date", "time", "year", "month", "game", "number", "id", "extra", "",
]  # fmt: skip

_SEAT = r"(?:(?:player|name|team|side) ?(?:\d\d?|[a-l]|one|two|three|four)|p\d\d?|home|away)"
_ROLES: dict[Role, str] = {
    "winner": r"(game |match |round |snap |the |name of (the )?)?(winners?|victors?|champ(ion)?s?)"
    r"( s| ?\d)?( names?)?|who (won|wins)|won by|winning (players?|team)|(1st|first)( place)?"
    r"|gewinner|sieger|gagnant|vainqueur|ganador|vincitore|winnaar",
    "loser": r"(losers?|runners? up)( s| ?\d)?( names?)?|who lost|lost( by)?|loss|beat(en)?"
    r"|losing (players?|team)|others?( players?)?|(2nd|3rd|[4-9]th|second|third|last)( place)?"
    r"|defeated|verlierer|perdant|perdedor",
    "opponent": r"(opponents?|rivals?)( s| ?\d)?( names?)?|(played )?against|vs|versus",
    "players": r"(all )?(players?|participants?|names?)( s)?( names?| list| present)?|people|who"
    r"|who (played|was playing)|played( by)?|playing|between|match ?up|spieler|joueurs|jugadores",
    "seat": rf"{_SEAT}( name| player| team)?|white|black|(first|second|1st|2nd) player|challenger",
    "result": rf"results?|outcome|({_SEAT} )?(won|win|winner|result)|w l( d)?|win loss|won lost"
    r"|is winner",
    "score": rf"({_SEAT} |final )?(scores?|points|pts|cards)( ?\d\d?| [a-l]| {_SEAT})?",
    "place": r"position|rank|placing|finish",
    "draw": r"draws?|drawn|ties?|tied|nobody",
    "date": r"(\w+ )?dates?( \w+){0,4}|day|when|played (on|at)|time ?stamp|datetime|datum|fecha",
    "time": r"(start |end )?time( played| of day)?|start(ed)?",
    "year": r"year",
    "month": r"month",
    "game": r"(card |board |which )?games?( name| type| title| played)?|title|spiel",
    "number": r"((game|match|round|row|play) ?)?(#|no|nr|num|number)|round|match|hand|index|row",
    "id": r"((game|match|play|row|record) ?)?(uu|gu)?id",
    "extra": r"notes?|comments?|remarks?|location|place|where|venue|weekday|day of( the)? week|week"
    r"|(duration|length|time taken|minutes|mins|seconds)( \w+)?|.*\btotals?|totals? .*|sum|check"
    r"|sessions?|season|streak|margin|lead(er)?|diff(erence)?|dealer|pool|pack|rounds|turns|tally"
    r"|rating|count|(number|no) of \w+|games \w+|verified|checked|done|finished|unnamed \d+"
    r"|column ?\d+|wins|losses|win rate|carried wins",
}
_PATTERNS = {role: re.compile(pattern) for role, pattern in _ROLES.items()}


class Mark(Enum):
    WIN = "w win wins won winner y yes true t 1st ✓ ✔ ✅ ☑ √ 🏆 🥇 ⭐ ★ 👑 * + • ● | ü"
    LOSS = "l loss lose loses lost loser n no false f o ☐ 2nd 3rd 4th 5th 6th"
    DRAW = "d draw drawn tie tied ½ 1/2 = nobody none neither no-one noone stalemate"
    # A win where it is the only mark, and a loss where there are also ticks.
    CROSS = "x × ✗ ✘ ✕ ✖ ❌"
    ABSENT = "- – — -- . n/a na dnp absent out away"


_MARKS = {word: mark for mark in Mark for word in mark.value.split()}
_NUMBER_MARKS: dict[float | None, Mark] = {1: Mark.WIN, 0: Mark.LOSS, 0.5: Mark.DRAW}
_TOTAL = re.compile(
    r"(grand |sub ?|running |\w+ )?totals?( (wins|games|score|points|won|so far|for .*))*( \d.*)?"
    r"|sum|average|overall|wins|games won|games played|win rate"
)


def plain(text: str) -> str:
    """Only the words, in small letters."""
    return " ".join(re.findall(r"[^\W_]+|#", unicodedata.normalize("NFKC", text[:200]).casefold()))


@lru_cache(maxsize=4096)
def role(heading: str) -> Role:
    """What a column with this heading holds. A remark in brackets does not change that."""
    for words in (plain(heading), plain(re.sub(r"\(.*\)", "", heading[:200]))):
        for name, pattern in _PATTERNS.items():
            if pattern.fullmatch(words):
                return name
    return ""


@lru_cache(maxsize=4096)
def mark(cell: str) -> Mark | None:
    word = cell.casefold().replace("\ufe0f", "").replace("no one", "noone").removeprefix("a ")
    word = word.rstrip(".!") or word
    found = _MARKS.get(word) or _MARKS.get(unicodedata.normalize("NFKC", word))
    return found or _NUMBER_MARKS.get(number(cell))


@lru_cache(maxsize=4096)
def number(cell: str) -> float | None:
    """A number with a point or a comma, or a sum such as `22+4`."""
    text = unicodedata.normalize("NFKC", cell[:40]).replace("−", "-").replace(" ", "")
    if re.fullmatch(r"[0-9]{1,9}(\+[0-9]{1,9})+", text):
        return sum(map(int, text.split("+")))
    if re.fullmatch(r"-?[1-9][0-9]{0,2}(,[0-9]{3})+", text):
        return float(text.replace(",", ""))
    if re.fullmatch(r"[-+]?([0-9]+[.,]?[0-9]*|[.,][0-9]+)([eE][-+]?0?[0-9])?", text):
        return float(text.replace(",", "."))
    return None


def scoreline(cell: str) -> list[float] | None:
    """`30-22`, `1:0` or `½–½`."""
    sides = re.split(r"[-–—:]", cell[:60].replace("½", ".5").replace("1/2", ".5"))
    scores = [score for side in sides if (score := number(side)) is not None]
    return scores if len(scores) == len(sides) > 1 else None


def is_value(cell: str) -> bool:
    """Whether a cell is a mark or a number, rather than a name or a note."""
    return mark(cell) is not None or number(cell) is not None


def is_total(cell: str) -> bool:
    return bool(_TOTAL.fullmatch(plain(cell)))


def player_heading(heading: str) -> tuple[str, str]:
    """`Mia’s score` is Mia's column, and the second word says what its numbers are."""
    words = r"(scores?|points|pts|cards|wins|won|(?:running )?total)"
    if match := re.fullmatch(rf"(?i)(.+?)(?:['’]s)?[ _:(-]+{words}[)?]?", heading[:200]):
        name, word = match[1], match[2].lower()
        return name, "totals" if "total" in word else "wins" if word[0] == "w" else "highest"
    return heading, ""
