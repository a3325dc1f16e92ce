"""Names in a sheet: several to a cell, each spelt in several ways, and some not names at all."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain

from django.utils.translation import gettext as _

from snap.exchange.checks import checked_name, is_a_note, quoted
from snap.exchange.limits import MOST_IN_A_GAME
from snap.exchange.reading import NO_PARTNERS, Answer, Question
from snap.exchange.spreadsheet import words
from snap.exchange.spreadsheet.worksheet import Column
from snap.text.names import listed, name_key, tidy

Names = tuple[str, ...]

_PLAIN_SEPARATORS = re.compile(r"[;；|\r\n、]")
_LOOSE_SEPARATORS = re.compile(
    r"[,，](?! ?(?:jr|sr|jnr|snr|ii+)\b)(?: ?and )?|&(?!\w+;)| and | (?-i:y|et|und) | vs?\.? | - "
    r"| (?-i:e) (?=h?[ií])"
    r"|(?<=[^\W\d]) ?[+/] ?(?=[^\W\d])",
    re.IGNORECASE,
)
_DECORATION = re.compile(r"</?\w+>|&nbsp;?|^[*_`]+|(?<![*_`.!?])[*_`.!?]++$")
_A_REMARK = re.compile(r"^#|.{41}|[?:]|\d ?[-–] ?\d|^[!-/:-@\[-`{-~]+$")
_LOWER = re.compile(r"(^| )[a-zà-ÿ]+$")
# As in `Wren e Osric`, and `Lee, Jo` where commas have not split it.
_JOINED = re.compile(r"\w ([a-zà-ÿ]+|[^\w ]) [^\W\da-zà-ÿ]|(,) ?(?!(?i:[js]n?r|ii+)\b)\w")

key = lru_cache(8192)(name_key)


@lru_cache(8192)
def split(cell: str, *, loosely: bool = True) -> Names:
    """`Mia; Ben`, and if `loosely` also `Mia, Ben & Zoë`, unless there is a semicolon."""
    names = _PLAIN_SEPARATORS.split(cell.replace("&nbsp;", " "))
    if len(names) == 1 and loosely:
        names = _LOOSE_SEPARATORS.split(tidy(names[0]))
    return tuple(tidy(name) for name in names[: MOST_IN_A_GAME + 1] if key(name))


@lru_cache(8192)
def bare(name: str) -> str:
    """A name's key without a full stop after it, or the markup of wherever it was copied from."""
    return key(_DECORATION.sub("", name)) or key(name)


def names_under(columns: Iterable[Column]) -> set[str]:
    cells = (cell for column in columns for cell in column.sample if not words.is_result(cell))
    return {bare(name) for cell in cells for name in split(cell)}


def mentions(cell: str, names: set[str]) -> bool:
    """Whether any of these names is in the cell, alone or among other words."""
    return not names.isdisjoint([*map(bare, split(cell)), *words.plain(cell).split()])


class NameCells:
    """Splits the cells of these columns into names. Those of `lists` hold a game's players."""

    def __init__(self, columns: list[Column], lists: list[Column], partners: str) -> None:
        self._lists, self._partners = lists, partners
        cells = [cell for it in columns if it not in lists for cell in it.cells]
        # `Lee, Jo` may be one player or two, if every cell is like it.
        self._commas = all(cell.count(",") == 1 for cell in cells if not words.is_result(cell))
        found = (self.of(cell, column) for column in columns for cell in column.cells)
        self._names = dict.fromkeys(chain(*found))
        self._capitalised = {bare(name) for name in self._names if not _LOWER.search(name)}

    def of(self, cell: str, column: Column) -> Names:
        """Outside a list, a line break only wraps the text."""
        is_list = column in self._lists
        names = split(cell if is_list else tidy(cell), loosely=is_list or not self._commas)
        joiner = "" if self._partners == NO_PARTNERS else self._partners
        return tuple(part for name in names for part in _parted(name, joiner))

    def under(self, columns: list[Column]) -> set[str]:
        """The keys of all the names in these columns."""
        cells = ((cell, it) for it in columns for cell in it.cells if not words.is_result(cell))
        return {bare(name) for cell, column in cells for name in self.of(cell, column)}

    def is_plain(self, name: str) -> bool:
        """Whether it is a name, rather than a remark such as `rained off`, `bye` or `?`."""
        lower = " " in name and self._capitalised and bare(name) not in self._capitalised
        return not (lower or is_a_note(name) or _A_REMARK.search(name))

    def question(self) -> Question | None:
        """About a word or sign that may join partners' names, if there is one."""
        joined = [(it[1] or it[2], name) for name in self._names if (it := _JOINED.search(name))]
        for sign in " -":
            # Partners also play alone, or with others.
            names = (it for it in self._names if sign in it and it.replace(sign, "").isalpha())
            pairs = {name: _parted(bare(name), sign) for name in names}
            times, alone = Counter(chain(*pairs.values())), set(map(bare, self._names))
            mixed = len(pairs) > 2 and min(times.values()) > 1
            joined += [(sign, name) for name in pairs if mixed or alone >= set(pairs[name])]
        for word, name in joined[:1]:
            team = listed(_parted(name, word))
            options = [Answer(NO_PARTNERS, _("One player")), Answer(word, _("Partners"), team)]
            text = _("Is %(name)s one player, or partners?") % {"name": quoted(name)}
            return Question("partners", text, options, self._partners)
        return None


def _parted(name: str, joiner: str) -> list[str]:
    pattern = f" {joiner} " if joiner.isalnum() else re.escape(joiner)
    parts = re.split(pattern, name, flags=re.IGNORECASE) if joiner else [name]
    return [part.strip() for part in parts if part.strip()]


class Spellings:
    """One spelling for each player: `Mia` for `mia`, `MIA` and `Mia.` alike."""

    def __init__(self, names: Iterable[str]) -> None:
        self._best: dict[str, str] = {}
        for name in names:
            best = self._best.setdefault(key(name), name)
            if _care(name) > _care(best):
                self._best[key(name)] = name

    def of(self, name: str) -> str:
        return checked_name(self._best.get(bare(name)) or self._best.get(key(name), name))


def _care(name: str) -> tuple[bool, bool, bool]:
    """Capitals where names have them, and ordinary letters rather than full-width ones."""
    ordinary = key(name) == tidy(name).casefold()
    return ordinary, not name.islower() and not name.isupper(), not name.isupper()
