import re

import pytest

from tests.records.reading import finish, records, text
from tests.scorer import let_pass


def opened(client, family, session, link=None):
    return client.get(f"{link or family.scorer}sessions/{session.pk}/")


def test_a_past_session_has_the_ending_and_its_moments(family, client):
    family.won("Alice", "Ben", "Ben")
    assert "Playing now · Snap Ben leads 2–1" in text(opened(client, family, family.session))
    let_pass(days=7)
    page = opened(client, family, family.session, family.watch)
    assert 'id="result"' in page.text
    assert all(words in text(page) for words in ("Ben wins!", "Ben’s first crown", "Send picture"))
    assert "Carry on" not in text(page)


def test_an_unfinished_match_is_carried_on_from_its_page_by_one_press_or_two(family, client):
    match = family.sit("Alice", "Ben", target=5)
    family.won("Alice", "Ben", "Ben")
    let_pass(days=1)
    page = opened(client, family, match)
    assert "Unfinished" in text(page)
    assert records(family, "crowns") == {"Ben": (0,), "Alice": (0,)}
    action = re.search(r'formaction="([^"]+)" name="session" value="(\d+)">Carry on', page.text)
    sent = {"session": action[2], "nonce": re.search(r'"nonce" value="([^"]+)', page.text)[1]}
    for _ in range(2):
        assert client.post(action[1], sent).url == family.scorer
    assert "Playing now" in text(opened(client, family, match))


def sit_again(family):
    family.sit("Alice", "Ben")


def play_again(family):
    sit_again(family)
    family.won("Alice")


@pytest.mark.parametrize(
    ("target", "then", "offered"),
    [(None, finish, True), (5, sit_again, True), (1, sit_again, False), (5, play_again, False)],
)
def test_carry_on_is_offered_until_the_next_session_has_a_game(
    family, client, target, then, offered
):
    session = family.sit("Alice", "Ben", target=target)
    family.won("Ben")
    then(family)
    assert ("Carry on" in text(opened(client, family, session))) == offered


def test_removing_and_restoring_do_not_mind_a_second_press(family, client):
    family.won("Ben")
    url = f"{family.scorer}sessions/{family.session.pk}/"
    for action, said, wins in [("remove", "has been removed", None), ("restore", "is back", 1)]:
        for _ in range(2):
            assert said in text(client.post(f"{url}{action}/", follow=True))
        assert records(family).get("Ben") == wins
