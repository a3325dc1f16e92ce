"""The ways in which a file is saved, and the limits on its size."""

import csv
import io
import sys
import tracemalloc
import zipfile
from datetime import date, datetime, time

import openpyxl
import pytest
from openpyxl.utils.datetime import CALENDAR_MAC_1904

from snap.exchange.limits import PAGE_LIMITS, FileLimits, TooBig
from snap.exchange.log import Unreadable
from tests.exchange.bringing import days, games, read, sample, saved, workbook

SHEETS = ["winner-column.csv", "winner-loser.csv", "no-header.csv", "column-per-player.csv"]
BLANKS = {"winner-column.csv": {"": "draw"}}


def written(rows, encoding="utf-8", **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue().encode(encoding)


SAVED_AS = {
    "semicolons": lambda rows: written(rows, delimiter=";"),
    "told its separator": lambda rows: b"sep=|\r\n" + written(rows, delimiter="|"),
    "quoted": lambda rows: written(rows, quoting=csv.QUOTE_ALL),
    "Excel UTF-8": lambda rows: written(rows, "utf-8-sig"),
    "Excel Unicode text": lambda rows: written(rows, "utf-16", delimiter="\t"),
    "UTF-16 unmarked": lambda rows: written(rows, "utf-16-be"),
    "Windows": lambda rows: written(rows, "cp1252"),
    "old Mac": lambda rows: written(rows, "mac_roman", lineterminator="\r"),
    "stray spaces": lambda rows: written([[f" {cell}\xa0" for cell in row] for row in rows]),
    "with a NUL": lambda rows: written(rows).replace(b"M", b"M\0"),
    "titled": lambda rows: written([["Snap scores"], ["Exported", "2026-06-03"], [], *rows]),
    "blank rows": lambda rows: written([*rows[:2], [], ["", ""], *rows[2:], ["  "]]),
    "indented": lambda rows: written([["", "", *row, ""] for row in rows]),
    "notes": lambda rows: written([[*row, "fun" if n else "Notes"] for n, row in enumerate(rows)]),
    "xlsx": lambda rows: workbook(Sheet1=rows),
}
ENCODED_AS = {"UTF-16 unmarked": "utf-16-be", "Windows": "cp1252", "old Mac": "mac-roman"}


@pytest.mark.parametrize("way", SAVED_AS)
@pytest.mark.parametrize("name", SHEETS)
def test_a_sheet_gives_the_same_games_and_keys_however_it_is_saved(name, way):
    rows = list(csv.reader(sample(name).decode().splitlines()))
    said = {"meanings": BLANKS.get(name, {}), "encoding": ENCODED_AS.get(way, "")}
    plain, other = read(sample(name), meanings=said["meanings"]), read(SAVED_AS[way](rows), **said)
    assert [(p.key, p.at, p.results) for p in other.games] == [
        (p.key, p.at, p.results) for p in plain.games
    ]


def test_keys_never_change_because_tables_keep_them():
    keys = [read(sample(name), asking=True).games[0].key for name in [*SHEETS, "bg-stats.json"]]
    assert keys == [
        "d55dc4e38a40f1510074-1",
        "21fba3a1f941c8cfb3c4-1",
        "e69d7a391fa337642d38-1",
        "171b2220fce2db6a841c-1",
        "769557648a41ff193b32",
    ]
    no_uuids = read(sample("bg-stats.json").replace(b'"uuid"', b'"other"'))
    assert no_uuids.games[2].key == "679764627da1f3956860-1"
    no_ids = read(
        "Date,Winner,Players,Cards,Carried wins,Played at,Session ID,Game ID"
        " / 2026-03-14,Mia,Mia; Ben,30; 22 / 2026-03-14,,Mia; Ben,,3; 2"
    )
    assert no_ids.games[0].key == "0727bf9c588da866b4fd-1"
    assert no_ids.sessions[0].key == "3dfe08f6742413090e0e-1"


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp850", ("Zoë", "Ben")),
        ("Windows-1254", ("Çağrı", "Ayşe")),
        ("big5", ("小明", "美玲")),
        ("koi8-r", ("Маша", "Петя")),
        ("utf-8", ("Zoë", "Ben")),
    ],
)
def test_an_encoding_can_be_named(encoding, names):
    log = read(written([["Winner", "Loser"], names], encoding), encoding=encoding)
    assert tuple(result.name for result in log.games[0].results) == names


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_unicode_needs_no_question_however_late_its_first_accent(encoding):
    rows = [["Winner", "Loser", "Notes"], *[["Mia", "Ben", "fun " * 1000]] * 60, ["Zoë", "Ben"]]
    log = read(written(rows, encoding))
    assert log.games[-1].results[0].name == "Zoë"


