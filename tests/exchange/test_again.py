"""A log that is imported again after it, or the table, has changed."""

from datetime import date

import pytest
from django.utils import timezone

from snap.changes import Refused
from snap.exchange.importing import store
from snap.exchange.importing.take_back import take_back
from snap.history.corrections import writes as corrections
from snap.history.earlier_games import writes as earlier_games
from snap.history.earlier_games.reads import Batch
from snap.models import Game, Result, Seat, Session
from snap.play.sessions.sessions import enrol
from snap.score.game import PlayerResult
from snap.tables.players import merging
from snap.tables.players import writes as players
from snap.tables.settings.writes import open_table
from tests.exchange.bringing import asked, bring, everything, exported, new_table, offer, winners

pytestmark = pytest.mark.django_db

LOG = "Date,Winner,Loser / 2026-03-14,Mia,Ben / 2026-03-15,Ben,Mia"


def played(table):
    return {
        it.name: (it.results.filter(won=True).count(), it.results.count())
        for it in table.players.unmerged()
    }


@pytest.mark.parametrize(
    ("first", "edited"),
    [
        (LOG, LOG.replace("Ben", "Benny")),
        (LOG, LOG.replace("15,Ben,Mia", "15,Mia,Ben")),
        (LOG, LOG.replace("03-15", "03-16")),
        (LOG, "Date,Winner,Loser,Game / 2026-03-14,Mia,Ben,Snap / 2026-03-15,Ben,Mia,Chess"),
        (LOG, "Date,Winner,Loser,Game / 2026-03-14,Mia,Ben,Chess / 2026-03-15,Ben,Mia,Chess"),
        ("Winner / Mia / Ben", "Winner,Players / Mia,Mia; Ben / Ben,Mia; Ben"),
        ("ID,Winner / 1,Mia / 2,Ben", "ID,Winner / 1,Ben / 2,Mia"),
        ("ID,Winner / 1,Draw / 2,Ben", "ID,Winner / 1,Mia / 2,Ben"),
    ],
)
def test_an_edited_log_is_offered_as_a_replacement_and_ends_as_if_imported_alone(first, edited):
    table = new_table(first)
    assert list(asked(table, edited, name="edited.csv")) == ["scores.csv"]
    bring(table, edited, replace=True)
    alone = new_table(edited)
    assert (winners(table), played(table)) == (winners(alone), played(alone))
    take_back(table, batch=table.imports.get())
    assert not table.players.exists()


@pytest.mark.parametrize("name", ["scores.csv", "copy.csv"])
@pytest.mark.parametrize("content", [LOG, f"{LOG} / 2026-03-15,Mia,Ben"], ids=["same", "longer"])
def test_the_same_log_and_a_longer_one_ask_nothing(content, name):
    assert not asked(new_table(LOG), content, name=name)


@pytest.mark.parametrize(
    ("earlier", "content", "name", "asks"),
    [
        (LOG, LOG.replace("2026", "2025"), "2025.csv", False),
        (LOG, LOG.replace("2026", "2025"), "Scores.csv", True),
        (LOG, "Date,Winner,Loser / 2026-03-14,Al,Jo", "cousins.csv", True),
        (LOG, "Date,Game,Winner,Loser / 2026-03-14,Chess,Ben,Mia", "chess.csv", True),
        (LOG, "Winner,Loser / Al,Jo", "undated.csv", True),
        ("Winner,Loser / Al,Jo", LOG, "dated.csv", True),
    ],
)
def test_a_file_that_shares_no_row_asks_for_a_name_a_day_or_no_dates(earlier, content, name, asks):
    assert bool(asked(new_table(earlier), content, name=name)) == asks


def test_games_of_the_day_of_their_import_are_not_taken_for_undated():
    table = new_table(f"Date,Winner,Loser / {timezone.now().date()},Al,Jo")
    assert not asked(table, LOG, name="march.csv")


COUSINS = "Date,Winner,Loser / 2026-03-14,Cy,Dee"


