import pytest

from snap.changes import Refused
from snap.models import Game, Player, Result
from snap.play.sessions import sessions
from snap.play.sessions.sessions import enrol
from snap.sheets import score_sheet
from snap.tables.players import merging
from snap.tables.players import writes as players
from tests.family import Family
from tests.filling import Filled
from tests.records.reading import carry, head_to_head, records, text, undo


def url(family, name, action=""):
    return f"{family.scorer}players/{family[name].pk}/{action}"


def rename(client, family, old, name):
    return client.post(url(family, old), {"name": name, "animal": "bee", "colour": "plum"})


def merge(client, family, name, into):
    return client.post(url(family, name, "merge/"), {"into": family[into].pk}, follow=True)


@pytest.fixture
def two_names(db):
    family = Family("Mum", "Ben")
    family.won("Ben", "Mum")
    family.sit("Mummy", "Ben")
    family.won("Mummy", "Mummy")
    return family


def test_a_new_name_animal_and_colour_show_on_every_game(family, client):
    family.won(*["Ben"] * 45)
    rename(client, family, "Ben", " <b>Al</b> ")
    assert records(family) == {"<b>Al</b>": 45, "Alice": 0}
    assert {family.sheet.outcome(game) for game in family.sheet.games} == {"<b>Al</b> won"}
    assert (family["<b>Al</b>"].emoji, family["<b>Al</b>"].colour) == ("🐝", "plum")
    for page in ("history/", "records/", "players/", "carry/", "delete/"):
        html = client.get(family.scorer + page).text
        assert "&lt;b&gt;Al" in html
        assert "<b>Al" not in html


def test_a_player_can_respell_their_own_name(family, client):
    rename(client, family, "Ben", "BEN")
    assert family["BEN"].name_key == "ben"


def test_taking_anothers_name_is_refused_with_an_offer_to_merge(db, client):
    family = Family("Mia", "Ben")
    page = rename(client, family, "Ben", "mia ")
    assert page.status_code == 422
    assert "already called Mia" in text(page)
    assert 'value="mia "' in page.text
    offer = f"{url(family, 'Ben', 'merge/')}?into={family['Mia'].pk}"
    assert offer in page.text
    assert "Merge Ben into Mia?" in text(client.get(offer))
    assert family["Ben"].merged_into is None


@pytest.mark.parametrize(
    ("name", "message"),
    [("\u200b ", "Type a name"), ("x" * 41, "40 or fewer"), ("ALICE", "already called Alice")],
)
def test_a_bad_name_is_refused_with_its_reason(family, client, name, message):
    assert message in text(rename(client, family, "Ben", name))
    assert message in text(client.post(f"{family.scorer}players/", {"name": name}))
    assert [player.name for player in Player.objects.order_by("id")] == ["Alice", "Ben"]


def test_an_added_player_gets_an_animal_and_a_colour_of_their_own(family, client):
    client.post(f"{family.scorer}players/", {"name": "Cara"})
    assert (family["Cara"].animal, family["Cara"].colour) == ("frog", "green")


def test_a_retired_player_sits_out_keeps_their_wins_and_can_come_back(family, client):
    family.won("Ben")
    client.post(url(family, "Ben", "retire/"))
    assert family["Ben"].retired
    assert [seat.name for seat in family.sheet.playing] == ["Alice"]
    assert records(family) == {"Ben": 1, "Alice": 0}
    client.post(url(family, "Ben", "bring-back/"))
    assert not family["Ben"].retired


@pytest.mark.parametrize("action", ["retire/", "remove/"])
def test_a_table_still_opens_when_its_players_have_gone(family, client, action):
    for name in ("Alice", "Ben"):
        client.post(url(family, name, action))
        for page in ("", "history/", "records/", "players/", "carry/", "count/", "session/"):
            assert client.get(family.scorer + page, follow=True).status_code == 200
    assert not family.table.players.active().exists()


def test_merging_gives_one_player_all_the_wins(two_names, client):
    carry(two_names, Mummy=10, Ben=5)
    assert "Merged" in text(merge(client, two_names, "Mummy", "Mum"))
    assert records(two_names, "wins", "played", "best_run") == {"Mum": (13, 4, 3), "Ben": (6, 4, 1)}
    assert head_to_head(two_names, "Mum", "Ben") == (13, 6)
    assert two_names.sheet.scores == "Mum 2, Ben 0"
    assert enrol(two_names.table, name="mummy") == two_names["Mum"]
    assert "Merged" in text(merge(client, two_names, "Mummy", "Mum"))


def test_two_who_played_each_other_cannot_be_merged(two_names, client):
    assert "Mum and Ben have played each other 2 times" in text(
        merge(client, two_names, "Mum", "Ben")
    )
    carry(two_names, Mum=1, Mummy=2)
    assert "in a carried-over score" in text(merge(client, two_names, "Mum", "Mummy"))
    with pytest.raises(Refused):
        merging.merge(two_names.table, player=two_names["Mum"], into=two_names["Mummy"])
    assert not Player.objects.exclude(merged_into=None).exists()


