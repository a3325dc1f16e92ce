"""On a slow network people press again. Every form then gives what one press would have."""

import pytest
from django.test import Client

from snap.models import Player, Session, Table, TvCode
from snap.tables.players import writes as players
from snap.tables.share import writes as sharing
from tests.filling import Filled
from tests.records.reading import text


def test_start_opens_one_table(db, client):
    page = Filled(client, "/", "player1").send_twice(player1="Alice", player2="Ben", target=3)
    assert page.status_code == 200
    assert (Table.objects.count(), Session.objects.count()) == (1, 1)


def test_going_back_and_typing_other_names_opens_another_table(db, client):
    form = Filled(client, "/", "player1")
    assert form.send(player1="Al", player2="Bo").url != form.send(player1="Cy", player2="Di").url


def test_two_visitors_with_the_same_names_get_a_table_each(db):
    assert len({Filled(Client(), "/", "player1").send().url for _ in range(2)}) == 2


def test_the_example_is_made_once(db, client):
    form = Filled(client, "/", "nonce")
    form.url = "/example/"
    form.send_twice()
    assert Table.objects.get().example


def test_new_session_starts_one_and_says_nothing_of_another(family, client):
    page = Filled(client, family.scorer + "session/", "was").send_twice(newcomer="Cara", new="")
    assert (Session.objects.count(), family.tally) == (2, "0–0–0")
    assert not list(page.context["messages"])


def test_a_newcomer_joins_once(family, client):
    Filled(client, family.scorer + "session/", "was").send_twice(newcomer="Cara")
    assert (Session.objects.count(), family.tally) == (1, "0–0–0")


def test_a_television_gets_in_and_another_does_not(family, client):
    sharing.issue_tv_code(family.table)
    code = TvCode.objects.get().code
    page = Filled(client, "/tv", "code").send_twice(code=code)
    assert page.wsgi_request.path == family.watch
    assert Filled(client, "/tv", "code").send(code=code).status_code == 422


def test_the_scorer_link_is_reset_once(family, client):
    page = Filled(client, family.scorer + "share/reset-scorer/", "signed").send_twice()
    assert page.wsgi_request.path == f"/t/{Table.objects.get().scorer_key}/share/"
    assert "Both links are new" in text(page)
    assert client.get(family.scorer).status_code == 404


def test_two_presses_that_overlap_reset_the_scorer_link_once(family):
    first, second = Table.objects.get(), Table.objects.get()
    for table in (first, second):
        sharing.reset_scorer_link(table, key="N" * 22)
    assert second.scorer_key == Table.objects.get().scorer_key == "N" * 22


@pytest.mark.parametrize(
    ("route", "field"), [("share/reset-scorer/", "signed"), ("delete/", "sure")]
)
def test_a_page_from_before_somebody_elses_reset_gets_nowhere(family, client, route, field):
    form = Filled(client, family.scorer + route, field)
    sharing.reset_scorer_link(family.table, key="N" * 22)
    page = form.send(sure="on")
    assert page.status_code == 404
    assert "N" * 22 not in f"{page.text} {page.headers} {page.cookies}"


def test_the_watch_link_is_reset_once(family, client):
    form = Filled(client, family.scorer + "share/", "key")
    form.send()
    key = Table.objects.get().watch_key
    form.send()
    assert Table.objects.get().watch_key == key != family.table.watch_key


def test_a_table_is_deleted(family, client):
    page = Filled(client, family.scorer + "delete/", "sure").send_twice(sure="on")
    assert "Deleted Alice & Ben." in text(page)
    assert not Table.objects.exists()


def test_a_player_is_added_and_only_a_later_page_is_told_that_the_name_is_taken(family, client):
    url = family.scorer + "players/"
    assert "Added Cara." in text(Filled(client, url, "name").send_twice(name="Cara"))
    assert "already called Cara" in text(Filled(client, url, "name").send(name="cara"))
    assert Player.objects.count() == 3


def test_a_player_is_renamed(family, client):
    url = f"{family.scorer}players/{family['Ben'].pk}/"
    assert "Saved Benny." in text(Filled(client, url, "name").send_twice(name="Benny"))
    assert family.sheet.scores == "Alice 0, Benny 0"


def test_a_player_is_removed(family, client):
    url = f"{family.scorer}players/{players.add(family.table, name='Guest').pk}/remove/"
    assert "Removed Guest." in text(Filled(client, url, "name").send_twice())
    assert Player.objects.count() == 2
