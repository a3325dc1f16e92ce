"""A log that is imported again after it, or the table, has changed."""

import pytest

from snap.exchange.importing.take_back import take_back
from snap.history.corrections import writes as corrections
from snap.models import Game, Result
from snap.play.sessions.sessions import enrol
from snap.score.game import PlayerResult
from snap.tables.players import merging
from snap.tables.players import writes as players
from tests.exchange.bringing import bring, everything, exported, new_table, offer, winners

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
    ],
)
def test_an_edited_log_is_offered_as_a_replacement_and_ends_as_if_imported_alone(first, edited):
    table = new_table(first)
    [overlap] = offer(table, edited).overlaps
    bring(table, edited, replace=[str(overlap.batch.pk)])
    alone = new_table(edited)
    assert (winners(table), played(table)) == (winners(alone), played(alone))
    take_back(table, batch=table.imports.get())
    assert not table.players.exists()


@pytest.mark.parametrize(
    "other",
    [
        LOG,
        f"{LOG} / 2026-03-15,Mia,Ben",
        LOG.replace("2026", "2025"),
        "Date,Winner,Loser / 2026-03-14,Al,Jo",
        "Date,Game,Winner,Loser / 2026-03-14,Chess,Ben,Mia",
    ],
)
def test_the_same_log_a_longer_one_and_another_one_overlap_nothing(other):
    assert offer(new_table(LOG), other).overlaps == []


def test_a_correction_stays_and_is_named_when_a_replacement_would_lose_it():
    table = new_table(LOG)
    results = [PlayerResult(it.pk, it.name == "Ben") for it in table.players.all()]
    corrections.correct(table, game=Game.objects.earliest("id"), results=results)
    assert offer(table, LOG).overlaps == []
    [overlap] = offer(table, LOG.replace("03-15", "03-16")).overlaps
    assert "The correction made here to 1 game would be lost." in overlap.losses


def test_replacing_keeps_what_was_done_to_the_players():
    table = new_table(LOG)
    players.edit(
        table, player=table.players.get(name="Ben"), name="Benji", animal="bee", colour="sky"
    )
    bring(table, LOG.replace("03-15", "03-16"), replace=None)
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
    assert (again.added.already_here, again.possible, again.overlaps) == (2, False, [])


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
