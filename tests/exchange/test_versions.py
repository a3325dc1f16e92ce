"""Versions of one file are one log, however it is grown, edited and saved."""

import random
from datetime import date, timedelta
from itertools import groupby

import pytest

from snap.exchange.importing.take_back import take_back
from snap.models import Game, Seat
from snap.sheets import score_sheet
from snap.tables.settings.writes import open_table
from tests.exchange.bringing import asked, bring, new_table, offer, sample, winners, workbook

pytestmark = pytest.mark.django_db

NAMES = ["Mia", "Ben", "Zoë", "Søren"]
HEADINGS = ["Date", "Winner", "Loser"]


def log(*rows):
    """`14 Mia Ben` is a game that Mia won on 14 March."""
    return " / ".join([",".join(HEADINGS), *(f"2026-03-{it.replace(' ', ',')}" for it in rows)])


def history(table):
    """Each game's time, name and results, in order. Then the players, and the sessions' count."""
    games = Game.objects.standing().filter(session__table=table).order_by("played_at", "id")
    rows = games.values_list(
        "id", "played_at", "session__kind", "results__player__name", "results__won"
    )
    listed = [
        (at, kind, sorted(row[3:] for row in its_rows))
        for (_pk, at, kind), its_rows in groupby(rows, key=lambda row: row[:3])
    ]
    return listed, sorted(table.players.values_list("name", flat=True)), table.sessions.count()


def as_released(table):
    """Leaves its imports with only the notes that 1.1.0 kept."""
    for batch in table.imports.all():
        batch.reading = {name: batch.reading[name] for name in ("layout", "said")}
        batch.save()


@pytest.fixture(params=["stored now", "stored by 1.1.0"])
def table_of(request):
    def make(first, *later, **options):
        table = new_table(first, **options)
        for content in later:
            bring(table, content)
        if request.param == "stored by 1.1.0":
            as_released(table)
        return table

    return make


def assert_replaced(table, content, **options):
    assert asked(table, content)
    bring(table, content, replace=True)
    assert history(table) == history(new_table(content, **options))
    assert table.imports.count() == 1


def test_replacing_takes_the_imports_that_only_grew_the_log_too(table_of):
    rows = ["14 Mia Ben", "14 Mia Ben", "15 Ben Mia", "15 Mia Ben", "15 Mia Ben"]
    grown = [*rows, "15 Ben Mia", "15 Mia Ben", "15 Mia Ben"]
    table = table_of(log(*rows), log(*grown))
    grown[1] = "14 Ben Mia"
    assert_replaced(table, log(*grown))


@pytest.mark.parametrize("edited", ["17 Ben Mia", "16 Mia Ben"])
def test_a_version_is_known_through_another(table_of, edited):
    rows = ["14 Mia Ben", "14 Mia Ben", "15 Ben Mia"]
    assert_replaced(table_of(log(*rows), log(*rows, "16 Ben Mia")), log(*rows, edited))


def test_an_old_import_that_only_grew_the_log_under_another_name_is_asked_about_too():
    table, rows = new_table(log("14 Mia Ben")), ["14 Mia Ben", "15 Ben Mia"]
    bring(table, log(*rows), name="scores (2).csv")
    as_released(table)
    assert list(asked(table, log(rows[0], "15 Mia Ben"), replace=True)) == ["scores (2).csv"]


def test_a_file_whose_dates_an_old_release_missed_is_asked_about_under_any_name():
    table = new_table("Winner,Loser / Mia,Ben")
    as_released(table)
    dated = "Date,Winner,Loser / 2026-03-14_18-05,Mia,Ben"
    assert asked(table, dated, name="other.csv")
    assert_replaced(table, dated)


def test_a_draw_that_is_deleted_from_a_list_of_winners_is_missed(table_of):
    rows = "Date,Winner / 2026-03-14,Mia / 2026-03-14,Ben"
    assert_replaced(table_of(f"{rows} / 2026-03-15,Draw"), rows)


