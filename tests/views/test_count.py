import pytest

from snap.models import Game, Table
from snap.rules.count import Count, read_count
from snap.rules.house import HouseRules
from snap.writes import players


@pytest.mark.parametrize(
    ("text", "cards"), [("0", 0), ("22+4", 26), (" 22 + 4 + 1 ", 27), ("22+", 22), ("２２＋４", 26)]
)
def test_a_count_is_a_number_or_a_sum(text, cards):
    assert read_count(text) == cards


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("-1", "less than 0"),
        ("−1", "less than 0"),
        ("2.5", "whole number"),
        ("22-4", "whole number"),
        ("2 2", "whole number"),
        ("+", "whole number"),
        ("999+1", "more than 999"),
        ("9" * 5000, "more than 999"),
    ],
    ids=range(8),
)
def test_anything_else_is_refused_with_its_reason(text, reason):
    with pytest.raises(ValueError, match=reason):
        read_count(text)


def test_the_highest_count_wins_and_the_pool_is_nobodys():
    count = Count([5, 12, 5], pool=30, pack=52)
    assert (count.winners, count.margin, count.problem) == ([1], 7, "")
    assert count.remark == "All 52 cards are accounted for."


def test_missing_cards_are_a_remark_and_extra_ones_a_problem():
    assert Count([30, 21], 0, 52).remark.startswith("1 of the 52 cards is missing")
    assert not Count([30, 21], 0, 52).problem
    assert "Which is wrong" in Count([30, 23], 0, 52).problem
    assert Count([0, 0], 3, 52).problem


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
    [row] = mum.page().context["board"].rows
    assert ([cell.cards for cell in row.cells], row.remark) == ([22, 27], "counted, pool 3")


def test_opening_the_count_and_leaving_it_records_nothing(family, mum):
    hidden = mum.page("count/").context["hidden"]
    typing = mum.client.get(family.scorer + "count/", hidden | counts(family, 30, 22))
    assert "Alice wins by 8" in typing.text
    mum.tap("Ben")
    assert family.tally == "0–1"


def test_equal_counts_are_recorded_only_once_shared(family, mum):
    page = send_count(mum, "26", "26").text
    assert ("Share the win" in page, "Play on" in page, family.tally) == (True, True, "0–0")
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
