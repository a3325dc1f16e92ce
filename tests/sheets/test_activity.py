"""The play page and the writes agree about when a session was last active."""

from datetime import timedelta

from django.utils import timezone

from snap.models import Session, Table
from snap.play.taps import endings
from snap.play.taps.endings import Press
from tests.scorer import let_pass


def test_carry_on_is_neither_offered_nor_taken_after_one_dated_in_the_future(family):
    family.won("Alice")
    Session.objects.update(resumed_at=timezone.now() + timedelta(days=400))
    assert family.sheet.future
    assert not endings.carry_on(family.table, Press("again", family.session.pk))


def test_the_page_goes_idle_by_the_clock_that_places_the_next_tap(family, mum):
    family.won("Alice")
    let_pass(hours=3)
    # The table was last changed four hours on, and the computer's clock has since been set back.
    later = timezone.now() + timedelta(hours=4)
    Table.objects.update(revision=int(later.timestamp() * 1000))
    family.table.refresh_from_db()
    assert family.sheet.idle
    mum.tap("Ben")
    assert family.tallies() == ["1–0", "0–1"]
