import re

import pytest
from django.utils import timezone

from snap.tables.players import writes as players
from tests.family import Family
from tests.records.reading import carry, head_to_head, records, text


def form(family, **wins):
    return {"key": "once", "kind": "snap"} | {f"wins-{family[n].pk}": w for n, w in wins.items()}


def test_a_carried_score_counts_in_wins_and_head_to_head_but_not_rates_or_runs(family, client):
    family.won("Ben", "Ben")
    client.post(f"{family.scorer}carry/", form(family, Alice=212, Ben=187))
    assert records(family, "wins", "played", "rate", "best_run", kind="Snap") == {
        "Alice": (212, 2, 0, 0),
        "Ben": (189, 2, 100, 2),
    }
    assert head_to_head(family, "Alice", "Ben") == (212, 189)
    assert family.tally == "0–2"


def test_it_belongs_to_its_game_and_to_no_year(family):
    carry(family, "Slapjack", Alice=3, Ben=1)
    assert records(family, kind="Slapjack") == {"Alice": 3, "Ben": 1}
    assert records(family, kind="Snap") == records(family, year=timezone.now().year) == {}


def test_a_blank_leaves_a_player_out_and_a_nought_does_not(family, client):
    players.add(family.table, name="Cara")
    client.post(f"{family.scorer}carry/", form(family, Alice=4, Ben="", Cara=0))
    assert head_to_head(family, "Alice", "Cara") == (4, 0)
    client.post(f"{family.scorer}carry/", form(family, Alice=4, Ben=0, Cara=0))
    assert head_to_head(family, "Alice", "Cara") is None


def test_a_form_sent_twice_counts_once(family, client):
    for _ in range(2):
        client.post(f"{family.scorer}carry/", form(family, Alice=212, Ben=187))
    assert records(family) == {"Alice": 212, "Ben": 187}


def test_it_can_be_corrected_removed_and_put_back(family, client):
    score = carry(family, Alice=221, Ben=187)
    url = f"{family.scorer}carry/{score.pk}/"
    assert 'value="221"' in client.get(url).text
    client.post(url, form(family, Alice=212, Ben=187))
    assert records(family) == {"Alice": 212, "Ben": 187}
    assert "Put back" in text(client.post(f"{url}remove/", follow=True))
    assert records(family) == {}
    restored = client.post(f"{family.scorer}sessions/{score.pk}/restore/", follow=True)
    assert (restored.status_code, records(family)) == (200, {"Alice": 212, "Ben": 187})


@pytest.mark.parametrize(
    ("typed", "message"),
    [("-1", "whole number"), ("2.5", "whole number"), ("100001", "100,000"), ("0", "at least one")],
)
def test_a_bad_number_is_explained_and_kept(family, client, typed, message):
    page = client.post(f"{family.scorer}carry/", form(family, Alice=typed))
    assert message in text(page)
    assert f'value="{typed}"' in page.text
    assert records(family) == {}


def test_wins_typed_for_a_player_who_has_just_gone_are_not_dropped_in_silence(family, client):
    typed = form(family, Alice=3, Ben=2)
    players.remove(family.table, player=family["Ben"])
    assert "players have just changed" in text(client.post(f"{family.scorer}carry/", typed))


def test_it_never_overwrites_a_real_session_or_another_tables_score(family, client):
    family.won("Ben")
    typed = form(family, Alice=3) | {"key": family.session.key}
    assert "That is a session of games" in text(client.post(f"{family.scorer}carry/", typed))
    for session in (family.session, carry(Family("Zoë"), Zoë=1)):
        assert client.post(f"{family.scorer}carry/{session.pk}/", typed).status_code == 404
    assert family.tally == "0–1"


def as_opened(client, url):
    """The fields that a browser would send from that page, if nothing were typed."""
    inputs = re.findall(r'<input[^>]* name="([^"]+)"(?: value="([^"]*)")?', client.get(url).text)
    return dict(inputs)


def test_two_phones_correcting_different_numbers_both_count(family, client):
    url = f"{family.scorer}carry/{carry(family, Alice=221, Ben=178).pk}/"
    mum, dad = as_opened(client, url), as_opened(client, url)
    client.post(url, mum | {f"wins-{family['Alice'].pk}": 212, "kind": "Slapjack"})
    saved = client.post(url, dad | {f"wins-{family['Ben'].pk}": 187}, follow=True)
    assert "Carried over 212–187." in text(saved)
    assert records(family, kind="Slapjack") == {"Alice": 212, "Ben": 187}


def test_clearing_a_number_leaves_that_player_out_but_not_the_last(family, client):
    url = f"{family.scorer}carry/{carry(family, Alice=3, Ben=1).pk}/"
    opened = as_opened(client, url)
    client.post(url, opened | {f"wins-{family['Ben'].pk}": ""})
    refused = client.post(url, opened | {f"wins-{family['Alice'].pk}": ""})
    assert "at least one" in text(refused)
    assert records(family) == {"Alice": 3}


def test_saving_a_score_that_another_phone_removed_puts_it_back(family, client):
    url = f"{family.scorer}carry/{carry(family, Alice=221).pk}/"
    for _ in range(2):
        assert "Put back" in text(client.post(f"{url}remove/", follow=True))
    client.post(url, form(family, Alice=212))
    assert records(family) == {"Alice": 212}
