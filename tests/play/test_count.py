import re
from collections import Counter
from urllib.parse import unquote

import pytest
from django.db.models import F
from django.utils import timezone

from snap.models import Game, Table
from snap.rules.house import HouseRules
from snap.tables.players import merging
from snap.tables.players import writes as players
from tests.records.reading import praised
from tests.scorer import SCRIPT
from tests.walk.page import Page
from tests.walk.phones import Phone


def counts(family, alice, ben, **more):
    return {f"cards{family['Alice'].pk}": alice, f"cards{family['Ben'].pk}": ben, "pack": 52} | more


def send_count(mum, alice, ben, hidden=None, **more):
    hidden = hidden or mum.page("count/").context["hidden"]
    fields = hidden | counts(mum.family, alice, ben, **more)
    return mum.client.post(mum.family.scorer + "count/", fields)


def test_a_count_sent_twice_is_one_game_with_its_numbers_in_the_row(family, mum):
    hidden = mum.page("count/").context["hidden"]
    for _ in range(2):
        send_count(mum, "22", "23+4", hidden, pool="3")
    game = Game.objects.get()
    assert (family.tally, game.pack, game.pool) == ("0–1", 52, 3)
    [row] = mum.page().context["board"].match.rows
    assert ([cell.cards for cell in row.cells], row.counted, row.pool) == ([22, 27], True, 3)


def test_opening_the_count_and_leaving_it_records_nothing(family, mum):
    hidden = mum.page("count/").context["hidden"]
    typing = mum.client.get(family.scorer + "count/", hidden | counts(family, 30, 22))
    assert "Alice wins by 8" in typing.text
    mum.tap("Ben")
    assert family.tally == "0–1"


def test_equal_counts_are_recorded_only_once_shared(family, mum):
    page = send_count(mum, "26", "26").text
    assert re.findall('data-level="\\w+">([^<]+)', page) == ["Share the win", "Play on"]
    assert family.tally == "0–0"
    send_count(mum, "26", "26", share="yes")
    assert family.tally == "1–1"


@pytest.mark.parametrize(
    ("alice", "ben", "message"),
    [
        ("-1", "30", "can’t be less than 0"),
        ("30", "30", "That makes 60 cards, but the pack has 52"),
    ],
)
def test_a_correction_is_checked_like_a_first_entry(family, mum, alice, ben, message):
    first = send_count(mum, alice, ben, share="yes")
    send_count(mum, "20", "32")
    url = f"{family.scorer}games/{Game.objects.get().pk}/"
    for response in (first, mum.client.post(url, counts(family, alice, ben, share="yes"))):
        assert message in response.text
        assert f'value="{alice}"' in response.text
    assert family.tally == "0–1"
    mum.client.post(url, counts(family, "32", "20"))
    assert family.tally == "1–0"


def test_saving_the_same_winner_keeps_the_count(family, mum):
    send_count(mum, "20", "32")
    game = Game.objects.get()
    same = {"winners": [family["Ben"].pk], "players": [family["Alice"].pk, family["Ben"].pk]}
    mum.client.post(f"{family.scorer}games/{game.pk}/", same)
    assert sorted(game.results.values_list("cards", flat=True)) == [20, 32]


def test_the_count_follows_the_house_rules(family, mum):
    family.sit("Alice", "Ben", rules=HouseRules(wrong_call="free", pack=36))
    form = mum.page("count/").context["form"]
    assert ("pool" in form.fields, form["pack"].value()) == (False, 36)


def test_without_a_table_it_takes_any_number_of_players_and_stores_nothing(client, db):
    typed = {f"cards{number}": number for number in range(1, 14)}
    response = client.get("/count/", typed | {"pack": 104, "pool": "10+3"})
    assert "Player 13 wins by 1" in response.text
    assert "All 104 cards are accounted for." in response.text
    assert "Player 14" in response.text
    assert not response.cookies
    assert "public" in response["Cache-Control"]
    assert not Table.objects.exists()


def test_a_count_never_leaves_out_a_player_who_was_merged_meanwhile(family, mum):
    hidden = mum.page("count/").context["hidden"]
    family.session.seats.filter(player=family["Ben"]).delete()
    assert "players have changed" in send_count(mum, "20", "32", hidden).text
    assert not Game.objects.exists()


