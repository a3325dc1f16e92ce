"""The page asks one question at a time, and stores nothing until the games have been read back."""

import pytest

from snap.models import Game, Table
from tests.exchange.bringing import bring, sample, winners
from tests.exchange.test_pages import Fields, choose, send
from tests.records.reading import text

pytestmark = pytest.mark.django_db


def test_questions_come_one_at_a_time_with_no_answer_ticked(client):
    content = "Date,Zoë,Ben\n1/2/2026,3,2\nsoon,1,1\n".encode("cp1252")
    shown = choose(client, "/import/", content)
    for question, field, answer in [
        ("Which names look right?", "encoding", "cp1252"),
        ("Which date is “1/2/2026”?", "dates", "month-first"),
        ("The players would be Zoë and Ben.", "numbers", "wins"),
        ("Row 3: “soon” is not a date. soon | 1 | 1", "leave_out", "on"),
    ]:
        assert question in text(shown)
        assert field not in Fields(shown.text).values
        assert question in text(send(client, shown, "import"))
        shown = send(client, shown, **{field: answer})
    assert "Zoë beat Ben · 2 January 2026 1/2/2026 | 3 | 2" in text(shown)
    assert not Table.objects.exists()
    send(client, shown, "import")
    assert Game.objects.count() == 5


def test_a_proposal_is_read_back_and_remembered_once_confirmed(client, family):
    content = sample("doubles-by-colour.csv")
    shown = choose(client, f"{family.scorer}import/", content)
    assert "Is this right? Mia and Ben beat Zoë and Otis Mia | Ben | Zoë | Otis" in text(shown)
    assert not Game.objects.exists()
    send(client, shown, "import")
    assert len(bring(family.table, content + b"Ivy,Ben,Mia,Otis,1,0").games) == 1


def test_the_columns_and_the_first_row_can_be_chosen(client):
    shown = choose(client, "/import/", "Häviäjä,Voittaja,Paita\nMia,Ben,8\nBen,Zoë,7".encode())
    assert "Not used: Paita." in text(shown)
    asked = send(client, shown, ask="columns")
    assert Fields(asked.text).values["columns"] == ["winner", "loser", "skip"]
    roles = ["loser", "winner", "skip"]
    assert "3 games to import" in text(send(client, asked, columns=roles, headings="false"))
    asked = send(client, asked, columns=["loser", "skip", "skip"])
    assert "What is in each column? The file does not say who won." in text(asked)
    send(client, send(client, asked, columns=roles), "import")
    assert winners(Table.objects.get()) == ["Ben", "Zoë"]


def test_an_answer_is_remembered_and_can_be_changed(client, family):
    log, path = b"Date,Mia,Ben\n14/3/2026,3,2\n", f"{family.scorer}import/"
    send(client, send(client, choose(client, path, log), numbers="wins"), "import")
    shown = choose(client, path, b"Date,Mia,Ben\n29/3/2026,30,1\n", name="next.csv")
    assert "31 games to import" in text(shown)
    asked = send(client, shown, ask="numbers ")
    send(client, send(client, asked, numbers="lowest"), "import")
    assert winners(family.table)[5:] == ["Ben"]


def test_each_word_is_asked_about_once_for_all_of_a_tables_files(client, family):
    shown = choose(client, f"{family.scorer}import/", sample("marks-in-french.csv"))
    for word, meaning in {"V": "win", "D": "loss", "N": "draw"}.items():
        assert f"What does “{word}” mean?" in text(shown)
        shown = send(client, shown, **{f"means-{word.lower()}": meaning})
    assert "A draw between Léa and Hugo" in text(shown)
    send(client, shown, "import")
    # The next file lacks `N`, which must still be known in the one after.
    bring(family.table, "Date;Léa;Hugo / 23/03/2026;D;V", name="b.csv")
    bring(family.table, "Date;Léa;Hugo / 24/03/2026;N;N", name="c.csv")
    assert winners(family.table) == ["Léa", "", "Hugo", "Léa", "Hugo", "Léa", "Hugo", ""]


def test_a_sheet_is_chosen_and_remembered(client, family):
    path, book = f"{family.scorer}import/", sample("awkward/log-beside-a-ranking-sheet.xlsx")
    asked = choose(client, path, book)
    assert "Which sheet holds the games? Log left_1, left_2" in text(asked)
    send(client, send(client, asked, sheet="Log"), "import")
    assert "6 are already here" in text(choose(client, path, book))


def test_names_that_were_matched_are_remembered_and_can_be_unmatched(client, family):
    path, log = f"{family.scorer}import/", b"Date,Winner,Loser\n2026-03-14,Benny,Alice"
    send(client, send(client, choose(client, path, log), stands_for=["Ben", "Alice"]), "import")
    shown = choose(client, path, log + b"\n2026-03-15,Benny,Alice")
    assert "Ben beat Alice" in text(shown)
    assert "Wins: Benny 1" in text(send(client, shown, stands_for=["Benny", "Alice"]))


def test_the_games_name_needs_no_second_preview(client):
    send(client, choose(client, "/import/", b"Winner\nMia"), "import", game="Uno")
    assert Game.objects.get().session.kind == "Uno"
