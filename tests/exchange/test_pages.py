import json
import re
from datetime import timedelta
from html import unescape

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db.models import F

from snap.models import Game, Table, Upload
from tests.exchange.bringing import bring, sample, winners
from tests.family import Family
from tests.reads.reading import text

pytestmark = pytest.mark.django_db


def choose(client, path, content, name="scores.csv", **fields):
    return client.post(path, {"file": SimpleUploadedFile(name, content), **fields})


def send(client, response, button=None, **fields):
    """Send the form on a preview or a question, as a browser would."""
    hidden = re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)"', response.text)
    sent = {name: unescape(value) for name, value in hidden} | fields
    return client.post(response.wsgi_request.path, sent | ({button: ""} if button else {}))


def test_a_preview_comes_first_and_adds_nothing(client):
    response = choose(client, "/import/", sample("bg-stats.json"))
    assert response.status_code == 200
    for said in ("6 games to import", "14 Mar 2026 to 22 Mar 2026", "Mia 3 5"):
        assert said in text(response)
    assert "Play 6: it is marked as ignored in BG Stats." in text(response)
    assert not Table.objects.exists()


def test_a_new_table_takes_the_phones_zone_and_is_remembered(client):
    shown = choose(client, "/import/", sample("no-header.csv"), zone="Asia/Tokyo")
    response = send(client, shown, "import")
    table = Table.objects.get()
    assert (table.zone, winners(table)) == ("Asia/Tokyo", ["Mia", "Ben", "", "Zoë"])
    assert "Imported 4 games." in text(client.get(response.url))
    assert table.scorer_key in client.cookies["tables"].value
    assert not Upload.objects.exists()


def test_a_form_sent_twice_imports_once(client):
    shown = choose(client, "/import/", sample("no-header.csv"))
    send(client, shown, "import")
    assert "imported already" in text(send(client, shown, "import"))
    assert Table.objects.count() == 1


def test_a_changed_choice_is_previewed_before_it_is_imported(client, family):
    shown = choose(client, f"{family.scorer}import/", sample("bg-stats.json"))
    shown = send(client, shown, "import", game="Draughts")
    assert "1 game to import" in text(shown)
    assert "nothing is imported yet" in text(shown)
    assert not Game.objects.exists()
    send(client, shown, "import", game="Draughts")
    assert winners(family.table) == ["Ben"]


def test_questions_are_asked_one_after_another(client):
    asked = choose(client, "/import/", b"Date,Mia,Ben\n1/2/2026,3,2\n")
    assert "Which date is “1/2/2026”?" in text(asked)
    asked = send(client, asked, dates="month-first")
    assert "What are the numbers" in text(asked)
    shown = send(client, asked, numbers="wins")
    assert "5 games to import scores.csv2 Jan 2026" in text(shown)
    send(client, shown, "import")
    assert Game.objects.count() == 5


def test_games_already_here_can_be_added_anyway(client, family):
    bring(family.table, sample("no-header.csv"))
    shown = choose(client, f"{family.scorer}import/", sample("no-header.csv"))
    assert "Nothing new to import" in text(shown)
    assert "4 are already here" in text(shown)
    send(client, send(client, shown, again="on"), "import", again="on")
    assert Game.objects.count() == 8


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "The file is empty."),
        (b"Date,Loser\n2026-03-14,Ben", "does not say who won"),
        (
            b" " * (10 * 2**20 + 1),
            "more than 10 MB. For more, run this on the server: squarescores",
        ),
        (b"Winner\n" + b"Mia\n" * 20_001, "more than 20,000 games. For more, run this"),
    ],
    ids=["empty", "unreadable", "too large", "too long"],
)
def test_a_refused_file_gets_its_cause_and_is_not_kept(client, content, cause):
    response = choose(client, "/import/", content)
    assert response.status_code == 422
    assert cause in text(response)
    assert not Upload.objects.exists()


def test_no_file_is_asked_for_again(client):
    assert "Choose a file first." in text(client.post("/import/"))


def test_an_upload_lasts_an_hour(client):
    shown = choose(client, "/import/", sample("no-header.csv"))
    Upload.objects.update(created_at=F("created_at") - timedelta(minutes=61))
    assert "over an hour old" in text(send(client, shown, "import"))
    choose(client, "/import/", sample("no-header.csv"), name="next.csv")
    assert [upload.filename for upload in Upload.objects.all()] == ["next.csv"]


def test_a_files_text_stays_text(client):
    content = b"Game,Winner,Loser\n<i>,<b>Al</b>,Ben\n<u>,Ben,<b>Al</b>\n<u>,<s>,<s>"
    response = choose(client, "/import/", content, name="<em>.csv")
    assert not re.search("<(b|i|u|s|em)>", response.text)
    assert "<b>Al</b> 1 2" in text(response)


def test_an_import_is_listed_and_can_be_taken_back_only_at_its_own_table(client, family):
    bring(family.table, sample("no-header.csv"))
    path = f"import/{family.table.imports.get().pk}/take-back/"
    assert "scores.csv 4 games" in text(client.get(f"{family.scorer}import/"))
    client.post(Family("Cara").scorer + path)
    assert client.get(family.scorer + path).status_code == 405
    assert client.post(family.watch + path).status_code == 403
    assert Game.objects.count() == 4
    assert "Took back 4 games." in text(client.post(family.scorer + path, follow=True))
    assert not Game.objects.exists()


def test_a_watch_link_exports_but_does_not_import(client, family):
    family.won("Alice")
    as_json, as_csv = (client.get(f"{family.watch}export.{kind}") for kind in ("json", "csv"))
    assert json.loads(as_json.getvalue())["games"][0]["winners"] == ["Alice"]
    assert b",Snap,Alice,Alice; Ben," in as_csv.getvalue()
    assert re.fullmatch(r'attachment; filename=".*\.csv"', as_csv["Content-Disposition"])
    assert choose(client, f"{family.watch}import/", sample("no-header.csv")).status_code == 403