def test_logs_that_were_both_kept_each_grow_and_are_replaced_alone():
    table = new_table(LOG)
    bring(table, COUSINS, name="cousins.csv", replace=True, add=True)
    bring(table, f"{COUSINS} / 2026-03-15,Dee,Cy", name="cousins.csv")
    bring(table, f"{LOG} / 2026-03-15,Mia,Ben")
    bring(table, f"{COUSINS} / 2026-03-15,Cy,Dee", name="cousins.csv", replace=True)
    bring(table, LOG.replace("14,Mia,Ben", "14,Ben,Mia"), replace=True)
    assert played(table) == {"Mia": (0, 2), "Ben": (2, 2), "Cy": (2, 2), "Dee": (0, 2)}


@pytest.mark.parametrize("replace", [False, True])
def test_a_log_that_takes_in_another_one_respelt_asks_about_that_one(replace):
    table = new_table(LOG)
    bring(table, COUSINS.replace("03-14", "04-01"), name="cousins.csv")
    both = f"{LOG} / 2026-04-01,Cyril,Dee"
    assert list(asked(table, both, replace=replace)) == ["cousins.csv"]


def test_nothing_is_stored_while_the_question_is_open_even_if_it_arose_meanwhile():
    table = open_table()
    first, second = offer(table, LOG), offer(table, LOG.replace("Ben", "Benny"))
    store.accept(first)
    with pytest.raises(Refused, match="imported meanwhile"):
        store.accept(second)
    assert winners(table) == ["Mia", "Ben"]


def test_an_import_whose_games_were_all_removed_is_not_asked_about():
    table = new_table(COUSINS)
    corrections.remove(table, game=Game.objects.get())
    assert not asked(table, LOG)


@pytest.mark.parametrize("format", ["json", "csv"])
def test_a_carried_score_that_was_changed_is_asked_about(family, format):
    family.won("Alice")
    Session.objects.create(table=family.table, carried=True).seats.create(
        player=family["Alice"], position=1, carried_wins=212
    )
    copy = new_table(exported(family.table, format))
    assert not asked(copy, exported(family.table, format))
    Seat.objects.filter(session__table=family.table, carried_wins=212).update(carried_wins=200)
    changed = exported(family.table, format)
    assert asked(copy, changed) == {"scores.csv": "Removes a carried-over score of 212 wins."}
    assert bring(copy, changed, replace=True).carried == 200


@pytest.mark.parametrize("times", [("", "", ""), (" 18:00", " 18:05", " 18:10")])
def test_forgotten_games_stay_last_when_their_import_is_replaced(family, times):
    first, second, third = (f" / 2026-02-14{time},Alice,Ben" for time in times)
    table = family.table
    bring(table, f"Date,Winner,Loser{first}{second}")
    session = table.sessions.exclude(imported=None).get()
    for key, winner in (("one", family["Ben"].pk), ("two", None)):
        sides = [[family["Alice"].pk], [family["Ben"].pk]]
        batch = Batch(key="b", day=date(2026, 2, 14), kind="Snap", sides=sides, session=session.pk)
        earlier_games.add(table, batch, earlier_games.EarlierGame(key, winner))
    for _time in range(2):
        bring(table, f"Date,Winner,Loser{first}{second}{third}", replace=True)
        assert winners(table) == ["Alice", "Alice", "Alice", "Ben", ""]


def test_a_moved_session_stays_moved_and_its_file_is_still_known(family):
    table = family.table
    bring(table, LOG)
    for number, session in enumerate(table.sessions.exclude(imported=None).order_by("id"), 1):
        earlier_games.move(table, session=session, day=date(2026, 1, number))
    assert asked(table, LOG.replace("Ben", "Benny"), name="other.csv")
    bring(table, f"{LOG} / 2026-03-15,Mia,Ben")
    games = Game.objects.order_by("played_at").select_related("session")
    days = [(f"{it.session.started_at:%m-%d}", f"{it.played_at:%m-%d}") for it in games]
    assert days == [("01-01", "01-01"), ("01-02", "01-02"), ("03-15", "03-15")]


def test_a_correction_stays_and_is_named_when_a_replacement_would_lose_it():
    table = new_table(LOG)
    results = [PlayerResult(it.pk, it.name == "Ben") for it in table.players.all()]
    corrections.correct(table, game=Game.objects.earliest("id"), results=results)
    assert not asked(table, LOG)
    assert asked(table, LOG.replace("03-15", "03-16"))["scores.csv"] == (
        "Removes 1 game (15 March 2026). Wins: Ben 1 and Mia 0. Your changes that are undone: 1."
    )


