"""Two tables become one, and a table comes back from its own export."""

from dataclasses import replace
from datetime import date

import pytest

from snap.exchange.importing.take_back import take_back
from snap.exchange.limits import PAGE_LIMITS
from snap.models import Player, Table, Upload
from snap.tables.settings import writes as tables
from tests.exchange.bringing import asked, bring, everything, exported, new_table, winners
from tests.exchange.test_pages import Fields, choose, send
from tests.family import Family
from tests.records.reading import text

pytestmark = pytest.mark.django_db


@pytest.fixture
def ours(client):
    family = Family("Mum", "Theo")
    family.won("Theo")
    client.get(family.scorer)
    return family


@pytest.fixture
def theirs(client):
    family = Family("Dad", "Teddy")
    family.won("Teddy", "Dad")
    client.get(family.watch)
    return family


def pick(client, ours, theirs):
    return client.post(f"{ours.scorer}import/", {"table": theirs.table.uuid.hex})


def names(family):
    return [player.name for player in family.table.players.unmerged()]


def test_the_page_offers_only_the_other_tables_that_this_phone_can_open(client, ours, theirs):
    stranger, example = Family("Cy", "Dee"), Family("Eve", "Fay")
    Table.objects.filter(pk=example.table.pk).update(example=True)
    client.get(example.scorer)
    page = client.get(f"{ours.scorer}import/")
    assert "Dad & Teddy 2 games" in text(page)
    assert page.text.count('name="table"') == 1
    assert "can no longer open that table" in text(pick(client, ours, stranger))
    assert not Upload.objects.exists()


def test_a_new_name_is_matched_to_a_player_once_and_for_all(client, ours, theirs):
    untouched = exported(theirs.table, "json")
    shown = pick(client, ours, theirs)
    assert Fields(shown.text).values["name"] == ["Dad", "Teddy"]
    send(client, send(client, shown, stands_for=["Dad", "Theo"]), "import")
    assert names(ours) == ["Mum", "Theo", "Dad"]
    assert exported(theirs.table, "json") == untouched

    theirs.won("Teddy")
    send(client, pick(client, ours, theirs), "import")
    assert names(ours) == ["Mum", "Theo", "Dad"]
    assert winners(ours.table) == ["Theo", "Theo", "Dad", "Theo"]


@pytest.mark.parametrize("format", ["json", "csv"])
def test_a_matched_name_keeps_its_seat_and_goes_with_its_import(ours, theirs, format):
    before = everything()
    bring(ours.table, exported(theirs.table, format), names={"teddy": "Theo"})
    seats = ours.table.sessions.exclude(imported=None).get().seats.order_by("position")
    assert [seat.player.name for seat in seats] == ["Dad", "Theo"]
    assert not asked(ours.table, exported(theirs.table, format))
    take_back(ours.table, batch=ours.table.imports.get())
    assert everything() == before


def test_in_a_club_any_new_name_can_be_matched_to_any_player(client, ours):
    kids = [f"Kid {n}x" for n in range(70)]
    Player.objects.bulk_create(
        Player(table=ours.table, name=it, name_key=it.lower(), animal="fox", colour="red")
        for it in [*kids, "Zara"]
    )
    rows = "".join(f"{kid},Zaza\n" for kid in kids)
    shown = choose(client, f"{ours.scorer}import/", f"Winner,Loser\n{rows}".encode())
    assert '<option value="Zara">' in shown.text
    first, *rest = Fields(shown.text).values["stands_for"]
    send(client, send(client, shown, stands_for=["Zara", *rest]), "import")
    assert (first, ours["Zara"].results.count()) == ("Zaza", 70)


def test_too_large_a_table_is_refused_before_it_is_read(client, ours, theirs, monkeypatch):
    monkeypatch.setattr(
        "snap.exchange.importing.uploads.PAGE_LIMITS", replace(PAGE_LIMITS, games=1)
    )
    assert "more than 1 games" in text(pick(client, ours, theirs))


@pytest.mark.parametrize("format", ["json", "csv"])
def test_a_restored_session_moves_and_its_export_then_adds_nothing(client, ours, format):
    ours.sit("Mum", "Theo")
    content = exported(ours.table, format)
    copy = new_table(content)
    session = copy.sessions.exclude(games=None).get()
    client.post(f"/t/{copy.scorer_key}/sessions/{session.pk}/move/", {"day": "2026-02-01"})
    assert not bring(copy, content).adds_something
    assert session.games.get().played_at.date() == date(2026, 2, 1)


def test_a_previewed_file_goes_with_its_table_and_opens_at_no_other(client, ours, theirs):
    for family in (theirs, ours):
        shown = choose(client, f"{family.scorer}import/", b"Winner,Loser\nAl,Jo")
    elsewhere = client.post(f"{theirs.scorer}import/", Fields(shown.text).values)
    assert "choose it again" in text(elsewhere)
    tables.delete(ours.table)
    assert [upload.table for upload in Upload.objects.all()] == [theirs.table]
