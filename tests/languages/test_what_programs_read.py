"""A language changes the words for people, and nothing else."""

import re
from io import StringIO
from urllib.parse import unquote

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.db import OperationalError, connection
from django.test import Client

from snap.models import Import, Player, Result, Session, Table
from tests.exchange.test_pages import send
from tests.pages import fill_table
from tests.scorer import Scorer

LANGUAGES = ["en-gb", "es", "fr", "de"]
FIVE = ["Alice", "Ben", "Cara", "Dan", "Eve"]
SPREADSHEET = b"Date,Winner,Loser\n14/03/2020,Mia,Ben\n21/03/2020,Ben,Mia\n"


def phone(language):
    return Client(headers={"Accept-Language": language})


def scorer(family, language):
    made = Scorer(family)
    made.client.cookies["django_language"] = language
    return made


def assert_all_alike(read):
    english, *others = map(read, LANGUAGES)
    assert english
    assert others == [english] * 3


@pytest.mark.parametrize("route", ["export.csv", "export.json"])
def test_exports_are_the_same(family, route):
    fill_table(family, FIVE)

    def export(language):
        response = phone(language).get(family.scorer + route)
        content = re.sub(rb'"exported_at": ?"[^"]+"', b"", response.getvalue())
        return response["Content-Disposition"], content

    assert_all_alike(export)


@pytest.mark.parametrize("route", ["", "count/", "history/", "records/", "settings/", "share/"])
def test_ids_fields_and_routes_are_the_same(family, route):
    fill_table(family, FIVE)
    # A message or an email is for people, so its words are left out.
    wiring = re.compile(r'\s(?:id|name|href|action|formaction|hx-get|hx-post)="([^":]*)[":]')
    assert_all_alike(lambda code: wiring.findall(phone(code).get(family.scorer + route).text))


def test_an_import_stores_the_same(db):
    def stored(language):
        Table.objects.all().delete()
        client = phone(language)
        file = SimpleUploadedFile("scores.csv", SPREADSHEET)
        assert send(client, client.post("/import/", {"file": file}), "import").status_code == 302
        return [
            list(Table.objects.values_list("name", "zone")),
            list(Player.objects.order_by("name").values_list("name", "animal", "colour")),
            list(Session.objects.order_by("pk").values_list("kind", "target")),
            list(Result.objects.order_by("pk").values_list("game__key", "game__played_at", "won")),
            list(Import.objects.values_list("filename", "reading")),
        ]

    assert_all_alike(stored)


def test_a_command_speaks_english_on_any_computer(db, tmp_path, monkeypatch):
    file = tmp_path / "scores.csv"
    file.write_bytes(SPREADSHEET)

    def output(language):
        monkeypatch.setenv("LANGUAGE", language)
        phone(language).get("/")
        call_command("import", file, "--dry-run", stdout=(said := StringIO()))
        return said.getvalue()

    assert_all_alike(output)


def test_the_reason_for_a_refusal_is_translated(family):
    refused = scorer(family, "fr").tap("Alice", key="")
    assert unquote(refused["Snap-Refused"]).startswith("La page n’a pas envoyé de «\xa0key\xa0»")


def test_the_reason_for_a_delay_is_translated(family):
    def locked(execute, sql, *rest):
        raise OperationalError("database is locked")

    german = scorer(family, "de")
    fields = german.fields("Alice")
    with connection.execute_wrapper(locked):
        delayed = german.post("tap/", key="a-key", **fields)
    assert "Die Datenbank ist gesperrt" in unquote(delayed["Snap-Delayed"])


def test_each_phone_at_a_table_gets_its_own_board(family):
    family.won("Alice")
    words = {"es": "Deshacer", "de": "Rückgängig", "en-gb": "Undo", "fr": "Annuler"}
    for language in [*words, *words]:
        board = scorer(family, language).tap("Alice").text
        assert [word for word in words.values() if f"{word}</button>" in board] == [words[language]]
