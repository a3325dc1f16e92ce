"""The marks and numbers in a score sheet's cells, and what each means."""

import re
import unicodedata
from collections.abc import Iterable
from enum import Enum
from functools import lru_cache

from snap.exchange.dates import is_date


class Mark(Enum):
    WIN = "w win wins won winner y yes true t 1st ✓ ✔ ✅ ☑ √ 🏆 🥇 ⭐ ★ 👑 * + • ● | ü"
    LOSS = "l loss lose loses lost loser n no false f o ☐ 2nd 3rd 4th 5th 6th"
    DRAW = "d draw drawn tie tied ½ 1/2 = nobody none neither no-one noone stalemate"
    # A win where it is the only mark, and a loss where there are also ticks.
    CROSS = "x × ✗ ✘ ✕ ✖ ❌"
    ABSENT = "- – — -- . n/a na dnp absent out away"


WINS = (Mark.WIN, Mark.CROSS)
_OTHER_LANGUAGES = {
    Mark.WIN: "sí gana ganó ganado oui gagné gagne victoire ja sieg gewonnen verdadero vrai wahr",
    Mark.LOSS: "pierde perdió perdido derrota non perdu perd défaite nein niederlage verloren"
    " falso faux falsch",
    Mark.DRAW: "empate nadie nul égalité personne unentschieden remis niemand keiner",
    Mark.ABSENT: "ausente absente abwesend",
}
_MARKS = {
    word: mark for mark in Mark for word in f"{mark.value} {_OTHER_LANGUAGES.get(mark, '')}".split()
}
_NUMBER_MARKS: dict[float | None, Mark] = {1: Mark.WIN, 0: Mark.LOSS, 0.5: Mark.DRAW}
_TOTAL = re.compile(
    r"(grand |sub ?|running |\w+ )?totals?( (wins|games|score|points|won|so far|for .*))*( \d.*)?"
    r"|sum|average|overall|wins|games won|games played|win rate"
    r"|suma|totales|totaux|somme|summe|gesamt"
)


def plain(text: str) -> str:
    """Only the words, in small letters."""
    letters = unicodedata.normalize("NFKC", text[:200])[:200].casefold()
    return " ".join(re.findall(r"[^\W_]+|#", letters))


@lru_cache(maxsize=4096)
def mark(cell: str) -> Mark | None:
    word = cell[:40].casefold().replace("\ufe0f", "").replace("no one", "noone")
    word = word.removeprefix("a ").removeprefix("match ")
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


def is_result(cell: str) -> bool:
    return is_value(cell) or bool(scoreline(cell))


def is_data(cell: str) -> bool:
    return is_result(cell) or is_date(cell)


def is_total(cell: str) -> bool:
    return len(cell) < 100 and bool(_TOTAL.fullmatch(plain(cell)))


def only_wins(cells: Iterable[str]) -> bool:
    return all(mark(cell) in (*WINS, Mark.ABSENT) for cell in cells)
