"""Choosing teams and remembered games, as a browser without script does it."""

import pytest

from snap.models import Game, Session, Table
from snap.play.sessions import sessions
from snap.play.sessions.kinds import last_played
from snap.sheets import score_sheet
from snap.tables.players import merging
from snap.tables.players import writes as players
from tests.family import Family
from tests.filling import Filled
from tests.records.reading import carry, text

FOUR = ("Alice", "Ben", "Cara", "Dev")
PAIRS = ["Alice and Cara", "Ben and Dev"]


def sides():
    return [side.name for side in score_sheet.current(Table.objects.get()).playing]


def new_session(client, family, query=""):
    form = Filled(client, f"{family.scorer}session/{query}", "was")
    form.fields["new"] = ""
    return form


def letters(family, **teams):
    return {f"team{family[name].pk}": letter for name, letter in teams.items()}


def seat(client, family, *names, **fields):
    form = Filled(client, family.scorer + "session/", "was")
    return form.send(players=[family[name].pk for name in names], **fields)


@pytest.fixture
def pairs(db, client):
    """Alice and Cara lead Ben and Dev 1–0 at table football, first to 7."""
    family = Family(*FOUR)
    teams = letters(family, Alice="A", Cara="A", Ben="B", Dev="B")
    new_session(client, family).send(other="Table football", other_target=7, **teams)
    family.session = family.sheet.session
    client.post(
        family.scorer + "tap/",
        {
            "key": "first",
            "session": family.session.pk,
            "players": ",".join(str(family[name].pk) for name in FOUR),
            "winner": family["Alice"].pk,
            "device": "phone",
            "seen": 0,
        },
    )
    return family


def test_the_start_page_seats_a_grown_up_with_a_toddler(db, client):
    form = Filled(client, "/", "player1")
    form.send(player1="Mum", player2="Ben", player3="Kit", team1="B", team2="A", team3="B")
    assert sides() == ["Mum and Kit", "Ben"]


def test_one_team_is_no_game_and_leaves_no_table(db, client):
    page = Filled(client, "/", "player1").send(player1="Al", player2="Bo", team1="A", team2="A")
    assert "Everyone is in one team" in text(page)
    assert (page.status_code, Table.objects.count()) == (422, 0)


def test_the_same_names_carry_on_in_their_teams_and_other_teams_start_afresh(pairs, client):
    client.get(pairs.scorer)
    names = {f"player{number}": name for number, name in enumerate(FOUR, 1)}
    same = {"team1": "A", "team2": "B", "team3": "A", "team4": "B", "other_target": 7}
    Filled(client, "/", "player1").send(kind="Table football", **same, **names)
    assert (sides(), pairs.tally) == (PAIRS, "1–0")
    Filled(client, "/", "player1").send(kind="Table football", team1="A", team2="A", **names)
    assert (sides(), pairs.tally) == (["Alice and Ben", "Cara", "Dev"], "0–0–0")


@pytest.mark.parametrize("chosen", [{"other_target": 7}, {"team1": "A", "team3": "A"}, {}])
def test_the_start_page_starts_what_its_form_showed_and_not_the_old_match(pairs, client, chosen):
    client.get(pairs.scorer)
    names = {f"player{number}": name for number, name in enumerate(FOUR, 1)}
    Filled(client, "/", "player1").send(kind="Table football", **chosen, **names)
    assert (pairs.sheet.played, pairs.sheet.session.target) == (0, chosen.get("other_target"))
    assert len(sides()) == 3 if "team1" in chosen else len(sides()) == 4


def test_new_session_offers_the_teams_again_and_takes_new_ones(pairs, client):
    new_session(client, pairs).send()
    assert (sides(), pairs.tally) == (PAIRS, "0–0")
    new_session(client, pairs).send(newcomer="Eve", team0="B", **letters(pairs, Ben="A"))
    assert sides() == ["Alice, Cara and Ben", "Dev and Eve"]
    assert score_sheet.read(pairs.session).tally == "1–0"


def test_games_are_offered_most_recent_first_with_their_last_finish_and_teams(pairs, client):
    pairs.sit("Alice", "Ben", kind="Chess", target=2)
    pairs.sit("Alice", "Ben", kind="Chess", target=3)
    sessions.remove_session(pairs.table, session=pairs.sit("Alice", "Ben", kind="Darts"))
    carry(pairs, kind="Ludo", Alice=3)
    offered = text(client.get(pairs.scorer + "session/")).partition("What are you playing?")[2]
    assert "Chess Table football Snap Slapjack Or type" in offered


def test_a_link_to_another_game_opens_on_its_last_finish_and_teams(pairs, client):
    pairs.sit("Alice", "Ben", target=3)
    new_session(client, pairs, "?game=table+FOOTBALL").send()
    assert (sorted(sides()), pairs.sheet.session.target) == (PAIRS, 7)


def test_a_new_session_has_the_finish_and_teams_that_the_page_showed(pairs, client):
    pairs.sit(*FOUR)
    teams = letters(pairs, Alice="A", Dev="A")
    new_session(client, pairs).send(kind="Table football", target=5, **teams)
    assert (sides(), pairs.sheet.session.target) == (["Alice and Dev", "Ben", "Cara"], 5)