def test_merging_folds_their_seats_and_their_results_in_removed_games(two_names, client):
    two_names.sit("Mum", "Mummy", "Ben")
    undo(*two_names.won("Mum", "Mummy", "Ben"))
    sessions.seat(two_names.table, session=two_names.session, players=[two_names["Mummy"].pk])
    score = carry(two_names, Mum=1, Mummy=2)
    sessions.remove_session(two_names.table, session=score)
    merge(client, two_names, "Mummy", "Mum")
    Game.objects.update(removed_at=None)
    assert two_names.sheet.scores == "Mum 2, Ben 1"
    assert [len(game.results) for game in two_names.sheet.games] == [2, 2, 2]
    assert [seat.name for seat in two_names.sheet.playing] == ["Mum"]
    assert score_sheet.read(score).scores == "Mum 3"


def test_old_names_follow_a_player_through_a_second_merge(two_names, client):
    merge(client, two_names, "Mummy", "Mum")
    players.add(two_names.table, name="Jo")
    merge(client, two_names, "Mum", "Jo")
    assert two_names["Mummy"].merged_into == two_names["Mum"].merged_into == two_names["Jo"]


def test_a_merged_player_can_go_by_their_other_name(two_names, client):
    kept = two_names["Mum"]
    merge(client, two_names, "Mummy", "Mum")
    rename(client, two_names, "Mum", "Mummy")
    assert two_names["Mummy"] == two_names["Mum"].merged_into == kept


def test_a_name_that_was_merged_away_is_free_for_somebody_else(two_names, client):
    old = two_names["Mummy"]
    merge(client, two_names, "Mummy", "Mum")
    client.post(f"{two_names.scorer}players/", {"name": "Mummy"})
    assert two_names["Mummy"].merged_into is None
    assert Player.objects.get(pk=old.pk).merged_into == two_names["Mum"]


def test_a_guest_whose_only_win_was_undone_leaves_no_trace(family, client):
    family.won("Alice")
    everyone = [enrol(family.table, name=name).pk for name in ("Alice", "Ben", "Guest")]
    sessions.seat(family.table, session=family.session, players=everyone)
    undo(*family.won("Guest", ("Guest", "Ben"), "Alice"))
    assert "taken out of 3 undone" in text(client.get(url(family, "Guest", "remove/")))
    client.post(url(family, "Guest", "remove/"), follow=True)
    for page in ("", "records/", "history/", "players/"):
        assert "Guest" not in text(client.get(family.scorer + page))
    outcomes = [family.sheet.outcome(entry) for entry in family.sheet.entries]
    assert outcomes == ["Alice won", "Ben won", "Alice won"]


def test_removing_a_player_leaves_no_empty_game_or_session(family, client):
    family.sit("Guest")
    undo(*family.won(()))
    client.post(url(family, "Guest", "remove/"))
    assert not Game.objects.exists()
    assert family.table.sessions.count() == 1


def test_somebody_who_has_played_or_carried_a_score_cannot_be_removed(family, client):
    family.won("Alice")
    players.add(family.table, name="Gran")
    carry(family, Gran=3)
    for name in ("Ben", "Gran"):
        assert "retired but not removed" in text(client.post(url(family, name, "remove/")))
    assert Player.objects.count() == 3


@pytest.mark.parametrize("action", ["", "retire/", "bring-back/", "merge/", "remove/"])
def test_players_are_out_of_reach_of_watchers_and_other_tables(family, client, action):
    path = f"players/{family['Ben'].pk}/{action}"
    assert client.post(family.watch + path).status_code == 403
    assert client.post(Family("Zoë").scorer + path).status_code == 404


def test_nobody_merges_into_themselves_or_another_table(family, client):
    for into in (family["Ben"], Family("Zoë")["Zoë"]):
        page = client.post(url(family, "Ben", "merge/"), {"into": into.pk})
        assert (page.status_code, family["Ben"].merged_into) == (422, None)


def test_an_old_name_leads_to_the_renamed_player_until_somebody_else_takes_it(family, client):
    ben = family["Ben"]
    for name in ("Benny", "Ben", "Benjamin"):
        players.edit(family.table, player=ben, name=name)
    assert enrol(family.table, name="ben") == enrol(family.table, name="Benny") == ben
    assert Player.objects.count() == 4
    assert "Benny" not in text(client.get(f"{family.scorer}players/"))
    assert players.add(family.table, name="Ben") != ben


def test_two_phones_change_a_name_and_an_animal_and_both_changes_stand(family, client):
    first, second = (Filled(client, url(family, "Ben"), "name") for _ in range(2))
    first.send(name="Benny")
    second.send(animal="bee")
    assert family["Benny"].animal == "bee"


@pytest.mark.parametrize(("name", "into"), [("Mummy", "Mum"), ("Mum", "Mummy")])
def test_meetings_that_an_import_only_assumed_block_no_merge(db, client, name, into):
    family = Family("Mum", "Ben", "Mummy")
    *_, last = family.won("Mum", "Ben", "Mummy", "Ben")
    assumed = Result.objects.filter(won=False).exclude(game=last, player=family["Mum"])
    assumed.update(assumed_by=family.table.imports.create(filename="winners.csv"))
    assert "Merged" in text(merge(client, family, name, into))
    assert records(family, "wins", "played") == {into: (2, 4), "Ben": (2, 4)}
    assert last.results.get(player=family[into]).assumed_by is None
