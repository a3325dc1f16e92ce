"""Who won, where one cell says so: by name, by seat, or by a word with a meaning."""

import re
from itertools import chain

from django.utils.translation import gettext as _

from snap.exchange.checks import checked_name, quoted
from snap.exchange.log import Unreadable
from snap.exchange.spreadsheet import words
from snap.exchange.spreadsheet.layout import EVERYONE, Layout, Names
from snap.exchange.spreadsheet.meanings import Meanings
from snap.exchange.spreadsheet.spelling import bare, key
from snap.exchange.spreadsheet.words import Mark
from snap.exchange.spreadsheet.worksheet import Column

_EVERYONE = re.compile(r"both|all|every(one|body)|shared|amb[oa]s|todos|tous|les deux|beide|alle")
_NOBODY = re.compile(r"no winner|unknown|unfinished|abandoned|(a )?(draw|tie) .*")
_A_REPORT = re.compile(r"(?i)^#| (beats?|defeated|lost) |[\d½] ?[-–—:] ?[\d½]|\d [^\W\d]+ \d")
SIDE_THAT_WON = {"win": 0, "first": 0, "loss": 1, "second": 1}


def winners_in(
    cell: str, column: Column, seats: list[Names], pair: list[Names], meanings: Meanings
) -> Names:
    """The names that a winner or result cell stands for."""
    layout = meanings.layout
    if cell and bare(cell) in map(bare, chain(*seats)):
        return (cell,)
    guess = meanings.told.get(key(cell)) or _guess(cell, column, seats, pair, meanings)
    if not isinstance(guess, str):
        if any(seats) and guess != EVERYONE and layout.players.isdisjoint(map(bare, guess)):
            meanings.of(cell, meanings.proposal(cell))  # It is no player, so it may be a word.
        return guess
    meaning = meanings.of(cell, guess)
    if meaning in ("draw", "absent"):
        return ()
    if meaning and pair:
        return pair[SIDE_THAT_WON[meaning]]
    named = zip(layout.sides, seats[layout.lacks_keeper :], strict=False)
    if meaning and (empty := [it for it, seat in named if not seat]):
        reason = _("it has no name in column %(column)s")
        heading = empty[0].heading
        raise Unreadable(reason % {"column": quoted(heading) if heading else empty[0].index + 1})
    raise Unreadable(_("%(cell)s does not say who won") % {"cell": quoted(cell)})


def _guess(
    cell: str, column: Column, seats: list[Names], pair: list[Names], meanings: Meanings
) -> Names | str:
    """The winners that a cell names, or else its proposed meaning, which is empty if unknown."""
    layout, number, plain = meanings.layout, words.number(cell), words.plain(cell)
    if len(cell) == 1 and cell.isalpha() and column.role == "winner" and not layout.sides:
        return (cell,)  # An initial.
    if _EVERYONE.fullmatch(plain):
        return EVERYONE
    two_numbers = number is not None and 3 not in layout.numbers and 4 not in layout.numbers
    # Beside opponents, 1 and 2 are the sides, whatever the headings' own numbers.
    sides = pair if two_numbers and layout.first_side else [] if layout.owners else seats
    seat = _by_heading(plain, seats, layout) if sides is seats else None
    if seat is None and 2 in layout.numbers and number in range(len(sides) + 1) and sides:
        if not number:
            return "draw"
        seat = sides[int(number) - 1]
    if seat in pair:
        return "first" if seat == pair[0] else "second"
    if seat:
        # Among four players, 1 and 2 alone may as well be two teams.
        return "" if two_numbers and pair and sum(map(bool, seats)) > 3 else seat
    if meanings.mark(cell) is Mark.ABSENT or cell in ("", "?") or _NOBODY.fullmatch(plain):
        return "draw"
    if words.is_value(cell):
        unseated = number == 2 and len(layout.sides) > 1 and not pair
        crossed = meanings.mark(cell) is Mark.CROSS
        return "second" if unseated else "" if crossed else meanings.proposal(cell)
    names = layout.names(re.sub(r"(?i) (won|wins)[.!]*+$", "", cell), column)
    return "" if _A_REPORT.search(cell) else tuple(map(checked_name, names))


def _by_heading(plain: str, seats: list[Names], layout: Layout) -> Names | None:
    """`A` stands for `Player A`, and `Red` for `Red 1` and `Red 2`."""
    if not plain or len(layout.sides) < 2:
        return None
    headed = [*zip((words.plain(it.heading) for it in layout.sides), seats, strict=False)]
    named = [seat for heading, seat in headed if f"{heading} ".startswith(f"{plain} ")]
    named = named or [seat for heading, seat in headed if heading.endswith(f" {plain}")][:1]
    return tuple(chain(*named)) if named else None
