import csv
import io
import json
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from snap.exchange.formats.csv_writer import HEADINGS
from snap.exchange.limits import PAGE_LIMITS, TooBig
from snap.exchange.log import Unreadable
from snap.history.carried_scores import writes as carried_scores
from snap.history.corrections import writes as corrections
from snap.models import Result, Seat
from snap.play.sessions import sessions
from snap.play.sessions.sessions import enrol
from snap.play.taps import scoring
from snap.rules.house import HouseRules
from snap.score.game import PlayerResult
from snap.sheets import score_sheet
from snap.tables.players import merging
from snap.tables.players import writes as players
from snap.tables.settings import writes as tables
from snap.text.names import name_key, tidy
from tests.exchange.bringing import bring, exported, new_table, read, sample, winners, workbook
from tests.family import Family
from tests.servers import ROOT

pytestmark = pytest.mark.django_db

FORMATS = pytest.mark.parametrize("format", ["json", "csv"])
AWKWARD = [
    *("O'Neil", "Zoë", "Jo, Jr", "李明", "=1+1", "<b>Al</b>"),
    *("+44", "-Jo", "@home", "'Arry", '"Ace"', "Tom; Jerry", "007", "W", "Draw", "Total"),
]
LATE = datetime(2025, 11, 30, 22, tzinfo=ZoneInfo("America/Los_Angeles"))


@pytest.fixture
def busy():
    """A table with one of everything."""
    family = Family("Mia", "Ben", "Mummy", zone="America/Los_Angeles", target=3)
    tables.configure(family.table, name="Kitchen", zone=family.table.zone)
    *_, counted = family.won("Mia", ("Mia", "Ben"), (), "Mummy")
    results = [PlayerResult(family["Ben"].pk, True, 30), PlayerResult(family["Mia"].pk, False, 0)]
    corrections.correct(family.table, game=counted, results=results, pack=36, pool=6)
    family.sit("Gran", "Ben", at=LATE, kind="Slapjack", rules=HouseRules("pay", speed=True))
    family.won("Gran", "Ben", "Ben")
    sessions.seat(family.table, session=family.session, players=[family["Ben"].pk])
    players.retire(family.table, player=family["Gran"])
    merging.merge(family.table, player=family["Mummy"], into=enrol(family.table, name="Mum"))
    wins = {family["Ben"].pk: 212, family["Mia"].pk: 187}
    carried_scores.carry_over(family.table, key="-fridge", kind="Snap", wins=wins)
    return family


def rows(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def rewritten(rows):
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]))
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue().encode()


@FORMATS
def test_an_export_imports_to_a_table_with_the_same_export(busy, format):
    content = exported(busy.table, format)
    assert exported(new_table(content), format) == content


def test_json_holds_everything_but_the_links(busy):
    content = exported(busy.table, "json")
    data = json.loads(content)
    assert data["table"] == {"name": "Kitchen", "zone": "America/Los_Angeles", "example": False}
    players = {player["name"]: player for player in data["players"]}
    assert players["Mum"]["merged_names"] == ["Mummy"]
    assert (players["Gran"]["retired"], players["Gran"]["animal"]) == (True, "owl")
    slapjack, snap, carried = data["sessions"]
    assert (slapjack["house_rules"]["wrong_call"], snap["target"]) == ("pay", 3)
    assert [seat["sitting_out"] for seat in slapjack["seats"]] == [True, False]
    assert [seat["carried_wins"] for seat in carried["seats"]] == [212, 187]
    last = data["games"][-1]
    assert (last["players"], last["winners"]) == (["Mia", "Ben"], ["Ben"])
    assert (last["cards"], last["pool"], last["pack"]) == ([0, 30], 6, 36)
    assert busy.table.scorer_key.encode() not in content
    assert busy.table.watch_key.encode() not in content


