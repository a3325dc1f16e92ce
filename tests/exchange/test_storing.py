"""What an import adds to a table, and what taking it back removes."""

from zoneinfo import ZoneInfo

import pytest
from django.db.models import Count
from django.utils import timezone

from snap.exchange.importing import store
from snap.exchange.importing.offer import Offer
from snap.exchange.importing.preview import preview
from snap.exchange.importing.take_back import take_back
from snap.history.corrections import writes as corrections
from snap.models import Game, Seat, new_key
from snap.play.sessions import sessions
from snap.play.sessions.sessions import enrol
from snap.play.taps import scoring
from snap.records import standings as records
from snap.score.game import PlayerResult
from snap.sheets import score_sheet
from snap.tables.players import merging
from snap.tables.settings.writes import open_table
from tests.exchange.bringing import bring, everything, exported, new_table, read, sample, winners
from tests.family import Family

pytestmark = pytest.mark.django_db


def log_of(*names, day="2026-03-14"):
    return " / ".join(["Date,Winner", *(f"{day},{name}" for name in names)])


def tap(table, winner):
    sheet = score_sheet.current(table)
    results = [PlayerResult(seat.id, seat.name == winner) for seat in sheet.playing]
    scoring.record(
        table, scoring.Tap(new_key(), sheet.session.pk, results, "phone", table.revision)
    )


def test_games_with_one_timestamp_keep_their_order():
    table = new_table(log_of("Mia", "Mia", "Ben", day="2026-03-14 18:00:00"))
    assert winners(table) == ["Mia", "Mia", "Ben"]
    assert records.count(table).records[table.players.get(name="Mia").pk].best_run == 2


def test_the_same_file_twice_adds_nothing(family):
    bring(family.table, sample("winner-column.csv"), meanings={"": "draw"})
    before = everything()
    added = bring(family.table, sample("winner-column.csv"))
    assert (added.games, added.already_here) == ([], 6)
    assert everything() == before


def test_a_grown_log_adds_only_its_new_rows_to_the_same_session():
    table = new_table(log_of("Mia", "Ben"))
    assert len(bring(table, log_of("Mia", "Ben", "Mia", "Zoë")).games) == 2
    assert winners(table) == ["Mia", "Ben", "Mia", "Zoë"]
    assert score_sheet.current(table).scores == "Mia 2, Ben 1, Zoë 1"


def test_a_row_with_an_id_is_known_by_it():
    table = new_table("ID,Date,Winner / 1,2026-03-14,Mia")
    assert bring(table, "ID,Date,Winner / 1,2026-03-14,Ben", add=True).already_here == 1
    assert bring(table, "ID,Date,Winner / 1,2025-01-01,Ben", add=True).already_here == 0


def test_games_already_here_can_be_added_anyway_and_taken_back():
    table = new_table(log_of("Mia", "Ben"))
    before = everything()
    bring(table, log_of("Mia", "Ben"), again=True)
    assert winners(table) == ["Mia", "Ben", "Mia", "Ben"]
    assert not bring(table, log_of("Mia", "Ben")).adds_something
    take_back(table, batch=table.imports.latest("id"))
    assert everything() == before


def test_a_game_that_was_removed_stays_removed():
    table = new_table(log_of("Mia", "Ben"))
    corrections.remove(table, game=Game.objects.earliest("id"))
    bring(table, log_of("Mia", "Ben"))
    assert winners(table) == ["Ben"]


def test_new_games_never_vanish_into_a_removed_session():
    table = new_table(log_of("Mia"))
    sessions.remove_session(table, session=table.sessions.get())
    bring(table, log_of("Mia", "Ben"))
    assert winners(table) == ["Ben"]


def test_a_session_is_one_date_and_game_of_at_most_200_games():
    rows = ["2026-03-14,snap,Mia"] * 201 + ["2026-03-14,Chess,Ben", "2026-03-15,Snap,Ben"]
    table = new_table(" / ".join(["Date,Game,Winner", *rows]))
    sessions = table.sessions.annotate(size=Count("games")).order_by("started_at", "id")
    sizes = [(session.kind, session.size) for session in sessions]
    assert sizes == [("Snap", 200), ("Snap", 1), ("Chess", 1), ("Snap", 1)]


def test_a_date_is_the_tables_date():
    family = Family("Mia", zone="America/Los_Angeles")
    bring(family.table, "Date,Winner / 2025-11-30T23:00Z,Mia / 2025-12-01T06:00Z,Mia")
    started = family.table.sessions.exclude(imported=None).get().started_at
    assert str(started.astimezone(ZoneInfo("America/Los_Angeles")).date()) == "2025-11-30"


