"""`Keep this table` with no script, and what it costs the pages that do not show it."""

from django.test import Client

from snap.models import Table
from snap.tables.share import writes as sharing
from tests.family import Family
from tests.scorer import SCRIPT, Scorer


def test_the_card_follows_an_ending_and_holds_the_scorer_link(client, ended):
    assert "Keep this table" not in client.get(Family("Cara", "Dan").scorer).text
    page = client.get(ended.scorer).text
    assert "Keep this table" in page
    assert f'value="http://testserver{ended.scorer}"' in page


def test_a_watcher_and_an_example_have_nothing_to_keep(client, ended):
    assert "keep/" not in client.get(ended.watch).text
    Table.objects.update(example=True)
    assert "keep/" not in client.get(ended.scorer).text


def test_a_refresh_and_a_tap_carry_none_of_it(client, family):
    family.sit("Alice", "Ben", target=1)
    reply = Scorer(family).tap("Ben")
    refresh = SCRIPT | {"HX-Trigger": "refresh"}
    for text in (reply.text, client.get(family.scorer, headers=refresh).text):
        assert "Ben wins!" in text
        assert "keep/" not in text


def test_it_is_dismissed_for_one_table_on_one_phone_by_a_cookie_that_visits_renew(client, ended):
    other = Family("Cara", "Dan")
    client.get(other.scorer)
    assert client.post(ended.scorer + "keep/").url == ended.scorer
    for _ in range(2):
        assert "keep/" in client.get(other.scorer).text
        assert ended.scorer in client.get("/").text
        client.get(ended.watch)
        page = client.get(ended.scorer)
        assert "keep/" not in page.text
        assert page.cookies["tables"]["max-age"] == 400 * 24 * 3600
    assert client.get(ended.scorer + "keep/").status_code == 204
    assert "Keep this table" in Client().get(ended.scorer).text


def test_a_new_scorer_link_is_offered_again(client, ended):
    client.post(ended.scorer + "keep/")
    sharing.reset_scorer_link(ended.table, key="N" * 22)
    assert "Keep this table" in client.get(f"/t/{'N' * 22}/").text
