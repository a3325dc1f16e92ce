"""People save links to sections, so an anchor that has been released stays."""

import pytest

from tests.rules.elements import Elements

RELEASED = {
    "/rules/snap/": """
        settle-it two-shouts a-wrong-call out-of-cards stopping-early at-a-glance players deal
        play fair-flip match pool calls ending worked-game tips watch-the-stacks use-your-voice
        mind-the-pool flip-fairly be-sure ways-to-play with-the-pool no-pool picture-pack
        speed-snap slapjack one-pile
    """,
    "/rules/snap/faq/": """
        how-to-play same-time wrong-call out-of-cards suits who-may-call next-turn stopping-early
        equal-counts whose-pool age how-many-players missing-cards points slapjack
        one-pile jokers missed-match little-ones out-of-turn three-match
    """,
    "/rules/slapjack/": """
        settle-it two-hands a-wrong-slap out-of-cards stopping-early at-a-glance deal play calls
        ending ways-to-play shout covered-jack snap
    """,
}


@pytest.mark.parametrize("path", RELEASED)
def test_every_released_anchor_is_still_there(client, path):
    assert set(RELEASED[path].split()) <= set(
        Elements(client.get(path)).values("id", tag="section")
    )