def test_names_find_the_tables_players_even_after_a_merge(family):
    mummy = enrol(family.table, name="Mummy")
    merging.merge(family.table, player=mummy, into=family["Alice"])
    added = bring(family.table, "Winner,Loser / MUMMY,ben / Mummy,Alice / Cara,Ben")
    assert winners(family.table) == ["Alice", "Cara"]
    assert added.left_out == [("Row 3", "two of its players are both Alice", ())]
    assert (family["Cara"].animal, family["Cara"].colour) == ("frog", "green")


def test_only_the_latest_twelve_players_stay_seated():
    rows = (f"Kid {n},Kid {n + 1}" for n in range(1, 15, 2))
    sheet = score_sheet.current(new_table(" / ".join(["Winner,Loser", *rows])))
    assert [seat.name for seat in sheet.seats if seat.sitting_out] == ["Kid 1", "Kid 2"]


def test_a_preview_changes_nothing(family):
    before = everything()
    assert len(preview(read(sample("bg-stats.json")), family.table).games) == 6
    assert everything() == before


def test_an_import_that_fails_part_way_leaves_nothing():
    def fail(done, total):
        raise KeyboardInterrupt

    before = everything()
    with pytest.raises(KeyboardInterrupt):
        store.accept(Offer(read(log_of("Mia")), None), progress=fail)
    assert everything() == before


def test_storing_takes_a_few_statements_however_many_sessions(django_assert_max_num_queries):
    rows = (f"{46000 + day},Mia,Ben" for day in range(200))
    with django_assert_max_num_queries(25):
        new_table(" / ".join(["Date,Winner,Loser", *rows]))


def test_taking_back_leaves_the_table_as_it_was_and_lets_the_file_in_again(family):
    family.won("Alice")
    other = Family("Alice", "Mum", "Mummy")
    merging.merge(other.table, player=other["Mummy"], into=other["Mum"])
    other.won("Mum")
    for content in (sample("bg-stats.json"), exported(other.table, "json")):
        before = everything()
        count = len(bring(family.table, content).games)
        assert take_back(family.table, batch=family.table.imports.get()).games == count > 0
        assert everything() == before
    assert len(bring(family.table, sample("bg-stats.json")).games) == 6


def test_taking_back_keeps_games_tapped_since_and_their_players():
    now = timezone.now().isoformat()
    table = new_table(f"Date,Winner,Loser / 2026-03-14,Zoë,Ben / {now},Mia,Ben")
    tap(table, "Ben")
    assert score_sheet.current(table).tally == "1–1"
    take_back(table, batch=table.imports.get())
    assert score_sheet.current(table).scores == "Mia 0, Ben 1"
    assert sorted(table.players.values_list("name", flat=True)) == ["Ben", "Mia"]


@pytest.mark.parametrize("first", ["id", "-id"])
def test_two_imports_that_share_a_session_can_go_in_either_order(first):
    table = open_table()
    before = everything()
    bring(table, "Winner,Loser / Mia,Ben")
    bring(table, "Winner,Loser / Mia,Ben / Zoë,Ben")
    one, other = table.imports.order_by(first)
    take_back(table, batch=one)
    assert score_sheet.current(table).scores == (
        "Ben 0, Zoë 1" if first == "id" else "Mia 1, Ben 0"
    )
    take_back(table, batch=other)
    assert everything() == before


def test_a_days_games_are_split_before_a_session_seats_more_than_a_hundred():
    table = new_table(" / ".join(["Winner,Loser", *(f"Kid {n},Pal {n}" for n in range(60))]))
    seats = table.sessions.annotate(size=Count("seats")).order_by("id")
    assert [session.size for session in seats] == [100, 20]


def test_joining_many_sessions_takes_a_few_statements(django_assert_max_num_queries):
    rows = [f"{46000 + day},Mia,Ben" for day in range(200)]
    table = new_table(" / ".join(["Date,Winner,Loser", *rows]))
    more = [row.replace("Ben", "Zoë") for row in rows]
    with django_assert_max_num_queries(40):
        bring(table, " / ".join(["Date,Winner,Loser", *rows, *more]))
    assert Seat.objects.count() == 600


def test_a_game_dated_next_year_takes_no_tap_and_is_not_undone():
    # Releases up to 1.2.0 stored such games.
    log = read("Date,Winner,Loser / 2026-03-14,Mia,Ben")
    log.games[0].at = log.games[0].at.replace(year=timezone.now().year + 2)
    table = store.accept(Offer(log, None))[0]
    tap(table, "Ben")
    sheet = score_sheet.current(table)
    assert (sheet.day, sheet.tally, sheet.session.imported) == ("Today", "0–1", None)
    scoring.undo(table, key="undo", games=[sheet.games[-1].key])
    assert winners(table) == ["Mia"]
