from datetime import timedelta

import pytest

from snap.history.corrections import writes as corrections
from snap.models import Game, new_key
from snap.play.sessions import sessions
from snap.play.taps import scoring
from snap.score.game import PlayerResult
from tests.scorer import Scorer, let_pass, winners


@pytest.mark.parametrize(("reply", "tally"), [("same", "3–2"), ("another", "4–2")])
def test_the_second_phone_is_asked(family, mum, dad, reply, tally):
    family.won("Alice", "Ben", "Alice", "Ben")
    mum.tap("Alice")
    assert "Same game" in dad.tap("Alice").text
    assert (family.tally, mum.question) == ("3–2", None)
    assert "1 not saved yet" in dad.page().text
    dad.answer(reply)
    assert (family.tally, dad.question) == (tally, None)


@pytest.mark.parametrize(
    ("seconds", "seen", "asked"),
    [(5, True, True), (15, True, False), (45, False, True), (70, False, False)],
)
def test_a_game_not_yet_seen_is_suspect_for_longer(mum, dad, seconds, seen, asked):
    mum.tap("Alice")
    let_pass(seconds=seconds)
    dad.tap("Alice", seen=dad.revision if seen else 0)
    assert bool(dad.question) == asked


@pytest.mark.parametrize("reply", ["same", "another"])
def test_either_answer_settles_that_game_for_that_phone(family, mum, dad, reply):
    mum.tap("Alice")
    dad.tap("Alice")
    dad.answer(reply)
    dad.tap("Ben")
    assert (dad.question, winners(family.sheet)[-1]) == (None, "Ben")
    gran = Scorer(family)
    gran.tap("Alice")
    assert gran.question


@pytest.mark.parametrize(("reply", "winner"), [("mine", "Ben"), ("theirs", "Alice")])
def test_phones_that_disagree_are_asked_who_won(family, mum, dad, reply, winner):
    mum.tap("Alice")
    dad.tap("Ben")
    assert "Who won game 1?" in dad.answer("same").text
    dad.answer(reply)
    assert (winners(family.sheet), dad.question) == ([winner], None)


def test_one_question_covers_a_backlog_and_unpaired_taps_count(family, mum, dad):
    for name, ago in [("Alice", 600), ("Ben", 300)]:
        mum.tap(name, ago=ago)
    for name, ago in [("Ben", 640), ("Alice", 598), ("Alice", 450), ("Ben", 295), ("Alice", 270)]:
        dad.tap(name, ago=ago)
    assert len(dad.question.keys) == 2
    dad.answer("same")
    assert (winners(family.sheet), dad.question) == (
        ["Ben", "Alice", "Alice", "Ben", "Alice"],
        None,
    )


def test_a_question_stays_with_its_game_when_the_first_phone_taps_again(family, mum, dad):
    mum.tap("Alice", ago=5)
    dad.tap("Alice")
    mum.tap("Ben")
    assert (family.tally, mum.question, dad.question.number) == ("1–1", None, 1)


def test_undoing_the_paired_tap_hands_the_question_back(family, mum, dad):
    mum.tap("Alice", ago=100)
    dad.tap("Alice", ago=120, key="real")
    dad.tap("Alice", ago=101, key="slip")
    dad.undo("slip")
    assert (family.tally, dad.question.keys) == ("1–0", ["real"])


def test_an_undone_game_raises_no_question(family, mum, dad):
    mum.tap("Alice")
    mum.undo()
    dad.tap("Ben")
    assert (family.tally, dad.question) == ("0–1", None)


def test_a_held_tap_counts_as_soon_as_the_other_phone_undoes_its_own(family, mum, dad):
    mum.tap("Alice")
    dad.tap("Alice")
    asked = ",".join(dad.question.keys)
    mum.undo()
    assert (family.tally, dad.question) == ("1–0", None)
    dad.post("answer/", asked=asked, reply="same")
    assert family.tally == "1–0"


@pytest.mark.parametrize(("reply", "tally"), [("same", "1–0"), ("another", "2–0")])
@pytest.mark.parametrize("answered", [False, True])
def test_a_game_that_is_undone_and_tapped_again_is_still_asked_about(
    family, mum, dad, reply, tally, answered
):
    mum.tap("Ben")
    dad.tap("Alice")
    if answered:
        dad.answer("same")
    mum.undo()
    mum.tap("Alice")
    assert (mum.question.theirs, dad.question) == ("Alice", None)
    mum.answer(reply)
    assert (family.tally, mum.question) == (tally, None)


