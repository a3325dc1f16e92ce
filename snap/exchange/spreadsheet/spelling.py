"""Names in a sheet: several to a cell, and each spelt in several ways."""

import re
from collections.abc import Iterable
from functools import lru_cache

from django.utils.translation import gettext as _

from snap.exchange.checks import checked_name, quoted
from snap.exchange.limits import MOST_IN_A_GAME
from snap.text.names import name_key, tidy

_PLAIN_SEPARATORS = re.compile(r"[;；|\r\n、]")
_LOOSE_SEPARATORS = re.compile(
    r"[,，](?! ?(?:jr|sr|jnr|snr|ii+)\b)(?: ?and )?|&(?!\w+;)| and | (?-i:y|et|und) | vs?\.? | - "
    r"| (?-i:e) (?=h?[ií])"
    r"|(?<=[^\W\d]) ?[+/] ?(?=[^\W\d])",
    re.IGNORECASE,
)
_DECORATION = re.compile(r"</?\w+>|&nbsp;?|^[*_`]+|(?<![*_`.!?])[*_`.!?]++$")

# Enough for the sample of rows in all the columns that a guess compares.
_CACHED = 8192

key = lru_cache(_CACHED)(name_key)


@lru_cache(_CACHED)
def split(cell: str, *, loosely: bool = True) -> tuple[str, ...]:
    """`Mia; Ben`, and if `loosely` also `Mia, Ben & Zoë`, unless there is a semicolon."""
    names = _PLAIN_SEPARATORS.split(cell.replace("&nbsp;", " "))
    if len(names) == 1 and loosely:
        names = _LOOSE_SEPARATORS.split(tidy(names[0]))
    return tuple(tidy(name) for name in names[: MOST_IN_A_GAME + 1] if key(name))


@lru_cache(_CACHED)
def bare(name: str) -> str:
    """A name's key without a full stop after it, or the markup of wherever it was copied from."""
    return key(_DECORATION.sub("", name)) or key(name)


class Spellings:
    """One spelling for each player: `Mia` for `mia`, `MIA` and `Mia.` alike."""

    def __init__(self, names: Iterable[str]) -> None:
        self._best: dict[str, str] = {}
        self.remarks: dict[str, None] = {}
        for name in names:
            best = self._best.setdefault(key(name), name)
            if _care(name) > _care(best):
                self._best[key(name)] = name

    def of(self, name: str) -> str:
        best = self._best.get(bare(name)) or self._best[key(name)]
        if key(best) != key(name):
            message = _("%(written)s is read as %(name)s.")
            self.remarks[message % {"written": quoted(name), "name": quoted(best)}] = None
        return checked_name(best)


def _care(name: str) -> tuple[bool, bool, bool]:
    """Capitals where names have them, and ordinary letters rather than full-width ones."""
    ordinary = key(name) == tidy(name).casefold()
    return ordinary, not name.islower() and not name.isupper(), not name.isupper()