@pytest.mark.parametrize("name", ["klingon", "hex", "punycode", "undefined", "a\0"])
def test_a_name_that_is_no_encoding_is_refused(name):
    with pytest.raises(Unreadable, match=r"is not an encoding\. Try one such as utf-8"):
        read("Winner,Loser / Mia,Ben", encoding=name)


@pytest.mark.parametrize("mac", [False, True])
def test_a_workbook_has_real_dates_times_numbers_and_tick_boxes(mac):
    book = openpyxl.Workbook()
    if mac:
        book.epoch = CALENDAR_MAC_1904
    book.active.append(["Date", "Time", "Mia", "Ben"])
    book.active.append([date(2026, 3, 4), time(18, 5), 1.0, 0])
    book.active.append([datetime.fromisoformat("2026-03-05 09:30"), None, False, True])
    log = read(saved(book))
    assert games(log) == "Mia* Ben, Mia Ben*"
    assert [f"{game.at:%F %R}" for game in log.games] == ["2026-03-04 18:05", "2026-03-05 09:30"]


@pytest.mark.parametrize(
    ("seconds", "read_as"), [(1.4996, "01"), (1.5004, "02"), (2.4996, "02"), (2.5004, "03")]
)
def test_a_time_has_the_key_that_it_was_stored_with(seconds, read_as):
    book = openpyxl.Workbook()
    for row in (["Date", "Winner"], [46095.75 + seconds / 86400, "Mia"]):
        book.active.append(row)
    book.active["A2"].number_format = "yyyy-mm-dd hh:mm:ss.000"
    typed = read(f"Date,Winner / 2026-03-14 18:00:{read_as},Mia")
    [game] = read(saved(book)).games
    assert typed.games[0].key in (game.key, *game.older_keys)


def changed(part, old, new):
    """A small workbook, with some of one part's XML replaced."""
    book = zipfile.ZipFile(io.BytesIO(workbook(S=[["Winner", "Loser"], ["Mia", "Ben"]])))
    assert old in book.read(part)
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in book.namelist():
            xml = book.read(name)
            archive.writestr(name, xml.replace(old, new, 1) if name == part else xml)
    return file.getvalue()


SHEET = "xl/worksheets/sheet1.xml"


def test_a_sheet_that_misstates_its_size_is_read_whole():
    assert games(read(changed(SHEET, b'ref="A1:B2"', b'ref="A1"'))) == "Mia* Ben"


def test_sheets_may_be_named_after_their_games():
    rows = [["Winner", "Loser"], ["Mia", "Ben"]]
    assert read(workbook(Snap=rows, Chess=rows), sheet="*").kinds == {"Snap": 1, "Chess": 1}


def peak_megabytes(action):
    tracemalloc.start()
    try:
        action()
        return tracemalloc.get_traced_memory()[1] / 2**20
    finally:
        tracemalloc.stop()


def zipped(name, content):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return file.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b" " * (4 * 2**20 + 1), "more than 4 MB"),
        (lambda: zipped("xl/workbook.xml", b" " * 5 * 2**20), "more than 4 MB"),
        (lambda: b"Winner\n" + b"Mia\n" * 900_000, "more than 1,000 games"),
        (lambda: b"Winner\n" + b"Mia\n" * 1001, "more than 1,000 games"),
        (
            lambda: b"Day,Mia wins,Ben wins\n" + b"46095,900,1\n46095,1,1\n" * 900,
            "more than 1,000 games",
        ),
        (lambda: b'{"plays":[' + b"{}," * 900_000 + b"{}]}", "more than 1,000 games"),
        (lambda: b'{"plays":[[' + b"[]," * 900_000 + b"[]]]}", "far too large"),
        (lambda: workbook(**{str(n): [] for n in range(201)}), "too many sheets"),
        (lambda: b"Winner" + b"," * 3_000_000, "far too long"),
        (lambda: (b"Mia" + b"," * 3000 + b"\n") * 900, "too many cells"),
    ],
)
def test_too_much_is_refused_before_it_fills_memory(make, cause):
    content = make()

    def refuse():
        with pytest.raises((TooBig, Unreadable), match=cause):
            read(content, limits=FileLimits(4, 1000))

    assert peak_megabytes(refuse) < 25