def test_csv_has_a_row_per_game_dated_by_the_tables_zone(busy):
    content = exported(busy.table, "csv")
    carried, first, *others = rows(content)
    assert content.startswith(b"\xef\xbb\xbfDate,")
    assert (carried["Players"], carried["Carried wins"]) == ("Ben; Mia", "212; 187")
    assert list(first.values())[:5] == ["2025-11-30", "22:01:00", "Slapjack", "Gran", "Gran; Ben"]
    assert [row["Winner"] for row in others] == ["Ben", "Ben", "Mia", "Mia; Ben", "", "Ben"]


def test_a_session_that_runs_past_midnight_comes_back_as_one():
    family = Family("Mia", "Ben", zone="America/Los_Angeles")
    family.sit("Mia", "Ben", at=LATE + timedelta(minutes=118))
    family.won("Mia", "Ben", "Mia")
    copy = new_table(exported(family.table, "csv"))
    assert (copy.zone, copy.sessions.earliest("started_at").games.count()) == (
        "America/Los_Angeles",
        3,
    )


@FORMATS
def test_an_export_adds_nothing_to_its_own_table_or_to_a_copy(busy, format):
    content = exported(busy.table, format)
    copy = new_table(exported(busy.table, "json"))
    for table in (busy.table, copy):
        added = bring(table, content)
        assert (added.adds_something, added.already_here) == (False, 8)


@FORMATS
def test_what_was_undone_or_removed_is_not_exported(family, format):
    [bens, _] = family.won("Ben", "Alice")
    scoring.undo(family.table, key="undo", games=[bens.key])
    family.sit("Alice", "Ben")
    family.won("Ben")
    sessions.remove_session(family.table, session=family.session)
    assert winners(new_table(exported(family.table, format))) == ["Alice"]


@FORMATS
def test_awkward_names_come_back_the_same(format):
    family = Family(*AWKWARD, kind="=SUM(1)")
    family.won(*AWKWARD)
    copy = new_table(exported(family.table, format))
    assert winners(copy) == AWKWARD
    assert copy.sessions.get().kind == "=SUM(1)"


def test_no_cell_runs_as_a_formula():
    family = Family("=1+1", "+44", "-Jo", "@home", "a;=1+1", kind="=SUM(1)")
    family.won("=1+1", "+44", "-Jo", "@home", "a;=1+1")
    family.session.games.filter(pk=family.session.games.first().pk).update(key="-key")
    lines = exported(family.table, "csv").decode().splitlines()
    for separator in ",;":  # Where the decimal sign is a comma, Excel splits at semicolons.
        cells = [cell for row in csv.reader(lines, delimiter=separator) for cell in row]
        assert [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@"))] == []


NAMES = st.text(st.sampled_from("aB1 ;,\"'=+-@.\\|&é＝"), min_size=1, max_size=6).map(tidy)


@FORMATS
@settings(max_examples=40)
@given(st.lists(NAMES.filter(name_key), min_size=1, max_size=3, unique_by=name_key))
def test_any_names_come_back_the_same(format, names):
    family = Family(*names)
    family.won(*names)
    log = read(exported(family.table, format))
    assert [[result.name for result in game.results if result.won] for game in log.games] == [
        [name] for name in names
    ]


def test_csv_survives_being_saved_by_a_spreadsheet(busy):
    content = exported(busy.table, "csv")
    respelt = rows(content)
    for row in respelt:
        year, month, day = row["Date"].split("-")
        row["Date"], row["Time"] = f"{month}/{day}/{year}", row["Time"][:5]
    as_xlsx = workbook(Scores=[list(respelt[0]), *(list(row.values()) for row in respelt)])
    for saved in (rewritten(respelt), as_xlsx):
        assert exported(new_table(saved), "csv") == content


def test_rows_edited_or_added_in_a_spreadsheet_are_read_as_they_stand(family):
    family.won("Alice")
    [row] = rows(exported(family.table, "csv"))
    edited = row | {"Date": "14/03/2026", "Winner": "Ben"}
    added = {"Date": "15/03/2026", "Winner": "Cara", "Players": "Ben; Cara"}
    copy = new_table(rewritten([edited, added]))
    found = [(row["Date"], row["Winner"]) for row in rows(exported(copy, "csv"))]
    assert found == [("2026-03-14", "Ben"), ("2026-03-15", "Cara")]


@FORMATS
def test_exports_made_by_version_1_still_import_whole(format):
    content = sample(f"export-1.{format}")
    table = new_table(content)
    assert winners(table) == ["Gran", "Ben", "Ben", "Mia", "Ben+Mia", "", "Ben"]
    assert exported(table, format).splitlines() == content.splitlines()


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b'"version":1', b'"version":3', "Upgrade SquareScores"),
        (b'"sitting_out"', b'"head_start":999,"sitting_out"', "head start must be smaller"),
        (b'"pool":6', b'"pool":-6', "Game 7 in this export is damaged: “pool” is “-6”"),
        (b'"winners":["Gran"]', b'"winners":["Al"]', "Game 1 .* not among the players"),
        (b'"Ben"],"winners":["Gran"]', b'"Ben."],"winners":["Gran"]', "“Ben.” is not in"),
        (b'{"name":"Gran","sitting', b'{"name":"Grn","sitting', "“Grn” is not in “players”"),
        (b'"wrong_call":"pay"', b'"wrong_call":"sulk"', "Session 1 .* house rule"),
        (b'"session":"', b'"session":"x', "its session is missing"),
    ],
)
def test_a_newer_or_damaged_export_is_refused_whole(old, new, cause):
    with pytest.raises(Unreadable, match=cause):
        read(sample("export-1.json").replace(old, new))


