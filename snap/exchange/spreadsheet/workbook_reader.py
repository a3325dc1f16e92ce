"""The child process of `workbook`: a workbook on standard input, its cells as JSON on the output.

Its arguments are the most bytes unpacked, bytes of memory and seconds of processor time. An
import's keys are made from the cells' text, so how a cell becomes text must never change.
"""

import io
import json
import sys
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date, datetime, time, timedelta

import python_calamine as calamine


def main(most_unpacked: int, memory: int, seconds: int) -> None:
    _cap(memory, seconds)
    try:
        found = _sheets(sys.stdin.buffer.read(), most_unpacked)
    except calamine.PasswordError:
        found = "password"
    except (calamine.CalamineError, zipfile.BadZipFile, ValueError, NotImplementedError) as error:
        if "Cell limit" in str(error):
            raise  # As if it had run out of memory.
        found = "damaged"
    sys.stdout.write(json.dumps(found))


def _cap(memory: int, seconds: int) -> None:
    if sys.platform != "win32":
        import resource

        caps = {resource.RLIMIT_AS: memory, resource.RLIMIT_CPU: seconds, resource.RLIMIT_CORE: 0}
        for limit, most in caps.items():
            with suppress(ValueError):  # macOS has no cap on memory.
                resource.setrlimit(limit, (most, most))


def _sheets(content: bytes, most_unpacked: int) -> object:
    parts = zipfile.ZipFile(io.BytesIO(content)).infolist() if content.startswith(b"PK") else []
    if sum(part.file_size for part in parts) > most_unpacked:
        return "too large"
    book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(content))
    shown = calamine.SheetTypeEnum.WorkSheet, calamine.SheetVisibleEnum.Visible
    return {
        sheet.name: list(_rows(book.get_sheet_by_name(sheet.name, load_merged_cells=False)))
        for sheet in book.sheets_metadata
        if (sheet.typ, sheet.visible) == shown
    }


def _rows(sheet: calamine.CalamineSheet) -> Iterator[tuple[int, list[str]]]:
    rows: Sequence[Sequence[object]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    for number, row in enumerate(rows, start=1):
        cells = [cell if isinstance(cell, str) else _text(cell) for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield number, cells


def _text(cell: object) -> str:
    match cell:
        case bool():
            return str(cell).upper()
        case int() | float():
            return f"{cell:.15g}"
        case datetime():
            return str(_to_the_second(cell)).removesuffix(" 00:00:00")
        case time():
            return str(_to_the_second(datetime.combine(date.min, cell)).time())
        case timedelta():
            return f"{cell / timedelta(days=1):.15g}"
        case calamine.CellError():
            return cell.value
    return str(cell)


def _to_the_second(moment: datetime) -> datetime:
    """Calamine rounds to a millisecond, so which way an exact half should go is not known."""
    if moment.microsecond == 500_000:
        return moment
    return (moment + timedelta(seconds=0.5)).replace(microsecond=0)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
