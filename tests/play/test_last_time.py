"""Last time is the latest session with a game that counts, on the day of its last game."""

import pytest
from django.utils import timezone

from tests.family import Family
from tests.records.reading import text
from tests.scorer import Scorer, let_pass


@pytest.fixture
def family(db):
    """A first to 3 that was left at 1–2 a week ago."""
    family = Family("Alice", "Ben", target=3)
    family.won("Alice", "Ben", "Ben")
    let_pass(days=7)
    return family


def test_it_outlasts_any_number_of_empty_sessions(family, mum):
    left = family.session
    family.sit("Alice", "Ben")
    family.sit("Alice", "Cara")
    last_time = mum.page().context["evening"].last_time
    assert (last_time.result, last_time.may_carry_on) == ("Ben led 2–1", True)
    assert "Carry on" in text(mum.page(f"sessions/{left.pk}/"))
    mum.post("carry-on/", key="again", session=left.pk)
    assert (family.sheet.session, family.tally) == (left, "1–2")


def test_go_back_passes_over_every_empty_session(family, mum):
    left = family.session
    family.sit("Alice", "Ben")
    mum.post("go-back/", key="back", session=family.sit("Alice", "Cara").pk)
    assert family.sheet.session == left


def test_a_match_that_was_carried_on_is_dated_by_the_day_it_was_won(family):
    phone = Scorer(family)
    phone.post("carry-on/", key="again", session=family.session.pk)
    phone.tap("Ben")
    assert phone.page().context["board"].ending.day == timezone.localdate()
    past = phone.page(f"sessions/{family.session.pk}/").context["past"]
    assert past.ending.day == timezone.localdate()
    family.sit("Alice", "Ben")
    assert phone.page().context["evening"].last_time.day == "Today"
