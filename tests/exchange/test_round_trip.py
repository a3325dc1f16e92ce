"""An export, imported into a new table, gives the same records. docs/formats.md says how far."""

import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone
from django.utils.html import strip_tags

from snap.exchange.importing.take_back import take_back
from snap.play.sessions import sessions
from snap.play.taps import scoring
from snap.web.access import Link
from tests.exchange.bringing import bring, exported, new_table
from tests.family import Family

pytestmark = [pytest.mark.django_db, pytest.mark.parametrize("format", ["json", "csv"])]


def shown(table, path):
    """A page's words and figures, without the animals, which CSV does not hold."""
    page = Client().get(Link(table, can_score=False).url + path).text
    return " ".join(re.findall(r"[\w👑]+", strip_tags(page.partition("<main")[2])))


def played(**plan):
    family = Family("Mia", "Ben", **plan)
    family.won("Mia", "Ben", "Mia")
    return family


def followed_by_a_new_session(**plan):
    family = played(**plan)
    family.sit("Mia", "Ben")
    return family


def left_short_of_its_target():
    return followed_by_a_new_session(target=5)


def followed_by_a_game_that_was_undone():
    family = followed_by_a_new_session()
    [game] = family.won("Ben")
    scoring.undo(family.table, key="undo", games=[game.key])
    return family


def followed_by_a_session_that_was_removed():
    family = followed_by_a_new_session()
    family.won("Ben")
    sessions.remove_session(family.table, session=family.session)
    return family


def imported_after_the_tables_own_session():
    family = Family("Mia", "Ben")
    family.table.sessions.update(started_at=timezone.now() - timedelta(days=7))
    bring(family.table, exported(played().table, "json"))
    return family


@pytest.mark.parametrize(
    ("story", "crowned", "in_play"),
    [
        (played, False, True),
        (followed_by_a_new_session, True, False),
        (left_short_of_its_target, False, False),
        (followed_by_a_game_that_was_undone, True, False),
        (followed_by_a_session_that_was_removed, False, True),
        (imported_after_the_tables_own_session, True, False),
    ],
)
def test_a_session_is_over_in_the_copy_if_it_was_at_the_table(format, story, crowned, in_play):
    table = story().table
    copy = new_table(exported(table, format))
    records = shown(copy, "records/?year=all")
    assert records == shown(table, "records/?year=all")
    assert ("👑 1" in records) == crowned
    assert ("Playing now" in shown(copy, "history/")) == in_play
    assert exported(copy, "csv") == exported(table, "csv")


def test_a_partner_who_never_played_changes_no_record(format):
    family = Family("Fay", "Eve", "Al", "Jo")
    family.session.seats.filter(player__name__in=["Fay", "Eve"]).update(side=1)
    family.session.seats.filter(player__name="Fay").update(sitting_out=True)
    family.won("Eve", "Al", "Eve")
    family.sit("Al", "Jo")
    copy = new_table(exported(family.table, format))
    assert shown(copy, "records/?year=all") == shown(family.table, "records/?year=all")


def test_the_empty_session_is_added_once_and_goes_with_its_import(format):
    table = followed_by_a_new_session().table
    content = exported(table, format)
    copy = new_table(content)
    for each in (table, copy):
        assert not bring(each, content).adds_something
        assert each.sessions.count() == 2
    take_back(copy, batch=copy.imports.get())
    assert (copy.sessions.count(), copy.players.count()) == (0, 0)
