import json
import re
from datetime import timedelta
from html.parser import HTMLParser

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db.models import F

from snap.exchange.importing.uploads import clear_abandoned
from snap.models import Game, Table, Upload
from tests.exchange.bringing import bring, sample, winners
from tests.family import Family
from tests.records.reading import text

pytestmark = pytest.mark.django_db


class Fields(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.values, self.select = {}, None
        self.feed(page.partition('id="preview"')[2].partition("</form>")[0])

    def handle_starttag(self, tag, attributes):
        it = dict(attributes)
        if tag == "input" and ("checked" in it or it.get("type") not in ("checkbox", "radio")):
            self.values.setdefault(it["name"], []).append(it.get("value", "on"))
        elif tag == "select":
            self.select = self.values.setdefault(it["name"], [])
            self.select.append(None)
        elif tag == "option" and self.select and ("selected" in it or self.select[-1] is None):
            self.select[-1] = it["value"]


def choose(client, path, content, name="scores.csv", **fields):
    return client.post(path, {"file": SimpleUploadedFile(name, content), **fields})


def send(client, response, button=None, **fields):
    """Send the form on a preview as a browser would, with these fields changed."""
    sent = Fields(response.text).values | fields
    return client.post(response.wsgi_request.path, sent | ({button: ""} if button else {}))


def test_a_preview_comes_first_and_adds_nothing(client):
    response = choose(client, "/import/", sample("bg-stats.json"))
    assert response.status_code == 200
    for said in ("6 games to import", "14 March 2026 to 22 March 2026", "Mia won 3 of 5"):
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
        (sample("bgg-plays.xml"), "This is BoardGameGeek XML. Choose a CSV"),
        (
            b" " * (10 * 2**20 + 1),
            "more than 10 MB. For more, run this on the computer",
        ),
        (b"Winner\n" + b"Mia\n" * 20_001, "more than 20,000 games. For more, run this"),
        (
            b"Winner,Players\n" + f"A0,{';'.join(f'A{n}' for n in range(100))}\n".encode() * 601,
            "more than 60,000 results, counting each game’s players. For more, run this",
        ),
    ],
    ids=["empty", "unreadable", "too large", "too long", "too much work"],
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
    response = send(client, response, leave_out="on")
    assert not re.search("<(b|i|u|s|em)>", response.text)
    assert "<b>Al</b> won 1 of 2" in text(response)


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


def test_names_can_be_matched_or_left_out(client, family):
    log = b"Winner\nMia\nRex\nMimi\nBenny\nFido"
    shown = choose(client, f"{family.scorer}import/", log)
    assert Fields(shown.text).values["name"] == ["Benny", "Fido", "Mia", "Mimi", "Rex"]
    shown = send(client, shown, stands_for=["Ben", "", "Mia", "Mia", ""])
    assert "Row 3, Row 6: its winner is left out." in text(shown)
    send(client, shown, "import")
    assert winners(family.table) == ["Mia", "Mia", "Ben"]
    players = family.table.players.order_by("id")
    assert [player.name for player in players] == ["Alice", "Ben", "Mia"]
    assert "Nothing new to import" in text(choose(client, f"{family.scorer}import/", log))


def test_the_tables_players_are_offered_where_only_winners_are_named(client, family):
    shown = choose(client, f"{family.scorer}import/", b"Winner\nAlice\nAlice")
    assert "Did anyone else play, who never won? Ben" in text(shown)
    send(client, send(client, shown, player="Ben"), "import")
    assert family["Ben"].results.filter(won=False).count() == 2


def test_a_log_against_opponents_asks_whose_it_is(client):
    asked = choose(client, "/import/", sample("own-log-against-opponents.csv"))
    assert "Whose results are these?" in text(asked)
    assert "Shorten it to 40" in text(send(client, asked, player="M" * 41))
    send(client, send(client, asked, player="Mia"), "import")
    assert winners(Table.objects.get()) == ["Mia", "Zoë", "Mia"]


def test_a_carried_score_is_named_in_the_preview_the_entry_and_the_results(client, family):
    lines = sample("export-1.csv").splitlines(keepends=True)
    said, path = "carried-over score of 399 wins", f"{family.scorer}import/"
    shown = choose(client, path, b"".join(lines[:2]))
    assert said in text(shown)
    assert f"Imported a {said}." in text(client.get(send(client, shown, "import").url))
    assert said in text(client.get(path))
    result = text(client.post(f"{path}{family.table.imports.get().pk}/take-back/", follow=True))
    assert f"Took back a {said}." in result
    assert "Took back 0" not in result


def test_a_preview_is_small_whatever_the_file_holds(client):
    rows = (f"Game {n}x,Kid {n},Pal {n}\nSnap,Bad {n},Bad {n}\n" for n in range(2000))
    shown = choose(client, "/import/", f"Game,Winner,Loser\n{''.join(rows)}".encode())
    assert len(shown.content) < 400_000
    shown = send(client, shown, leave_out="on")
    assert "2,000 games to import" in text(shown)
    assert len(shown.content) < 400_000


def test_abandoned_uploads_are_cleared(client):
    for name in ("old.csv", "new.csv"):
        choose(client, "/import/", sample("no-header.csv"), name=name)
    Upload.objects.filter(filename="old.csv").update(created_at=F("created_at") - timedelta(days=1))
    clear_abandoned()
    assert [upload.filename for upload in Upload.objects.all()] == ["new.csv"]