def test_a_file_at_the_limit_is_read():
    assert len(read(b"Winner\n" + b"Mia\n" * 1000, limits=FileLimits(4, 1000)).games) == 1000


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"%PDF-1.7\n%\xe2\xe3\n\x00\x01", "not a file of scores"),
        (bytes(range(256)) * 4, "not a file of scores"),
        (b"\xd0\xcf\x11\xe0", "damaged"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b'{"plays": [{"uuid": "a', "stops before its end"),
        (b'{"plays": [1,]}', "not valid JSON"),
        (b'{"colour": "red"}', "has no plays"),
        (b'[{"winner": "Mia"}]', "has no plays"),
    ],
)
def test_another_kind_of_file_is_refused_with_the_cause(content, cause):
    with pytest.raises(Unreadable, match=cause):
        read(content)


def test_escaped_letters_in_a_workbook_are_decoded():
    content = workbook(S=[["Winner", "Loser"], ["Zo_x00eb_", "Micha_x0142_ _xD83D__xDE00_"]])
    assert games(read(content)) == "Zoë* Michał 😀"


@pytest.mark.parametrize("name", ["libreoffice.xlsx", "libreoffice-windows.txt"])
def test_files_that_libreoffice_saved(name):
    log = read(sample(name), encoding="cp1252")
    assert games(log) == "Zoë* Ben, Zoë Ben*, Mia* Ben Zoë"
    assert [f"{game.at:%F %R}" for game in log.games[::2]] == [
        "2026-03-14 18:05",
        "2026-04-02 09:30",
    ]


def test_our_export_comes_back_from_libreoffice_unchanged():
    saved, ours = read(sample("libreoffice-export.xlsx")), read(sample("export-1.csv"))
    assert (saved.games, saved.sessions) == (ours.games, ours.sessions)


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", ("O’Neil", "Éloïse")),
        ("mac-roman", ("Chloé", "Zoë")),
        ("cp1250", ("Michał", "Łucja")),
        ("cp1254", ("Çağrı", "Ayşe")),
        ("cp1251", ("Маша", "Петя")),
        ("cp932", ("さくら", "太郎")),
        ("utf-16-le", ("Маша", "Петя")),
    ],
)
def test_text_that_is_not_unicode_is_asked_about_with_its_own_names(encoding, names):
    question = read(written([["Winner", "Loser"], names], encoding), asking=True).unanswered[0]
    [right] = [it for it in question.answers if set(it.label.split(", ")) == set(names)]
    assert (right.value, right.likely) == (encoding, True)


def test_encodings_that_read_alike_are_one_answer_and_one_that_does_not_fit_is_none():
    content = "Winner,Loser\nHélène,Ben\n".encode("cp1252")
    [question] = read(content, encoding="utf-8", asking=True).unanswered
    assert question.hint == "The file’s text is not utf-8."
    likely = [it.label for it in question.answers if it.likely]
    assert likely[0] == "Hélène"
    assert len(likely) == len(set(likely)) < len(question.answers)


def test_a_strict_workbook_is_read():
    usual, strict = (
        b"schemas.openxmlformats.org/spreadsheetml/2006",
        b"purl.oclc.org/ooxml/spreadsheetml",
    )
    assert games(read(changed("xl/workbook.xml", usual, strict))) == "Mia* Ben"


def test_an_old_excel_file_is_read():
    log = read(sample("excel-97.xls"))
    assert (games(log), days(log)) == ("Zoë* Ben, Ben* Zoë", ["2026-03-14", "2026-03-15"])


def test_a_failed_formula_is_not_a_blank():
    log = read(
        workbook(S=[["Mia", "Ben", "Al"], ["W", "L", "#REF!"], ["W", "L", "L"]]), asking=True
    )
    assert [row.reason for row in log.unread] == ["it is not clear what “#REF!” means"]


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux caps a process's memory.")
def test_a_cell_in_the_far_corner_is_refused_under_the_cap():
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = "Winner"
    with pytest.raises(TooBig, match="Delete any cell far from the games, or save it as CSV"):
        read(saved(book), limits=PAGE_LIMITS)
