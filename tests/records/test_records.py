from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone

from snap.play.sessions import sessions
from snap.records import podium
from snap.records.standings import Record, count, kinds_and_months
from tests.family import Family
from tests.records.reading import carry, head_to_head, play_in_teams, records, text, undo
from tests.scorer import let_pass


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
    corrected = {"winners": family["Ben"].pk, "players": [family["Alice"].pk, family["Ben"].pk]}
    client.post(f"{family.scorer}games/{second.pk}/", corrected)
    assert records(family, "won", "best_run") == {"Ben": (3, 3), "Alice": (2, 1)}
    assert "Ben won 3–2" in text(client.get(f"{family.watch}history/"))


def test_a_removed_session_counts_again_once_it_is_put_back(family):
    family.won("Ben")
    sessions.remove_session(family.table, session=family.session)
    assert records(family) == {}
    assert kinds_and_months(family.table) == ([], [])
    sessions.restore_session(family.table, session=family.session)
    assert records(family) == {"Ben": 1, "Alice": 0}


def test_new_years_eve_is_one_session_in_the_old_year_by_the_tables_clock(db):
    family = Family("Mia", "Ben", zone="America/Los_Angeles")
    family.sit("Mia", "Ben", at=datetime(2024, 12, 31, 23, 58, tzinfo=ZoneInfo(family.table.zone)))
    family.won("Mia", "Mia", "Ben")
    assert kinds_and_months(family.table) == (["Snap"], [date(2024, 12, 1)])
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


@pytest.mark.parametrize(
    "query", ["year=0", "year=9999", "year=x", "game=%00", "page=-1", "month=3", "month=13"]
)
def test_a_filter_that_makes_no_sense_is_left_out(family, client, query):
    family.won("Ben")
    assert "ending at Ben 1, Alice 0" in client.get(f"{family.watch}records/?{query}").text


def test_empty_records_say_what_will_appear(family, client):
    assert "you’ll see wins, runs" in text(client.get(f"{family.scorer}records/"))


def test_a_players_page_has_everyone_they_have_met(family, client):
    family.sit("Alice", "Ben", "Cara")
    family.won("Alice", "Alice", "Ben")
    page = text(client.get(f"{family.watch}records/{family['Cara'].pk}/"))
    assert "0–2 🦊Alice 3 games together" in page
    assert "0–1 🐳Ben 3 games together" in page
    assert "Won0 Played3 Rate0% Run now0 Best run0 Head to head" in page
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


def test_records_open_on_this_month_so_that_the_youngest_can_lead(family, client):
    carry(family, Alice=212, Ben=3)
    family.sit("Alice", "Ben", at=datetime(2020, 3, 1, tzinfo=UTC))
    family.won("Alice", "Alice")
    family.sit("Alice", "Ben")
    family.won("Ben")
    page = client.get(f"{family.watch}records/")
    assert 'aria-current="true">This month' in page.text
    assert "Ben leads" in text(page)
    assert "Alice played 1 game" in text(page)
    for all_time in ("year=all", "game=Snap", "page=1"):
        page = text(client.get(f"{family.watch}records/?{all_time}"))
        assert "Alice leads All time · 3 games" in page
        assert "Alice 214 wins, with 212 carried over" in page


def test_with_no_games_this_month_they_open_on_the_latest_that_has_come(family, client):
    for at, winner in [
        (datetime(2020, 2, 1, tzinfo=UTC), "Alice"),
        (datetime(2020, 3, 1, tzinfo=UTC), "Ben"),
        (timezone.now() + timedelta(days=400), "Alice"),
    ]:
        family.sit("Alice", "Ben", at=at)
        family.won(winner)
    assert "Ben came top March 2020 · 1 game" in text(client.get(f"{family.watch}records/"))
    february = client.get(f"{family.watch}records/?year=2020&month=2")
    assert "Alice came top February 2020" in text(february)
    assert f"records/{family['Ben'].pk}/?year=2020&amp;month=2" in february.text


def test_a_table_with_only_a_carried_score_opens_on_all_time(family, client):
    carry(family, Alice=3, Ben=5)
    assert "Ben leads All time" in text(client.get(f"{family.watch}records/"))


