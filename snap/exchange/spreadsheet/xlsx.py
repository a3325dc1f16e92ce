"""Excel workbooks, read as a stream.

openpyxl can stream too, but is several times slower. And an import's keys are made from the cells'
text, so how a cell becomes text must not change with a library's version.
"""

import io
import posixpath
import re
import zipfile
import zlib
from collections.abc import Iterator
from datetime import timedelta
from functools import lru_cache
from xml.parsers import expat

from django.utils.translation import gettext as _

from snap.exchange.dates import SERIAL_ZERO
from snap.exchange.limits import FileLimits
from snap.exchange.log import Unreadable
from snap.exchange.spreadsheet.grid import Collector, SheetRow, cleaned

_WORKBOOK = "xl/workbook.xml"
_BUILT_IN_DATES = {str(n) for n in (*range(14, 23), *range(27, 37), 45, 47, *range(50, 59))}
_DAYS_TO_1904 = 1462
_MOST_SHEETS = 200
_MOST_MEMBERS = 10_000
_PACKING = {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, expat.ExpatError, EOFError, OSError, RuntimeError),
    *(LookupError, ValueError, OverflowError),
)

Tag = tuple[str, dict[str, str], str]


def sheets(content: bytes, limits: FileLimits) -> dict[str, list[SheetRow]]:
    """The rows of each visible sheet, by its name."""
    try:
        if content.count(b"PK\x01\x02") > _MOST_MEMBERS:
            _refuse()
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            limits.check(size=sum(member.file_size for member in archive.infolist()))
            # Only these two ways of packing can be unpacked a piece at a time.
            packing = {member.compress_type for member in archive.infolist()}
            if _WORKBOOK not in archive.namelist() or packing - _PACKING:
                raise Unreadable(_("This kind of file cannot be read. Save it as xlsx or CSV."))
            workbook, collector = _Workbook(archive), Collector(limits)
            return {
                name: collector.collect(workbook.rows(path))
                for path, name in workbook.sheets.items()
            }
    except _DAMAGE as error:
        raise Unreadable(_("The workbook is damaged. Open it and save it again.")) from error


class _Workbook:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self.archive = archive
        self.sheets: dict[str, str] = {}
        self.strings: list[str] = []
        self.date_styles: set[str] = set()
        self.first_day = 0

        paths, by_type = {}, {}
        for _tag, link, _text in self._tags("xl/_rels/workbook.xml.rels"):
            if "Target" in link:
                path = posixpath.normpath(posixpath.join("/xl", link["Target"]))[1:]
                paths[link["Id"]] = by_type[posixpath.basename(link["Type"])] = path
        for tag, attributes, _text in self._tags(_WORKBOOK):
            if attributes.get("date1904") in ("1", "true"):
                self.first_day = _DAYS_TO_1904
            if tag == "sheet" and attributes.get("state", "visible") == "visible":
                [key] = [value for name, value in attributes.items() if name.endswith(":id")]
                self.sheets[paths[key]] = attributes["name"]
        if len(self.sheets) > _MOST_SHEETS:
            raise Unreadable(_("The workbook has too many sheets. Save just those with games."))
        if path := by_type.get("sharedStrings", ""):
            self.strings = [cleaned(text) for tag, _, text in self._texts(path) if tag == "si"]
        if path := by_type.get("styles", ""):
            self._read_styles(path)

    def rows(self, path: str) -> Iterator[tuple[int, list[str]]]:
        number, column = 0, -1
        cells: list[str] = []
        for tag, attributes, text in self._texts(path):
            if tag == "c":
                letters = attributes.get("r", "").rstrip("0123456789")
                column = _column(letters) if letters else column + 1
                if text:
                    cells += [""] * (column - len(cells))
                    cells.append(self._value(text, attributes))
            elif tag == "row":
                number = int(attributes.get("r", number + 1))
                yield number, cells
                cells, column = [], -1

    def _value(self, text: str, cell: dict[str, str]) -> str:
        kind = cell.get("t", "n")
        if kind == "s":
            return self.strings[int(text)]
        if kind == "b":
            return "TRUE" if text == "1" else "FALSE"
        if kind != "n":
            return text
        number = float(text)
        if cell.get("s", "0") not in self.date_styles or not 0 <= number < 100_000:
            return f"{number:.15g}"
        moment = SERIAL_ZERO + timedelta(self.first_day, round(number * 86400))
        return str(moment.time() if number < 1 else moment).removesuffix(" 00:00:00")

    def _read_styles(self, path: str) -> None:
        dates, formats = set(_BUILT_IN_DATES), list[str]()
        for tag, attributes, _text in self._tags(path):
            if tag == "numFmt":
                code = re.sub(r'"[^"]*"|\[[^][]*]|\\.', "", attributes.get("formatCode", "")[:255])
                if re.search("[dyh]", code, re.IGNORECASE):
                    dates.add(attributes["numFmtId"])
            elif tag == "xf":
                formats.append(attributes.get("numFmtId", ""))
            elif tag == "cellStyleXfs":
                formats.clear()
        self.date_styles = {str(style) for style, used in enumerate(formats) if used in dates}

    def _texts(self, path: str) -> Iterator[Tag]:
        """Rows, cells and shared strings, each with the text of all its pieces."""
        pieces: list[str] = []
        for tag, attributes, text in self._tags(path):
            if tag in ("v", "t"):
                pieces.append(text)
            elif tag == "rPh":  # A guide to pronunciation, which is no part of the name.
                del pieces[-1:]
            elif tag in ("c", "si", "row"):
                yield tag, attributes, _unescaped("".join(pieces))
                pieces.clear()

    def _tags(self, path: str) -> Iterator[Tag]:
        """Each element of an XML file as it closes."""
        opened: list[dict[str, str]] = []
        pieces: list[str] = []
        closed: list[Tag] = []

        def close(name: str) -> None:
            closed.append((name.rpartition(":")[2], opened.pop(), "".join(pieces)))
            pieces.clear()

        def start(name: str, attributes: dict[str, str]) -> None:
            opened.append(attributes)
            pieces.clear()

        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = start, close
        parser.CharacterDataHandler = pieces.append
        parser.StartDoctypeDeclHandler = _refuse
        with self.archive.open(path) as file:
            while chunk := file.read(2**16):
                parser.Parse(chunk)
                if len(opened) > 100 or len(pieces) > 10_000:
                    _refuse()
                yield from closed
                closed.clear()
        parser.Parse(b"", True)
        yield from closed


def _refuse(*what: object) -> None:
    raise ValueError("No spreadsheet writes this")


def _unescaped(text: str) -> str:
    if "_x" not in text:
        return text
    text = re.sub("_x([0-9A-Fa-f]{4})_", lambda code: chr(int(code[1], 16)), text)
    # An emoji is written as two codes.
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


@lru_cache(maxsize=256)
def _column(letters: str) -> int:
    if not re.fullmatch("[A-Z]{1,3}", letters):
        _refuse()
    return sum((ord(letter) - 64) * 26**place for place, letter in enumerate(letters[::-1])) - 1