def test_the_count_rests_when_the_cards_do(family, mum):
    family.sit("Alice", "Ben", target=1)
    family.won("Alice")
    assert "Tap Rematch" in mum.client.get(family.scorer + "count/", follow=True).text
    family.sit("Alice", "Ben")
    players.retire(family.table, player=family["Ben"])
    assert mum.page("count/").url == family.scorer


def queue_count(mum, alice, ben, **more):
    """As the outbox sends it."""
    fields = mum.fields("Alice") | {"key": "waited", "age": 0, "ahead": 0, "open_for": 0}
    del fields["winner"]
    return mum.post("count/", **fields | counts(mum.family, alice, ben) | more)


def test_a_count_from_the_outbox_is_saved_once_and_dated_from_its_opening(family, mum):
    for _ in range(2):
        reply = queue_count(mum, "22+4", "20", pool="6", age=60_000, open_for=90_000)
        assert (reply["Snap-Saved"], 'id="tally"' in reply.text) == ("waited", True)
    game = Game.objects.get()
    assert (family.tally, game.pool, game.device) == ("1–0", 6, mum.device)
    assert 150 <= (timezone.now() - game.played_at).total_seconds() < 210


def test_a_count_that_waited_behind_a_rematch_opens_the_next_session(family, mum):
    family.sit("Alice", "Ben", target=1)
    family.won("Alice")
    queue_count(mum, "20", "32", ahead=1)
    assert family.tallies()[-2:] == ["1–0", "0–1"]


def test_a_count_that_waited_follows_a_player_who_was_merged(family, mum):
    benny = players.enrol(family.table, name="Benny")
    sent = mum.fields("Alice") | counts(family, "20", "32") | {"key": "waited"}
    merging.merge(family.table, player=family["Ben"], into=benny)
    assert mum.post("count/", **sent)["Snap-Saved"] == "waited"
    assert family.sheet.scores == "Alice 0, Benny 1"


def test_the_outbox_is_told_why_a_count_can_never_be_saved(family, mum):
    assert "60 cards" in unquote(queue_count(mum, "30", "30")["Snap-Refused"])
    assert not Game.objects.exists()


def test_a_slow_count_on_the_plain_page_meets_the_game_that_another_phone_tapped(family, mum, dad):
    hidden = mum.page("count/").context["hidden"]
    send_count(mum, "30", "22", hidden | {"opened": hidden["opened"] - 90_000, "seen": 0})
    dad.tap("Alice", ago=110)
    assert (family.tally, bool(dad.question)) == ("1–0", True)


def test_without_script_enter_works_it_out_and_moves_to_the_next_number(family, mum):
    page = mum.page("count/").text
    assert re.search("<button[^>]*>", page)[0].endswith('name="check" value="yes">')
    page = send_count(mum, "12+4", "", check="yes").text
    assert re.search(r'name="(\w+)"[^>]* autofocus', page)[1] == f"cards{family['Ben'].pk}"
    assert ("= 16" in page, "Now count Ben’s cards" in page) == (True, True)
    assert "wins" not in page.partition('id="verdict"')[2].partition("</div>")[0]
    assert not Game.objects.exists()


def press(client, page, label, **typed):
    """Press a button of a page's count, as a browser without script would."""
    [button] = [
        one for one in Page(page.request["PATH_INFO"], page.text).controls if one.label == label
    ]
    return getattr(client, button.method)(button.url, button.data | typed)


@pytest.mark.parametrize("correcting", [False, True], ids=["first entry", "correction"])
@pytest.mark.parametrize(
    ("offer", "later", "verdict", "stored"),
    [
        ("Ben has the rest: 31", {}, "with none in the pool", [21, 31]),
        ("Ben has the rest: 31", {"pool": "12"}, "with 12 in the pool", [21, 19]),
        ("Ben has the rest: 31", {"pack": "36"}, "a full pack of 36", [21, 15]),
        ("Ben has the rest: 31", {"Alice": "20"}, "Ben wins by 12", [20, 32]),
        ("Ben has the rest: 31", {"Ben": "29", "pool": "1"}, "1 of the 52 cards is", [21, 29]),
        ("Ben has none", {"pool": "1"}, "Alice wins by 21", [21, 0]),
    ],
)
def test_without_script_the_rest_follows_every_number_until_it_is_typed_over(
    family, mum, correcting, offer, later, verdict, stored
):
    names = {name: f"cards{family[name].pk}" for name in ("Alice", "Ben")}
    page = mum.page(f"games/{family.won('Ben')[0].pk}/" if correcting else "count/")
    page = press(mum.client, page, "Work it out", **{names["Alice"]: "21"})
    assert page.text.index('name="pool"') < page.text.index('name="pack"') < page.text.index(offer)
    page = press(mum.client, page, offer)
    later = {names.get(name, name): value for name, value in later.items()}
    assert verdict in press(mum.client, page, "Work it out", **later).text
    assert not Game.objects.filter(pack__isnull=False).exists()

    press(mum.client, page, "Save" if correcting else "Record result", **later)
    results = Game.objects.get().results.order_by("player__name")
    assert [(each.cards, each.won) for each in results] == [(n, n == max(stored)) for n in stored]


