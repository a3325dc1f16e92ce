"""The ways in which a file is saved, and the limits on its size."""

import csv
import io
import json
import tracemalloc
import zipfile
from collections import Counter
from datetime import date, datetime, time

import openpyxl
import pytest
from openpyxl.utils.datetime import CALENDAR_MAC_1904

from snap.exchange.limits import PAGE_LIMITS, FileLimits, TooBig
from snap.exchange.log import Unreadable
from tests.exchange.bringing import days, games, read, sample, saved, workbook

EXPECTED = json.loads(sample("expected.json"))
SHEETS = [name for name in EXPECTED if name.endswith(".csv")]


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
    "titled": lambda rows: written([["Snap scores"], ["Exported", "2026-06-03"], [], *rows]),
    "blank rows": lambda rows: written([*rows[:2], [], ["", ""], *rows[2:], ["  "]]),
    "indented": lambda rows: written([["", "", *row, ""] for row in rows]),
    "notes": lambda rows: written([[*row, "fun" if n else "Notes"] for n, row in enumerate(rows)]),
    "xlsx": lambda rows: workbook(Sheet1=rows),
}


@pytest.mark.parametrize("way", SAVED_AS)
@pytest.mark.parametrize("name", SHEETS)
def test_a_sheet_gives_the_same_games_and_keys_however_it_is_saved(name, way):
    rows = list(csv.reader(sample(name).decode().splitlines()))
    plain, other = read(sample(name)), read(SAVED_AS[way](rows))
    assert [(p.key, p.at, p.results) for p in other.games] == [
        (p.key, p.at, p.results) for p in plain.games
    ]


@pytest.mark.parametrize("name", EXPECTED)
def test_each_sample_gives_its_known_result(name):
    log = read(sample(name), kinds=tuple(EXPECTED[name].get("options", [])[1:]))
    results = [result for game in log.games for result in game.results]
    played = Counter(result.name.title() for result in results)
    won = Counter(result.name.title() for result in results if result.won)
    assert len(log.games) == EXPECTED[name]["games"]
    assert {name: [won[name], played[name]] for name in played} == EXPECTED[name]["won_of"]


def test_keys_never_change_because_tables_keep_them():
    keys = [read(sample(name)).games[0].key for name in EXPECTED]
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
        ("cp1252", ("Zoë", "Al")),
        ("cp1252", ("O’Neil", "Éloïse")),
        ("cp1252", ("Søren", "Günther")),
        ("mac_roman", ("Chloé", "Zoë")),
        ("cp1250", ("Michał", "Łucja")),
        ("cp1251", ("Маша", "Петя")),
        ("cp932", ("さくら", "太郎")),
        ("gbk", ("李明", "王芳")),
        ("euc_kr", ("민준", "서연")),
    ],
)
def test_names_survive_old_encodings_even_in_a_tiny_file(encoding, names):
    log = read(written([["Winner", "Loser"], names], encoding))
    assert tuple(result.name for result in log.games[0].results) == names
    assert any(log.choices["encoding"].taken in remark for remark in log.remarks)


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
    assert log.choices["encoding"].taken in log.choices["encoding"].answers


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
def test_unicode_needs_no_remark_however_late_its_first_accent(encoding):
    rows = [["Winner", "Loser", "Notes"], *[["Mia", "Ben", "fun " * 1000]] * 60, ["Zoë", "Ben"]]
    log = read(written(rows, encoding))
    assert log.games[-1].results[0].name == "Zoë"
    assert "encoding" not in log.choices


@pytest.mark.parametrize("name", ["klingon", "hex", "punycode", "undefined", "a\0"])
def test_a_name_that_is_no_encoding_is_refused(name):
    with pytest.raises(Unreadable, match=r"is not an encoding\. Try one such as utf-8"):
        read("Winner,Loser / Mia,Ben", encoding=name)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
