from datetime import timedelta
from importlib import import_module

from django.apps import apps
from django.db import connection
from django.utils import timezone

from snap.models import Game, Table, new_key
from snap.play.taps import scoring
from snap.records import standings as records
from snap.sheets import latest_sessions, score_sheet
from snap.tables.players import writes as players
from snap.tables.start import example
from tests.family import Family


def test_only_an_example_that_nobody_has_changed_is_untouched(db):
    start = timezone.now()
    left, added_to, undone = (example.make(zone="UTC") for _ in range(3))
    Family("Alice", "Ben").won("Alice")
    players.add(added_to, name="Dan")
    scoring.undo(undone, key=new_key(), games=[score_sheet.current(undone).games[-1].key])
    assert score_sheet.current(undone).tally == "2–2"
    assert list(example.untouched(timezone.now() + timedelta(seconds=1))) == [left]
    assert not example.untouched(start)


def test_a_second_press_finds_the_example_that_the_first_made(db):
    key = new_key()
    first = example.make(zone="UTC", key=key)
    games = Game.objects.count()
    assert example.make(zone="UTC", key=key) == first == Table.objects.get()
    assert Game.objects.count() == games


def test_it_is_stored_in_a_few_statements_and_everyone_has_a_crown(
    db, django_assert_max_num_queries
):
    with django_assert_max_num_queries(16):
        table = example.make(zone="UTC")
    assert [row.crowns > 0 for row in records.count(table).rows.values()] == [True] * 4


def test_an_upgrade_tells_which_of_the_first_releases_examples_are_untouched(db):
    left, renamed, played_at_once = (example.make(zone="Asia/Tokyo") for _ in range(3))
    for table, seconds_later in [(left, 0.1), (renamed, 20), (played_at_once, 1)]:
        made_at = latest_sessions.current_session(table).started_at + timedelta(minutes=36)
        table.revision = int(1000 * (made_at.timestamp() + seconds_later))
        table.save()
    latest_sessions.current_session(played_at_once).games.update(revision=played_at_once.revision)
    migration = import_module("snap.migrations.0006_know_untouched_examples")
    migration.mark_untouched(apps, connection.schema_editor())
    assert list(example.untouched(timezone.now() + timedelta(seconds=1))) == [left]
