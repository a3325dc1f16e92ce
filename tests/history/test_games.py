import pytest
from django.utils import timezone

from snap.models import Game
from tests.scorer import let_pass, winners


def correct(mum, game, **fields):
    return mum.client.post(f"{mum.family.scorer}games/{game.pk}/", fields)


def test_an_undone_win_leaves_no_trace_in_the_score(family, mum):
    mum.tap("Ben")
    mum.undo()
    mum.tap("Alice")
    assert (family.tally, winners(family.sheet)) == ("1–0", ["Alice"])


def test_undo_goes_back_to_the_start_past_the_winning_game(family, mum):
    family.sit("Alice", "Ben", target=2)
    mum.taps("Alice", "Ben", "Alice")
    assert mum.page().context["board"].over
    mum.undo()
    assert not mum.page().context["board"].over
    mum.undo()
    mum.undo()
    assert family.tally == "0–0"


def test_a_repeated_or_stale_undo_removes_no_other_game(family, mum, dad):
    _, last = mum.taps("Alice", "Ben")
    mum.undo(last, key="undo")
    mum.undo(last, key="undo")
    dad.undo(last)
    assert family.tally == "1–0"
    mum.post(f"games/{Game.objects.get(key=last).pk}/restore/")
    assert mum.undo(last, key="undo")["Snap-Saved"] == "undo"
    assert family.tally == "1–1"


def test_an_undo_that_overtakes_its_tap_cancels_just_that_tap(family, mum):
    mum.tap("Alice")
    mum.undo("slow")
    mum.tap("Ben", key="slow")
    assert family.tally == "1–0"


def test_without_script_a_quick_second_undo_bounces(family, mum, monkeypatch):
    now = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now)
    first, second, third = family.won("Alice", "Alice", "Alice")
    for game in (third, second):
        mum.client.post(family.scorer + "undo/", {"nonce": game.pk, "games": game.key})
    assert family.tally == "2–0"
    let_pass(seconds=0.6)
    mum.client.post(family.scorer + "undo/", {"nonce": "later", "games": first.key})
    assert family.tally == "1–0"


def test_a_game_put_back_after_later_taps_returns_to_its_place(family, mum):
    _, undone = family.won("Alice", "Ben")
    mum.undo()
    mum.tap("Alice")
    assert f"games/{undone.pk}/restore/" in mum.page().text
    mum.post(f"games/{undone.pk}/restore/")
    assert winners(family.sheet) == ["Alice", "Ben", "Alice"]


def test_any_game_can_be_removed_from_its_row(family, mum):
    first, _ = family.won("Alice", "Ben")
    mum.client.post(f"{family.scorer}games/{first.pk}/remove/")
    assert winners(family.sheet) == ["Ben"]
    assert mum.page(f"games/{first.pk}/").url == family.scorer


def test_correcting_a_finished_session_changes_its_tally_and_winner(family, mum):
    old = family.session
    games = family.won("Alice", "Alice", "Ben", "Ben", "Alice")
    family.sit("Alice", "Ben")
    everyone = [family["Alice"].pk, family["Ben"].pk]
    response = correct(mum, games[1], winners=[family["Ben"].pk], players=everyone)
    assert response.url == f"{family.scorer}sessions/{old.pk}/"
    ending = mum.client.get(response.url).context["past"].ending
    assert (ending.verdict, ending.tally) == ("Ben wins!", "2–3")


@pytest.mark.parametrize(
    ("names", "tally", "remark"), [(["Alice", "Ben"], "1–1", "shared"), ([], "0–0", "draw")]
)
def test_a_game_can_become_shared_or_nobodys(family, mum, names, tally, remark):
    [game] = family.won("Alice")
    everyone = [family["Alice"].pk, family["Ben"].pk]
    correct(mum, game, winners=[family[name].pk for name in names], players=everyone)
    assert family.tally == tally
    assert f"<small>{remark}</small>" in mum.page().text


def test_a_game_cannot_be_left_without_players(family, mum):
    [game] = family.won("Alice")
    assert "Tick who played" in correct(mum, game).text
    assert family.tally == "1–0"


def test_a_run_of_undos_comes_back_at_once_without_an_older_one(family, mum):
    family.won("Alice", "Alice", "Ben", "Ben")
    mum.undo()
    let_pass(minutes=5)
    for _ in range(3):
        mum.undo()
    assert "Bring back the last 3" in mum.page().text
    mum.post("games/restore/", undone=",".join(mum.page().context["board"].removed.spree))
    assert family.tally == "2–1"