def test_the_start_page_offers_the_last_tables_games(pairs, client):
    client.get(pairs.scorer)
    assert f"{pairs.scorer}session/?game=Snap" in client.get("/").text
    Filled(client, "/", "player1").send(player1="Alice", player2="Ben", kind="Table football")
    assert (pairs.sheet.session.kind, pairs.sheet.session.target) == ("Table football", None)


def test_a_partner_sits_out_and_comes_back_to_the_same_team(pairs, client):
    seat(client, pairs, "Ben", "Cara", "Dev")
    assert (sides(), pairs.tally) == (["Cara", "Ben and Dev"], "1–0")
    changing_sides = seat(client, pairs, *FOUR, **letters(pairs, Alice="B"))
    assert "other teams start again at 0. Press New session." in text(changing_sides)
    seat(client, pairs, *FOUR)
    assert (sides(), pairs.sheet.session) == (PAIRS, pairs.session)


def test_a_team_keeps_the_wins_of_partners_who_take_turns(pairs, client):
    for partner in ("Cara", "Alice"):
        seat(client, pairs, partner, "Ben", "Dev")
        pairs.won(partner)
    assert pairs.tally == "3–0"


def test_someone_new_joins_a_team_or_plays_alone(pairs, client):
    Filled(client, pairs.scorer + "session/", "was").send_twice(newcomer="Eve", team0="B")
    seat(client, pairs, *FOUR, "Eve", newcomer="Fay")
    assert (sides(), pairs.tally) == (["Alice and Cara", "Ben, Dev and Eve", "Fay"], "1–0–0")


def test_a_partner_who_sat_out_a_rematch_is_offered_their_team_and_rejoins_it(pairs, client):
    seat(client, pairs, "Ben", "Cara", "Dev")
    for press in ("finish", "rematch"):
        client.post(f"{pairs.scorer}{press}/", {"key": press, "session": pairs.session.pk})
    pairs.session = pairs.sheet.session
    pairs.won("Cara")
    assert sides() == ["Cara", "Ben and Dev"]
    seat(client, pairs, *FOUR)
    assert (sides(), pairs.tally) == (["Cara and Alice", "Ben and Dev"], "1–0")


def test_a_team_that_sat_out_a_rematch_comes_back_together_with_its_stars(pairs, client):
    newcomer = seat(client, pairs, *FOUR, newcomer="Eve", **{f"stars{pairs['Ben'].pk}": 2})
    assert newcomer.status_code == 302
    seat(client, pairs, "Alice", "Cara", "Eve")
    for press in ("finish", "rematch"):
        client.post(f"{pairs.scorer}{press}/", {"key": press, "session": pairs.session.pk})
    assert sides() == ["Alice and Cara", "Eve"]
    seat(client, pairs, *FOUR, "Eve")
    assert sides() == ["Alice and Cara", "Eve", "Ben and Dev"]
    assert [side.head_start for side in score_sheet.current(pairs.table).sides] == [0, 0, 2]


def test_the_headline_names_a_team_as_its_card_does(pairs, client):
    seat(client, pairs, "Alice", "Ben", "Dev", newcomer="Eve", team0="A", target="", other_target=2)
    assert "Alice and Eve need one more." in text(client.get(pairs.scorer))


def test_a_team_cannot_be_left_with_nobody_to_play(pairs, client):
    assert "Everyone is in one team" in text(seat(client, pairs, "Alice", "Cara"))
    assert sides() == PAIRS


def test_joining_after_the_win_keeps_the_teams_in_a_new_session(pairs, client):
    Session.objects.update(target=1)
    seat(client, pairs, *FOUR, newcomer="Eve", new="")
    assert (sides(), pairs.tally) == ([*PAIRS, "Eve"], "0–0–0")
    assert score_sheet.read(pairs.session).tally == "1–0"


def test_a_retired_partner_leaves_the_team_its_wins_and_is_not_offered_again(pairs):
    players.retire(pairs.table, player=pairs["Alice"])
    assert (sides(), pairs.tally) == (["Cara", "Ben and Dev"], "1–0")
    assert last_played(pairs.table)[0].teams == ((pairs["Ben"].pk, pairs["Dev"].pk),)


def test_a_partner_who_never_played_can_be_removed(pairs):
    Game.objects.update(removed_at=pairs.session.started_at)
    players.remove(pairs.table, player=pairs["Alice"])
    Game.objects.update(removed_at=None)
    assert sorted(pairs.sheet.scores.split(", ")) == ["Ben and Dev 0", "Cara 1"]


def test_partners_are_not_one_person(pairs):
    assert "played in one team" in merging.why_not_merge(pairs["Alice"], pairs["Cara"])
    assert "played each other once" in merging.why_not_merge(pairs["Alice"], pairs["Ben"])


def test_a_merged_player_stays_in_the_team_that_they_played_for(pairs, client):
    seat(client, pairs, *FOUR, newcomer="Caroline")
    merging.merge(pairs.table, player=pairs["Cara"], into=pairs["Caroline"])
    assert pairs.sheet.scores == "Alice and Caroline 1, Ben and Dev 0"