def test_keeping_only_the_first_of_a_double_tap_moves_the_question_to_it(family, mum, dad):
    mum.tap("Alice", ago=0.4)
    mum.tap("Alice", key="second")
    dad.tap("Alice")
    stale = {"asked": dad.question.keys[0], "seen": dad.revision}
    mum.undo("second")
    dad.post("answer/", reply="another", **stale)
    assert (family.tally, dad.question.number) == ("1–0", 1)
    dad.post("answer/", reply="same", **stale)
    assert (family.tally, dad.question) == ("1–0", None)


def test_two_held_taps_are_one_game_when_the_first_phone_undoes_its_own(family, mum, dad):
    gran = Scorer(family)
    for phone in (mum, dad, gran):
        phone.tap("Alice", seen=phone.revision)
    mum.undo()
    gran.answer("same")
    assert (family.tally, dad.question, gran.question) == ("1–0", None, None)


@pytest.mark.parametrize(("knew", "tally"), [(True, "0–0"), (False, "1–0")])
def test_undo_takes_back_both_records_only_if_it_knew_of_both(family, mum, dad, knew, tally):
    mum.tap("Alice", key="mums")
    before = mum.revision
    dad.tap("Alice")
    dad.answer("same")
    mum.post("undo/", key="undo", games="mums", seen=mum.revision if knew else before)
    assert family.tally == tally


def test_another_game_is_asked_again_when_the_game_it_was_about_is_undone(family, mum, dad):
    mum.tap("Alice", ago=30)
    mum.tap("Ben", key="stray")
    dad.tap("Alice")
    dad.answer("another")
    mum.undo("stray")
    dad.answer("same")
    assert winners(family.sheet) == ["Alice"]


def test_a_tap_counts_if_the_other_phones_session_was_removed_meanwhile(family, mum, dad):
    missed = dad.fields("Ben")
    mistake = family.sit("Alice", "Ben")
    mum.tap("Ben")
    dad.post("tap/", key="late", **missed)
    sessions.remove_session(family.table, session=mistake)
    assert "Either answer counts yours" in dad.question.text
    dad.answer("same")
    assert (family.tally, dad.question) == ("0–1", None)


def count(phone, *, ago=0, open_for=0, **cards):
    results = [
        PlayerResult(phone.family[name].pk, held == max(cards.values()), held)
        for name, held in cards.items()
    ]
    times = {"age": timedelta(seconds=ago), "open_for": timedelta(seconds=open_for)}
    session, seen = phone.family.session.pk, 0 if ago or open_for else phone.revision
    tap = scoring.Tap(new_key(), session, results, phone.device, seen, pack=52, **times)
    scoring.record(phone.family.table, tap)


@pytest.mark.parametrize(("opened", "asked"), [(20, True), (59, True), (-59, True), (120, False)])
def test_a_count_is_dated_by_its_opening(family, mum, dad, opened, asked):
    count(dad, Alice=30, Ben=22, ago=100, open_for=90)
    mum.tap("Alice", ago=190 + opened)
    assert (bool(mum.question), family.tally) == (asked, "1–0" if asked else "2–0")


def test_a_count_is_asked_about_a_game_that_it_could_see(family, mum, dad):
    mum.tap("Alice")
    let_pass(seconds=45)
    count(dad, Alice=30, Ben=22)
    assert dad.question


@pytest.mark.usefixtures("at_noon")
def test_each_question_names_its_game(family, mum, dad):
    for phone, names in ((mum, "AABAB"), (dad, "ABBBB")):
        for game, name in enumerate(names):
            phone.tap({"A": "Alice", "B": "Ben"}[name], ago=1000 - 150 * game)
    assert "5 games at the same times as you, from game 1 on" in dad.page().text
    dad.answer("same")
    for number, reply in ((2, "mine"), (4, "theirs")):
        assert f"Who won game {number}?" in dad.page().text
        assert dad.question.replies == [("theirs", "Alice"), ("mine", "Ben")]
        dad.answer(reply)
    assert (winners(family.sheet), dad.question) == (["Alice", "Ben", "Ben", "Alice", "Ben"], None)


