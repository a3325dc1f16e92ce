"""Excel workbooks, read a row at a time by openpyxl.

An import's keys are made from the cells' text, so how a cell becomes text must never change.
"""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any

from django.utils.translation import gettext as _

from snap.changes import Refused
from snap.exchange.limits import FileLimits
from snap.exchange.log import Unreadable
from snap.exchange.spreadsheet.grid import Collector, SheetRow

_MOST_SHEETS = 200
_MOST_PARTS = 10_000
# Only these two ways of packing can be unpacked a piece at a time.
_PACKING = {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}
# Excel's numbers for its East Asian date formats, which openpyxl does not know.
_ASIAN_DATES = {*range(27, 37), *range(50, 59)}

# It warns of each feature that it would lose in saving, and nothing is saved here.
warnings.filterwarnings("ignore", module="openpyxl")


def sheets(content: bytes, limits: FileLimits) -> dict[str, list[SheetRow]]:
    """The rows of each visible sheet, by its name."""
    import openpyxl  # Here, so that a server that imports no workbook never loads it.

    try:
        _check_unpacked(content, limits)
        book: Any = openpyxl.load_workbook(
            io.BytesIO(content), read_only=True, data_only=True, keep_links=False
        )
        # Leaves dates as numbers. It would round them to milliseconds, and a time that is rounded
        # twice can end on another second.
        book._date_formats = set()
        collector = Collector(limits)
        visible = (sheet for sheet in book.worksheets if sheet.sheet_state == "visible")
        return {sheet.title: collector.collect(_rows(sheet, collector)) for sheet in visible}
    except Refused:
        raise
    except Exception as error:  # openpyxl has no one error for a bad file.
        raise Unreadable(_("The workbook is damaged. Open it and save it again.")) from error


def _check_unpacked(content: bytes, limits: FileLimits) -> None:
    """Refuses what would be too large once unpacked, before openpyxl holds any of it."""
    if content.count(b"PK\x01\x02") > _MOST_PARTS:
        raise ValueError("No spreadsheet has so many parts")
    archive = zipfile.ZipFile(io.BytesIO(content))
    parts = archive.infolist()
    limits.check(size=sum(part.file_size for part in parts))
    unpackable = all(part.compress_type in _PACKING for part in parts)
    index = unpackable and "xl/workbook.xml" in archive.namelist()
    if not index or b"purl.oclc.org/ooxml" in archive.read("xl/workbook.xml"):  # "Strict" xlsx.
        raise Unreadable(_("This kind of file cannot be read. Save it as xlsx or CSV."))
    for part in parts:
        xml = archive.read(part).replace(b"\0", b"")
        if b"<!ENTITY" in xml:
            raise ValueError("No spreadsheet defines entities, which can grow without limit")
        if len(re.findall(rb"[<:]sheet\s", xml)) > _MOST_SHEETS:
            raise Unreadable(_("The workbook has too many sheets. Save just those with games."))
        # All but rows and shared texts is held whole, and a tag then costs as much as many cells.
        tags = max(piece.count(b"<") for piece in re.split(rb"row>|si>", xml))
        limits.check(cells=2 * tags)


def _rows(sheet: Any, collector: Collector) -> Iterator[tuple[int, list[str]]]:
    sheet.reset_dimensions()  # Some programs misstate them, and one far cell would pad every row.
    for number, row in enumerate(sheet.rows, start=1):
        # Missing rows and blanks at a row's end take time too, so a tenth of them count as cells.
        collector.cells += len(row) // 10
        if row:
            cells = ["" if cell.value is None else _text(cell, sheet.parent.epoch) for cell in row]
            while cells and not cells[-1]:
                cells.pop()
            yield number, cells
        elif number % 10 == 0:
            yield number, []


def _text(cell: Any, epoch: datetime) -> str:
    value = cell.value
    if isinstance(value, bool):
        return str(value).upper()
    if not isinstance(value, int | float):
        return _unescaped(str(value))
    if not (0 <= value < 100_000 and cell.has_style and _is_date(cell)):
        return f"{value:.15g}"
    moment = epoch + timedelta(seconds=round(value * 86400))
    return str(moment.time() if value < 1 else moment).removesuffix(" 00:00:00")


def _is_date(cell: Any) -> bool:
    """Whether its format shows days, years or hours, outside quotes, brackets and escapes."""
    codes = re.sub(r'"[^"]*"|\[[^][]*]|\\.', "", cell.number_format[:255])
    return bool(re.search("[dyhDYH]", codes)) or cell.style_array.numFmtId in _ASIAN_DATES


def _unescaped(text: str) -> str:
    if "_x" not in text:
        return text
    text = re.sub("_x([0-9A-Fa-f]{4})_", lambda code: chr(int(code[1], 16)), text)
    # An emoji is written as two codes.
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
