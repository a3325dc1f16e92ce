"""The marks and numbers in a score sheet's cells, and what each means."""

import re
import unicodedata
from functools import lru_cache

from snap.exchange.dates import is_date

TICKS = {*"✓✔✅☑√🏆🥇⭐★👑"}
CROSSES = {*"x×✗✘✕✖❌"}
DASHES = {"-", "–", "—", "--", "."}
# Only what has one meaning in English, Spanish, French and German alike.
_WORDS = {
    "win": "w win wins won winner y yes true 1st sí gana ganó ganado verdadero oui gagné gagne"
    " victoire vrai ja sieg gewonnen wahr",
    "loss": "l loss lose loses lost loser no false ☐ 2nd 3rd 4th 5th 6th pierde perdió perdido"
    " derrota falso non perdu perd défaite faux nein niederlage verloren falsch",
    "draw": "draw drawn tie tied ½ 1/2 = nobody neither no-one noone stalemate empate tablas"
    " nadie nul nulle égalité personne unentschieden remis niemand keiner",
    "absent": "n/a dnp absent away ausente absente abwesend",
    "skip": "cancelled canceled postponed void nogame notplayed cancelado cancelada aplazado"
    " aplazada annulé annulée reporté abgesagt ausgefallen",
}
_MEANINGS = {word: meaning for meaning, words in _WORDS.items() for word in words.split()}
_MEANINGS |= dict.fromkeys(TICKS, "win")
_POINTS: dict[float | None, str] = {1: "win", 0: "loss", 0.5: "draw"}
_TOTAL = re.compile(
    r"(grand |sub ?|running |\w+ )?totals?( (wins|games|score|points|won|so far|for .*))*( \d.*)?"
    r"|sum|average|overall|wins|losses|games won|games played|win rate"
    r"|victorias|victoires|siege|suma|totales|totaux|somme|summe|gesamt"
)


def plain(text: str) -> str:
    """Only the words, in small letters."""
    letters = unicodedata.normalize("NFKC", text[:200])[:200].casefold()
    return " ".join(re.findall(r"[^\W_]+|#", letters))


@lru_cache(maxsize=4096)
def meaning(cell: str) -> str:
    """One of `MEANINGS` for a word or mark that can only mean that, and otherwise nothing."""
    word = unicodedata.normalize("NFKC", cell[:40]).casefold().replace("⁄", "/")
    word = re.sub(r"^(a|match) |[ \ufe0f]|[.!]+$", "", word)
    return _MEANINGS.get(word) or _POINTS.get(number(cell), "")


def is_mark(cell: str) -> bool:
    """Whether it is like `W`, `x` or `-`, even if its meaning is not certain."""
    sign = cell.rstrip("\ufe0f")
    one_sign = len(sign) == 1 and (sign.isascii() or not sign.isalpha()) and not sign.isdigit()
    return one_sign or cell in DASHES or bool(meaning(cell))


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
    return is_mark(cell) or number(cell) is not None


def is_result(cell: str) -> bool:
    return is_value(cell) or bool(scoreline(cell))


def is_data(cell: str) -> bool:
    return is_result(cell) or is_date(cell)


def is_total(cell: str) -> bool:
    return len(cell) < 100 and bool(_TOTAL.fullmatch(plain(cell)))