def test_a_log_stays_one_when_its_first_import_is_taken_back():
    rows = ["14 Mia Ben", "15 Ben Mia", "16 Ben Mia"]
    table = new_table(log(*rows[:1]))
    for size in (2, 3):
        bring(table, log(*rows[:size]))
    take_back(table, batch=table.imports.earliest("id"))
    assert_replaced(table, log(*rows[:2], "17 Mia Ben"))


def test_a_row_put_in_the_middle_of_a_day_is_offered_its_place(table_of):
    table, content = (
        table_of(log("14 Mia Ben", "14 Mia Ben")),
        log("14 Mia Ben", "14 Ben Mia", "14 Mia Ben"),
    )
    assert (
        asked(table, content)["scores.csv"]
        == "Removes no games. Puts the games in this file’s order."
    )
    assert_replaced(table, content)


def test_a_corrected_card_count_is_an_edit(table_of):
    content = "Date,Player 1,Score 1,Player 2,Score 2 / 2026-03-14,Mia,30,Ben,22"
    table = table_of(content)
    bring(table, content.replace("30", "40").replace("22", "12"), replace=True)
    assert sorted(Game.objects.get().results.values_list("cards", flat=True)) == [12, 40]


def test_a_count_stored_with_another_game_does_not_make_its_row_an_edit(table_of):
    content = "Date,Player 1,Score 1,Player 2,Score 2 / 2026-03-14,Mia,30,Ben,22"
    table = table_of(content)
    table.sessions.update(kind="Uno")
    assert asked(table, content, kinds=("Uno",)) == {}


def test_another_file_with_the_same_headings_is_another_log(table_of):
    first = log("14 Mia Ben", "15 Mia Ben")
    table = table_of(first)
    bring(table, log("20 Ben Mia", "21 Mia Ben"), name="holiday.csv")
    assert not asked(table, f"{first} / 2026-03-16,Ben,Mia")
    bring(table, log("14 Ben Mia", "15 Mia Ben"), replace=True)
    assert winners(table) == ["Ben", "Mia", "Ben", "Mia"]


def test_the_name_of_the_game_is_remembered_for_its_log_alone(table_of):
    table = table_of(log("14 Mia Ben"), kinds=("Uno",))
    assert bring(table, log("14 Mia Ben", "15 Mia Ben")).games[0].kind == "Uno"
    assert_replaced(table, log("14 Mia Ben", "15 Ben Mia"), kinds=("Uno",))
    assert bring(table, log("20 Mia Ben"), add=True).games[0].kind == "Snap"


def test_a_log_whose_later_rows_became_snap_is_mended(table_of):
    table, grown = table_of(log("14 Mia Ben"), kinds=("Uno",)), log("14 Mia Ben", "15 Mia Ben")
    bring(table, grown, kinds=("Snap",), add=True)
    assert_replaced(table, grown, kinds=("Uno",))


def test_the_games_that_were_left_out_stay_out():
    rows = "Date,Game,Winner / 2026-03-14,Snap,Mia / 2026-03-14,Chess,Ben / 2099-01-01,Snap,Ben"
    table = new_table(rows, kinds=("snap",), leave_out=True)
    bring(table, f"{rows} / 2026-03-15,Chess,Ben / 2026-03-15,Snap,Al")
    assert winners(table) == ["Mia", "Al"]
    assert len(bring(table, rows, kinds=("Chess",), add=True).games) == 1


@pytest.mark.parametrize("resaved", [False, True])
def test_a_file_that_was_read_in_the_wrong_encoding_is_replaced(table_of, resaved):
    content = sample("saved-by-turkish-windows.csv")
    table, utf8 = table_of(content, encoding="cp1252"), content.decode("cp1254").encode()
    again, options = (utf8, {}) if resaved else (content, {"encoding": "cp1254"})
    assert asked(table, again, name="other.csv", **options)
    bring(table, again, replace=True, **options)
    assert history(table) == history(new_table(utf8))


def test_a_file_that_an_old_release_read_rightly_is_not_doubled_by_a_wrong_encoding():
    content = log("14 Begoña Luis").replace(" / ", "\n").encode("cp1252")
    table = new_table(content.decode("cp1252"))
    as_released(table)
    assert asked(table, content, name="other.csv", encoding="cp1250")
    assert not offer(table, content, encoding="cp1252").possible


