"""The promise in docs/promise.md. `--evenings 10000` plays more of them."""

from contextlib import contextmanager
from itertools import groupby

import pytest
from django.db import transaction
from django.utils import timezone

from snap.models import Game
from snap.play.taps import two_phones
from tests.play.simulation.evening import Evening

pytestmark = pytest.mark.slow

SHARES = 4


@pytest.fixture(params=range(SHARES))
def seeds(request, db):
    """A share of the evenings, so that several processes can play them."""
    return range(request.param, request.config.getoption("evenings"), SHARES)


@contextmanager
def played(seed, **options):
    evening = Evening(seed, **options)
    with transaction.atomic(), pytest.MonkeyPatch.context() as patch:
        patch.setattr(timezone, "now", evening.now)
        try:
            evening.play()
            yield evening, list(Game.objects.standing().order_by("played_at", "id"))
        except Exception as failure:
            failure.add_note("\n".join([f"Evening {seed}:", *evening.story]))
            raise
        transaction.set_rollback(True)


def test_within_the_limits_the_stored_games_are_the_real_ones_in_order(seeds):
    for seed in seeds:
        with played(seed) as (evening, stored):
            assert [evening.record_of[game.key] for game in stored] == evening.games
            assert [*map(two_phones.winners, stored)] == [game.winners for game in evening.games]
            real = dict(zip(stored, evening.games, strict=True))
            with_counts = {real[game] for game in stored if game.pack}
            assert evening.counted <= with_counts, "A card count was dropped."
            before = {game.session_id for game in stored if not real[game].after_break}
            after = {game.session_id for game in stored if real[game].after_break}
            assert not before & after, "A session outlasted the break."
            if evening.orderly:
                matches = groupby(evening.games, lambda game: game.match)
                sizes = [
                    session.games.filter(removed_at=None).count()
                    for session in evening.table.sessions.started_here()
                ]
                assert [*filter(None, sizes)] == [len([*games]) for _, games in matches]


def test_outside_the_limits_no_tap_is_lost_or_put_before_its_phones_last(seeds):
    for seed in seeds[::5]:
        with played(seed, unruly=True) as (evening, stored):
            assert {game.key for game in stored} == evening.record_of.keys() - evening.undone
            for phone in evening.phones:
                for session in {game.session_id for game in stored}:
                    own = [g for g in stored if (g.device, g.session_id) == (phone.device, session)]
                    assert own == sorted(own, key=lambda game: game.pk)
