import pytest
from django.apps import apps
from django.db import connection
from django.utils import timezone

from snap import changes
from snap.models import Game, Table
from snap.reads import records, score_sheet
from snap.writes import example, players
from tests.family import Family
from tests.reads.reading import carry, text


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
    players.merge(doomed.table, player=doomed["Mum"], into=players.add(doomed.table, name="Jo"))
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