def test_an_encoding_is_remembered_until_the_file_is_saved_as_unicode():
    text = "Date,Winner,Loser,Açıklama\n2026-03-14,Çağrı,Ayşe\n"
    table = new_table(text.encode("cp1254"), encoding="cp1254")
    for encoding in ("cp1254", "cp1254", "utf-8", "utf-16"):
        text += "2026-03-15,Ayşe,Çağrı\n"
        assert len(bring(table, text.encode(encoding)).games) == 1
    assert history(table) == history(new_table(text))


def doubles(*rows):
    return " / ".join(["Date,Winner,Loser", *(f"2026-03-14,{row}" for row in rows)])


DOUBLES = "Anna & Bram,Cas & Dee", "Dee & Cas,Anna & Bram", "Bram & Anna,Cas & Dee"


@pytest.mark.parametrize("first", [1, 3])
def test_partners_who_stay_together_all_day_are_a_team(first):
    table = new_table(doubles(*DOUBLES[:first]))
    bring(table, doubles(*DOUBLES))
    sheet = score_sheet.current(table)
    assert [(side.name, sheet.wins[side.id]) for side in sheet.sides] == [
        ("Anna and Bram", 2),
        ("Cas and Dee", 1),
    ]


@pytest.mark.parametrize("later", ["Anna & Cas,Bram & Dee", "Anna,Cas"])
def test_a_later_change_of_partners_undoes_the_teams(later):
    table = new_table(doubles(*DOUBLES))
    bring(table, doubles(*DOUBLES, later))
    assert not Seat.objects.exclude(side=None).exists()


def next_version(rng, rows):
    """One to three changes, which leave a row as it was."""
    while True:
        changed = [list(row) for row in rows]
        for _change in range(rng.randint(1, 3)):
            at = rng.randrange(len(changed))
            match rng.choice(["grow", "grow", "insert", "edit", "re-date", "delete", "move"]):
                case "grow":
                    day = changed[-1][0] + timedelta(rng.choice([0, 0, 1]))
                    changed.append([day, *rng.sample(NAMES, 2)])
                case "insert":
                    changed.insert(at, [changed[at][0], *rng.sample(NAMES, 2)])
                case "edit":
                    changed[rng.choice([at, -1])][1:] = rng.sample(NAMES, 2)
                case "re-date":
                    changed[rng.choice([at, -1])][0] += timedelta(rng.choice([-1, 1, 5]))
                case "delete" if len(changed) > 1:
                    del changed[at]
                case "move":
                    changed.append(changed.pop(at))
        if any(row in rows for row in changed):
            return changed


def saved(rng, rows):
    way = rng.choice(["xlsx", "utf-8", "utf-8-sig", "utf-16", "cp1252"])
    if way == "xlsx":
        return workbook(Scores=[HEADINGS, *rows]), {}
    separator = rng.choice(",;\t")
    text = "\r\n".join(separator.join(map(str, row)) for row in [HEADINGS, *rows])
    return text.encode(way), {"encoding": way} if way == "cp1252" else {}


def versions(seed):
    """Each version's bytes and options. The game is named only the first time."""
    rng = random.Random(seed)
    rows = [[date(2026, 3, 14 + n // 2), *rng.sample(NAMES, 2)] for n in range(rng.randint(1, 4))]
    content, options = saved(rng, rows)
    yield content, options | {"kinds": ("Uno",)}
    for _version in range(6):
        rows = next_version(rng, rows)
        yield saved(rng, rows)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_replacing_ends_as_the_last_version_alone_and_no_game_is_doubled_unasked(seed):
    replaced, added_to = open_table(zone="UTC"), open_table(zone="UTC")
    for content, options in versions(seed):
        alone = history(new_table(content, **options | {"kinds": ("Uno",)}))
        bring(replaced, content, replace=True, **options)
        assert history(replaced) == alone

        if asked(added_to, content, **options):
            bring(added_to, content, add=True, **options)
        else:
            bring(added_to, content, **options)
            assert sorted(history(added_to)[0]) == sorted(alone[0])
    bring(added_to, content, replace=True, **options)
    assert history(added_to) == alone
