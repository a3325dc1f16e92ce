import pytest

from snap.models import Game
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
    assert "Who won that game?" in dad.answer("same").text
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


def test_the_game_is_not_lost_if_the_other_phone_undoes_its_tap_meanwhile(family, mum, dad):
    mum.tap("Alice")
    dad.tap("Alice")
    mum.undo()
    assert "took it back" in dad.page().text
    dad.answer("same")
    assert family.tally == "1–0"


@pytest.mark.parametrize(("reply", "tally"), [("same", "1–0"), ("another", "2–0")])
@pytest.mark.parametrize("seconds", [1, 300])
def test_the_question_follows_a_game_that_is_undone_and_tapped_again(
    family, mum, dad, reply, tally, seconds
):
    mum.tap("Ben")
    dad.tap("Alice")
    let_pass(seconds=seconds)
    mum.undo()
    mum.tap("Alice")
    assert dad.question.theirs == "Alice"
    assert [dad.page().context["board"].undo_key] == dad.question.keys
    dad.answer(reply)
    assert (family.tally, dad.question) == (tally, None)


def test_a_game_tapped_again_while_the_winner_is_in_question_counts_once(family, mum, dad):
    mum.tap("Ben")
    dad.tap("Alice")
    dad.answer("same")
    mum.undo()
    mum.tap("Alice")
    assert dad.question.asking == "same"
    dad.answer("mine")
    assert family.tally == "1–0"


def test_two_held_taps_are_one_game_when_the_first_phone_undoes_its_own(family, mum, dad):
    gran = Scorer(family)
    for phone in (mum, dad, gran):
        phone.tap("Alice", seen=phone.revision)
    mum.undo()
    for phone in (dad, gran):
        phone.answer("same")
    assert family.tally == "1–0"


def test_the_games_before_and_after_do_not_stand_in_for_an_undone_one(family, mum, dad):
    mum.tap("Alice", ago=30)
    mum.tap("Alice")
    dad.tap("Alice")
    mum.undo()
    let_pass(minutes=3)
    mum.tap("Alice")
    dad.answer("same")
    assert family.tally == "3–0"


@pytest.mark.parametrize(("minutes", "asked"), [(0, True), (5, True), (30, False)])
def test_a_count_is_asked_about_a_game_recorded_while_counting(family, mum, dad, minutes, asked):
    opened = dad.page("count/").context["hidden"] | {"seen": 0}
    mum.tap("Alice")
    let_pass(minutes=minutes)
    dad.post("count/", **opened, **{f"cards{family['Alice'].pk}": 30})
    assert (bool(dad.question), family.tally) == (asked, "1–0" if asked else "2–0")


def test_undo_takes_back_the_last_game_once_play_has_moved_past_a_question(family, mum, dad):
    mum.tap("Alice")
    dad.tap("Alice")
    let_pass(minutes=5)
    [latest] = mum.taps("Ben")
    assert dad.page().context["board"].undo_key == latest


def test_any_phone_can_count_a_tap_whose_question_was_never_answered(family, mum, dad):
    mum.tap("Alice")
    dad.tap("Ben", key="held")
    assert "Put back" not in mum.page().text
    assert "tapped on two phones" in mum.page(f"sessions/{family.session.pk}/").text
    mum.post(f"games/{Game.objects.get(key='held').pk}/restore/")
    assert (family.tally, dad.question) == ("1–1", None)


def test_the_same_game_keeps_the_second_phones_card_count(family, mum, dad):
    mum.tap("Alice")
    cards = {f"cards{family['Alice'].pk}": 30, f"cards{family['Ben'].pk}": 22}
    dad.post("count/", **dad.page("count/").context["hidden"], **cards)
    dad.answer("same")
    [game] = family.sheet.games
    assert sorted(part.cards for part in game.parts) == [22, 30]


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
    dad.undo(dad.page().context["board"].undo_key)
    assert (family.tally, dad.question) == ("1–0", None)


def test_a_phone_that_lost_its_cookie_is_still_asked(mum, dad):
    mum.tap("Alice")
    del dad.client.cookies["device"]
    assert "Same game" in dad.tap("Alice").text
    assert dad.question
