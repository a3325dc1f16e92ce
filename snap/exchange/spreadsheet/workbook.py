"""Workbooks in xlsx, xls and ods. A small one can need gigabytes, so a child process reads it."""

import json
import subprocess
import sys
from pathlib import Path

from django.utils.translation import gettext as _

from snap.exchange.limits import FileLimits, TooBig
from snap.exchange.log import Unreadable
from snap.exchange.spreadsheet.grid import Collector, SheetRow

_READER = Path(__file__).with_name("workbook_reader.py")
_MOST_SHEETS = 200
_MOST_MEMORY = 450 * 2**20
# The cap on processor time comes first, where the system has one.
_LONGEST_WAIT = 60


def sheets(content: bytes, limits: FileLimits) -> dict[str, list[SheetRow]]:
    """The rows of each visible sheet, by its name."""
    caps = limits.size, _MOST_MEMORY, max(4, limits.megabytes // 3)
    command = [sys.executable, "-P", str(_READER), *map(str, caps)]
    try:
        child = subprocess.run(
            command, input=content, capture_output=True, timeout=_LONGEST_WAIT, check=True
        )
    except subprocess.SubprocessError as error:
        message = _(
            "The workbook is too large to open. Delete any cell far from the games, or save it as"
            " CSV."
        )
        raise TooBig(message) from error
    match json.loads(child.stdout):
        case "too large":
            raise TooBig(limits.too_large)
        case "password":
            raise Unreadable(_("The workbook has a password. Save it without one."))
        case dict(found) if len(found) > _MOST_SHEETS:
            raise Unreadable(_("The workbook has too many sheets. Save just those with games."))
        case dict(found):
            collector = Collector(limits)
            return {name: collector.collect(rows) for name, rows in found.items()}
    raise Unreadable(_("The workbook is damaged, or is not one. Save it again as xlsx or CSV."))