def test_without_a_table_or_script_a_third_player_may_have_the_rest(client, db):
    page = press(client, client.get("/count/"), "Work it out", cards1="10", cards2="12")
    page = press(client, page, "Player 3 has the rest: 30")
    assert "Player 3 wins by 18" in page.text
    assert "Player 3 wins by 13" in press(client, page, "Work it out", cards4="5").text


def test_the_rest_names_no_pool_where_there_is_none(family, mum):
    family.sit("Alice", "Ben", rules=HouseRules(wrong_call="free"))
    page = send_count(mum, "21", "", check=f"rest:{family['Ben'].pk}")
    assert "That assumes a full pack of 52.<" in page.text


def stored():
    """Each game's cards and wins, by name."""
    games = Game.objects.order_by("id")
    return [list(it.results.order_by("player__name").values_list("cards", "won")) for it in games]


def correct(mum, **fields):
    """Save the latest game's correction page, with these fields changed."""
    page = mum.page(f"games/{Game.objects.latest('id').pk}/")
    return press(mum.client, page, "Save", **fields)


@pytest.mark.parametrize("alice", ["10", "26"])
def test_nothing_is_recorded_while_a_blank_could_win_or_draw_level(family, mum, alice):
    page = send_count(mum, alice, "", share="yes")
    assert (page.status_code, "Now count Ben’s cards" in page.text) == (422, True)
    assert f'value="{alice}"' in page.text
    reply = queue_count(mum, alice, "", blank="uncounted")
    assert "could change who wins" in unquote(reply["Snap-Refused"])
    assert stored() == []
    family.won("Ben")
    page = correct(mum, **counts(family, alice, ""))
    assert ("could change who wins" in page.text, f'value="{alice}"' in page.text) == (True, True)
    assert stored() == [[(None, False), (None, True)]]


def test_a_side_that_was_not_counted_is_stored_so(family, mum):
    send_count(mum, "40", "", pool="")
    queue_count(mum, "", "27", pool="", blank="uncounted")
    family.won("Ben")
    correct(mum, **counts(family, "52", ""))
    assert stored() == [
        [(40, True), (None, False)],
        [(None, False), (27, True)],
        [(52, True), (None, False)],
    ]
    assert set(Game.objects.values_list("pool", "pack")) == {(None, 52)}
    rows = mum.page().context["board"].match.rows
    assert sorted(str([cell.cards for cell in row.cells]) for row in rows) == [
        "[40, None]",
        "[52, None]",
        "[None, 27]",
    ]


def test_it_stays_uncounted_through_a_correction(family, mum):
    send_count(mum, "40", "")
    correct(mum)
    assert (stored(), Game.objects.get().corrected_at) == ([[(40, True), (None, False)]], None)
    correct(mum, pool="3")
    assert (stored(), Game.objects.get().pool) == ([[(40, True), (None, False)]], 3)


@pytest.mark.parametrize("export", ["export.json", "export.csv"])
def test_it_stays_uncounted_through_an_export(family, mum, export):
    send_count(mum, "40", ""), send_count(mum, "", "27"), send_count(mum, "21", "0")
    before, phone = stored(), Phone("importer", Counter())
    [preview] = phone.open("/import/").offers("import-new")
    preview.form.files["file"] = export, phone.download(family.scorer + export)
    phone.press(next(one for one in phone.press(preview).controls if one.name == "import"))
    assert stored() == before * 2
    assert set(Game.objects.values_list("pool", "pack")) == {(None, 52)}


@pytest.mark.parametrize(("cara", "praised_for_it"), [("3", True), ("", False)])
def test_a_single_card_is_not_claimed_against_an_uncounted_pile(family, mum, cara, praised_for_it):
    family.sit("Alice", "Ben", "Cara")
    send_count(mum, "20", "19", **{f"cards{family['Cara'].pk}": cara})
    assert ("Alice won by a single card" in praised(family.session)) == praised_for_it


