from datetime import timedelta

from django.utils import timezone

from snap.models import Game, Table, new_key
from snap.reads import records, score_sheet
from snap.writes import example, players, scoring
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
    assert [record.crowns > 0 for record in records.count(table).records.values()] == [True] * 4