def test_a_very_long_backlog_is_asked_about_in_turns(family, mum, dad, monkeypatch):
    monkeypatch.setattr("snap.play.taps.question.MOST_ASKED", 2)
    for phone in (mum, dad):
        for ago in (600, 400, 200):
            phone.tap("Alice", ago=ago)
    assert (len(dad.question.keys), dad.question.held) == (2, 3)
    dad.answer("same")
    dad.answer("same")
    assert (family.tally, dad.question) == ("3–0", None)


def test_a_question_that_has_waited_names_its_day(family, mum, dad):
    family.won("Ben")
    mum.tap("Alice")
    dad.tap("Alice")
    assert "a win for Alice in game 2. Is yours" in dad.question.text
    let_pass(days=2)
    then = Game.objects.standing().latest("played_at").played_at
    assert f"in game 2 ({then:%A, %H:%M}). Is yours" in dad.question.text


def test_undo_takes_back_the_last_game_once_play_has_moved_past_a_question(family, mum, dad):
    mum.tap("Alice")
    dad.tap("Alice")
    let_pass(minutes=5)
    mum.taps("Ben")
    assert dad.question.undo_key(family.sheet.games) == ""


def test_any_phone_can_count_a_tap_whose_question_was_never_answered(family, mum, dad):
    mum.tap("Alice")
    dad.tap("Ben", key="held")
    assert "Put back" not in mum.page().text
    assert "tapped on two phones" in mum.page(f"sessions/{family.session.pk}/").text
    mum.post(f"games/{Game.objects.get(key='held').pk}/restore/")
    assert (family.tally, dad.question) == ("1–1", None)


def test_the_same_game_keeps_the_second_phones_card_count(family, mum, dad):
    mum.tap("Alice")
    count(dad, Alice=30, Ben=22)
    dad.answer("same")
    [game] = family.sheet.games
    assert sorted(result.cards for result in game.results) == [22, 30]


@pytest.mark.parametrize("counter_first", [True, False])
def test_an_answer_that_agrees_with_the_stored_winners_keeps_the_count(
    family, mum, dad, counter_first
):
    gran = Scorer(family)
    mum.tap("Alice"), dad.tap("Ben"), count(gran, Alice=22, Ben=30)
    dad.answer("same"), gran.answer("same")
    phones = [gran, dad] if counter_first else [dad, gran]
    screens = [(phone, ",".join(phone.question.keys), phone.revision) for phone in phones]
    for phone, asked, seen in screens:
        phone.post("answer/", asked=asked, reply="mine", seen=seen)
    [game] = family.sheet.games
    assert [(result.cards, result.won) for result in game.results] == [(22, False), (30, True)]
    assert (dad.question, gran.question) == (None, None)


def test_a_phone_that_missed_the_rematch_is_asked_too(family, mum, dad):
    missed = dad.fields("Ben")
    family.sit("Alice", "Cara")
    mum.tap("Cara")
    dad.post("tap/", key="late", **missed)
    dad.answer("same")
    dad.answer("mine")
    assert (Game.objects.standing().count(), family.sheet.scores) == (1, "Alice 0, Cara 0, Ben 1")


def test_undo_withdraws_the_tap_in_question_and_spares_the_other_phones(family, mum, dad):
    mum.tap("Alice")
    dad.tap("Alice")
    dad.undo(dad.question.undo_key(family.sheet.games))
    assert (family.tally, dad.question) == ("1–0", None)


def test_a_phone_that_lost_its_cookie_is_still_asked(mum, dad):
    mum.tap("Alice")
    del dad.client.cookies["device"]
    assert "Same game" in dad.tap("Alice").text
    assert dad.question


def test_a_waiting_count_from_a_phone_that_lost_its_cookie_is_still_asked(family, mum, dad):
    mum.tap("Alice")
    del dad.client.cookies["device"]
    cards = {f"cards{family['Alice'].pk}": 30, f"cards{family['Ben'].pk}": 22, "pack": 52}
    assert "Same game" in dad.post("count/", key="count", **dad.fields("Alice"), **cards).text
    assert dad.question


def test_a_game_that_was_put_back_is_new_to_a_phone_that_had_not_heard(family, mum, dad):
    mum.tap("Alice", key="first")
    mum.undo()
    without_it = dad.revision
    corrections.put_back(family.table, games=["first"])
    let_pass(seconds=30)
    dad.tap("Alice", seen=without_it)
    assert (family.tally, bool(dad.question)) == ("1–0", True)