def test_a_corrected_count_is_judged_among_those_who_are_ticked(family, mum):
    session = family.sit("Alice", "Ben", "Cara")
    session.seats.filter(player=family["Cara"]).update(sitting_out=True)
    send_count(mum, "10", "12")
    everyone, cara = [family[name].pk for name in ("Alice", "Ben", "Cara")], family["Cara"].pk
    page = correct(mum, players=everyone, **counts(family, "11", "12"))
    assert "could change who wins" in page.text
    press(mum.client, page, "Save", **{f"cards{cara}": "29"})
    assert stored() == [[(11, False), (12, False), (29, True)]]
    correct(mum, players=everyone[:2], **{f"cards{cara}": ""})
    assert stored() == [[(11, False), (12, True)]]


@pytest.mark.parametrize("headers", [SCRIPT, {}], ids=["phone", "program"])
def test_a_count_that_waited_on_a_phone_of_release_1_counts_as_it_showed(family, mum, headers):
    sent = mum.fields("Alice") | counts(family, "10", "") | {"key": "old", "age": 0, "pool": ""}
    reply = mum.client.post(family.scorer + "count/", sent, headers=headers)
    assert (reply["Snap-Saved"], stored()) == ("old", [[(10, True), (0, False)]])


def test_a_teams_waiting_count_stays_certain_when_a_member_is_merged(family, mum):
    session = family.sit("Alice", "Ben", "Cara", "Dan")
    session.seats.update(side=F("position") % 2)
    sent = mum.fields("Alice") | counts(family, "10", "20") | {"key": "k", "blank": "uncounted"}
    merging.merge(family.table, player=family["Ben"], into=players.enrol(family.table, name="Bo"))
    assert mum.post("count/", **sent)["Snap-Saved"] == "k"
    assert family.sheet.scores == "Alice and Cara 0, Bo and Dan 1"


def test_sharing_is_not_offered_while_a_third_side_may_yet_win(family, mum):
    family.sit("Alice", "Ben", "Cara")
    page = send_count(mum, "13", "13", share="yes").text
    assert re.findall('data-level="\\w+">([^<]+)', page) == ["Record result"]
    assert not Game.objects.exists()


@pytest.mark.parametrize(("kind", "offered"), [("Snap", True), ("Slapjack", True), ("Uno", False)])
def test_only_snap_and_slapjack_offer_a_count(family, mum, kind, offered):
    hidden = mum.page("count/").context["hidden"]
    family.table.sessions.update(kind=kind)
    opened = mum.client.get(family.scorer + "count/", follow=True).text
    assert ("Only Snap and Slapjack" not in opened) == offered
    assert (f'href="{family.scorer}count/"' in mum.page("rules/").text) == offered
    [game] = family.won("Ben")
    assert ('name="pack"' in mum.page(f"games/{game.pk}/").text) == offered
    correct(mum, **counts(family, "30", "22"))
    send_count(mum, "30", "22", hidden)
    assert family.tally == ("2–0" if offered else "0–1")


def test_another_games_waiting_count_is_kept_even_when_its_winner_is_corrected(family, mum):
    family.sit("Alice", "Ben", kind="Uno")
    queue_count(mum, "7", "0")
    correct(mum, winners=[family["Ben"].pk])
    assert stored() == [[(7, False), (0, True)]]


def test_an_open_count_leaves_no_message_about_a_session_that_is_long_over(family, mum):
    family.sit("Alice", "Ben", target=1)
    family.won("Alice")
    mum.client.get(family.scorer + "count/", headers=SCRIPT, follow=True)
    family.sit("Alice", "Ben", target=1)
    assert "Tap Rematch" not in mum.page().text


def test_teams_are_counted_by_side(family, mum):
    session = family.sit("Alice", "Ben", "Cara", "Dan")
    for seat in session.seats.all():
        session.seats.filter(pk=seat.pk).update(side=seat.position % 2)
    assert [hand.field.label for hand in mum.page("count/").context["form"].hands] == [
        "Alice and Cara",
        "Ben and Dan",
        "Pool",
    ]
    assert "Ben and Dan win by 12" in send_count(mum, "20", "32", check="yes").text
    send_count(mum, "20", "32")
    results = Game.objects.get().results.order_by("player__name")
    assert [(each.won, each.cards) for each in results] == [(False, 20), (True, 32)] * 2
    assert results[0].side == results[2].side != results[1].side == results[3].side
    assert family.tally == "0–1"
