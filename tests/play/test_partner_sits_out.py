"""A team plays on when one partner sits out, whichever of them has its first seat."""

import re

import pytest

from snap.play.sessions import sessions
from snap.play.sessions.sessions import enrol
from snap.tables.players import merging
from tests.family import Family
from tests.records.reading import text
from tests.scorer import Scorer, let_pass


@pytest.fixture
def family(db):
    """Mum and Kit play Dad and Zoe, and Mum is sitting out."""
    family = Family("Mum", "Kit", "Dad", "Zoe")
    for side, team in enumerate([("Mum", "Kit"), ("Dad", "Zoe")], start=1):
        family.session.seats.filter(player__name__in=team).update(side=side)
    seat(family, "Kit", "Dad", "Zoe")
    return family


def seat(family, *names):
    players = [family[name].pk for name in names]
    sessions.seat(family.table, session=family.session, players=players)


def test_the_card_of_the_partner_who_plays_wins_for_the_team(family, dad):
    card = re.search(r'value="(\d+)" aria-label="Kit won"', dad.page().text)
    assert dad.tap("Kit", winner=card[1]).status_code == 200
    assert family.tally == "1–0"


@pytest.mark.parametrize("days", [0, 7])
def test_a_waiting_tap_that_names_the_absent_partner_counts(family, days):
    let_pass(days=days)
    assert Scorer(family).tap("Mum").status_code == 200
    assert family.tally == "1–0"
    assert family.sheet.outcome(family.sheet.games[0]) == "Kit won"


def test_it_counts_after_the_absent_partner_has_been_merged(family, dad):
    fields = dad.fields("Mum")
    merging.merge(family.table, player=family["Mum"], into=enrol(family.table, name="Jo"))
    assert dad.post("tap/", key="waiting", **fields).status_code == 200
    assert family.tally == "1–0"


def test_a_tap_for_a_lone_player_who_did_not_play_is_refused(family, dad):
    enrol(family.table, name="Jo")
    assert "Snap-Refused" in dad.tap("Jo")
    assert family.tally == "0–0"


@pytest.mark.parametrize("named", ["Mum", "Kit"])
@pytest.mark.parametrize("back", [[], ["Mum"]])
def test_a_count_may_name_a_side_by_either_partner(family, dad, named, back):
    fields = dad.fields("Kit")
    seat(family, *back, "Kit", "Dad", "Zoe")
    cards = {f"cards{family[named].pk}": 30, f"cards{family['Dad'].pk}": 22}
    assert dad.post("count/", key="count", pack=52, **fields, **cards).status_code == 200
    assert family.sheet.outcome(family.sheet.games[0]) == "Kit won"


def test_the_board_after_an_idle_session_has_the_sides_that_its_script_is_told_of(family, dad):
    dad.tap("Dad")
    let_pass(days=7)
    evening = dad.page().context["evening"]
    cards = [card.side.id for card in evening.board.cards]
    assert cards == [side["id"] for side in evening.state[-1]["sides"]]


def test_only_those_who_played_are_crowned_or_praised(family, dad):
    seat(family, "Kit", "Dad")
    assert "Sitting out: Mum, Zoe" in text(dad.page())
    dad.tap("Kit")
    dad.post("finish/", key="finish", session=family.session.pk)
    ending = text(dad.page())
    assert "Kit wins!" in ending and "Well played, Dad!" in ending
    moments = dad.page(f"sessions/{family.session.pk}/moments/").text
    assert "Kit’s first crown" in moments and "Mum" not in moments
    assert "Kit won 1–0" in text(dad.page("history/"))
    records = dad.page("records/")
    assert records.status_code == 200
    assert [row.player.name for row in records.context["rows"]] == ["Kit", "Dad"]


def test_a_partner_who_played_only_long_ago_in_the_session_shares_the_win(family):
    seat(family, "Mum", "Kit", "Dad", "Zoe")
    family.won(("Mum", "Kit"))
    seat(family, "Kit", "Dad", "Zoe")
    family.won(*["Kit"] * 25)
    assert family.sheet.result == "Mum and Kit won"


def test_a_rematch_keeps_the_cards_in_their_places(db):
    family = Family("Mum", "Dad", "Kit", target=1)
    family.session.seats.exclude(player__name="Dad").update(side=1)
    seat(family, "Dad", "Kit")
    family.won("Kit")
    Scorer(family).post("rematch/", key="again", session=family.session.pk)
    assert [side.name for side in family.sheet.playing] == ["Kit", "Dad"]