def test_an_encoding_that_does_not_fit_is_asked_about(encoding):
    log = read(b"Winner,Loser\nZo\xeb,Ben\n", encoding=encoding, asking=True)
    assert [it.question for it in log.unanswered] == [
        f"The file’s text is not {encoding}. Which encoding is it in?"
    ]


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
def test_a_time_is_rounded_once_so_its_key_never_changes(seconds, read_as):
    book = openpyxl.Workbook()
    for row in (["Date", "Winner"], [46095.75 + seconds / 86400, "Mia"]):
        book.active.append(row)
    book.active["A2"].number_format = "yyyy-mm-dd hh:mm:ss.000"
    typed = read(f"Date,Winner / 2026-03-14 18:00:{read_as},Mia")
    assert read(saved(book)).games[0].key == typed.games[0].key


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


def test_every_sheet_of_games_is_read_and_the_others_are_named():
    log = read(
        workbook(
            Summary=[["Mia", "Ben"], [3, 2], [1, 4]],
            Old=[["Date", "Winner", "Loser"], [date(2025, 1, 1), "Mia", "Ben"]],
            New=[["Date", "Mia", "Ben"], [date(2026, 1, 1), 0, 1], ["soon", 0, 1]],
        )
    )
    assert (games(log), days(log)) == ("Mia* Ben, Mia Ben*", ["2025-01-01", "2026-01-01"])
    assert [where for where, _ in log.left_out] == ["“New”, row 3", "Sheet “Summary”"]


def test_sheets_may_be_named_after_their_games():
    rows = [["Winner", "Loser"], ["Mia", "Ben"]]
    assert read(workbook(Snap=rows, Chess=rows)).kinds == {"Snap": 1, "Chess": 1}


def peak_megabytes(action):
    tracemalloc.start()
    try:
        action()
        return tracemalloc.get_traced_memory()[1] / 2**20
    finally:
        tracemalloc.stop()


def test_a_stray_cell_in_the_far_corner_costs_nothing():
    book = openpyxl.Workbook()
    for row in (["Winner", "Loser"], ["Mia", "Ben"]):
        book.active.append(row)
    book.active["XFD10000"] = "oops"
    content = saved(book)
    assert peak_megabytes(lambda: read(content)) < 5
    book.active["XFD1048576"] = "oops"
    assert games(read(saved(book), limits=PAGE_LIMITS)) == "Mia* Ben"


def test_a_row_far_past_the_last_that_a_sheet_can_have_is_not_waited_for():
    with pytest.raises(TooBig, match="too many cells"):
        read(changed(SHEET, b'<row r="2"', b'<row r="9999999999"'), limits=FileLimits(4, 1000))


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
        (lambda: b"Day,Mia wins,Ben wins\n" + b"46095,900,900\n" * 900, "more than 1,000 games"),
        (lambda: b'{"plays":[' + b"{}," * 900_000 + b"{}]}", "more than 1,000 games"),
        (lambda: b'{"plays":[[' + b"[]," * 900_000 + b"[]]]}", "far too large"),
        (lambda: changed(SHEET, b"</row>", b"<c/>" * 900_000 + b"</row>"), "too many cells"),
        (lambda: changed("xl/styles.xml", b"<xf ", b"<xf/>" * 99_000 + b"<xf "), "too many cells"),
        (lambda: changed(SHEET, b"<work", b'<!DOCTYPE a [<!ENTITY b "c">]><work'), "damaged"),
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
        (b"%PDF-1.7", "not a file of scores"),
        (bytes(range(256)) * 4, "not a file of scores"),
        (b"\xd0\xcf\x11\xe0", "old Excel file"),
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
    log = read(sample(name))
    assert games(log) == "Zoë* Ben, Zoë Ben*, Mia* Ben Zoë"
    assert [f"{game.at:%F %R}" for game in log.games[::2]] == [
        "2026-03-14 18:05",
        "2026-04-02 09:30",
    ]


def test_our_export_comes_back_from_libreoffice_unchanged():
    saved, ours = read(sample("libreoffice-export.xlsx")), read(sample("export-1.csv"))
    assert (saved.games, saved.sessions) == (ours.games, ours.sessions)