def test_replacing_keeps_what_was_done_to_the_players():
    table = new_table(LOG)
    players.edit(
        table, player=table.players.get(name="Ben"), name="Benji", animal="bee", colour="sky"
    )
    bring(table, LOG.replace("03-15", "03-16"), replace=True)
    assert winners(table) == ["Mia", "Benji"]
    assert table.players.get(name="Benji").animal == "bee"


def test_a_renamed_player_is_found_by_the_old_name():
    table = new_table(LOG)
    before = exported(table, "json")
    players.edit(
        table, player=table.players.get(name="Ben"), name="Benji", animal="bee", colour="sky"
    )
    assert not bring(table, before).adds_something
    bring(table, f"{LOG} / 2026-03-16,Ben,Mia")
    assert played(table) == {"Mia": (1, 3), "Benji": (2, 3)}


@pytest.mark.parametrize("merged_first", [False, True])
def test_meetings_that_were_only_assumed_block_nothing(family, merged_first):
    table, log = family.table, "Winner / Mum / Ben / Mummy / Ben"
    mum, mummy = (enrol(table, name=name) for name in ("Mum", "Mummy"))
    if not merged_first:
        bring(table, log)
    merging.merge(table, player=mummy, into=mum)
    bring(table, log)
    assert played(table) == {"Alice": (0, 0), "Ben": (2, 4), "Mum": (2, 4)}


def test_a_new_winner_in_a_longer_log_played_the_earlier_games_too():
    rows = "Date,Winner / 2026-03-14,Mia / 2026-03-15,Mia"
    table = new_table(rows)
    before = everything()
    bring(table, f"{rows} / 2026-03-16,Ben")
    assert played(table) == {"Mia": (2, 3), "Ben": (1, 3)}
    assert table.players.get(name="Ben").seats.count() == 3
    assert not bring(table, f"{rows} / 2026-03-16,Ben").adds_something
    take_back(table, batch=table.imports.latest("id"))
    assert everything() == before


def test_a_file_whose_headings_the_first_release_passed_over_still_adds_nothing():
    # It read only the first two of these columns.
    table = new_table("Fecha,Ganador / 2026-03-14,Mia / 2026-03-14,Ben")
    whole = "Fecha,Ganador,Perdedora,Juego / 2026-03-14,Mia,Ben,Snap / 2026-03-14,Ben,Mia,Snap"
    again = offer(table, whole)
    assert (again.added.already_here, again.possible, again.undecided) == (2, False, [])


def test_the_order_of_dates_is_remembered_unless_a_file_proves_another():
    table = new_table("Date,Winner / 1/2/2026,Mia", dates="month-first")
    assert str(offer(table, "Date,Winner / 3/4/2026,Mia").added.games[0].at.date()) == "2026-03-04"
    assert len(offer(table, "Date,Winner / 3/4/2026,Mia / 13/4/2026,Mia").added.games) == 2
    assert offer(table, "Day,Winner / 3/4/2026,Mia", asking=True).log.unanswered


def test_partners_are_stored_with_each_game_and_not_with_the_seats():
    table = new_table("Winner,Loser / Mia & Al,Ben & Jo / Mia & Jo,Ben & Al")
    partners = Result.objects.filter(side=1).order_by("game", "id").values_list("player__name")
    assert [name for (name,) in partners] == ["Mia", "Al", "Mia", "Jo"]
    assert not table.sessions.get().seats.exclude(side=None).exists()


@pytest.mark.parametrize("scores", ["10,6", "6,10"])
def test_a_side_that_1_2_0_read_as_two_players_with_one_name_is_never_doubled(scores):
    columns = ("player",) * 4 + ("score",) * 2
    log = f"A,B,C,D,E,F / Sam,Sam,Ben,Jo,{scores} / Sam,Sam,Ben,Jo,{scores}"
    table = new_table(log.replace("Sam,Sam", "Sam,Sam 2"), columns=columns)
    assert offer(table, log, columns=columns, add=True).added.games == []
    bring(table, log, columns=columns, replace=True)
    assert Game.objects.standing().count() == 2
    assert not Result.objects.filter(player__name="Sam 2").exists()
