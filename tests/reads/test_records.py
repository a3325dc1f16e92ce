from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from snap.reads.records import Record, kinds_and_years
from snap.writes import sessions
from tests.family import Family
from tests.reads.reading import carry, head_to_head, records, text, undo


def test_records_count_games_wins_and_runs(family):
    family.won("Alice", "Alice", "Alice", "Ben", "Alice", "Ben", "Ben")
    assert records(family, "played", "won", "rate", "run", "best_run") == {
        "Alice": (7, 4, 57, 0, 3),
        "Ben": (7, 3, 43, 2, 2),
    }
    assert head_to_head(family, "Ben", "Alice") == (3, 4)


def test_half_a_per_cent_rounds_up():
    assert Record(played=8, won=1).rate == 13


def test_a_shared_win_counts_for_each_and_a_game_nobody_won_ends_runs(family):
    family.won("Alice", ("Alice", "Ben"), (), "Alice")
    assert records(family, "played", "won", "run", "best_run") == {
        "Alice": (4, 3, 1, 2),
        "Ben": (4, 1, 0, 1),
    }


def test_sitting_out_is_not_playing_and_does_not_end_a_run(family):
    family.won("Alice")
    family.sit("Ben", "Cara")
    family.won("Ben")
    family.sit("Alice", "Cara")
    family.won("Alice")
    assert records(family, "played", "run")["Alice"] == (2, 2)
    assert head_to_head(family, "Alice", "Ben") == (1, 0)


def test_an_undone_win_is_in_no_record_and_no_chart(family, client):
    undo(*family.won("Ben"))
    family.won("Alice")
    assert records(family, "played", "won", "best_run") == {"Alice": (1, 1, 1), "Ben": (1, 0, 0)}
    assert "ending at Alice 1, Ben 0" in client.get(f"{family.watch}records/").text


def test_records_and_history_follow_a_correction_to_a_finished_session(family, client):
    second = family.won("Alice", "Alice", "Ben", "Ben", "Alice")[1]
    family.sit("Alice", "Ben")
    corrected = {"winners": family["Ben"].pk, "players": family["Alice"].pk}
    client.post(f"{family.scorer}games/{second.pk}/", corrected)
    assert records(family, "won", "best_run") == {"Ben": (3, 3), "Alice": (2, 1)}
    assert "Ben won 2–3" in text(client.get(f"{family.watch}history/"))


def test_a_removed_session_counts_again_once_it_is_put_back(family):
    family.won("Ben")
    sessions.remove_session(family.table, session=family.session)
    assert records(family) == {}
    assert kinds_and_years(family.table) == ([], [])
    sessions.restore_session(family.table, session=family.session)
    assert records(family) == {"Ben": 1, "Alice": 0}


def test_new_years_eve_is_one_session_in_the_old_year_by_the_tables_clock(db):
    family = Family("Mia", "Ben", zone="America/Los_Angeles")
    family.sit("Mia", "Ben", at=datetime(2024, 12, 31, 23, 58, tzinfo=ZoneInfo(family.table.zone)))
    family.won("Mia", "Mia", "Ben")
    assert kinds_and_years(family.table) == (["Snap"], [2024])
    assert records(family, year=2024) == {"Mia": 2, "Ben": 1}
    assert records(family, year=2025) == {}


def test_the_page_filters_by_game_and_year_and_keeps_one_while_changing_the_other(family, client):
    for year, kind, winner in [(2023, "Snap", "Alice"), (2023, "R&B", "Ben"), (2024, "R&B", ())]:
        family.sit("Alice", "Ben", kind=kind, at=datetime(year, 6, 1, tzinfo=UTC))
        family.won(winner)
    page = client.get(f"{family.watch}records/", {"game": "R&B", "year": 2023})
    assert "ending at Ben 1, Alice 0" in page.text
    assert 'href="?game=R%26B&amp;year=2024"' in page.text
    assert 'href="?year=2023"' in page.text


@pytest.mark.parametrize("query", ["year=0", "year=9999", "year=x", "game=%00", "page=-1"])
def test_a_filter_that_makes_no_sense_is_left_out(family, client, query):
    family.won("Ben")
    assert "ending at Ben 1, Alice 0" in client.get(f"{family.watch}records/?{query}").text


def test_empty_records_say_what_will_appear(family, client):
    assert "you’ll see wins, runs" in text(client.get(f"{family.scorer}records/"))


def test_a_players_page_has_everyone_they_have_met(family, client):
    family.sit("Alice", "Ben", "Cara")
    family.won("Alice", "Alice", "Ben")
    page = text(client.get(f"{family.watch}records/{family['Cara'].pk}/"))
    assert "0–2 3 games together 🦊Alice" in page
    assert "0–1 3 games together 🐳Ben" in page
    assert "A first win is still to come" in page
    assert client.get(f"{family.watch}records/{Family('Zoë')['Zoë'].pk}/").status_code == 404


def test_the_page_stays_small_with_many_players_games_and_years(family, client):
    names = [f"{number:02}{'李' * 38}" for number in range(40)]
    for number in range(30):
        at = datetime(1990 + number, 6, 1, tzinfo=UTC)
        family.sit(*names[number : number + 11], kind=f"{number:02}{'明' * 58}", at=at)
        family.won(*names[number : number + 3])
    carry(family, **dict.fromkeys(names, 100_000))
    pages = [client.get(f"{family.scorer}records/", {"page": number}) for number in (1, 2)]
    assert max(len(page.content) for page in pages) < 60_000
    assert all(name in pages[0].text + pages[1].text for name in names)
    assert "year=1990" not in pages[0].text
    assert 'href="?year=1990"' in client.get(f"{family.scorer}records/?more=year").text
