import pytest

from snap.models import Session
from snap.rules.house import HouseRules
from snap.writes.sessions import Plan
from tests.scorer import let_pass


def send(mum, route, *names, **fields):
    players = [mum.family[name].pk for name in names]
    return mum.client.post(mum.family.scorer + route, {"players": players} | fields)


def test_new_session_names_the_winner_and_seats_whoever_is_ticked(family, mum):
    family.won("Alice", "Ben", "Alice")
    assert "Alice won 2–1" in mum.page("sessions/new/").text
    for _ in range(2):
        send(mum, "sessions/new/", "Ben", after=family.session.pk, newcomer="Cara", target=3)
    assert Session.objects.count() == 2
    assert family.sheet.scores == "Ben 0, Cara 0"
    assert family.sheet.session.target == 3


def test_the_next_session_is_offered_the_last_ones_plan(family, mum):
    plan = Plan("Happy Families", 4, HouseRules("pay", "pool", False, True, 40))
    family.sit("Alice", "Ben", **vars(plan))
    offered = {field.name: field.value() for field in mum.page("sessions/new/").context["options"]}
    send(mum, "sessions/new/", "Alice", "Ben", after=family.session.pk, **offered)
    assert family.sheet.session != family.session
    assert Plan.of(family.sheet.session) == plan


def test_players_join_sit_out_and_return_and_each_game_remembers_who_played(family, mum):
    mum.tap("Alice")
    send(mum, "seats/", "Ben", newcomer="Cara")
    assert 'Alice won"' not in mum.page().text
    mum.tap("Cara")
    send(mum, "seats/", "Alice", "Ben", "Cara")
    mum.tap("Ben")
    sheet = family.sheet
    played = [sheet.names(part.player for part in game.parts) for game in sheet.games]
    assert played == ["Alice and Ben", "Ben and Cara", "Alice, Ben and Cara"]
    assert sheet.tally == "1–1–1"


def test_changing_seats_next_day_leaves_yesterday_alone(family, mum):
    family.won("Alice")
    let_pass(days=1)
    send(mum, "seats/", "Alice", "Ben", newcomer="Cara")
    assert (family.tally, family.session.seats.count()) == ("0–0–0", 2)


@pytest.mark.parametrize(
    ("ticked", "newcomer", "message"),
    [("A", "", "at least two"), ("A", "a", "at least two"), ("ABCDEFGHIJKL", "M", "At most 12")],
)
def test_a_game_has_two_to_twelve_players(family, mum, ticked, newcomer, message):
    family.sit(*"ABCDEFGHIJKL")
    assert message in send(mum, "seats/", *ticked, newcomer=newcomer).text
    assert len(family.sheet.playing) == 12


def test_removing_the_only_session_leaves_a_way_on_and_a_way_back(family, mum):
    family.won("Alice")
    url = f"{family.scorer}sessions/{family.session.pk}/"
    assert "Put it back" in mum.client.post(url + "remove/", follow=True).text
    assert "Nobody is seated" in mum.page().text
    assert mum.page("sessions/new/").status_code == 200
    mum.client.post(url + "restore/")
    assert family.tally == "1–0"


def test_with_one_player_left_the_page_asks_for_another(family, mum):
    family.session.seats.filter(player=family["Ben"]).update(sitting_out=True)
    page = mum.page().text
    assert "A game needs two players" in page
    assert 'aria-label="Alice won" type="button"' in page