def test_the_manuals_example_is_exactly_what_is_exported():
    manual = (ROOT / "docs/formats.md").read_text("utf-8")
    example = manual.partition("```json\n")[2].partition("```")[0].encode()
    assert exported(new_table(example), "json") == example
    assert all(f"`{heading}`" in manual for heading in HEADINGS)


@FORMATS
def test_teams_draws_and_endings_come_back(format):
    family = Family("Mia", "Ben", "Al", "Jo", "Gran")
    family.won(("Mia", "Al"), ())
    for side, names in enumerate([("Mia", "Al"), ("Ben", "Jo")], start=1):
        for model in (Seat, Result):
            model.objects.filter(player__name__in=names).update(side=side)
    family.table.sessions.update(finished_at=LATE + timedelta(hours=1), resumed_at=LATE)
    copy = new_table(exported(family.table, format))
    assert (
        exported(copy, "json").splitlines()[8:] == exported(family.table, "json").splitlines()[8:]
    )
    sheet = score_sheet.read(copy.sessions.get())
    assert (sheet.tally, sheet.played, sheet.session.resumed_at) == ("1–0–0", 2, LATE)


def test_json_says_who_was_only_assumed_to_have_played():
    content = exported(new_table("Winner / Mia / Ben"), "json")
    assert json.loads(content)["games"][0]["assumed"] == ["Ben"]
    assert exported(new_table(content), "json") == content


def test_a_session_follows_its_rows_to_another_date(family):
    family.sit("Alice", "Ben", at=LATE, target=5)
    family.won("Alice", "Ben", "Ben")
    *moved, stays = rows(exported(family.table, "csv"))
    copy = new_table(rewritten([*(row | {"Date": "2025-03-14"} for row in moved), stays]))
    found = copy.sessions.exclude(games=None).order_by("started_at")
    assert [(f"{it.started_at:%F}", it.games.count(), it.target) for it in found] == [
        ("2025-03-14", 2, 5),
        ("2025-12-01", 1, 5),
    ]


def test_the_page_refuses_a_session_with_too_many_seats():
    data = json.loads(sample("export-1.json"))
    crowd = [{"name": f"Kid {n}"} for n in range(100)]
    data["players"] += crowd
    data["sessions"][0]["seats"] += crowd
    with pytest.raises(TooBig, match="session of more than 100 players"):
        read(json.dumps(data).encode(), limits=PAGE_LIMITS)
    assert new_table(json.dumps(data).encode()).players.count() > 100