@pytest.mark.parametrize(
    ("winners", "steps", "headline"),
    [
        ("AAABBC", ["A: 3 wins", "B: 2 wins", "C: 1 win"], "A leads"),
        ("AAAABBBCCD", ["A: 4 wins", "B: 3 wins", "C: 2 wins"], "A leads"),
        ("AAAAAAAABBBCDE", ["A: 8 wins", "B: 3 wins", "3 players: 1 win each"], "A leads"),
        ("AAABBBCCDDE", ["A B: 3 wins each", "C D: 2 wins each", "E: 1 win"], "A and B are level"),
        ("AAB", ["A: 2 wins", "B: 1 win"], "A leads"),
        ("ABCD", ["4 players: 1 win each"], "4 players share first place"),
        ([()], [], "No wins yet"),
    ],
)
def test_equal_wins_share_one_of_three_steps_and_nobody_stands_on_0(
    family, winners, steps, headline
):
    family.sit(*"ABCDE")
    family.won(*winners)
    standings = count(family.table)
    assert [f"{' '.join(step.names)}: {step.label}" for step in podium.steps(standings)] == steps
    assert podium.headline(standings, over=False) == headline


def test_head_to_head_puts_the_winner_first_and_marks_what_was_carried(family, client):
    family.won("Alice", "Ben", "Ben")
    carry(family, Alice=187, Ben=212)
    family.sit("Alice", "Cara")
    family.won(*["Alice"] * 30)
    page = text(client.get(f"{family.watch}records/?year=all"))
    assert "🐳Ben 214–188 🦊Alice 212–187 carried over, and 3 games since" in page


def test_a_teams_win_is_each_members_and_partners_are_not_rivals(family):
    family.sit("Alice", "Ben", "Cara", "Dan")
    play_in_teams(family, [("Alice", "Cara"), ("Ben", "Dan")], ("Alice", "Cara"), ())
    assert head_to_head(family, "Alice", "Cara") is None
    play_in_teams(family, [("Alice", "Ben"), ("Cara", "Dan")], ("Cara", "Dan"))
    assert records(family, "won", "drawn", "played") == {
        "Cara": (2, 1, 3),
        "Alice": (1, 1, 3),
        "Dan": (1, 1, 3),
        "Ben": (0, 1, 3),
    }
    assert head_to_head(family, "Alice", "Cara") == (0, 1)
    assert head_to_head(family, "Alice", "Ben") == (1, 0)
    assert head_to_head(family, "Alice", "Dan") == (1, 1)


def test_a_players_page_leads_with_what_they_have_and_folds_the_figures_away(family, client):
    for day, winner in [(6, "Ben"), (7, "Alice"), (8, "Alice")]:
        family.sit("Alice", "Ben", at=datetime(2020, 1, day, tzinfo=UTC))
        family.won("Alice", winner, "Alice", ())
    at = datetime(2020, 1, 29, tzinfo=UTC)
    family.sit("Alice", "Ben", at=at, target=3, head_starts=((family["Ben"].pk, 2),))
    family.won("Alice", "Ben")
    family.sit("Alice", "Ben", at=datetime(2020, 2, 1, tzinfo=UTC))
    family.won("Alice")
    moments = "👑 First crown 29 January 2020, with a head start 🏅 First win 6 January 2020"
    for month, has in [
        (1, "★★★👑 1 crown · 2 wins 4 sessions and 14 games · January 2020"),
        (2, "★ 1 session and 1 game · February 2020"),
    ]:
        page = client.get(f"{family.watch}records/{family['Ben'].pk}/?year=2020&month={month}")
        assert text(page).partition(" All the figures")[0] == f"🐳 Ben {has} {moments}"
        assert '<details id="all-figures">' in page.text
    page = client.get(f"{family.watch}records/{family['Alice'].pk}/")
    assert "head start" not in text(page)


def test_a_session_played_with_the_clock_ahead_keeps_its_place_in_a_run(family):
    family.won("Alice")
    let_pass(days=-365)
    family.sit("Alice", "Ben")
    family.won("Ben", "Ben")
    assert records(family, "run") == {"Ben": (2,), "Alice": (0,)}
