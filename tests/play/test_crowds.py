"""No request holds the write lock for long, however many phones tapped. Work is counted."""

import cProfile
import pstats
from datetime import timedelta

import pytest
from django.utils import timezone

from snap.history.corrections import writes as corrections
from snap.models import Asking, Game
from snap.play.sessions import sessions
from snap.play.taps import scoring, two_phones
from snap.play.taps.question import MOST_ASKED
from snap.score.game import PlayerResult

pytestmark = pytest.mark.slow

# Function calls, which SQL statements also cost.
MOST_CALLS = 1_000_000


def calls(write, *arguments, **options):
    with cProfile.Profile() as profile:
        write(*arguments, **options)
    return pstats.Stats(profile).total_calls


def crowd(family, *, phones, moments):
    """A game that counts from every phone at every moment, as after putting them all back."""
    session, keys, now = family.session.pk, [], timezone.now()
    results = alice_wins(family)
    for moment in range(moments):
        for phone in range(phones):
            keys.append(key := f"{moment}-{phone}")
            game = Game.objects.create(
                session_id=session,
                key=key,
                played_at=now - timedelta(minutes=10 * moment),
                pack=None,
                pool=None,
                device=f"phone{phone}",
                seen=0,
                revision=1,
            )
            sessions.add_results(game, results)
            family.table.receipts.create(key=key, game=game)
    return keys


def alice_wins(family):
    return [PlayerResult(family["Alice"].pk, True), PlayerResult(family["Ben"].pk, False)]


CROWDS = pytest.mark.parametrize(("phones", "moments"), [(140, 1), (1000, 1), (50, 20), (4, 250)])


@CROWDS
def test_undo_and_restore_do_bounded_work_and_miss_no_game(family, phones, moments):
    keys = crowd(family, phones=phones, moments=moments)
    some = keys[::3]
    assert calls(scoring.undo, family.table, key="undo", games=some) < MOST_CALLS
    assert set(Game.objects.undone().values_list("key", flat=True)) == set(some)
    assert Game.objects.counting_or_held().count() == len(keys) - len(some)
    assert calls(corrections.put_back, family.table, games=keys) < MOST_CALLS
    assert Game.objects.counting().count() == len(keys)


@CROWDS
def test_an_answer_about_games_that_are_gone_does_bounded_work(family, phones, moments):
    keys = crowd(family, phones=phones, moments=moments)
    orphans = Game.objects.filter(key__in=keys[::3])
    held = orphans.update(removed_at=timezone.now(), asking=Asking.SAME)
    assert calls(two_phones.answer, family.table, keys=keys, reply="same") < MOST_CALLS
    assert Game.objects.held().filter(twin=None).count() <= max(held - MOST_ASKED, 0)


@pytest.mark.parametrize("devices", ["one", "many"])
def test_a_tap_among_a_thousand_does_bounded_work(family, devices):
    crowd(family, phones=1000, moments=1)
    if devices == "one":
        Game.objects.update(device="phone0")
    draw = [result._replace(won=False) for result in alice_wins(family)]
    age = timedelta(seconds=5)
    tap = scoring.Tap("draw", family.session.pk, draw, "phone0", 0, age, may_bounce=True)
    assert calls(scoring.record, family.table, tap) < MOST_CALLS / 4
    assert Game.objects.counting_or_held().count() == 1001
