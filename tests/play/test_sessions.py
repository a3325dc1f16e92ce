import pytest

from snap.changes import Refused
from snap.models import Player, Session
from snap.play.sessions import seats
from snap.play.sessions.sessions import Plan
from snap.play.sessions.this_session import Shown, save
from snap.rules.house import HouseRules
from snap.tables.players import merging
from snap.tables.players import writes as players
from tests.filling import Filled
from tests.records.reading import text
from tests.scorer import let_pass


def this_session(phone):
    return Filled(phone.client, phone.family.scorer + "session/", "was")


def send(mum, *names, **fields):
    return this_session(mum).send(players=[mum.family[name].pk for name in names], **fields)


def test_new_session_has_no_recap_and_seats_whoever_is_ticked(family, mum):
    family.won("Alice", "Ben", "Alice")
    assert "Alice won" not in mum.page("session/").text
    this_session(mum).send_twice(players=[family["Ben"].pk], newcomer="Cara", target=3, new="")
    assert Session.objects.count() == 2
    assert family.sheet.scores == "Ben 0, Cara 0"
    assert family.sheet.session.target == 3


def test_the_next_session_is_offered_the_last_ones_plan(family, mum):
    plan = Plan("Happy Families", 4, HouseRules("pay", "pool", True, True, 40))
    family.sit("Alice", "Ben", **vars(plan))
    this_session(mum).send(new="")
    assert family.sheet.session != family.session
    assert Plan.of(family.sheet.session) == plan


def test_players_join_sit_out_and_return_and_each_game_remembers_who_played(family, mum):
    mum.tap("Alice")
    send(mum, "Ben", newcomer="Cara")
    assert 'Alice won"' not in mum.page().text
    mum.tap("Cara")
    send(mum, "Alice", "Ben", "Cara")
    mum.tap("Ben")
    sheet = family.sheet
    played = [sheet.names(result.player for result in game.results) for game in sheet.games]
    assert played == ["Alice and Ben", "Ben and Cara", "Alice, Ben and Cara"]
    assert sheet.tally == "1–1–1"


def test_changing_seats_next_day_leaves_yesterday_alone(family, mum):
    family.won("Alice")
    let_pass(days=1)
    send(mum, "Alice", "Ben", newcomer="Cara", new="")
    assert (family.tally, family.session.seats.count()) == ("0–0–0", 2)


@pytest.mark.parametrize(
    ("ticked", "newcomer", "message"),
    [
        ("A", "", "at least two"),
        ("A", "a", "called a"),
        ("ABCDEFGHIJKL", "M", "At most 12"),
    ],
)
def test_a_game_has_two_to_twelve_players(family, mum, ticked, newcomer, message):
    family.sit(*"ABCDEFGHIJKL")
    assert message in send(mum, *ticked, newcomer=newcomer).text
    assert len(family.sheet.playing) == 12


def test_removing_the_only_session_leaves_a_way_on_and_a_way_back(family, mum):
    family.won("Alice")
    url = f"{family.scorer}sessions/{family.session.pk}/"
    assert "Put it back" in mum.client.post(url + "remove/", follow=True).text
    assert "Nobody is seated" in mum.page().text
    assert mum.page("session/").status_code == 200
    mum.client.post(url + "restore/")
    assert family.tally == "1–0"


def test_with_one_player_left_the_page_asks_for_another(family, mum):
    family.session.seats.filter(player=family["Ben"]).update(sitting_out=True)
    page = mum.page().text
    assert "A game needs two players" in page
    assert 'aria-label="Alice won" type="button"' in page


def test_adding_the_name_of_someone_who_is_playing_says_so(family, mum):
    players.edit(family.table, player=family["Ben"], name="Bob")
    page = send(mum, "Alice", "Bob", newcomer="bob")
    assert "Two players are called bob. Add an initial to one." in text(page)
    page = send(mum, "Alice", "Bob", newcomer="Ben", new="")
    assert "Ben is another name for Bob" in text(page)
    assert 'value="Ben"' in page.text


def test_a_finished_score_does_not_grow(family, mum):
    family.sit("Alice", "Ben", target=1)
    family.won("Ben")
    assert "This session has ended" in text(send(mum, "Alice", "Ben", newcomer="Cara"))
    send(mum, "Alice", "Ben", newcomer="Cara", new="")
    assert family.tallies()[1:] == ["0–1", "0–0–0"]


@pytest.mark.parametrize("gone", ["merged", "removed"])
def test_a_player_who_has_gone_since_the_form_was_checked_is_not_seated(family, gone):
    guest = players.add(family.table, name="Guest")
    ticks = seats.Ticks([family["Alice"].pk, family["Ben"].pk, guest.pk])
    if gone == "merged":
        merging.merge(family.table, player=guest, into=family["Ben"])
    else:
        players.remove(family.table, player=guest)
    with pytest.raises(Refused, match="merged or removed"):
        save(family.table, session=family.session.pk, shown=Shown(Plan()), ticks=ticks, plan=Plan())
    with pytest.raises(Refused, match="merged or removed"):
        seats.next_session(family.table, after=family.session.pk, ticks=ticks, plan=Plan())
    assert family.tallies() == ["0–0"]


def test_saving_seats_keeps_what_another_phone_changed_meanwhile(family, mum, dad):
    family.sit("Alice", "Ben", "Cara")
    older = this_session(mum)
    send(dad, "Alice", "Cara", newcomer="Dev")
    older.send(newcomer="Eve")
    assert [side.name for side in family.sheet.playing] == ["Alice", "Cara", "Dev", "Eve"]


def test_a_new_session_that_another_phone_overtook_is_kept_and_can_be_started(family, mum):
    older = this_session(mum)
    family.sit("Alice", "Ben", kind="Slapjack")
    page = older.send(other="Chess", newcomer="Cara", new="")
    assert "Another phone has just started" in text(page)
    assert 'value="Chess"' in page.text
    assert f'name="session" value="{family.session.pk}"' in page.text
    assert not family.table.players.filter(name="Cara").exists()


def test_a_large_club_gets_short_pages_and_can_still_seat_anyone(family, mum):
    Player.objects.bulk_create(
        Player(table=family.table, name=f"P{n}", name_key=f"p{n}", animal="bee", colour="red")
        for n in range(200)
    )
    assert mum.page("session/").text.count('name="players"') == 60
    assert "P199" not in mum.page("players/").text
    assert "P199" in mum.page("players/?page=3").text
    send(mum, "Alice", newcomer="p199")
    assert [side.name for side in family.sheet.playing] == ["Alice", "P199"]
