"""CSV and TSV, with whichever separator they were saved with."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

from django.utils.translation import gettext as _

from snap.exchange.log import Unreadable
from snap.exchange.spreadsheet.heading_words import role

_SEPARATORS = "\t,;|"
_LONGEST_LINE = 100_000
_END = "\x00end"


def rows(content: bytes) -> Iterator[tuple[int, list[str]]]:
    """Each row with its number, as a spreadsheet would show it."""
    start = list(islice(filter(str.strip, _lines(content)), 50))
    told = re.match(r'"?sep=([^"\n])', start[0], re.IGNORECASE) if start else None
    separator = told[1] if told else max(_SEPARATORS + "\x1f", key=lambda it: _fit(start, it))
    number, cells = 0, [_END]
    with suppress(csv.Error):
        for number, cells in enumerate(_split(_lines(content), separator), start=1):
            if cells == [_END]:
                return
            if not (told and number == 1):
                yield number, cells
    # The last line was swallowed, and so may many games have been.
    number += not cells[-1:] or not cells[-1].rstrip().endswith(_END)
    message = _("Row %(number)s opens a quotation mark that is never closed.")
    raise Unreadable(message % {"number": number})


def _lines(content: bytes) -> Iterator[str]:
    text = io.TextIOWrapper(io.BytesIO(content), encoding="utf-8")
    while line := text.readline(_LONGEST_LINE):
        if len(line) == _LONGEST_LINE:
            raise Unreadable(_("The file has a line that is far too long to be a row of scores."))
        yield line
    yield _END


def _split(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=separator, skipinitialspace=separator != " ")


def _fit(lines: list[str], separator: str) -> tuple[int, float, int, int]:
    """Headings settle it. Else the right separator splits most rows, and splits them alike."""
    try:
        split = [cells for cells in _split(lines, separator) if cells != [_END]]
    except csv.Error:
        return 0, 0, 0, 0
    headings = max((sum(bool(role(cell)) for cell in cells[:100]) for cells in split), default=0)
    widths = Counter(len(cells) for cells in split if len(cells) > 1)
    if not widths:
        # One column, where a separator may yet stand between the names of a shared win.
        headed = any(role(cell) == "winner" for [cell] in filter(None, split))
        return headed, len(split) / 2, 0, 0
    width, alike = widths.most_common(1)[0]
    return headings, widths.total(), alike, width
