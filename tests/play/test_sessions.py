import pytest

from snap.models import Session
from snap.rules.house import HouseRules
from snap.seating import Plan
from tests.play.scorer import let_pass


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


def test_two_phones_asking_for_a_rematch_get_one(family, mum, dad):
    family.sit("Ben", "Alice", target=1, rules=HouseRules(speed=True))
    mum.tap("Alice")
    for phone in (mum, dad):
        phone.post("rematch/", key=phone.device, session=family.session.pk)
    assert Session.objects.count() == 3
    assert family.sheet.scores == "Ben 0, Alice 0"
    assert Plan.of(family.sheet.session) == Plan.of(family.session)


def test_a_rematch_that_names_no_session_follows_a_win_and_counts_once(family, mum):
    family.sit("Alice", "Ben", target=1)
    mum.post("rematch/", key="early", session=0)
    assert family.sheet.session == family.session
    for winner in ("Alice", "Ben"):
        mum.tap(winner, session=0)
        assert mum.post("rematch/", key="again", session=0)["Snap-Saved"] == "again"
    assert (Session.objects.count(), family.tally) == (3, "0–1")


@pytest.mark.parametrize("age", [0, 10**12])
def test_a_rematch_follows_its_session_whatever_the_phones_clock_says(family, mum, age):
    family.won("Alice")
    mum.post("rematch/", key="again", session=family.session.pk, age=age)
    mum.tap("Ben", session=0, seen=mum.revision, ago=age / 1000)
    assert family.tally == "0–1"


def test_a_rematch_needs_no_script(family, mum):
    sent = {"nonce": "n", "session": family.session.pk}
    page = mum.client.post(family.scorer + "rematch/", sent, follow=True)
    assert "Rematch. Alice 0, Ben 0" in page.text
    assert family.sheet.session != family.session


def test_a_session_begun_by_mistake_can_be_left_until_it_has_a_game(family, mum):
    family.won("Alice")
    mistake = family.sit("Alice", "Ben")
    assert "Last session: Alice won, 1–0" in mum.page().text
    mum.post(f"sessions/{mistake.pk}/back/")
    assert family.tally == "1–0"
    assert mum.post(f"sessions/{family.sheet.session.pk}/back/").status_code == 409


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
