from datetime import datetime

import pytest
from django.apps import apps
from django.db import connection
from django.utils import timezone

from snap import changes
from snap.models import Game, Session, Table
from snap.records import standings as records
from snap.sheets import score_sheet
from snap.tables.players import merging
from snap.tables.players import writes as players
from snap.tables.start import example
from tests.family import Family
from tests.filling import Filled
from tests.records.reading import carry, text


def remember(client, *urls):
    client.cookies["tables"] = ".".join(url.strip("/").replace("/", ":") for url in urls)


def row_counts():
    return {model: model.objects.count() for model in apps.get_app_config("snap").get_models()}


def test_a_table_can_be_named_and_moved_and_named_after_its_players_again(family, client):
    url = f"{family.scorer}settings/"
    client.post(url, {"name": " Kitchen  table ", "zone": "Asia/Tokyo"})
    assert (Table.objects.get().title, Table.objects.get().zone) == ("Kitchen table", "Asia/Tokyo")
    client.post(url, {"name": "", "zone": "Asia/Tokyo"})
    assert Table.objects.get().title == "Alice & Ben"


def test_an_unknown_zone_is_refused_and_the_name_kept_in_the_form(family, client):
    page = client.post(f"{family.scorer}settings/", {"name": "Kitchen", "zone": "Mars/Olympus"})
    assert "Choose a time zone" in text(page)
    assert 'value="Kitchen"' in page.text
    assert Table.objects.get().zone == "UTC"


@pytest.mark.parametrize("role", ["scorer", "watch"])
def test_either_link_can_forget_a_table_and_deletes_nothing(family, client, role):
    url, other = getattr(family, role), Family("Zoë")
    remember(client, url, other.scorer)
    client.post("/forget/", {"link": url.strip("/")})
    assert client.cookies["tables"].value == f"t:{other.table.scorer_key}"
    assert client.get(f"{url}history/").status_code == 200


def test_forgetting_a_dead_link_just_goes_home(db, client):
    assert client.post("/forget/", {"link": "t/gone"}).url == "/"


def test_deleting_offers_the_export_and_needs_the_box_ticked(family, client):
    page = client.post(f"{family.scorer}delete/")
    assert "Tick the box" in text(page)
    assert f"{family.scorer}export.json" in page.text
    assert Table.objects.exists()


def test_deleting_takes_all_of_a_table_and_nothing_of_another(family, client):
    family.won("Alice")
    before = row_counts()
    doomed = Family("Mum", "Ben")
    first, second = doomed.won("Mum", "Ben")
    second.twin, second.imported = first, doomed.table.imports.create(filename="old.csv")
    second.save()
    carry(doomed, Mum=3)
    merging.merge(doomed.table, player=doomed["Mum"], into=players.add(doomed.table, name="Jo"))
    remember(client, doomed.scorer)

    client.post(f"{doomed.scorer}delete/", {"sure": "on"})
    connection.check_constraints()
    assert row_counts() == before
    assert client.cookies["tables"].value == ""
    assert client.get(f"{doomed.watch}history/").status_code == 404


def test_open_pages_hear_of_a_deletion(family, client, django_capture_on_commit_callbacks):
    heard = []

    def listen(table, **_):
        heard.append(table.pk)

    changes.changed.connect(listen)
    with django_capture_on_commit_callbacks(execute=True):
        client.post(f"{family.scorer}delete/", {"sure": "on"})
    changes.changed.disconnect(listen)
    assert heard == [family.table.pk]


def test_the_example_is_a_year_of_games_with_a_session_in_play(db):
    table = example.make(zone="Pacific/Auckland")
    times = sorted(Game.objects.values_list("played_at", flat=True))
    assert 360 <= (times[-1] - times[0]).days <= 367
    assert times[-1] < timezone.now()
    assert all(record.won for record in records.count(table).records.values())
    assert score_sheet.current(table).tally == "3–2"
    assert not score_sheet.current(table).idle


def test_a_browser_gets_one_example_until_it_deletes_it(db, client):
    first = client.post("/example/", {"zone": "Asia/Tokyo"}).url
    assert client.post("/example/").url == first
    assert list(Table.objects.values_list("example", "zone")) == [(True, "Asia/Tokyo")]
    client.post(first.replace("records/", "delete/"))
    assert not Table.objects.exists()
    assert client.post("/example/", {"zone": "nowhere"}).url != first


@pytest.mark.parametrize("path", ["/example/", "/forget/"])
def test_a_get_changes_nothing(db, client, path):
    assert client.get(path).status_code == 405


def test_two_phones_change_the_name_and_the_zone_and_both_changes_stand(family, client):
    first, second = (Filled(client, f"{family.scorer}settings/", "zone") for _ in range(2))
    first.send(zone="Asia/Tokyo")
    second.send(name="Kitchen")
    assert Table.objects.values_list("name", "zone").get() == ("Kitchen", "Asia/Tokyo")


def test_deleting_names_the_carried_wins_that_would_go(family, client):
    carry(family, Alice=1200, Ben=199)
    assert "the 1,399 wins that were carried over" in text(client.get(f"{family.scorer}delete/"))


def test_an_imported_date_keeps_its_day_in_a_new_zone(db, client):
    family = Family("Mia", "Ben", zone="Pacific/Auckland")
    noon = datetime(2026, 3, 14, 12, tzinfo=family.table.tzinfo)
    Session.objects.update(started_at=noon, imported=family.table.imports.create(filename="a.csv"))
    Filled(client, f"{family.scorer}settings/", "zone").send(zone="Europe/London")
    assert score_sheet.current(Table.objects.get()).day == "14 Mar 2026"
