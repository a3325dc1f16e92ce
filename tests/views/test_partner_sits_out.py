"""A team plays on when one partner sits out, whichever of them has its first seat."""

import re

import pytest

from snap.writes import merging, sessions
from snap.writes.players import enrol
from tests.family import Family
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
