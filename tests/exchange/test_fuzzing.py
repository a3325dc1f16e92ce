"""Any file gives games that can be stored, or a message."""

import io
import json
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from snap.changes import Refused
from snap.exchange.importing import store
from snap.exchange.importing.offer import Offer
from snap.exchange.limits import FileLimits
from snap.exchange.reading import ROLES
from snap.models import Game
from tests.exchange.bringing import SAMPLES, read, sample, workbook

pytestmark = [pytest.mark.django_db, pytest.mark.slow]
many = settings(max_examples=200)

HEADINGS = st.sampled_from(
    [
        "Date",
        "Time",
        "Month",
        "Year",
        "Game",
        "ID",
        "#",
        "Winner",
        "Loser",
        "Players",
        "Player",
        "Player 1",
        "Player 2",
        "Opponent",
        "Result",
        "Score",
        "Rank",
        "Draw",
        "Notes",
        "Mia",
        "Ben",
        "Mia wins",
        "Ben total",
        "",
    ]
)
CELLS = st.text(max_size=4) | st.sampled_from(
    [
        "",
        "",
        "",
        "Mia",
        "Mia",
        "Ben",
        "Ben",
        "mia.",
        "Mia; Ben",
        "Mia & Ben",
        "Both",
        "Draw",
        "Total",
        ";",
        "&",
        "**",
        "x",
        "W",
        "L",
        "✓",
        "-",
        "0",
        "0",
        "1",
        "1",
        "2",
        ".5",
        "30",
        "-4",
        "1e9",
        "²",
        "1-0",
        "3-2-1",
        "2026-03-14",
        "1/2/26",
        "31/2",
        "29 Feb",
        "46095",
        "18:00",
        "25:61",
        "9pm",
        "9999-12-31",
        "",
    ]
)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | CELLS | st.just("\ud800\x00"),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.just("name"), inner),
    max_leaves=3,
)
ANSWERS = st.fixed_dictionaries(
    {
        "dates": st.sampled_from(["", "day-first"]),
        "numbers": st.sampled_from(["", "", "highest", "lowest", "wins", "totals", "marks"]),
    }
)


def check(content, **answers):
    try:
        log = read(content, limits=FileLimits(1, 500), leave_out=True, **answers)
    except Refused as refusal:
        assert str(refusal).endswith((".", "?"))
        return
    table, added = store.accept(Offer(log, None))
    stored = Game.objects.filter(session__table=table, results__isnull=False).distinct()
    assert stored.count() == len(added.games)
    assert len(added.games) + len(added.left_out) == len(log.games) + len(log.left_out)


@many
@given(st.binary(max_size=60) | st.text(max_size=60).map(str.encode))
def test_any_bytes(content):
    check(content)


@many
@given(st.lists(HEADINGS, max_size=5), st.lists(st.lists(CELLS, max_size=5), max_size=5), ANSWERS)
def test_any_cells_under_any_headings(headings, rows, answers):
    check("\n".join(map(",".join, [headings, *rows])).encode(), **answers)


@many
@given(st.lists(st.sampled_from(list(ROLES)), min_size=2, max_size=6), st.data(), ANSWERS)
def test_any_cells_in_any_roles(roles, data, answers):
    rows = data.draw(
        st.lists(st.lists(CELLS, min_size=len(roles), max_size=len(roles)), max_size=5)
    )
    content = "\n".join(map(",".join, [[f"Kid {n}" for n in range(len(roles))], *rows])).encode()
    check(content, columns=tuple(roles), headings=True, players=("Al",), **answers)


@many
@given(st.sampled_from(sorted(SAMPLES.glob("*.csv"))), st.data(), ANSWERS)
def test_a_sheet_with_some_cells_changed(path, data, answers):
    rows = [line.split(",") for line in path.read_text("utf-8", "replace").splitlines()]
    for _ in range(3):
        row = rows[data.draw(st.integers(0, len(rows) - 1))]
        row[data.draw(st.integers(0, len(row) - 1))] = data.draw(CELLS)
    check("\n".join(map(",".join, rows)).encode(), **answers)


@many
@given(st.sampled_from(["bg-stats.json", "export-1.json"]), st.data())
def test_json_with_a_value_changed(name, data):
    whole = inside = json.loads(sample(name))
    while True:
        key = data.draw(
            st.sampled_from(list(inside) if type(inside) is dict else range(len(inside)))
        )
        if not (
            isinstance(inside[key], dict | list) and inside[key] and data.draw(st.integers(0, 5))
        ):
            break
        inside = inside[key]
    inside[key] = data.draw(VALUES)
    check(json.dumps(whole).encode())


with zipfile.ZipFile(io.BytesIO(workbook(S=[["Date", "Winner"], [46095, "Mia"]]))) as book:
    PARTS = {name: book.read(name) for name in book.namelist() if "theme" not in name}


@settings(max_examples=20)
@given(st.sampled_from([name for name in PARTS if name.startswith("xl/")]), st.data())
def test_a_damaged_workbook(damaged, data):
    def spoilt(content):
        at = data.draw(st.integers(0, len(content) - 1))
        return (
            content[:at] + data.draw(st.sampled_from([b"", b"9", b"x", b"-"])) + content[at + 1 :]
        )

    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in PARTS.items():
            archive.writestr(zipfile.ZipInfo(name), spoilt(content) if name == damaged else content)
    check(spoilt(file.getvalue()) if data.draw(st.booleans()) else file.getvalue())
